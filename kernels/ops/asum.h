/* The sum of |re| + |im| over x. */
#ifndef VB_OPS_ASUM_H
#define VB_OPS_ASUM_H

#include "operation.h"

#define VB_TYPES_asum VB_ALL_TYPES
#define VB_PATHS_asum(P, op) VB_BATCHED_REDUCE(P, op) P(op, exact)
VB_CONSTANT vb_op_info asum_info = {
    .vectors = {"x"},
    .reads = VB_X,
    .result = VB_REAL,
    .positive_stride = true,
};

#ifdef VB_TYPE
#include "engines/reduce_op.h"
#include "sums/sum.h"

VB_FN void asum_take(vb_partial *a, int64_t i, const element *v)
{
    VB_UNROLL
    for (int c = 0; c < COMPONENTS; c++)
        add_real(a, fabs(v[X].component[c]));
}

VB_FN factor_pair asum_term(const element *v, int term) { return factors_of(fabs(component_of(v[X], term)), 1); }

VB_FN reduce_op asum_op(const vb_op_info *info)
{
    return or_exactly(reducing(info, asum_take, sum_of_reals()), terms_of(asum_term, 1, COMPONENTS, false));
}
#endif

#endif
