/* The sum of conj(x) y. */
#ifndef VB_OPS_DOTC_H
#define VB_OPS_DOTC_H

#include "operation.h"

#define VB_TYPES_dotc VB_COMPLEX_TYPES
#define VB_PATHS_dotc(P, op) VB_BATCHED_REDUCE(P, op) VB_MANY(P, op) P(op, exact)
VB_CONSTANT vb_op_info dotc_info = {
    .vectors = {"x", "y"},
    .reads = VB_X | VB_Y,
    .result = VB_ELEMENT,
};

#ifdef VB_TYPE
#include "engines/reduce_op.h"
#include "sums/sum.h"

VB_FN void dotc_take(vb_partial *a, int64_t i, const element *v) { add_product(a, conjugate(v[X]), v[Y]); }
VB_FN factor_pair dotc_term(const element *v, int term) { return term_of_product(conjugate(v[X]), v[Y], term); }

VB_FN reduce_op dotc_op(const vb_op_info *info)
{
    return or_exactly(reducing(info, dotc_take, sum_of_elements()), terms_of(dotc_term, COMPONENTS, COMPONENTS, true));
}
#endif

#endif
