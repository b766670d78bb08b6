/* What the two stand-ins for cuBLAS share. They declare cuBLAS's functions themselves, to build without CUDA:
 * its statuses and enums have vecblas's values, and any pointer passes as a void pointer. */
#ifndef VB_LAYER_H
#define VB_LAYER_H

#include "environment.h"
#include "error.h"
#include "private.h"

typedef struct cublasContext *cublas_handle;

/* Begins the definition of an exported function. */
#define CUBLAS(name, parameters) \
    VECBLAS_API vecblas_status name parameters; \
    vecblas_status name parameters

/* Each layer defines these. The first gives the handle that serves `handle`, with its stream and pointer mode. */
vecblas_handle vb_layer_handle(cublas_handle handle);

/* cuBLAS's own version of a call that failed here, or NULL if the failure stands. */
typedef void (*vb_function)(void);
vb_function vb_layer_fallback(const char *routine, vecblas_status status);

/* A cuBLAS program never asks for vecblas_last_error, so VECBLAS_CHECK prints it. */
static inline vecblas_status vb_layer_report(vecblas_status status)
{
    if (status != VB_OK && vb_flag_is_set("VECBLAS_CHECK"))
        fprintf(stderr, "vecblas: %s\n", vecblas_last_error());
    return status;
}

#endif
