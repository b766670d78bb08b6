/* Copying between two types. */
#include "core/check.h"

#include <inttypes.h>

static vecblas_status check_types(const char *routine, vecblas_type xtype, vecblas_type ytype)
{
    VB_TRY(vb_check_enum(routine, "xtype", (int)xtype, VB_TYPE_COUNT - 1));
    VB_TRY(vb_check_enum(routine, "ytype", (int)ytype, VB_TYPE_COUNT - 1));
    if (vb_types[xtype].parts != vb_types[ytype].parts)
        return VB_REFUSE(routine, "of xtype = %d and ytype = %d, one is complex and the other is real", xtype, ytype);
    return VB_OK;
}

static vecblas_status convert(vb_job *job, int64_t n, const vb_type types[2], const vb_operand v[2])
{
    vb_region x = vb_vector_region("x", v[0].data, vb_element_bytes(types[0]), n, v[0].inc);
    vb_region y = vb_vector_region("y", v[1].data, vb_element_bytes(types[1]), n, v[1].inc);
    VB_TRY(vb_check_region(job, &x, vb_alignment(types[0]), VB_KERNEL_READS));
    VB_TRY(vb_check_region(job, &y, vb_alignment(types[1]), VB_KERNEL_WRITES));
    if (y.inc == 0 && n > 1)
        return VB_REFUSE(job->routine, "incy = 0 would write n = %" PRId64 " results to one element", n);
    if (!vb_same_region(&y, &x))
        VB_TRY(vb_check_apart(job, &y, &x));

    vb_plan plan;
    const vb_call copy = {job->routine, VB_OP_copy, vb_type_to_move(types[0]), n, {v[0], v[1]}, .rows = 1};
    if (types[0] != types[1])
        vb_plan_convert(n, types, v, &job->handle->device, &plan);
    else if (!vb_plan_map(&(vb_request){&copy, VB_X | VB_Y}, &job->handle->device, &plan))
        return VB_OK;
    do
        VB_TRY(vb_launch(job, &plan));
    while (vb_plan_next(&plan));
    return VB_OK;
}

vecblas_status vecblas_convert(vecblas_handle handle, int64_t n, vecblas_type xtype, const void *x, int64_t incx,
                               vecblas_type ytype, void *y, int64_t incy)
{
    vb_job job;
    VB_TRY(vb_begin(handle, __func__, &job));
    vecblas_status status = check_types(__func__, xtype, ytype);
    if (status == VB_OK && n > 0)
        status = convert(&job, n, (vb_type[]){(vb_type)xtype, (vb_type)ytype}, (vb_operand[]){{x, incx}, {y, incy}});
    return VB_END(&job, status, "n=%" PRId64 ", xtype=%d, x=%p, incx=%" PRId64 ", ytype=%d, y=%p, incy=%" PRId64, n,
                  (int)xtype, x, incx, (int)ytype, y, incy);
}
