#include "core/scalar_call.h"

#include "core/check.h"

static vecblas_status run(vb_job *job, const vb_scalar_call *call)
{
    vb_scalar_arg arg = {{NULL}};
    for (int i = 0; i < VB_MAX_OPERANDS && call->operands[i].name; i++) {
        vb_region region;
        VB_TRY(vb_check_scalar(job, call->operands[i].name, call->operands[i].data, call->operands[i].shape, call->type,
                               vb_alignment(call->type), !call->operands[i].only_read, &region));
        arg.at[i] = (void *)region.data;
    }
    vb_plan plan;
    vb_plan_scalar(call->op, call->type, &arg, &plan);
    if (job->device_scalars)
        return vb_launch(job, &plan);
    job->handle->run_here(&plan);
    return VB_OK;
}

vecblas_status vb_run_scalars(vecblas_handle handle, const vb_scalar_call *call)
{
    vb_job job;
    VB_TRY(vb_begin(handle, call->routine, &job));
    char text[VB_MAX_OPERANDS * 40] = "";
    for (int i = 0, length = 0; handle->trace && i < VB_MAX_OPERANDS && call->operands[i].name; i++)
        length += snprintf(text + length, sizeof text - (size_t)length, "%s%s=%p", i ? ", " : "",
                           call->operands[i].name, call->operands[i].data);
    return VB_END(&job, run(&job, call), "%s", text);
}
