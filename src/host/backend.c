#include "host/host.h"
#include "host/team.h"

#include <stdlib.h>

enum {
    ALLOCATION_ALIGNMENT = 256,     /* as on a GPU */
    ELEMENTS_PER_THREAD = 32 << 10, /* a thread with fewer would spend as long in waking as in working */
    LARGEST_TEAM = 64,              /* OpenMP starts each member from the caller's stack, which may be small */
};

typedef struct {
    vb_partial slots[VB_MAX_SLOTS];
    int threads;
    vb_host_memory members[];
} workspace;

typedef struct {
    _Atomic(workspace *) spare; /* NULL while a call has it */
    uint32_t faults[VB_FAULTS];
    vb_host_variant variant;
    bool (*is_device_memory)(const void *);
    char why[320];
} host;

static workspace *new_workspace(int threads)
{
    workspace *made = aligned_alloc(_Alignof(workspace), sizeof *made + (size_t)threads * sizeof *made->members);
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

static int64_t product_or_most(int64_t a, int64_t b) { return __builtin_mul_overflow(a, b, &a) ? INT64_MAX : a; }

/* The path at which a plan's kernel stands, and the elements that its threads can share. */
static vb_path engine_of(const vb_plan *p, int64_t *elements)
{
    *elements = 0;
    switch (p->path) {
    case VB_PATH_brief: *elements = p->arg.brief.n; return VB_PATH_brief;
    case VB_PATH_rows: *elements = p->arg.rows.elements; return VB_PATH_brief;
    case VB_PATH_reduce_packed:
    case VB_PATH_reduce_strided:
    case VB_PATH_reduce_packed_rows:
    case VB_PATH_reduce_rows:
    case VB_PATH_reduce_loose:
        *elements = product_or_most(p->arg.reduce.n, p->arg.reduce.rows);
        return VB_PATH_reduce_packed;
    case VB_PATH_many_packed:
    case VB_PATH_many_strided:
    case VB_PATH_many_loose:
        *elements = product_or_most(p->arg.many.each.n, p->arg.many.each.rows);
        return VB_PATH_many_packed;
    case VB_PATH_exact: *elements = product_or_most(p->arg.exact.n, p->arg.exact.rows); break;
    case VB_PATH_fold:
    case VB_PATH_fold_across: *elements = product_or_most(p->arg.fold.n, p->arg.fold.k); return VB_PATH_fold;
    case VB_PATH_each: *elements = p->arg.rows.elements; break;
    case VB_PATH_indexed: *elements = p->arg.indexed.rows.elements; break;
    case VB_PATH_pivots: *elements = p->arg.pivots.n * p->arg.pivots.count; break;
    case VB_PATH_convert_brief:
    case VB_PATH_convert_packed:
    case VB_PATH_convert_strided: *elements = p->arg.convert.n; return VB_PATH_convert_brief;
    case VB_PATH_formula_1:
    case VB_PATH_formula_2:
    case VB_PATH_formula_4:
    case VB_PATH_formula_general:
    case VB_PATH_formula_large: *elements = p->arg.formula.n; return VB_PATH_formula_1;
    case VB_PATH_serial:
    case VB_PATH_combine:
    case VB_PATH_scalar:
    case VB_PATH_csr32:
    case VB_PATH_csr64:
    case VB_PATH_packed: /* this and the rest are planned only for a GPU */
    case VB_PATH_strided:
    case VB_PATH_loose:
    case VB_PATH_packed_texture:
    case VB_PATH_strided_texture:
    case VB_PATH_shift:
    case VB_PATH_each_loose:
    case VB_PATH_stage:
    case VB_PATH_clear:
    case VB_PATH_COUNT: break;
    }
    return p->path;
}

static vb_host_kernel kernel_of(const vb_plan *plan, vb_path engine, vb_host_variant variant)
{
#define FINDER(variant, type) vb_host_##variant##_##type,
#define FINDERS(type, ...) {VB_HOST_VARIANTS(FINDER, type)},
    static vb_host_finder *const finders[][VB_HOST_VARIANT_COUNT] = {VB_TYPES(FINDERS)};
    vb_host_kernel kernel = NULL;
    for (int i = (int)variant; i >= 0 && !kernel; i--)
        kernel = finders[plan->type][i](plan->op, engine);
    return kernel;
}

void vb_host_run_here(const vb_plan *plan)
{
    vb_run_team(kernel_of(plan, plan->path, widest_variant()), plan, &(vb_loan){plan->result}, NULL, 1);
}

/* Takes the handle's, if it is there and has room. Failing a larger one it still serves, for fewer threads. */
static workspace *take_workspace(host *h, int threads)
{
    workspace *space = atomic_exchange(&h->spare, NULL);
    if (space && space->threads >= threads)
        return space;
    workspace *larger = new_workspace(threads);
    if (larger)
        free(space);
    return larger ? larger : space;
}

static vecblas_status launch(vb_job *job, const vb_plan *plan, vb_path *taken)
{
    host *h = job->handle->state;
    int64_t elements;
    const vb_path engine = engine_of(plan, &elements);
    const int64_t worth = vb_min(elements / ELEMENTS_PER_THREAD, LARGEST_TEAM);
    const int threads = (int)vb_max(1, vb_min(job->handle->threads, worth));
    workspace *space = job->held ? job->held : take_workspace(h, threads);
    if (!space)
        return VB_FAIL(ALLOC_FAILED, job->routine, "no host memory for another thread's workspace");
    _Alignas(uint64_t) uint32_t counters[4] = {0}; /* for csr_validate */
    vb_run_team(kernel_of(plan, engine, h->variant), plan, &(vb_loan){plan->result, space->slots, counters, h->faults},
                space->members, (int)vb_min(threads, space->threads));
    job->held = plan->hands_on ? space : NULL;
    if (!job->held)
        free(atomic_exchange(&h->spare, space));
    return VB_OK;
}

static vecblas_status attach(vecblas_handle handle, const char *routine)
{
    handle->state = calloc(1, sizeof(host));
    return handle->state ? VB_OK : VB_FAIL(ALLOC_FAILED, routine, "no host memory for a handle");
}

static vecblas_status prepare(const vb_job *job)
{
    host *h = job->handle->state;
    job->handle->device = (vb_device){1, .shared_bytes = VB_LEAST_SHARED_BYTES, .is_cpu = true};
    h->variant = widest_variant();
    job->handle->faults = h->faults;
    h->spare = new_workspace(1);
    return h->spare ? VB_OK : VB_FAIL(ALLOC_FAILED, job->routine, "no host memory for a workspace");
}

static void detach(vecblas_handle handle)
{
    host *h = handle->state;
    free(h->spare);
    free(h);
}

void vb_host_refuse(vecblas_handle handle, bool (*is_device_memory)(const void *), const char *why)
{
    host *h = handle->state;
    h->is_device_memory = is_device_memory;
    snprintf(h->why, sizeof h->why, "%s", why);
}

static vecblas_status check_reach(const vb_job *job, const vb_region *r, vb_use use)
{
    const host *h = job->handle->state;
    if (h->is_device_memory && h->is_device_memory(r->data))
        return VB_REFUSE(job->routine, "%s = %p is device memory, but the handle runs on the host: %s", r->name,
                         r->data, h->why);
    return VB_OK;
}

static vecblas_status allocate(const vb_job *job, void **ptr, size_t bytes)
{
    if (posix_memalign(ptr, ALLOCATION_ALIGNMENT, bytes))
        return VB_FAIL(ALLOC_FAILED, job->routine, "no host memory for bytes = %zu", bytes);
    return VB_OK;
}

static vecblas_status release(const vb_job *job, void *ptr)
{
    VB_TRY(check_reach(job, &(vb_region){"ptr", ptr}, VB_HOST_USES));
    free(ptr);
    return VB_OK;
}

static vecblas_status copy(const vb_job *job, const vb_copy *c)
{
    for (size_t run = 0; run < c->runs; run++)
        memmove(c->to + run * c->to_pitch, c->from + run * c->from_pitch, c->bytes);
    return VB_OK;
}

static vecblas_status nothing_to_do(vb_job *job) { return VB_OK; }
static bool capturing(const vb_job *job) { return false; }
static vecblas_status synchronize(const vb_job *job) { return VB_OK; }

const vb_backend vb_host_backend = {
    .id = VECBLAS_BACKEND_HOST,
    .name = "host",
    .attach = attach,
    .prepare = prepare,
    .detach = detach,
    .enter = nothing_to_do,
    .leave = nothing_to_do,
    .check_reach = check_reach,
    .capturing = capturing,
    .launch = launch,
    .synchronize = synchronize,
    .allocate = allocate,
    .release = release,
    .copy = copy,
};
