/* Setting a graph's conditional node from a scalar on the device. */
#include "core/check.h"

static vecblas_status record(vb_job *job, vb_op op, vb_type type, unsigned long long conditional, const void *value)
{
    vb_region region = vb_vector_region("value", value, vb_real_bytes(type), 1, 1);
    if (!job->backend->capturing(job)) /* anywhere else, the kernel would ruin the context */
        return VB_REFUSE(job->routine, "the handle's stream is not being captured into a graph");
    if (!conditional)
        return VB_REFUSE(job->routine, "conditional is 0");
    VB_TRY(vb_check_region(job, &region, vb_real_bytes(type), VB_KERNEL_READS));
    vb_plan plan;
    vb_plan_scalar(op, type, &(vb_scalar_arg){{(void *)(uintptr_t)conditional, (void *)value}}, &plan);
    return vb_launch(job, &plan);
}

static vecblas_status set(const char *routine, vb_op op, vb_type type, vecblas_handle handle,
                          unsigned long long conditional, const void *value)
{
    vb_job job;
    VB_TRY(vb_begin(handle, routine, &job));
    return VB_END(&job, record(&job, op, type, conditional, value), "conditional=%#llx, value=%p", conditional, value);
}

vecblas_status vecblas_sset_conditional(vecblas_handle handle, unsigned long long conditional, const float *value)
{
    return set(__func__, VB_OF(set_conditional, S), handle, conditional, value);
}

vecblas_status vecblas_dset_conditional(vecblas_handle handle, unsigned long long conditional, const double *value)
{
    return set(__func__, VB_OF(set_conditional, D), handle, conditional, value);
}
