/* An element-wise routine, single or batched. */
#include "map/map.h"

static bool plan(const vb_job *job, vb_plan *p)
{
    if (vb_plan_short(job, p))
        return true;
    vb_layout l;
    vb_lay_out_job(&l, job);
    return vb_plan_map(&l, job->textures, &job->handle->device, p);
}

static vecblas_status work(vb_job *job)
{
    VB_TRY(vb_check_routine(job));
    return job->used ? vb_launch(job, plan, NULL) : VB_OK;
}

/* Flattened, the way from here to the back end has no calls, which are much of a short call's time. */
__attribute__((flatten, noinline)) vecblas_status vb_map(vecblas_handle handle, vb_call *call)
{
    return vb_run(handle, call, work);
}
