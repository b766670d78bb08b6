#include "host/arithmetic.h"
#include "host/host.h"
#include "host/kernels.h"

#include <stdlib.h>

/* As on an H100, so that the host meets the same offsets. */
enum { ALLOCATION_ALIGNMENT = 256, TEXTURE_ALIGNMENT = 512, TEXTURE_WIDTH = 1 << 28, SHARED_BYTES = 227 << 10 };

/* Too much for a small stack. */
typedef struct {
    _Alignas(uint64_t) uint32_t counters[VB_MAX_COUNTERS];
    vb_partial slots[VB_MAX_SLOTS];
    vb_block_memory block;
    char sized[SHARED_BYTES];
} workspace;

typedef struct {
    _Atomic(workspace *) spare; /* NULL while a call has it */
    uint32_t faults[VB_FAULTS];
    vb_host_manner manner;
    bool (*is_device_memory)(const void *);
    char why[320];
} host;

static workspace *new_workspace(void)
{
    workspace *made = malloc(sizeof *made);
    if (made)
        memset(made->counters, 0, sizeof made->counters);
    return made;
}

static void run_grid(const vb_plan *plan, vb_path path, const vb_full_loan *loan, vb_block_memory *memory,
                     vb_host_manner manner)
{
    const vb_host_kernel run = vb_host_entry_of(plan->type, plan->op, path, manner.plain)->run;
    const vb_arithmetic callers = vb_use_gpu_arithmetic();
    vb_thread t = {.grid = plan->grid, .block = {plan->threads, 1}, .reverse = manner.backwards, .memory = memory};
    VB_EACH_BLOCK(t) {
        run(&plan->arg, loan, plan->code, t);
    }
    vb_restore_arithmetic(&callers);
}

void vb_host_run_here(const vb_plan *plan)
{
    run_grid(plan, plan->path, &(vb_full_loan){{plan->result}}, NULL, (vb_host_manner){0});
}

static vecblas_status launch(vb_job *job, const vb_plan *plan, vb_path *taken)
{
    host *h = job->handle->state;
    workspace *space = job->held ? job->held : atomic_exchange(&h->spare, NULL);
    if (!space && !(space = new_workspace()))
        return VB_FAIL(ALLOC_FAILED, job->routine, "no host memory for another thread's workspace");

    vb_full_loan loan = {{plan->result, space->slots, space->counters, h->faults}};
    *taken = plan->texture_path;
    for (int v = 0; v < VB_MAX_VECTORS && *taken != plan->path; v++)
        loan.textures[v] = (vb_texture){(uintptr_t)&plan->windows[v].base, plan->windows[v].base};
    run_grid(plan, *taken, &loan, &space->block, h->manner);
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
    job->handle->device = (vb_device){1, TEXTURE_ALIGNMENT, TEXTURE_WIDTH, SHARED_BYTES};
    job->handle->faults = h->faults;
    h->spare = new_workspace();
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

void vb_host_set_manner(vecblas_handle handle, vb_host_manner manner) { ((host *)handle->state)->manner = manner; }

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
