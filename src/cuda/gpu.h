/* The CUDA back end's state for one handle, and the parts of vb_backend that have files of their own. */
#ifndef VB_CUDA_GPU_H
#define VB_CUDA_GPU_H

#include "cuda/lease.h"
#include "cuda/shared.h"

typedef struct {
    vb_context context;
    bool reaches_pageable; /* the GPU can use what malloc gives */
    bool shares_managed;   /* the host may touch managed memory while a kernel runs */
    size_t max_pitch;
    int arch; /* such as 90 */

    /* Only a prepared handle has these. */
    vb_shared *shared;
    vb_leases leases;
    vb_block *faults;
} vb_gpu;

static inline vb_gpu *vb_gpu_of(const vb_job *job) { return job->handle->state; }

/* launch.c */
vecblas_status vb_gpu_launch(vb_job *job, const vb_plan *plan, vb_path *taken);
void vb_gpu_take_back(vb_job *job, bool launched); /* whatever scratch the job holds */

/* compiled.c */
vecblas_status vb_gpu_open_compiler(vecblas_handle handle, const char *routine);
vecblas_status vb_gpu_find_kernels(const vb_job *job, const vb_source *source, void *const **kernels);

/* reach.c */
vecblas_status vb_gpu_check_reach(const vb_job *job, const char *name, const void *data, vb_use use, vb_span span);

/* memory.c */
vecblas_status vb_gpu_allocate(const vb_job *job, void **ptr, size_t bytes, bool is_managed);
vecblas_status vb_gpu_release(const vb_job *job, void *ptr);
vecblas_status vb_gpu_copy(const vb_job *job, const vb_copy *copy);

#endif
