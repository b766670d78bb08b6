/* The handles that a layer has given out, each with the vecblas handle that serves it. */
#ifndef VB_DROPIN_TWINS_H
#define VB_DROPIN_TWINS_H

#include "dropin/layer.h"

#include <stdatomic.h>

typedef struct {
    cublas_handle handle; /* the real cuBLAS's, or else this twin's own address */
    vecblas_handle own;

    /* The real cuBLAS is asked for its settings at each call, so it does not matter who changed them, or how. */
    vecblas_status (*get_stream)(cublas_handle, struct CUstream_st **);
    vecblas_status (*get_pointer_mode)(cublas_handle, vecblas_pointer_mode *);

    /* Without it, these are kept to be read back. They change no result. */
    atomic_int math_mode, atomics_mode, sm_count_target;
} vb_twin;

/* A function of the cuBLAS in this process that has our major version, or NULL. */
vb_function vb_real(const char *name);
#define REAL(name) ((__typeof__(name) *)vb_real(#name))

/* Takes `own` over, even in failing. `real` is NULL to make a handle that cuBLAS does not know. */
vb_twin *vb_twin_add(cublas_handle real, vecblas_handle own);
vb_twin *vb_twin_find(cublas_handle handle);
void vb_twin_remove(vb_twin *twin); /* takes NULL too */

/* The handle that serves `handle`, with its stream and pointer mode, or NULL. */
vecblas_handle vb_serving(cublas_handle handle);

#endif
