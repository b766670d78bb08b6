/* Launching a batch that has a scalar for each member. */
#include "core/launch.h"
#include "core/stage.h"

#include <inttypes.h>

enum { STAGED_BYTES = VB_SCRATCH_SLOTS * sizeof(vb_partial) / 2 }; /* which the least scratch holds */

static vb_items scalars_of(const vb_call *call)
{
    const size_t bytes = vb_shape_bytes(vb_ops[call->op]->scalars[0].shape, call->type, vb_real_bytes(call->type));
    const vb_rows all = vb_rows_from((vb_operand){call->scalar[0], call->scalar_inc}, call->rows, bytes);
    if (!all.first || !bytes)
        __builtin_unreachable(); /* the call has been checked */
    return (vb_items){all.first, call->rows, all.inc * (int64_t)bytes, bytes};
}

static vecblas_status check_divisors(const vb_job *job, const vb_call *call, vb_items all)
{
    const vb_op_info *info = vb_ops[call->op];
    for (int64_t b = 0; b < all.count && info->scalars[0].is_error && !job->device_scalars; b++)
        if (vb_is_special(info, 0, (const char *)all.first + b * all.pitch, vb_real_bytes(call->type),
                          vb_types[call->type].parts))
            return VB_REFUSE(job->routine, "the divisor of member %" PRId64 " is zero", b);
    return VB_OK;
}

/* A member whose output has stride zero is a recurrence, and runs as the single call does. */
static vecblas_status launch_single(vb_job *job, vb_request *request, vb_items scalar)
{
    vb_plan plan;
    if (job->device_scalars)
        request->scalars.at[0] = scalar.first;
    else
        memcpy(request->scalars.d, scalar.first, scalar.bytes);
    return vb_plan_map(request, &job->handle->device, &plan) ? vb_launch(job, &plan) : VB_OK;
}

static vecblas_status launch_several(vb_job *job, const vb_request *request, vb_items scalars, bool staged)
{
    vb_plan plan;
    vb_plan_each(request, staged ? NULL : scalars.first, staged ? (int64_t)scalars.bytes : scalars.pitch,
                 &job->handle->device, &plan);
    VB_TRY(vb_stage(job, &scalars, staged, &plan));
    return vb_launch(job, &plan);
}

vecblas_status vb_launch_each(vb_job *job, const vb_request *whole)
{
    const vb_call *call = whole->call;
    vb_items scalars = scalars_of(call);
    VB_TRY(check_divisors(job, call, scalars));
    const bool recurs = call->n > 1 && call->v[__builtin_ctz(vb_ops[call->op]->writes)].inc == 0;
    const bool staged = !job->device_scalars && !job->handle->device.is_cpu;
    const int64_t most = recurs ? 1 : staged ? STAGED_BYTES / (int64_t)scalars.bytes : call->rows;

    vb_call some = *call;
    vb_request request = *whole;
    request.call = &some;
    for (int64_t first = 0; first < call->rows; first += most) {
        scalars.count = some.rows = vb_min(call->rows - first, most);
        scalars.first = (const char *)scalars_of(call).first + first * scalars.pitch;
        for (int v = 0; v < VB_MAX_VECTORS && call->v[v].data; v++)
            some.v[v].data =
                (const char *)call->v[v].data + first * call->v[v].dist * (int64_t)vb_element_bytes(call->type);
        VB_TRY(recurs ? launch_single(job, &request, scalars) : launch_several(job, &request, scalars, staged));
    }
    return VB_OK;
}
