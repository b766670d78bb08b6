/* The place of the first largest magnitude in x. */
#ifndef VB_OPS_IAMAX_H
#define VB_OPS_IAMAX_H

#include "operation.h"

#define VB_TYPES_iamax VB_ALL_TYPES
#define VB_PATHS_iamax(P, op) VB_BATCHED_REDUCE(P, op)
VB_CONSTANT vb_op_info iamax_info = {
    .vectors = {"x"},
    .reads = VB_X,
    .result = VB_INDEX,
    .positive_stride = true,
};

#ifdef VB_TYPE
#include "engines/reduce_op.h"
#include "sums/place.h"

VB_FN real iamax_score(const element *v) { return magnitude(v[X]); }
VB_FN void iamax_take(vb_partial *a, int64_t i, const element *v) { keep_higher(a, i, iamax_score(v)); }

VB_FN reduce_op iamax_op(const vb_op_info *info)
{
    reduce_op op = reducing(info, iamax_take, place_of_highest());
    op.score = iamax_score;
    return op;
}
#endif

#endif
