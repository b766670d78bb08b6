/* The reductions that only formulas have. Each has one kernel, which merges the pieces that theirs leave. */
#ifndef VB_OPS_FORMULA_REDUCTIONS_H
#define VB_OPS_FORMULA_REDUCTIONS_H

#include "operation.h"

#define VB_TYPES_maxval VB_REAL_TYPES
#define VB_PATHS_maxval(P, op) VB_COMBINE(P, op)
VB_CONSTANT vb_op_info maxval_info = {.vectors = {"x"}, .reads = VB_X, .result = VB_REAL};

/* These two give a result_cell, which has an index's size. */
#define VB_TYPES_argmax VB_REAL_TYPES
#define VB_PATHS_argmax(P, op) VB_COMBINE(P, op)
VB_CONSTANT vb_op_info argmax_info = {.vectors = {"x"}, .reads = VB_X, .result = VB_INDEX};

#define VB_TYPES_count VB_REAL_TYPES
#define VB_PATHS_count(P, op) VB_COMBINE(P, op)
VB_CONSTANT vb_op_info count_info = {.vectors = {"x"}, .reads = VB_X, .result = VB_INDEX};

#ifdef VB_TYPE
#include "engines/reduce_op.h"
#include "sums/argmax.h"
#include "sums/highest.h"
#include "sums/sum.h"

VB_FN reduce_op maxval_op(const vb_op_info *info) { return reducing(info, NULL, highest()); }

VB_FN reduce_op argmax_op(const vb_op_info *info) { return reducing(info, NULL, first_highest()); }

/* A count is a sum of ones, which a double holds exactly. */
VB_FN vb_partial finish_count(vb_partial a, bool any_elements) { return finish_integer((int64_t)a.w[0]); }

VB_FN reduce_op count_op(const vb_op_info *info)
{
    accumulator ones = sum_of_reals();
    ones.finish = finish_count;
    return reducing(info, NULL, ones);
}
#endif

#endif
