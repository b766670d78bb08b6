/* Launching reductions: one, a batch, or many with one vector. */
#include "core/launch.h"
#include "core/many_call.h"

vecblas_status vb_launch_reductions(vb_job *job, const vb_request *request, char *const *xs)
{
    const vb_call *call = request->call;
    const vb_device *device = &job->handle->device;
    const bool to_host = !job->device_scalars || vb_is_unfinished(call);
    if (to_host && call->n == 0) { /* like any result for the host, it says that earlier work is done */
        VB_TRY(job->backend->capturing(job) ? VB_OK : job->backend->synchronize(job));
        memset(call->result, 0, vb_result_bytes(call) * (size_t)call->rows);
        return VB_OK;
    }
    if (to_host)
        VB_TRY(vb_may_wait(job, "result is on the host; use device pointer mode"));

    vb_plan plan;
    const bool exact =
        vb_is_unfinished(call) ? call->form == VB_RESULT_LONG : job->exact && vb_has_path(call->op, VB_PATH_exact);
    if (!exact && !vb_shares_a_vector(call)) {
        vb_plan_reduce(request, device, to_host, &plan);
        return vb_launch(job, &plan);
    }
    for (int64_t first = 0; first < call->rows;) {
        first += (exact ? vb_plan_exact : vb_plan_many)(request, xs, first, device, to_host, &plan);
        VB_TRY(vb_launch(job, &plan));
    }
    return VB_OK;
}
