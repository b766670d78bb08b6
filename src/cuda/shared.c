#include "cuda/shared.h"

#include <stdlib.h>

static vb_shared *all;
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

static void destroy(vb_shared *shared)
{
    for (int i = 0; i < VB_MOST_PROGRAMS; i++)
        free(shared->kernels.programs[i]);
    vb_captures_destroy(&shared->captures);
    vb_pool_destroy(&shared->pinned);
    free(shared);
}

static CUresult load(vb_shared *shared)
{
    vb_chores chores;
    VB_DRIVER_TRY(vb_chores_begin(&shared->context, &chores));
    const CUresult result = vb_kernels_load(&shared->kernels, shared->context.device);
    vb_chores_end(chores);
    return result;
}

/* What loading a library gives where the GPU works, but not with this build. */
static bool rejects_code(CUresult result)
{
    static const CUresult rejections[] = {
        CUDA_ERROR_NO_BINARY_FOR_GPU,
        CUDA_ERROR_INVALID_IMAGE,
        CUDA_ERROR_INVALID_SOURCE,
        CUDA_ERROR_INVALID_PTX,
        CUDA_ERROR_UNSUPPORTED_PTX_VERSION,
        CUDA_ERROR_JIT_COMPILER_NOT_FOUND,
        CUDA_ERROR_INVALID_VALUE,
        CUDA_ERROR_JIT_COMPILATION_DISABLED,
        CUDA_ERROR_SHARED_OBJECT_INIT_FAILED,
        CUDA_ERROR_NOT_SUPPORTED,
        CUDA_ERROR_SHARED_OBJECT_SYMBOL_NOT_FOUND,
    };
    for (size_t i = 0; i < sizeof rejections / sizeof *rejections; i++)
        if (result == rejections[i])
            return true;
    return false;
}

/* A driver takes the binaries of any toolkit of its major version, but no PTX that is newer than itself. */
static vecblas_status explain_loading(const char *routine, CUresult result)
{
    const vecblas_status status = vb_driver_failure(routine, "loading the kernels", result);
    if (!rejects_code(result))
        return status;
    int driver = CUDA_VERSION;
    vb_driver.cuDriverGetVersion(&driver);
    if (driver < CUDA_VERSION) {
        char versions[96];
        snprintf(versions, sizeof versions, "the driver is for CUDA %d.%d, and vecblas was built with CUDA %d.%d",
                 driver / 1000, driver % 1000 / 10, CUDA_VERSION / 1000, CUDA_VERSION % 1000 / 10);
        vb_hint(status, versions);
    }
    if (driver / 1000 >= CUDA_VERSION / 1000)
        vb_hint(status, "is this GPU in the gpu_archs build option?");
    return VECBLAS_STATUS_ARCH_MISMATCH;
}

static vecblas_status add(const vb_context *context, const char *routine, vb_shared **added)
{
    vb_shared *shared = calloc(1, sizeof *shared);
    if (!shared)
        return VB_FAIL(ALLOC_FAILED, routine, "no host memory for a handle");
    shared->context = *context;
    vb_pool_init(&shared->pinned, &shared->context, VB_PINNED_MEMORY);
    vb_captures_init(&shared->captures, &shared->context);
    const CUresult result = load(shared);
    if (result != CUDA_SUCCESS) {
        destroy(shared);
        return explain_loading(routine, result);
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
