/* The Euclidean norm of x. */
#ifndef VB_OPS_NRM2_H
#define VB_OPS_NRM2_H

#include "operation.h"

#define VB_TYPES_nrm2 VB_ALL_TYPES
#define VB_PATHS_nrm2(P, op) VB_BATCHED_REDUCE(P, op)
VB_CONSTANT vb_op_info nrm2_info = {
    .vectors = {"x"},
    .reads = VB_X,
    .result = VB_REAL,
    .positive_stride = true,
};

#ifdef VB_TYPE
#include "engines/reduce_op.h"
#include "sums/norm.h"

VB_FN void nrm2_take(vb_partial *a, int64_t i, const element *v)
{
    VB_UNROLL
    for (int part = 0; part < PARTS; part++)
        add_square(a, v[X].part[part]);
}

VB_FN reduce_op nrm2_op(const vb_op_info *info) { return reducing(info, nrm2_take, norm()); }
#endif

#endif
