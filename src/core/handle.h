/* The handle. */
#ifndef VB_CORE_HANDLE_H
#define VB_CORE_HANDLE_H

#include "core/backend.h"

#include <stdatomic.h>

enum { VB_MAX_THREADS = 1024 };

struct vecblas_context {
    const vb_backend *backend;
    void *state; /* the back end's own */
    vb_device device;
    uint32_t *faults;      /* VB_FAULTS flags that kernels raise, or NULL where each call has its own */
    unsigned trusted_uses; /* for which the back end is not asked whether memory can be reached */
    bool trace, summary, check;

    /* Runs a plan that needs no loan on this thread, whatever the back end. */
    void (*run_here)(const vb_plan *plan);

    _Atomic(struct CUstream_st *) stream;
    _Atomic vecblas_pointer_mode pointer_mode;
    _Atomic vecblas_load_mode load_mode;
    _Atomic vecblas_sum_mode sum_mode;
    _Atomic vecblas_formula_mode formula_mode;
    atomic_int threads; /* the most that the host may use */
};

/* It works as the handle does, for as long as that lives, and has settings of its own. */
static inline struct vecblas_context vb_copy_of_handle(vecblas_handle h)
{
    return (struct vecblas_context){h->backend,      h->state,     h->device,   h->faults,       h->trusted_uses,
                                    h->trace,        h->summary,   h->check,    h->run_here,     h->stream,
                                    h->pointer_mode, h->load_mode, h->sum_mode, h->formula_mode, h->threads};
}

static inline vecblas_status vb_need_handle(const char *routine, vecblas_handle given)
{
    return given ? VB_OK : VB_FAIL(NOT_INITIALIZED, routine, "handle is NULL");
}

#endif
