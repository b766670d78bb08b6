/* The sum of x. */
#ifndef VB_OPS_SUM_H
#define VB_OPS_SUM_H

#include "operation.h"

#define VB_TYPES_sum VB_BLAS_TYPES
#define VB_PATHS_sum(P, op) VB_BATCHED_REDUCE(P, op) P(op, exact)
VB_CONSTANT vb_op_info sum_info = {
    .vectors = {"x"},
    .reads = VB_X,
    .result = VB_ELEMENT,
};

#ifdef VB_TYPE
#include "engines/reduce_op.h"
#include "sums/sum.h"

VB_FN void sum_take(vb_partial *a, int64_t i, const element *v) { add_element(a, v[X]); }
VB_FN factor_pair sum_term(const element *v, int term) { return factors_of(component_of(v[X], term), 1); }

VB_FN reduce_op sum_op(const vb_op_info *info)
{
    return or_exactly(reducing(info, sum_take, sum_of_elements()), terms_of(sum_term, COMPONENTS, 1, false));
}
#endif

#endif
