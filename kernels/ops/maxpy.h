/* y = beta y + alpha (the sum of coefs[j] xs[j]), as a scal and then an axpy for each j. */
#ifndef VB_OPS_MAXPY_H
#define VB_OPS_MAXPY_H

#include "operation.h"

#define VB_TYPES_maxpy VB_BLAS_TYPES
#define VB_PATHS_maxpy(P, op) VB_SET(P(op, fold), P(op, fold) P(op, fold_across))
VB_CONSTANT vb_op_info maxpy_info = {
    .vectors = {"xs[j]", "y"},
    .reads = VB_X | VB_Y,
    .writes = VB_Y,
    .scalars = {{"alpha", VB_ELEMENT}, {.name = "beta", .shape = VB_ELEMENT, .when = VB_ZERO, .unread = VB_Y}},
};

#ifdef VB_TYPE
#include "engines/fold.h"
#include "ops/axpy.h"

VB_FN element maxpy_start(const scalars *k, unsigned reads, element y)
{
    return reads & VB_Y ? scaled(scalar(k, 1), y) : from_real(0);
}

VB_FN element maxpy_weigh(const scalars *k, element coefficient) { return scaled(scalar(k, 0), coefficient); }

VB_FN fold_op maxpy_op(const vb_op_info *info)
{
    const fold_op op = {info, maxpy_start, maxpy_weigh, axpy_step};
    return op;
}
#endif

#endif
