/* w = alpha x + beta y. A zero scalar means that its vector is not read. Its variant is axpby. */
#ifndef VB_OPS_WAXPBY_H
#define VB_OPS_WAXPBY_H

#include "operation.h"

#define VB_TYPES_waxpby VB_BLAS_TYPES
#define VB_PATHS_waxpby(P, op) VB_MAP(P, op)
VB_CONSTANT vb_op_info waxpby_info = {
    .vectors = {"x", "y", "w"},
    .reads = VB_X | VB_Y,
    .writes = VB_W,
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

VB_FN void waxpby_step(const scalars *k, unsigned reads, element *v) { v[W] = combination(k, reads, v); }

VB_FN map_op waxpby_op(const vb_op_info *info) { return computing(info, waxpby_step); }
#endif

#endif
