/* Every vector routine's road: check, plan, launch. */
#include "core/check.h"
#include "core/launch.h"
#include "core/shortcut.h"

#include <inttypes.h>

static bool stride_empties(const vb_job *job, const vb_call *call)
{
    if (!vb_ops[call->op]->positive_stride || call->v[0].inc > 0)
        return false;
    if (job->handle->check) {
        char line[160];
        snprintf(line, sizeof line, "%s: warning: incx = %" PRId64 " is not positive, so x is taken as empty\n",
                 job->routine, call->v[0].inc);
        fputs(line, stderr);
    }
    return true;
}

__attribute__((noinline)) static vecblas_status run_map(vb_job *job, const vb_call *call)
{
    if (call->n == 0)
        return VB_OK;
    vb_plan plan;
    if (vb_take_shortcut(job, call, &plan))
        return vb_launch(job, &plan);

    vb_request request;
    VB_TRY(vb_check_call(job, call, &request));
    if (!request.used || !vb_plan_map(&request, &job->handle->device, &plan))
        return VB_OK;
    do
        VB_TRY(vb_launch(job, &plan));
    while (vb_plan_next(&plan));
    return VB_OK;
}

static vecblas_status run_reduction(vb_job *job, const vb_call *call)
{
    vb_request request = {call};
    vb_region result;
    VB_TRY(call->n > 0 ? vb_check_call(job, call, &request) : vb_check_result(job, call, &result));
    return vb_launch_reductions(job, &request, NULL);
}

static vecblas_status run_each(vb_job *job, const vb_call *call)
{
    vb_request request;
    if (call->n == 0)
        return VB_OK;
    VB_TRY(vb_check_call(job, call, &request));
    return vb_launch_each(job, &request);
}

__attribute__((cold)) static void describe(const vb_job *job, const vb_call *call, char *text, size_t size)
{
    const vb_op_info *info = vb_ops[call->op];
    FILE *out = fmemopen(text, size, "w");
    if (!out)
        return;
    for (int s = 0; s < VB_MAX_SCALARS && info->scalars[s].name; s++)
        fprintf(out, ", %s=%p", info->scalars[s].name, call->scalar[s]);
    if (call->each)
        fprintf(out, ", inc%s=%" PRId64, info->scalars[0].name, call->scalar_inc);
    for (int v = 0; v < VB_MAX_VECTORS && info->vectors[v]; v++) {
        const char *name = info->vectors[v];
        fprintf(out, ", %s=%p, inc%s=%" PRId64, name, call->v[v].data, name, call->v[v].inc);
        if (call->batched)
            fprintf(out, ", dist%s=%" PRId64, name, call->v[v].dist);
    }
    if (call->batched)
        fprintf(out, ", batch_count=%" PRId64, call->rows);
    if (info->result != VB_NONE)
        fprintf(out, ", result=%p", call->result);
    if (info->result != VB_NONE || info->scalars[0].name)
        fprintf(out, ", pointer_mode=%s", job->device_scalars ? "device" : "host");
    fclose(out);
}

static vecblas_status run(vecblas_handle handle, vb_call *call)
{
    vb_job job;
    VB_TRY(vb_begin(handle, call->routine, &job));
    const int64_t n = call->n;
    if (n < 0 || (n > 0 && stride_empties(&job, call)))
        call->n = 0;

    vecblas_status status = VB_OK;
    if (call->rows > 0)
        status = vb_ops[call->op]->result != VB_NONE ? run_reduction(&job, call)
                 : call->each                        ? run_each(&job, call)
                                                     : run_map(&job, call);

    char operands[400];
    operands[0] = '\0';
    if (handle->trace)
        describe(&job, call, operands, sizeof operands);
    return VB_END(&job, status, "n=%" PRId64 "%s", n, operands);
}

vecblas_status vb_run(vecblas_handle handle, vb_call *call)
{
    call->rows = 1;
    return run(handle, call);
}

vecblas_status vb_run_batch(vecblas_handle handle, int64_t batch_count, vb_call *call)
{
    call->batched = true;
    call->rows = batch_count;
    return run(handle, call);
}

vecblas_status vb_run_each(vecblas_handle handle, int64_t batch_count, int64_t scalar_inc, vb_call *call)
{
    call->each = true;
    call->scalar_inc = scalar_inc;
    return vb_run_batch(handle, batch_count, call);
}

vecblas_status vecblas_private_run(vecblas_handle handle, vb_call *call) { return vb_run(handle, call); }
