/* y = alpha x + y, and then the sum of conj(z) y. */
#ifndef VB_OPS_AXPY_DOT_H
#define VB_OPS_AXPY_DOT_H

#include "operation.h"

#define VB_TYPES_axpy_dot VB_BLAS_TYPES
#define VB_PATHS_axpy_dot(P, op) VB_REDUCE(P, op) P(op, exact)
VB_CONSTANT vb_op_info axpy_dot_info = {
    .vectors = {"x", "y", "z"},
    .reads = VB_X | VB_Y | VB_W,
    .writes = VB_Y,
    .scalars = {{.name = "alpha", .shape = VB_ELEMENT, .when = VB_ZERO, .unread = VB_X, .unwritten = VB_Y}},
    .result = VB_ELEMENT,
};

#ifdef VB_TYPE
#include "engines/reduce_op.h"
#include "ops/axpy.h"
#include "sums/sum.h"

VB_FN void axpy_dot_take(vb_partial *a, int64_t i, const element *v) { add_product(a, conjugate(v[W]), v[Y]); }
VB_FN factor_pair axpy_dot_term(const element *v, int term) { return term_of_product(conjugate(v[W]), v[Y], term); }

VB_FN reduce_op axpy_dot_op(const vb_op_info *info)
{
    reduce_op op = computing_then_reducing(info, axpy_step, axpy_dot_take, sum_of_elements());
    op.takes = VB_Y | VB_W;
    return or_exactly(op, terms_of(axpy_dot_term, COMPONENTS, COMPONENTS, true));
}
#endif

#endif
