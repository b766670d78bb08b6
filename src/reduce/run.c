#include "reduce/reduce.h"

static vb_planner planner_for(const vb_job *job)
{
    const vb_call *call = job->call;
    if (vb_is_exact(job))
        return vb_plan_exact;
    if (call->rows == 1 || call->n == 0 || !vb_has_path(call->op, VB_PATH_many_packed))
        return vb_plan_reduce;
    const bool share_a_vector = vb_vectors_of(call)[0].dist == 0 || vb_vectors_of(call)[1].dist == 0;
    return share_a_vector ? vb_plan_many : vb_plan_reduce;
}

vecblas_status vb_launch_reductions(vb_job *job)
{
    const vb_call *call = job->call;
    if (call->rows <= 0)
        return VB_OK;
    if (vb_delivers_to_host(job) &&
        call->n == 0) { /* like any result for the host, it says that earlier work is done */
        VB_TRY(job->backend->capturing(job) ? VB_OK : vb_wait(job));
        memset(vb_delivered_to(job), 0, (size_t)call->rows * vb_delivered_bytes(job));
        return VB_OK;
    }
    if (vb_delivers_to_host(job))
        VB_TRY(vb_may_wait(job, "result is on the host; use device pointer mode, or in Python out="));
    return vb_launch(job, planner_for(job), NULL);
}

static vecblas_status work(vb_job *job)
{
    VB_TRY(vb_check_routine(job));
    return vb_launch_reductions(job);
}

vecblas_status vb_reduce(vecblas_handle handle, vb_call *call) { return vb_run(handle, call, work); }
