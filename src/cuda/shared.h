/* What all the handles and graphs in one CUDA context share. It lasts while any of them does. */
#ifndef VB_CUDA_SHARED_H
#define VB_CUDA_SHARED_H

#include "cuda/capture.h"
#include "cuda/kernels.h"

typedef struct vb_shared {
    struct vb_shared *next;
    size_t handles;
    vb_context context;
    vb_pool pinned; /* mailboxes and fault flags */
    vb_captures captures;
    vb_kernels kernels;
} vb_shared;

/* These may wait for the GPU. */
vecblas_status vb_shared_join(const vb_context *context, const char *routine, vb_shared **joined);
void vb_shared_leave(vb_shared *left);
void vb_shared_trim(vb_shared *shared);

#endif
