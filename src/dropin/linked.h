/* What the files of libvecblas_cublas share. */
#ifndef VB_LINKED_H
#define VB_LINKED_H

#include "api/siblings.h"
#include "dropin/twins.h"

/* A cuBLAS program expects a GPU, so it gets the host only by asking. AUTO judges whatever else was asked. */
static inline vecblas_backend vb_linked_backend(void)
{
    if (vb_variable_is("VECBLAS_BACKEND", "host"))
        return VECBLAS_BACKEND_HOST;
    return vb_variable_is("VECBLAS_BACKEND", "") ? VECBLAS_BACKEND_CUDA : VECBLAS_BACKEND_AUTO;
}

#endif
