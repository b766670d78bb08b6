/* The CUDA back end's state for one handle, and the parts that it is made of. */
#ifndef VB_GPU_H
#define VB_GPU_H

#include "driver.h"
#include "handle.h"
#include "lease.h"

#include <pthread.h>

/* A result of more 32-bit words than this is not worth watching for: it is written plainly, and waited for. */
enum { VB_WATCHED_WORDS = 512 };

/* Pinned host memory through which a kernel sends results. One waiting call has it at a time. */
typedef struct vb_mailbox {
    struct vb_mailbox *next;
    uint64_t *words;
    size_t capacity;
} vb_mailbox;

typedef struct vb_gpu {
    CUcontext context;
    unsigned long long context_id;
    CUdevice device;
    bool reaches_pageable; /* the GPU can use what malloc gives */
    bool shares_managed;   /* the host may touch managed memory while a kernel runs */
    bool starts_early;     /* the kernels wait for their predecessors themselves */
    size_t max_pitch, texture_alignment, texture_width;

    CUmodule modules[VB_TYPES];
    _Atomic(CUfunction) kernels[VB_TYPES][VB_OP_COUNT][VB_PATH_COUNT];
    uint32_t *faults;

    pthread_mutex_t lock; /* over the three below */
    vb_leases scratch, textures;
    vb_mailbox *mailboxes;

    struct vb_gpu *next_orphan;
} vb_gpu;

/* launch.c */
vecblas_status vb_gpu_load_kernels(vb_gpu *gpu, const char *routine);
vecblas_status vb_gpu_launch(vb_job *job, vb_plan *plan);
vecblas_status vb_gpu_synchronize(const vb_job *job);

/* memory.c */
vecblas_status vb_gpu_check_place(const vb_job *job, const vb_region *region, vb_place place);
vecblas_status vb_gpu_allocate(const vb_job *job, void **ptr, size_t bytes);
vecblas_status vb_gpu_release(const vb_job *job, void *ptr);
vecblas_status vb_gpu_copy(const vb_job *job, const vb_copy *copy);

/* scratch.c */
CUresult vb_scratch_grow(vb_leases *pool);
CUresult vb_scratch_take(vb_leases *pool, const vb_user *user, vb_lease **taken);
void vb_scratch_free(vb_lease *lease);

/* texture.c. Moves the plan to a texture path if it can; the leases that it sets must be returned either way. */
void vb_textures_take(vb_gpu *gpu, const vb_user *user, vb_plan *plan, vb_lease *leases[2]);
void vb_texture_free(vb_lease *lease);

/* mailbox.c */
CUresult vb_mailbox_take(vb_gpu *gpu, size_t words, vb_mailbox **box);
vecblas_status vb_mailbox_collect(const vb_job *job, vb_mailbox *box, size_t words, void *result);
void vb_mailbox_return(vb_gpu *gpu, vb_mailbox *box);
void vb_mailboxes_free(vb_gpu *gpu, bool context_lives);

#endif
