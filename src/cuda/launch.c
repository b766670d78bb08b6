/* Lending a plan what it asks for, and launching it. A texture that cannot be had costs only the plain path. */
#include "core/launch.h"
#include "cuda/mailbox.h"

typedef struct {
    vb_job *job;
    vb_gpu *gpu;
    const vb_plan *plan;
    vb_stream stream;
    vb_path path;
    vb_full_loan loan;
} launch;

static CUresult start(const launch *l)
{
    return vb_kernels_launch(&l->gpu->shared->kernels, l->stream.stream, l->plan, l->path, &l->loan);
}

__attribute__((cold)) static CUresult clear_counters(const launch *l, vb_scratch *scratch)
{
    vb_plan plan;
    vb_plan_clearing(scratch->counters->bytes, &plan);
    VB_DRIVER_TRY(vb_kernels_launch(&l->gpu->shared->kernels, l->stream.stream, &plan, plan.path, &l->loan));
    scratch->is_cleared = true;
    return CUDA_SUCCESS;
}

static CUresult lend_scratch(launch *l, vb_scratch *scratch)
{
    l->job->scratch = scratch;
    l->loan.plain.scratch = scratch->slots ? (vb_partial *)scratch->slots->at : NULL;
    l->loan.plain.counters = scratch->counters ? (uint32_t *)scratch->counters->at : NULL;
    return scratch->counters && !scratch->is_cleared ? clear_counters(l, scratch) : CUDA_SUCCESS;
}

/* By `leases` if they are given, else from the capture. */
static void lend_textures(launch *l, vb_capture *capture, vb_lease **leases)
{
    for (int v = 0; v < VB_MAX_VECTORS && l->plan->texture_path != l->plan->path; v++) {
        const vb_window *window = &l->plan->windows[v];
        vb_texture_key key;
        CUtexObject texture = 0;
        if (!window->width)
            continue;
        if (!vb_texture_key_of(window, &key) ||
            (leases ? vb_lease_texture(&l->gpu->leases, &l->stream, &key, &leases[v])
                    : vb_capture_texture(capture, window, &texture)) != CUDA_SUCCESS)
            return;
        l->loan.textures[v] = (vb_texture){leases ? leases[v]->texture : texture, window->base};
    }
    l->path = l->plan->texture_path;
}

static bool needs_scratch(const vb_plan *plan) { return plan->slots || plan->counters; }

/* A kernel that may raise a fault has a lease too, so that the handle's flags outlast it. */
static CUresult start_on_stream(launch *l)
{
    if (needs_scratch(l->plan) || l->plan->faults) {
        vb_lease *lease;
        const CUresult leased = vb_lease_scratch(&l->gpu->leases, &l->stream, l->plan, &lease);
        l->job->scratch = lease;
        VB_DRIVER_TRY(leased);
        VB_DRIVER_TRY(lend_scratch(l, &lease->scratch));
    }
    vb_lease *textures[VB_MAX_VECTORS] = {NULL};
    lend_textures(l, NULL, textures);
    const CUresult result = start(l);
    for (int v = 0; v < VB_MAX_VECTORS; v++)
        if (textures[v])
            vb_lease_return(textures[v], l->stream.stream);
    return result;
}

static CUresult start_in_capture(launch *l)
{
    vb_capture *capture;
    VB_DRIVER_TRY(vb_capture_of(&l->gpu->shared->captures, &l->stream, &capture));
    if (l->plan->faults)
        VB_DRIVER_TRY(vb_capture_hold(capture, l->gpu->faults));
    if (needs_scratch(l->plan) || l->plan->may_count) {
        vb_scratch *scratch;
        VB_DRIVER_TRY(vb_capture_scratch(capture, &l->stream, l->plan, &scratch));
        l->job->scratch_owner = capture;
        VB_DRIVER_TRY(lend_scratch(l, scratch));
    }
    lend_textures(l, capture, NULL);
    return start(l);
}

/* The launch before this one may have been lent nothing else. */
static CUresult start_with_same_scratch(launch *l)
{
    if (l->plan->faults && l->job->scratch_owner)
        VB_DRIVER_TRY(vb_capture_hold(l->job->scratch_owner, l->gpu->faults));
    VB_DRIVER_TRY(lend_scratch(l, l->job->scratch));
    return start(l);
}

/* After a failure, a capture may have no node that later users of its scratch could follow. */
void vb_gpu_take_back(vb_job *job, bool launched)
{
    if (job->scratch && !job->scratch_owner)
        vb_lease_return(job->scratch, job->stream);
    else if (job->scratch && launched)
        vb_capture_pass_on(job->scratch_owner, job->stream, job->scratch);
    job->scratch = job->scratch_owner = NULL;
}

static bool borrows(const vb_plan *plan)
{
    const bool may_be_captured = !plan->to_host;
    return needs_scratch(plan) || (plan->may_count && may_be_captured) || plan->faults ||
           plan->texture_path != plan->path;
}

static CUresult lend_and_start(launch *l)
{
    if (l->job->scratch)
        return start_with_same_scratch(l);
    if (!borrows(l->plan))
        return start(l);
    VB_DRIVER_TRY(vb_stream_identify(l->stream.stream, &l->stream));
    return l->stream.graph ? start_in_capture(l) : start_on_stream(l);
}

__attribute__((noinline)) static vecblas_status launch_with_loan(vb_job *job, const vb_plan *plan, vb_path *taken)
{
    launch l = {job, vb_gpu_of(job), plan, {job->stream}, plan->path, {{plan->result, .faults = job->handle->faults}}};
    vb_mailbox box = {NULL};
    if (plan->to_host) {
        const CUresult opened = vb_mailbox_open(l.gpu, plan, &box);
        VB_TRY(vb_driver_status(job->routine, "pinning memory for the result", opened));
        l.loan.plain.result = box.block->at;
        l.loan.plain.mailed = box.watched;
    }
    const CUresult result = lend_and_start(&l);
    *taken = l.path;
    if (result != CUDA_SUCCESS) {
        vb_mailbox_cancel(&box);
        return vb_driver_failure(job->routine, "launching a kernel", result);
    }
    if (!plan->hands_on)
        vb_gpu_take_back(job, true);
    return plan->to_host ? vb_mailbox_collect(job, &box, plan->result) : VB_OK;
}

vecblas_status vb_gpu_launch(vb_job *job, const vb_plan *plan, vb_path *taken)
{
    static const vb_full_loan nothing;
    if (plan->result || job->scratch || borrows(plan))
        return launch_with_loan(job, plan, taken);
    *taken = plan->path;
    return vb_driver_status(job->routine, "launching a kernel",
                            vb_kernels_launch(&vb_gpu_of(job)->shared->kernels, job->stream, plan, *taken, &nothing));
}
