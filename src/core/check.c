#include "core/check.h"

#include <inttypes.h>

vecblas_status vb_check(const vb_job *job)
{
    const vb_operand *operands = job->call->operands;
    for (int i = 0; i < job->call->operand_count; i++)
        VB_TRY(vb_check_operand(job, &operands[i], operands, i));
    return VB_OK;
}

vecblas_status vb_check_extra(const vb_job *job, const vb_operand *x)
{
    return vb_check_operand(job, x, job->call->operands, job->call->operand_count);
}

vecblas_status vb_refuse_extent(const char *routine, vb_operand x)
{
    if (x.dim_count)
        return VB_REFUSE(routine, "the extent of %s, with its strides and this shape, does not fit in 63 bits", x.name);
    if (x.rows == 1)
        return VB_REFUSE(routine,
                         "the extent of %s, %" PRId64 " elements at stride %" PRId64 ", does not fit in 63 bits",
                         x.name, x.n, x.inc);
    return VB_REFUSE(routine,
                     "the extent of %s, %" PRId64 " runs at distance %" PRId64 " of %" PRId64
                     " elements at stride %" PRId64 ", does not fit in 63 bits or lies outside the address space",
                     x.name, x.rows, x.dist, x.n, x.inc);
}

static const char *suffix_of_strides(const vb_operand *x) { return x->spelling == VB_X_INC_DIST ? "" : x->name; }

vecblas_status vb_refuse_zero_stride(const char *routine, vb_operand x)
{
    if (x.spelling == VB_X_AND_UNNAMED_STRIDE)
        return VB_REFUSE(routine, "%s has stride 0, which would write n = %" PRId64 " results to one element", x.name,
                         x.n);
    return VB_REFUSE(routine, "inc%s = 0 would write n = %" PRId64 " results to one element", suffix_of_strides(&x),
                     x.n);
}

vecblas_status vb_check_own_sharing(const char *routine, vb_operand x)
{
    const vb_overlap overlap = vb_overlap_within(&x);
    if (overlap == VB_APART)
        return VB_OK;
    if (x.dim_count)
        return VB_REFUSE(routine, "%s is written, and with its strides it %s an element with itself", x.name,
                         overlap == VB_SHARED ? "shares" : "may share");
    if (x.spelling == VB_X_AND_UNNAMED_STRIDE)
        return VB_REFUSE(routine, "%s is written, and its members share an element at distance %" PRId64, x.name,
                         x.dist);
    return VB_REFUSE(routine, "%s is written, and its members share an element at dist%s = %" PRId64, x.name,
                     suffix_of_strides(&x), x.dist);
}

/* Copying one element over a vector that holds it rewrites that element with itself. */
static bool broadcasts_own_element(vb_operand x, vb_operand y)
{
    if (x.inc != 0 && x.n > 1)
        return false;
    if (x.rows == 1 || x.dist == 0)
        return true;
    x.rows = y.rows = 1;
    return x.dist == y.dist && vb_overlap_of(&x, &y) == VB_SHARED;
}

vecblas_status vb_check_sharing(const char *routine, vb_operand output, vb_operand other)
{
    const int allowed = (int)vb_min(output.sharing, other.sharing);
    const bool may_be_same = allowed >= (other.touch == VB_WRITTEN ? VB_SAME_AS_ANY : VB_SAME_AS_INPUT);
    const vb_overlap overlap = may_be_same && vb_are_same(&output, &other) ? VB_APART : vb_overlap_of(&output, &other);
    if (overlap == VB_APART ||
        (overlap == VB_SHARED && allowed == VB_COPIED_AS_IS && broadcasts_own_element(other, output)))
        return VB_OK;
    const char *shares = overlap == VB_SHARED ? "shares" : "may share";
    if (output.dim_count || other.dim_count)
        return VB_REFUSE(routine, "%s = %p is written, and %s an element with %s = %p", output.name, output.data,
                         shares, other.name, other.data);
    return VB_REFUSE(routine,
                     "%s = %p (stride %" PRId64 ") is written, and %s an element with %s = %p (stride %" PRId64 ")",
                     output.name, output.data, output.inc, shares, other.name, other.data, other.inc);
}
