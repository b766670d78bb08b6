/* The course of a level-1 call in either layer: vecblas has it first, and then perhaps cuBLAS. */
#ifndef VB_DROPIN_ENTRY_H
#define VB_DROPIN_ENTRY_H

#include "dropin/twins.h"

/* cuBLAS's version of a call that gave this status here, or NULL if the status stands. */
vb_function vb_after_failure(const char *routine, bool served, vecblas_status status);

/* `work` is done on `own`. `arguments` repeat the parameters, for cuBLAS to have its turn. */
#define ENTRY(name, parameters, arguments, work) \
    CUBLAS(name, parameters) \
    { \
        vecblas_handle own = vb_serving(handle); \
        vecblas_status status = \
            own ? (work) : vecblas_private_fail(VECBLAS_STATUS_NOT_INITIALIZED, #name, UNKNOWN_HANDLE); \
        __typeof__(name) *fallback = \
            status == VB_OK ? NULL : (__typeof__(name) *)vb_after_failure(#name, own, status); \
        return fallback ? fallback arguments : status; \
    }

#endif
