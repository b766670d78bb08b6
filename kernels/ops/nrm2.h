/* The Euclidean norm of x. */
#ifndef VB_OPS_NRM2_H
#define VB_OPS_NRM2_H

#include "operation.h"

#define VB_TYPES_nrm2 VB_ALL_TYPES
#define VB_PATHS_nrm2(P, op) VB_BATCHED_REDUCE(P, op) P(op, exact)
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
    for (int c = 0; c < COMPONENTS; c++)
        add_square(a, v[X].component[c]);
}

VB_FN bool nrm2_is_easy(const vb_partial *a, const element *v)
{
    return (int)takes_ordinary(a) & (int)is_ordinary(v[X].component[RE]) &
           (int)is_ordinary(v[X].component[COMPONENTS - 1]);
}

VB_FN void nrm2_take_easy(vb_partial *a, int64_t i, const element *v)
{
    VB_UNROLL
    for (int c = 0; c < COMPONENTS; c++) {
        a->w[FACTOR] = v[X].component[c] != 0 ? 1 : a->w[FACTOR];
        twofold_add_product(a->w, v[X].component[c], v[X].component[c]);
    }
}

VB_FN factor_pair nrm2_term(const element *v, int term)
{
    return factors_of(component_of(v[X], term), component_of(v[X], term));
}

VB_FN reduce_op nrm2_op(const vb_op_info *info)
{
    reduce_op op = or_exactly(reducing(info, nrm2_take, norm()), terms_of(nrm2_term, 1, COMPONENTS, true));
    op.exact.takes_root = true;
    op.is_easy = VB_DOUBLE ? nrm2_is_easy : NULL;
    op.take_easy = nrm2_take_easy;
    return op;
}
#endif

#endif
