#include "emulation.h"

#include "host/arithmetic.h"
#include "host/host.h"
#include "kernels.h"

#include <stdlib.h>

/* As on an H100, so that the emulation meets the same offsets. */
enum { TEXTURE_ALIGNMENT = 512, TEXTURE_WIDTH = 1 << 28, SHARED_BYTES = 227 << 10 };

typedef struct {
    uint32_t *counters;
    vb_block_memory block;
    char sized[SHARED_BYTES];
    vb_partial slots[]; /* as many as were asked for, so that ASan sees a kernel use more */
} workspace;

static vecblas_status leave(vb_job *job)
{
    workspace *space = job->scratch;
    free(space ? space->counters : NULL);
    free(space);
    job->scratch = NULL;
    return VB_OK;
}

static vecblas_status launch(vb_job *job, const vb_plan *plan, vb_path *taken, bool backwards)
{
    workspace *space = job->scratch;
    if (!space) {
        space = malloc(sizeof *space + plan->slots * sizeof *space->slots);
        space->counters = plan->counters ? calloc(plan->counters, sizeof *space->counters) : NULL;
    }
    vb_full_loan loan = {{plan->result, space->slots, space->counters, job->faults}};
    *taken = plan->texture_path;
    for (int v = 0; v < VB_MAX_VECTORS && *taken != plan->path; v++)
        loan.textures[v] = (vb_texture){(uintptr_t)&plan->windows[v].base, plan->windows[v].base};

    const emulated_entry *kernel = emulated_entry_of(plan->type, plan->op, *taken);
    const vb_arithmetic callers = vb_use_gpu_arithmetic();
    vb_thread t = {.grid = plan->grid, .block = {plan->threads, 1}, .reverse = backwards, .memory = &space->block};
    VB_EACH_BLOCK(t) {
        emulate_block(kernel, &plan->arg, &loan, plan->code, t);
    }
    vb_restore_arithmetic(&callers);
    uint32_t left = 0;
    for (uint32_t i = 0; i < plan->counters; i++)
        left |= space->counters[i];
    job->scratch = space;
    if (!plan->hands_on)
        leave(job);
    return left ? VB_FAIL(INTERNAL_ERROR, job->routine, "a launch left a counter that is not zero") : VB_OK;
}

static vecblas_status launch_forwards(vb_job *job, const vb_plan *plan, vb_path *taken)
{
    return launch(job, plan, taken, false);
}
static vecblas_status launch_backwards(vb_job *job, const vb_plan *plan, vb_path *taken)
{
    return launch(job, plan, taken, true);
}

void emulate_on(vecblas_handle handle, bool backwards)
{
    static vb_backend emulations[2];
    if (!emulations[backwards].launch) {
        emulations[backwards] = vb_host_backend;
        emulations[backwards].launch = backwards ? launch_backwards : launch_forwards;
        emulations[backwards].leave = leave;
    }
    handle->backend = &emulations[backwards];
    handle->device = (vb_device){UINT64_MAX, 1, SHARED_BYTES, VB_MANY_SCRATCH_BYTES, TEXTURE_ALIGNMENT, TEXTURE_WIDTH};
}
