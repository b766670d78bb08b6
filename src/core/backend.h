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

/* The source of some kernels, which are called kernel_0, kernel_1 and so on. */
typedef struct {
    char *(*write)(const vb_job *job); /* allocates the text, or gives NULL */
    int kernel_count;
    _Atomic(void *) *note; /* NULL at first. With it, the back end need not have the text written again */
} vb_source;

typedef struct {
    vecblas_backend id;
    const char *name;
    bool is_asynchronous; /* its work may go on after a call has returned */

    /* `attach` picks the device, which is all that transfers need. `prepare` then readies it for kernels, and
     * describes it. `detach` undoes as much of both as was done. It waits for the kernels that may raise a fault, and
     * copies their flags to `faults`. */
    vecblas_status (*attach)(vecblas_handle handle, const char *routine);
    vecblas_status (*prepare)(const vb_job *job);
    void (*detach)(vecblas_handle handle, uint32_t *faults);

    /* Around every job. `leave` takes back what the last launch handed on. */
    vecblas_status (*enter)(vb_job *job);
    vecblas_status (*leave)(vb_job *job);

    vecblas_status (*check_reach)(const vb_job *job, const char *name, const void *data, vb_use use, vb_span span);
    bool (*capturing)(const vb_job *job);

    /* Waits if the plan's result is for the host. Says which of the plan's two paths it took. What a plan hands on
     * stays in the job until a launch hands on nothing. */
    vecblas_status (*launch)(vb_job *job, const vb_plan *plan, vb_path *taken);
    vecblas_status (*synchronize)(const vb_job *job);

    /* Both are NULL where nothing is compiled at run time. The second gives no kernels if it has no room for more, nor
     * after a failure, which only a job in COMPILED mode hears of. */
    vecblas_status (*open_compiler)(vecblas_handle handle, const char *routine);
    vecblas_status (*find_kernels)(const vb_job *job, const vb_source *source, void *const **kernels);

    /* The host can use managed memory too. */
    vecblas_status (*allocate)(const vb_job *job, void **ptr, size_t bytes, bool is_managed);
    vecblas_status (*release)(const vb_job *job, void *ptr);
    vecblas_status (*copy)(const vb_job *job, const vb_copy *copy);
} vb_backend;

#endif
