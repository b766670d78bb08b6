/* The road of mdot and maxpy: check, plan, launch. */
#include "core/check.h"
#include "core/launch.h"
#include "core/many_call.h"
#include "core/stage.h"

#include <inttypes.h>

__attribute__((cold)) static vecblas_status blame_member(vecblas_status status, int64_t j)
{
    char hint[32];
    snprintf(hint, sizeof hint, "j = %" PRId64, j);
    return vb_hint(status, hint);
}

static vecblas_status check_member(const vb_job *job, const vb_call *call, const void *data, const vb_region *output)
{
    vb_region x = vb_vector_region("xs[j]", data, vb_element_bytes(call->type), call->n, call->v[0].inc);
    VB_TRY(vb_check_region(job, &x, vb_alignment(call->type), VB_KERNEL_READS));
    return vb_ops[call->op]->writes && vb_same_region(output, &x) ? VB_OK : vb_check_apart(job, output, &x);
}

/* There is at least one, and it has elements. */
static vecblas_status check_members(const vb_job *job, const vb_many_call *many, const vb_region *output)
{
    char *const *xs = many->xs;
    vb_region list = vb_vector_region("xs", xs, sizeof *xs, many->call.rows, 1);
    VB_TRY(vb_check_region(job, &list, sizeof *xs, VB_HOST_USES));
    VB_TRY(vb_check_apart(job, output, &list));
    for (int64_t j = 0; j < many->call.rows; j++) {
        const vecblas_status status = check_member(job, &many->call, xs[j], output);
        if (status != VB_OK)
            return blame_member(status, j);
    }
    return VB_OK;
}

static vecblas_status check_y(const vb_job *job, const vb_call *call, vb_use use, vb_region *y)
{
    *y = vb_vector_region("y", call->v[1].data, vb_element_bytes(call->type), call->n, call->v[1].inc);
    return vb_check_region(job, y, vb_alignment(call->type), use);
}

static vecblas_status run_mdot(vb_job *job, vb_many_call *many)
{
    vb_call *call = &many->call;
    vb_region results, y;
    if (call->rows == 0)
        return VB_OK;
    VB_TRY(vb_check_result(job, call, &results));
    if (call->n > 0) {
        VB_TRY(check_y(job, call, VB_KERNEL_READS, &y));
        VB_TRY(vb_check_apart(job, &results, &y));
        VB_TRY(check_members(job, many, &results));
        vb_find_spacing(call, many->xs);
    }
    return vb_launch_reductions(job, &(vb_request){call, call->n > 0 ? VB_X | VB_Y : 0}, many->xs);
}

static vecblas_status check_maxpy(const vb_job *job, const vb_many_call *many, vb_scalars *scalars)
{
    const vb_call *call = &many->call;
    vb_region y, given[VB_MAX_SCALARS];
    VB_TRY(vb_take_scalars(job, call, given, scalars));
    VB_TRY(check_y(job, call, VB_KERNEL_WRITES, &y));
    VB_TRY(vb_check_output(job, &y, false));
    for (int s = 0; s < VB_MAX_SCALARS && job->device_scalars; s++)
        VB_TRY(vb_check_apart(job, &y, &given[s]));
    if (call->rows == 0)
        return VB_OK;
    vb_region coefs = vb_vector_region("coefs", many->coefs, vb_element_bytes(call->type), call->rows, 1);
    VB_TRY(vb_check_moded(job, &coefs, vb_alignment(call->type), false));
    VB_TRY(vb_check_apart(job, &y, &coefs));
    return check_members(job, many, &y);
}

static vecblas_status run_maxpy(vb_job *job, vb_many_call *many)
{
    vb_call *call = &many->call;
    vb_scalars scalars;
    if (call->n == 0)
        return VB_OK;
    VB_TRY(check_maxpy(job, many, &scalars));
    vb_find_spacing(call, many->xs);

    vb_plan plan;
    const vb_staged staged = vb_plan_fold(many, &scalars, &job->handle->device, &plan);
    const size_t size = vb_element_bytes(call->type);
    const vb_items lists[] = {{many->xs, staged.xs ? call->rows : 0, sizeof(char *), sizeof(char *)},
                              {many->coefs, staged.coefs ? call->rows : 0, (int64_t)size, size}};
    VB_TRY(vb_stage(job, lists, 2, &plan));
    return vb_launch(job, &plan);
}

static vecblas_status run(vecblas_handle handle, int64_t k, vb_many_call *many,
                          vecblas_status (*body)(vb_job *, vb_many_call *))
{
    vb_job job;
    vb_call *call = &many->call;
    const int64_t n = call->n;
    VB_TRY(vb_begin(handle, call->routine, &job));
    call->n = vb_max(n, 0);
    call->rows = vb_max(k, 0);
    const bool dots = body == run_mdot;
    return VB_END(&job, body(&job, many),
                  "n=%" PRId64 ", k=%" PRId64 ", xs=%p, incx=%" PRId64 ", y=%p, incy=%" PRId64
                  ", %s=%p, pointer_mode=%s",
                  n, k, many->xs, call->v[0].inc, call->v[1].data, call->v[1].inc, dots ? "results" : "coefs",
                  dots ? call->result : many->coefs, job.device_scalars ? "device" : "host");
}

vecblas_status vb_run_mdot(vecblas_handle handle, int64_t k, vb_many_call *many)
{
    return run(handle, k, many, run_mdot);
}

vecblas_status vb_run_maxpy(vecblas_handle handle, int64_t k, vb_many_call *many)
{
    return run(handle, k, many, run_maxpy);
}
