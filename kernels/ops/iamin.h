/* The place of the first smallest magnitude in x. */
#ifndef VB_OPS_IAMIN_H
#define VB_OPS_IAMIN_H

#include "operation.h"

#define VB_TYPES_iamin VB_ALL_TYPES
#define VB_PATHS_iamin(P, op) VB_BATCHED_REDUCE(P, op)
VB_CONSTANT vb_op_info iamin_info = {
    .vectors = {"x"},
    .reads = VB_X,
    .result = VB_INDEX,
    .positive_stride = true,
};

#ifdef VB_TYPE
#include "engines/reduce_op.h"
#include "sums/place.h"

VB_FN real iamin_score(const element *v) { return -magnitude(v[X]); }
VB_FN void iamin_take(vb_partial *a, int64_t i, const element *v) { keep_higher(a, i, iamin_score(v)); }

VB_FN reduce_op iamin_op(const vb_op_info *info)
{
    reduce_op op = reducing(info, iamin_take, place_of_highest());
    op.score = iamin_score;
    return op;
}
#endif

#endif
