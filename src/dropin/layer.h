/* What the two stand-ins for cuBLAS share. They declare cuBLAS's functions themselves, to build without CUDA:
 * its statuses and enums have vecblas's values, and any pointer passes as a void pointer. */
#ifndef VB_LAYER_H
#define VB_LAYER_H

#include "api/siblings.h"
#include "core/environment.h"
#include "core/error.h"

typedef struct cublasContext *cublas_handle;

/* Begins the definition of an exported function. */
#define CUBLAS(name, parameters) \
    VECBLAS_API vecblas_status name parameters; \
    vecblas_status name parameters

typedef void (*vb_function)(void);

/* Each layer defines this: cuBLAS's own version of a call that failed here, or NULL if the failure stands. `served`
 * says whether the call's handle was one that vecblas knows. */
vb_function vb_layer_fallback(const char *routine, bool served, vecblas_status status);

/* A cuBLAS program never asks for vecblas_last_error, so VECBLAS_CHECK prints it. */
static inline vecblas_status vb_layer_report(vecblas_status status)
{
    if (status != VB_OK && vb_flag_is_set("VECBLAS_CHECK"))
        fprintf(stderr, "vecblas: %s\n", vecblas_last_error());
    return status;
}

#define FAIL(status, cause) vb_layer_report(vecblas_private_fail(VECBLAS_STATUS_##status, __func__, cause))
#define UNKNOWN_HANDLE "handle is NULL, or not one that vecblas serves"

#endif
