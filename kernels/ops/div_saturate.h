/* x = x / divisor, with the largest finite value in place of an infinite one. */
#ifndef VB_OPS_DIV_SATURATE_H
#define VB_OPS_DIV_SATURATE_H

#include "operation.h"

#define VB_TYPES_div_saturate VB_REAL_TYPES
#define VB_PATHS_div_saturate(P, op) VB_MAP(P, op) VB_TEXTURED(P, op)
VB_CONSTANT vb_op_info div_saturate_info = {
    .vectors = {"x"},
    .reads = VB_X,
    .writes = VB_X,
    .scalars = {{.name = "divisor", .shape = VB_REAL, .when = VB_ZERO, .cancels = true, .is_error = true}},
    .heavy = true,
};

#ifdef VB_TYPE
#include "engines/map_op.h"

VB_FN void div_saturate_step(const scalars *k, unsigned reads, element *v)
{
    const real q = v[X].component[RE] / real_scalar(k, 0);
    v[X].component[RE] = fabs(q) > REAL_MAX ? copysign((real)REAL_MAX, q) : q;
}

VB_FN map_op div_saturate_op(const vb_op_info *info) { return computing(info, div_saturate_step); }
#endif

#endif
