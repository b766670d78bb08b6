#include "core/launch.h"

static vecblas_status launch_one(vb_job *job, const vb_plan *plan)
{
    vb_path taken = plan->path;
    const vecblas_status status = job->backend->launch(job, plan, &taken);
    job->has_waited = plan->to_host || !job->backend->is_asynchronous;
    if (job->launches++ == 0) {
        job->path = taken;
        job->grid = plan->grid;
    }
    return status;
}

/* The lists travel in the arguments of launches of their own, so nothing waits, and a graph keeps its own copy. */
__attribute__((noinline)) static vecblas_status stage(vb_job *job, const vb_plan *reader)
{
    vb_plan plan;
    vb_stage_arg *a = &plan.arg.stage;
    a->at = 0;
    for (const vb_items *list = reader->lists; list < reader->lists + reader->list_count; list++) {
        const int64_t most = (int64_t)(sizeof a->words / list->bytes);
        for (int64_t first = 0; first < list->count; first += most) {
            const int64_t count = vb_min(list->count - first, most);
            for (int64_t i = 0; i < count; i++)
                memcpy((char *)a->words + (size_t)i * list->bytes, list->first + (first + i) * list->pitch,
                       list->bytes);
            a->count = count * (int64_t)(list->bytes / sizeof *a->words);
            vb_start_plan(&plan, VB_OF(stage, S), VB_PATH_stage, vb_ceil_div(a->count, VB_BLOCK), a->count);
            plan.slots = reader->slots;
            plan.stages = plan.hands_on = true;
            VB_TRY(launch_one(job, &plan));
            a->at += a->count;
        }
    }
    return VB_OK;
}

vecblas_status vb_launch(vb_job *job, vb_planner planner, vb_follower follower)
{
    vb_plan plan;
    plan.done = 0;
    do {
        if (!planner(job, &plan))
            return VB_OK;
        if (plan.list_count)
            VB_TRY(stage(job, &plan));
        const vecblas_status status = launch_one(job, &plan);
        VB_TRY(follower ? follower(job, &plan, status) : status);
    } while (plan.has_next);
    return VB_OK;
}

void vb_plan_clearing(size_t bytes, vb_plan *plan)
{
    const int64_t packs = (int64_t)bytes / VB_PACK_BYTES;
    vb_start_plan(plan, VB_OF(clear, S), VB_PATH_clear, vb_ceil_div(packs, VB_BLOCK), packs);
    plan->arg.clear.packs = packs;
}
