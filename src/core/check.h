/* The checker: every rule about operands, in the order NULL, alignment, extent, reach, outputs, sharing. It is inline
 * so that a short call can have it with its operation's constants. What it calls takes operands by value, which lets
 * those fold away. */
#ifndef VB_CORE_CHECK_H
#define VB_CORE_CHECK_H

#include "core/job.h"

vecblas_status vb_refuse_extent(const char *routine, vb_operand x) __attribute__((cold));
vecblas_status vb_refuse_zero_stride(const char *routine, vb_operand x) __attribute__((cold));

/* For an output of several dimensions. */
vecblas_status vb_check_own_sharing(const char *routine, vb_operand x);

/* For two operands whose spans meet. */
vecblas_status vb_check_sharing(const char *routine, vb_operand output, vb_operand other) __attribute__((cold));

/* Field by field: copied whole, the original would have to be built in memory first. */
VB_FN vb_operand vb_copy_of(const vb_operand *x)
{
    return (vb_operand){x->data,  x->inc,   x->dist,    x->name,     x->n,         x->rows,      x->size, x->alignment,
                        x->place, x->touch, x->sharing, x->spelling, x->may_recur, x->dim_count, x->dims, x->strides};
}

/* What can be told without a back end. */
VB_FN vecblas_status vb_check_layout(const char *routine, const vb_operand *x)
{
    VB_TRY(vb_need(routine, x->name, x->data));
    if ((uintptr_t)x->data & (x->alignment - 1U))
        return VB_REFUSE(routine, "%s = %p is not aligned to %d bytes", x->name, x->data, x->alignment);
    return vb_fits(x) ? VB_OK : vb_refuse_extent(routine, vb_copy_of(x));
}

VB_FN vecblas_status vb_check_reach(const vb_job *job, const vb_operand *x)
{
    const bool on_host = vb_is_on_host(job, x);
    const vb_use by_kernel = x->touch == VB_WRITTEN ? VB_KERNEL_WRITES : VB_KERNEL_READS;
    const vb_use use = on_host ? VB_HOST_USES : by_kernel;
    if (x->place == VB_ANYWHERE || (job->handle->trusted_uses & use))
        return VB_OK;
    const vecblas_status status = job->backend->check_reach(job, x->name, x->data, use, vb_span_of(x));
    if (status == VECBLAS_STATUS_INVALID_VALUE && x->place == VB_BY_POINTER_MODE)
        return vb_hint(status, on_host ? "the pointer mode is host" : "the pointer mode is device");
    return status;
}

VB_FN vecblas_status vb_check_output(const char *routine, const vb_operand *x)
{
    if (x->inc == 0 && x->n > 1 && !x->may_recur)
        return vb_refuse_zero_stride(routine, vb_copy_of(x));
    return x->rows > 1 || x->dim_count ? vb_check_own_sharing(routine, vb_copy_of(x)) : VB_OK;
}

VB_FN vecblas_status vb_check_pair(const char *routine, const vb_operand *a, const vb_operand *b)
{
    const bool one_is_written = a->touch == VB_WRITTEN || b->touch == VB_WRITTEN;
    const bool one_is_free = a->sharing == VB_SHARES_ANYTHING || b->sharing == VB_SHARES_ANYTHING;
    if (!a->touch || !one_is_written || one_is_free || !vb_spans_meet(vb_span_of(a), vb_span_of(b)))
        return VB_OK;
    return a->touch == VB_WRITTEN ? vb_check_sharing(routine, vb_copy_of(a), vb_copy_of(b))
                                  : vb_check_sharing(routine, vb_copy_of(b), vb_copy_of(a));
}

/* Checks x by itself, and beside `count` others that have passed. */
VB_FN vecblas_status vb_check_operand(const vb_job *job, const vb_operand *x, const vb_operand *others, int count)
{
    if (!x->touch)
        return VB_OK;
    VB_TRY(vb_check_layout(job->routine, x));
    VB_TRY(vb_check_reach(job, x));
    if (x->touch == VB_WRITTEN)
        VB_TRY(vb_check_output(job->routine, x));
#pragma GCC unroll 4 /* a routine has no more, and its operands can then stay in registers */
    for (int i = 0; i < count; i++)
        VB_TRY(vb_check_pair(job->routine, &others[i], x));
    return VB_OK;
}

/* Checks all the call's operands. */
vecblas_status vb_check(const vb_job *job);

/* Checks one more beside them. */
vecblas_status vb_check_extra(const vb_job *job, const vb_operand *x);

#endif
