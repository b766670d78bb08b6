/* The largest magnitude in x, or NaN if there is one. */
#ifndef VB_OPS_AMAX_H
#define VB_OPS_AMAX_H

#include "operation.h"

#define VB_TYPES_amax VB_BLAS_TYPES
#define VB_PATHS_amax(P, op) VB_REDUCE(P, op)
VB_CONSTANT vb_op_info amax_info = {
    .vectors = {"x"},
    .reads = VB_X,
    .result = VB_REAL,
};

#ifdef VB_TYPE
#include "engines/reduce_op.h"
#include "sums/largest.h"

VB_FN void amax_take(vb_partial *a, int64_t i, const element *v) { keep_larger(a, magnitude(v[X])); }

VB_FN reduce_op amax_op(const vb_op_info *info) { return reducing(info, amax_take, largest()); }
#endif

#endif
