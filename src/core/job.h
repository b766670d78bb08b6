/* A call in progress on a handle. */
#ifndef VB_CORE_JOB_H
#define VB_CORE_JOB_H

#include "core/handle.h"

struct vb_job {
    vecblas_handle handle;
    const vb_backend *backend;
    vb_call *call;
    const char *routine;

    /* The handle's settings, read once so that another thread cannot change them under the call. */
    struct CUstream_st *stream;
    bool device_scalars, textures, exact;
    vecblas_formula_mode formula_mode;

    /* What the feature has found out for its planner. */
    unsigned used; /* the operation's vectors that are touched */
    vb_scalars scalars;
    void *result;         /* where launches deliver */
    uint64_t *unfinished; /* across ranks: where they deliver reductions, unrounded */

    /* The back end's own. */
    uint8_t entry;                 /* what `leave` must undo */
    int flags;                     /* the caller's floating-point ones */
    void *scratch, *scratch_owner; /* that one launch has handed on to the next */

    bool has_waited;  /* for all that the handle has put on the stream */
    uint32_t *faults; /* the handle's, or where it has none, these */
    uint32_t own_faults[VB_FAULTS];

    int launches; /* for the trace, with the first launch's shape */
    vb_path path;
    vb_dim grid;
};

VB_FN bool vb_is_on_host(const vb_job *job, const vb_operand *x)
{
    return x->place == VB_ON_HOST || (x->place == VB_BY_POINTER_MODE && !job->device_scalars);
}

/* Makes a job of the call, has `work` do it, and traces it. Every call on a handle that does any work comes here. */
vecblas_status vb_run(vecblas_handle handle, vb_call *call, vecblas_status (*work)(vb_job *job));

/* Prints the call's line for VECBLAS_TRACE. `n` is as it was given. */
void vb_trace(const vb_job *job, int64_t n, vecblas_status status) __attribute__((cold));

/* The same, if the handle traces, for a call that touches no device and so has no job. It gives success. */
vecblas_status vb_trace_setting(vecblas_handle handle, const char *routine, const char *name, uintptr_t value);

/* Refuses a call that must wait, if the stream is being captured. */
vecblas_status vb_may_wait(const vb_job *job, const char *why);

/* Waits for the stream. The call then ends by reporting any late fault. */
vecblas_status vb_wait(vb_job *job);

/* Reports the bad input that kernels have met, and forgets it. */
vecblas_status vb_report_faults(const char *routine, uint32_t *faults);

/* Copies in the stream's order, and waits. The memory has been checked. */
vecblas_status vb_copy_now(vb_job *job, void *to, const void *from, size_t bytes);

#endif
