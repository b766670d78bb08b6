/* What a back end does for the core. */
#ifndef VB_CORE_BACKEND_H
#define VB_CORE_BACKEND_H

#include "core/error.h"
#include "core/overlap.h"
#include "core/plan.h"

typedef struct vb_job vb_job;

/* What some memory must allow. */
typedef enum { VB_KERNEL_READS = 1, VB_KERNEL_WRITES = 2, VB_HOST_USES = 4 } vb_use;

typedef struct {
    const char *from;
    char *to;
    size_t from_pitch, to_pitch, bytes, runs;
} vb_copy;

typedef struct {
    vecblas_backend id;
    const char *name;

    /* `attach` picks the device, which is all that transfers need. `prepare` then readies it for kernels, and
     * describes it. `detach` undoes as much of both as was done. */
    vecblas_status (*attach)(vecblas_handle handle, const char *routine);
    vecblas_status (*prepare)(const vb_job *job);
    void (*detach)(vecblas_handle handle);

    /* Around every job. `leave` takes back what the last launch handed on. */
    vecblas_status (*enter)(vb_job *job);
    vecblas_status (*leave)(vb_job *job);

    vecblas_status (*check_reach)(const vb_job *job, const char *name, const void *data, vb_use use, vb_span span);
    bool (*capturing)(const vb_job *job);

    /* Waits if the plan's result is for the host. Says which of the plan's two paths it took. What a plan hands on
     * stays in the job until a launch hands on nothing. */
    vecblas_status (*launch)(vb_job *job, const vb_plan *plan, vb_path *taken);
    vecblas_status (*synchronize)(const vb_job *job);

    vecblas_status (*allocate)(const vb_job *job, void **ptr, size_t bytes);
    vecblas_status (*release)(const vb_job *job, void *ptr);
    vecblas_status (*copy)(const vb_job *job, const vb_copy *copy);
} vb_backend;

#endif
