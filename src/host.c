/* The host back end. A call is complete when it returns, and the stream means nothing. */
#include "host.h"

#include "handle.h"
#include "planner.h"

#include <stdlib.h>

/* As on an H100, so that the host meets the same offsets. */
enum { ALLOCATION_ALIGNMENT = 256, TEXTURE_ALIGNMENT = 512, TEXTURE_WIDTH = 1 << 28 };

const vb_host_type *const vb_host_kernels[VB_TYPES] = {&vb_host_s, &vb_host_d, &vb_host_c, &vb_host_z};

femode_t vb_use_default_arithmetic(void)
{
    femode_t callers;
    fegetmode(&callers);
    fesetmode(FE_DFL_MODE);
    return callers;
}

void vb_host_run(const vb_plan *plan, bool reverse)
{
    const femode_t callers = vb_use_default_arithmetic();
    vb_host_kernels[plan->type]->run[plan->op][plan->path](plan, reverse);
    fesetmode(&callers);
}

void vecblas_private_combine(vb_op op, vb_type type, const vb_piece *pieces, size_t pitch, int count, void *result)
{
    const femode_t callers = vb_use_default_arithmetic();
    vb_host_kernels[type]->combine(op, pieces, pitch, count, result);
    fesetmode(&callers);
}

static vecblas_status launch(vb_job *job, vb_plan *plan)
{
    if (job->textures) {
        vb_window windows[2] = {{0}};
        vb_path path = vb_plan_windows(plan, TEXTURE_ALIGNMENT, TEXTURE_WIDTH, windows);
        for (int v = 0; v < 2 && path != plan->path; v++) {
            plan->map.texture[v] = windows[v].base;
            plan->map.texel[v] = windows[v].first;
        }
        plan->path = path;
    }
    vb_scratch scratch;
    if (plan->needs_scratch) {
        memset(&scratch, 0,
               offsetof(vb_scratch, posted) +
                   sizeof *scratch.posted * (plan->grid.y > 1 ? plan->grid.x * plan->grid.y : 0));
        plan->scratch = &scratch;
    }
    vb_host_run(plan, job->handle->reverse);
    plan->scratch = NULL;
    return VB_OK;
}

static vecblas_status attach(vecblas_handle handle, const char *routine)
{
    handle->multiprocessors = 1;
    handle->faults = handle->host_faults;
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
    free(ptr);
    return VB_OK;
}

static vecblas_status copy(const vb_job *job, const vb_copy *c)
{
    for (size_t run = 0; run < c->runs; run++)
        memmove(c->to + run * c->to_pitch, c->from + run * c->from_pitch, c->bytes);
    return VB_OK;
}

static vecblas_status ready(vb_job *job) { return VB_OK; }
static void leave(vb_job *job) {}
static void destroy(vecblas_handle handle) {}
static vecblas_status check_place(const vb_job *job, const vb_region *region, vb_place place) { return VB_OK; }
static bool capturing(const vb_job *job) { return false; }
static vecblas_status synchronize(const vb_job *job) { return VB_OK; }

const vb_backend vb_host_backend = {
    .id = VECBLAS_BACKEND_HOST,
    .name = "host",
    .attach = attach,
    .create = ready,
    .destroy = destroy,
    .enter = ready,
    .leave = leave,
    .check_place = check_place,
    .capturing = capturing,
    .launch = launch,
    .synchronize = synchronize,
    .allocate = allocate,
    .release = release,
    .copy = copy,
};
