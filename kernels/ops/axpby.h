/* y = alpha x + beta y. A zero scalar means that its vector is not read. */
#ifndef VB_OPS_AXPBY_H
#define VB_OPS_AXPBY_H

#include "operation.h"

#define VB_TYPES_axpby VB_BLAS_TYPES
#define VB_PATHS_axpby(P, op) VB_MAP(P, op)
VB_CONSTANT vb_op_info axpby_info = {
    .vectors = {"x", "y"},
    .reads = VB_X | VB_Y,
    .writes = VB_Y,
    .scalars = {{.name = "alpha", .shape = VB_ELEMENT, .when = VB_ZERO, .unread = VB_X},
                {.name = "beta", .shape = VB_ELEMENT, .when = VB_ZERO, .unread = VB_Y}},
};

#ifdef VB_TYPE
#include "engines/map_op.h"

VB_FN element combination(const scalars *k, unsigned reads, const element *v)
{
    if (reads == (VB_X | VB_Y))
        return times_plus(scalar(k, 0), v[X], times(scalar(k, 1), v[Y]));
    if (reads == VB_X)
        return times(scalar(k, 0), v[X]);
    return reads == VB_Y ? times(scalar(k, 1), v[Y]) : from_real(0);
}

VB_FN void axpby_step(const scalars *k, unsigned reads, element *v) { v[Y] = combination(k, reads, v); }

VB_FN map_op axpby_op(const vb_op_info *info) { return computing(info, axpby_step); }
#endif

#endif
