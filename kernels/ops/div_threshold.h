/* x = x / divisor, clamped by thresholds on the divisor and on x. */
#ifndef VB_OPS_DIV_THRESHOLD_H
#define VB_OPS_DIV_THRESHOLD_H

#include "operation.h"

#define VB_TYPES_div_threshold VB_REAL_TYPES
#define VB_PATHS_div_threshold(P, op) VB_MAP(P, op) VB_TEXTURED(P, op)
VB_CONSTANT vb_op_info div_threshold_info = {
    .vectors = {"x"},
    .reads = VB_X,
    .writes = VB_X,
    .scalars = {{.name = "divisor", .shape = VB_REAL, .when = VB_ZERO, .cancels = true, .is_error = true}},
    .heavy = true,
};

#ifdef VB_TYPE
#include "engines/map_op.h"

VB_FN void div_threshold_step(const scalars *k, unsigned reads, element *v)
{
    const real x = v[X].component[RE], divisor = real_scalar(k, 0);
    if (fabs(divisor) < REAL_EPSILON)
        v[X].component[RE] = x == 0 ? 0 : x > 0 ? REAL_MAX : -REAL_MAX;
    else
        v[X].component[RE] = fabs(x) > REAL_MAX / 2 ? copysign((real)REAL_MAX, x) : x / divisor;
}

VB_FN map_op div_threshold_op(const vb_op_info *info) { return computing(info, div_threshold_step); }
#endif

#endif
