/* The highest of some reals. Only formulas find it, so its one kernel merges the pieces that theirs leave. */
#ifndef VB_OPS_MAXVAL_H
#define VB_OPS_MAXVAL_H

#include "operation.h"

#define VB_TYPES_maxval VB_REAL_TYPES
#define VB_PATHS_maxval(P, op) VB_COMBINE(P, op)
VB_CONSTANT vb_op_info maxval_info = {.vectors = {"x"}, .reads = VB_X, .result = VB_REAL};

#ifdef VB_TYPE
#include "engines/reduce_op.h"
#include "sums/highest.h"

VB_FN void maxval_take(vb_partial *a, int64_t i, const element *v) { keep_highest(a, v[X].component[RE]); }

VB_FN reduce_op maxval_op(const vb_op_info *info) { return reducing(info, maxval_take, highest()); }
#endif

#endif
