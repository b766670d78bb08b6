/* What a back end does for the rest of the library. */
#ifndef VB_BACKEND_H
#define VB_BACKEND_H

#include "error.h"
#include "overlap.h"
#include "plan.h"

typedef struct vb_job vb_job;

typedef enum { VB_ON_DEVICE, VB_ON_HOST } vb_place;

typedef struct {
    const char *from;
    char *to;
    size_t from_pitch, to_pitch, bytes, runs;
} vb_copy;

typedef struct {
    vecblas_backend id;
    const char *name;

    /* `attach` picks the device, which is all that transfers need. `create` then readies it for kernels. */
    vecblas_status (*attach)(vecblas_handle handle, const char *routine);
    vecblas_status (*create)(vb_job *job);
    void (*destroy)(vecblas_handle handle);

    vecblas_status (*enter)(vb_job *job);
    void (*leave)(vb_job *job);

    /* Refuses memory that code running at `place` cannot reach. */
    vecblas_status (*check_place)(const vb_job *job, const vb_region *region, vb_place place);
    bool (*capturing)(const vb_job *job);

    /* Waits if the plan's result is for the host. May move the plan to a texture path. */
    vecblas_status (*launch)(vb_job *job, vb_plan *plan);
    vecblas_status (*synchronize)(const vb_job *job);

    vecblas_status (*allocate)(const vb_job *job, void **ptr, size_t bytes);
    vecblas_status (*release)(const vb_job *job, void *ptr);
    vecblas_status (*copy)(const vb_job *job, const vb_copy *copy);
} vb_backend;

extern const vb_backend vb_host_backend, vb_cuda_backend;

#endif
