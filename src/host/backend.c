#include "host/host.h"
#include "host/workers.h"

#include <stdlib.h>

enum {
    ALLOCATION_ALIGNMENT = 256,     /* as on a GPU */
    ELEMENTS_PER_THREAD = 32 << 10, /* a thread with fewer would spend as long in waking as in working */
    MOST_WORKERS = 64,              /* OpenMP starts each worker from the caller's stack, which may be small */
};

/* A CPU walks rows in order at any alignment, and reads lists where they lie. */
#define PATH(name) (UINT64_C(1) << VB_PATH_##name)
#define GPU_PATHS \
    (PATH(packed) | PATH(strided) | PATH(loose) | PATH(packed_texture) | PATH(strided_texture) | PATH(shift) | \
     PATH(each_loose) | PATH(claim) | PATH(stage) | PATH(clear) | PATH(formula_large) | PATH(csr_tiles32) | \
     PATH(csr_tiles64))

typedef struct {
    int threads;
    vb_host_memory workers[];
} workspace;

typedef struct {
    workspace *own;
    atomic_flag is_taken; /* `own` is, by a call */
    vb_host_variant variant;
    bool (*is_device_memory)(const void *);
    char why[320];
} host;

static workspace *new_workspace(int threads)
{
    workspace *made = aligned_alloc(_Alignof(workspace), sizeof *made + (size_t)threads * sizeof *made->workers);
    if (made)
        made->threads = threads;
    return made;
}

static vb_host_variant widest_variant(void)
{
#ifdef __x86_64__
    if (!__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("fma"))
        return VB_HOST_portable;
    const bool has_avx512 =
        __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512bw");
    return has_avx512 ? VB_HOST_avx512 : VB_HOST_avx2;
#else
    return VB_HOST_portable;
#endif
}

bool vb_host_use_variant(vecblas_handle handle, const char *name)
{
#define NAME(variant, type) #variant,
    static const char *const names[] = {VB_HOST_VARIANTS(NAME, )};
    for (vb_host_variant variant = 0; variant <= widest_variant(); variant++) {
        if (strcmp(name, names[variant]) == 0) {
            ((host *)handle->state)->variant = variant;
            return true;
        }
    }
    return false;
}

static vb_host_kernel kernel_of(const vb_plan *plan, vb_host_variant variant)
{
#define TABLE(variant, type) &vb_host_##variant##_##type,
#define TABLES(type, ...) {VB_HOST_VARIANTS(TABLE, type)},
    static const vb_host_kernels *const tables[][VB_HOST_VARIANT_COUNT] = {VB_TYPES(TABLES)};
    return (*tables[plan->type][variant])[plan->op][plan->engine];
}

void vb_host_run_here(const vb_plan *plan)
{
    vb_run_workers(kernel_of(plan, widest_variant()), plan, &(vb_loan){plan->result}, NULL, 1);
}

/* The job holds the handle's own, or if another call has that, one for itself. Failing a larger one, a small one still
 * serves, for fewer threads. */
static void take_workspace(vb_job *job, host *h, int threads)
{
    if (atomic_flag_test_and_set_explicit(&h->is_taken, memory_order_acquire)) {
        job->scratch = new_workspace(threads);
        return;
    }
    workspace *larger = h->own->threads < threads ? new_workspace(threads) : NULL;
    if (larger) {
        free(h->own);
        h->own = larger;
    }
    job->scratch = h->own;
    job->scratch_owner = h;
}

static vecblas_status leave(vb_job *job)
{
    host *h = job->scratch_owner;
    if (h)
        atomic_flag_clear_explicit(&h->is_taken, memory_order_release);
    else if (job->scratch)
        free(job->scratch);
    job->scratch = job->scratch_owner = NULL;
    return VB_OK;
}

static vecblas_status launch(vb_job *job, const vb_plan *plan, vb_path *taken)
{
    host *h = job->handle->state;
    const vb_host_kernel kernel = kernel_of(plan, h->variant);
    const int64_t worth = vb_min(plan->elements / ELEMENTS_PER_THREAD, MOST_WORKERS);
    const int threads = worth > 1 ? (int)vb_min(job->handle->threads, worth) : 1;
    if (plan->engine == VB_ENGINE_map && threads == 1) { /* it needs no workspace, and taking one is slow beside it */
        vb_run_workers(kernel, plan, &(vb_loan){.faults = job->faults}, NULL, 1);
        return VB_OK;
    }

    if (!job->scratch)
        take_workspace(job, h, threads);
    workspace *space = job->scratch;
    if (!space)
        return VB_FAIL(ALLOC_FAILED, job->routine, "no host memory for another thread's workspace");
    _Alignas(uint64_t) uint32_t counters[4] = {0}; /* only kernels that run a block at a time use any */
    vb_run_workers(kernel, plan, &(vb_loan){plan->result, space->workers->slots, counters, job->faults}, space->workers,
                   (int)vb_min(threads, space->threads));
    return plan->hands_on ? VB_OK : leave(job);
}

static vecblas_status attach(vecblas_handle handle, const char *routine)
{
    handle->state = calloc(1, sizeof(host));
    return handle->state ? VB_OK : VB_FAIL(ALLOC_FAILED, routine, "no host memory for a handle");
}

static vecblas_status prepare(const vb_job *job)
{
    host *h = job->handle->state;
    job->handle->device = (vb_device){~GPU_PATHS, 1, VB_LEAST_SHARED_BYTES, sizeof h->own->workers->slots};
    job->handle->trusted_uses = VB_KERNEL_READS | VB_KERNEL_WRITES | VB_HOST_USES;
    h->variant = widest_variant();
    h->own = new_workspace(1);
    return h->own ? VB_OK : VB_FAIL(ALLOC_FAILED, job->routine, "no host memory for a workspace");
}

static void detach(vecblas_handle handle, uint32_t *faults)
{
    host *h = handle->state;
    free(h->own);
    free(h);
}

void vb_host_refuse(vecblas_handle handle, bool (*is_device_memory)(const void *), const char *why)
{
    host *h = handle->state;
    handle->trusted_uses = 0;
    h->is_device_memory = is_device_memory;
    snprintf(h->why, sizeof h->why, "%s", why);
}

static vecblas_status check_reach(const vb_job *job, const char *name, const void *data, vb_use use, vb_span span)
{
    const host *h = job->handle->state;
    if (h->is_device_memory && h->is_device_memory(data))
        return VB_REFUSE(job->routine, "%s = %p is device memory, but the handle runs on the host: %s", name, data,
                         h->why);
    return VB_OK;
}

static vecblas_status allocate(const vb_job *job, void **ptr, size_t bytes, bool is_managed)
{
    if (posix_memalign(ptr, ALLOCATION_ALIGNMENT, bytes))
        return VB_FAIL(ALLOC_FAILED, job->routine, "no host memory for bytes = %zu", bytes);
    return VB_OK;
}

static vecblas_status release(const vb_job *job, void *ptr)
{
    VB_TRY(check_reach(job, "ptr", ptr, VB_HOST_USES, (vb_span){0}));
    free(ptr);
    return VB_OK;
}

static vecblas_status copy(const vb_job *job, const vb_copy *c)
{
    for (size_t run = 0; run < c->runs; run++)
        memmove(c->to + run * c->to_pitch, c->from + run * c->from_pitch, c->bytes);
    return VB_OK;
}

static vecblas_status enter(vb_job *job) { return VB_OK; }
static bool capturing(const vb_job *job) { return false; }
static vecblas_status synchronize(const vb_job *job) { return VB_OK; }

const vb_backend vb_host_backend = {
    .id = VECBLAS_BACKEND_HOST,
    .name = "host",
    .attach = attach,
    .prepare = prepare,
    .detach = detach,
    .enter = enter,
    .leave = leave,
    .check_reach = check_reach,
    .capturing = capturing,
    .launch = launch,
    .synchronize = synchronize,
    .allocate = allocate,
    .release = release,
    .copy = copy,
};
