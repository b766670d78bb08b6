/* What the files of libvecblas_cublas share. */
#ifndef VB_LINKED_H
#define VB_LINKED_H

#include "layer.h"

/* A cuBLAS program expects a GPU, so it gets the host only by asking. AUTO judges whatever else was asked. */
static inline vecblas_backend vb_linked_backend(void)
{
    if (vb_variable_is("VECBLAS_BACKEND", "host"))
        return VECBLAS_BACKEND_HOST;
    return vb_variable_is("VECBLAS_BACKEND", "") ? VECBLAS_BACKEND_CUDA : VECBLAS_BACKEND_AUTO;
}

static inline vecblas_status vb_linked_fail(const char *routine, vecblas_status status, const char *cause)
{
    vecblas_private_set_error(routine, cause);
    return vb_layer_report(status);
}

#define REFUSE(cause) vb_linked_fail(__func__, VECBLAS_STATUS_INVALID_VALUE, cause)

#endif
