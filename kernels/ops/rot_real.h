/* (x, y) = (c x + s y, c y - s x), for complex vectors and a real s. */
#ifndef VB_OPS_ROT_REAL_H
#define VB_OPS_ROT_REAL_H

#include "operation.h"

#define VB_TYPES_rot_real VB_COMPLEX_TYPES
#define VB_PATHS_rot_real(P, op) VB_MAP(P, op) VB_SERIAL(P, op)
VB_CONSTANT vb_op_info rot_real_info = {
    .vectors = {"x", "y"},
    .reads = VB_X | VB_Y,
    .writes = VB_X | VB_Y,
    .scalars = {{"c", VB_REAL}, {"s", VB_REAL}},
    .stores_backwards = true,
};

#ifdef VB_TYPE
#include "engines/map_op.h"

VB_FN void rot_real_step(const scalars *k, unsigned reads, element *v)
{
    const real c = real_scalar(k, 0), s = real_scalar(k, 1);
    const element x = v[X];
    v[X] = times_real_plus(c, x, times_real(s, v[Y]));
    v[Y] = times_real_plus(c, v[Y], times_real(-s, x));
}

VB_FN map_op rot_real_op(const vb_op_info *info) { return computing(info, rot_real_step); }
#endif

#endif
