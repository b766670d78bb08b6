/* Calls of the operations that kernels/ops/ describes by their scalars, vectors and result. */
#ifndef VB_CORE_ROUTINE_H
#define VB_CORE_ROUTINE_H

#include "core/job.h"

/* Describes and checks the operands, and leaves the job its scalars, the vectors that it uses, and its result. It uses
 * none if it is empty, or its scalars cancel it. */
vecblas_status vb_check_routine(vb_job *job);

/* For a feature that describes the rest itself. The second is for scalars that have passed. */
void vb_describe_scalars(const vb_job *job);
void vb_take_scalars(vb_job *job);

VB_FN int vb_scalar_count(const vb_op_info *info)
{
    return (info->scalars[0].name != NULL) + (info->scalars[1].name != NULL);
}
static_assert(VB_MAX_SCALARS == 2, "vb_scalar_count looks at them all");

static inline vb_operand *vb_vectors_of(const vb_call *call)
{
    return call->operands + vb_scalar_count(vb_ops[call->op]);
}

/* Of each real in the scalars and the result. */
VB_FN size_t vb_scalar_real_bytes(const vb_call *call)
{
    return call->stored_scalars ? vb_alignment(call->type) : vb_real_bytes(call->type);
}

/* Of one row's result. */
VB_FN size_t vb_result_bytes(const vb_op_info *info, const vb_call *call)
{
    return call->index32 ? sizeof(int32_t) : vb_shape_bytes(info->result, call->type, vb_scalar_real_bytes(call));
}

/* The call's result, which has an entry for each row. */
VB_FN vb_operand vb_as_result(const void *data, const vb_op_info *info, const vb_call *call)
{
    const size_t bytes = vb_result_bytes(info, call);
    const size_t alignment = info->result == VB_INDEX ? bytes : vb_scalar_real_bytes(call);
    return vb_as_array(data, "result", call->rows, bytes, alignment, VB_BY_POINTER_MODE, VB_WRITTEN);
}

#endif
