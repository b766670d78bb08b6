/* The sum of x y. */
#ifndef VB_OPS_DOT_H
#define VB_OPS_DOT_H

#include "operation.h"

#define VB_TYPES_dot VB_ALL_TYPES
#define VB_PATHS_dot(P, op) VB_BATCHED_REDUCE(P, op) VB_MANY(P, op) P(op, exact)
VB_CONSTANT vb_op_info dot_info = {
    .vectors = {"x", "y"},
    .reads = VB_X | VB_Y,
    .result = VB_ELEMENT,
};

#ifdef VB_TYPE
#include "engines/reduce_op.h"
#include "sums/sum.h"

VB_FN void dot_take(vb_partial *a, int64_t i, const element *v) { add_product(a, v[X], v[Y]); }
VB_FN factor_pair dot_term(const element *v, int term) { return term_of_product(v[X], v[Y], term); }

VB_FN reduce_op dot_op(const vb_op_info *info)
{
    return or_exactly(reducing(info, dot_take, sum_of_elements()), terms_of(dot_term, COMPONENTS, COMPONENTS, true));
}
#endif

#endif
