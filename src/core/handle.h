/* The handle, and one call's use of it. */
#ifndef VB_CORE_HANDLE_H
#define VB_CORE_HANDLE_H

#include "core/backend.h"
#include "core/float_flags.h"

#include <stdatomic.h>

enum { VB_MAX_THREADS = 1024 };

struct vecblas_context {
    const vb_backend *backend;
    void *state; /* the back end's own */
    vb_device device;
    uint32_t *faults; /* VB_FAULTS flags that kernels raise */
    bool trace, summary, check;
    bool has_threads; /* this build has */

    /* Runs a plan that needs no loan on this thread, whatever the back end. */
    void (*run_here)(const vb_plan *plan);

    _Atomic(struct CUstream_st *) stream;
    _Atomic vecblas_pointer_mode pointer_mode;
    _Atomic vecblas_load_mode load_mode;
    _Atomic vecblas_sum_mode sum_mode;
    atomic_int threads; /* the most that the host may use */
};

/* One call in progress. It reads the settings once, so another thread cannot change them under it. */
struct vb_job {
    vecblas_handle handle;
    const vb_backend *backend;
    const char *routine;
    struct CUstream_st *stream;
    bool device_scalars, textures, exact;
    uint8_t entry;        /* the back end's own: what `leave` must undo */
    int flags;            /* the caller's floating-point ones */
    void *held, *held_by; /* the back end's own: scratch that one launch has handed on to the next */

    bool may_fault;
    int launches; /* for the trace, with the first launch's shape */
    vb_path path;
    vb_dim grid;
};

/* After a successful vb_begin, every way out goes through VB_END. */
vecblas_status vb_begin(vecblas_handle handle, const char *routine, vb_job *job);
vecblas_status vb_launch(vb_job *job, const vb_plan *plan);
vecblas_status vb_leave(vb_job *job, vecblas_status status); /* instead, for a job that is only part of a call */
vecblas_status vb_finish(vb_job *job, vecblas_status status);
vecblas_status vb_trace(const vb_job *job, vecblas_status status, const char *format, ...) VB_PRINTF(3)
    __attribute__((cold));

/* Ends the job, traces it with the arguments that the format gives, and is the call's final status. */
#define VB_END(job, status, ...) \
    ((job)->handle->trace ? vb_trace(job, vb_finish(job, status), __VA_ARGS__) : vb_finish(job, status))

/* Refuses a call that must wait, if the stream is being captured. */
vecblas_status vb_may_wait(const vb_job *job, const char *why);

/* Waits for the stream, and reports, once, the bad input that kernels have met. */
vecblas_status vb_wait_for_faults(const vb_job *job);

#endif
