#include "cuda/shared.h"

#include <stdlib.h>

static vb_shared *all;
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

static void destroy(vb_shared *shared)
{
    vb_captures_destroy(&shared->captures);
    vb_pool_destroy(&shared->pinned);
    free(shared);
}

static CUresult load(vb_shared *shared)
{
    vb_chores chores;
    void *counters = NULL;
    size_t bytes = 0;
    VB_DRIVER_TRY(vb_chores_begin(&shared->context, &chores));
    CUresult result = vb_kernels_load(&shared->kernels, shared->context.device);
    if (result == CUDA_SUCCESS)
        result = vb_kernels_counters(&shared->kernels, &counters, &bytes);
    vb_chores_end(chores);
    return result == CUDA_SUCCESS ? vb_pool_borrow(&shared->captures.zeroed, counters, bytes) : result;
}

static vecblas_status add(const vb_context *context, const char *routine, vb_shared **added)
{
    vb_shared *shared = calloc(1, sizeof *shared);
    if (!shared)
        return VB_FAIL(ALLOC_FAILED, routine, "no host memory for a handle");
    shared->context = *context;
    vb_pool_init(&shared->pinned, &shared->context, VB_PINNED_MEMORY);
    vb_captures_init(&shared->captures, &shared->context);
    const vecblas_status status = vb_driver_status(routine, "loading the kernels", load(shared));
    if (status != VB_OK) {
        destroy(shared);
        return status == VECBLAS_STATUS_ARCH_MISMATCH ? vb_hint(status, "is this GPU in the gpu_archs build option?")
                                                      : status;
    }
    shared->next = all;
    *added = all = shared;
    return VB_OK;
}

vecblas_status vb_shared_join(const vb_context *context, const char *routine, vb_shared **joined)
{
    pthread_mutex_lock(&lock);
    vb_shared *shared = all;
    while (shared && shared->context.id != context->id)
        shared = shared->next;
    const vecblas_status status = shared ? VB_OK : add(context, routine, &shared);
    if (shared)
        shared->handles++;
    pthread_mutex_unlock(&lock);
    *joined = shared;
    return status;
}

void vb_shared_trim(vb_shared *shared)
{
    vb_captures_collect(&shared->captures);
    vb_pool_trim(&shared->captures.memory);
    vb_pool_trim(&shared->pinned);
}

/* A graph's end cannot free anything, so this also sees to the contexts that only graphs were still using. */
void vb_shared_leave(vb_shared *left)
{
    vb_shared_trim(left);
    vb_shared *unused = NULL;
    pthread_mutex_lock(&lock);
    left->handles--;
    for (vb_shared **link = &all, *shared; (shared = *link);) {
        if (shared->handles || vb_captures_collect(&shared->captures)) {
            link = &shared->next;
        } else {
            *link = shared->next;
            shared->next = unused;
            unused = shared;
        }
    }
    pthread_mutex_unlock(&lock);
    for (vb_shared *shared; (shared = unused); destroy(shared))
        unused = shared->next;
}
