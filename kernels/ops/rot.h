/* (x, y) = (c x + s y, c y - conj(s) x) */
#ifndef VB_OPS_ROT_H
#define VB_OPS_ROT_H

#include "operation.h"

#define VB_TYPES_rot VB_ALL_TYPES
#define VB_PATHS_rot(P, op) VB_MAP(P, op) VB_SERIAL(P, op)
VB_CONSTANT vb_op_info rot_info = {
    .vectors = {"x", "y"},
    .reads = VB_X | VB_Y,
    .writes = VB_X | VB_Y,
    .scalars = {{"c", VB_REAL}, {"s", VB_ELEMENT}},
    .stores_backwards = true,
    .takes_stored = true,
};

#ifdef VB_TYPE
#include "engines/map_op.h"

/* The minus goes on s: gcc folds one on an fma's result into the fma, which changes the sign of a zero. */
VB_FN void rot_step(const scalars *k, unsigned reads, element *v)
{
    const element x = v[X], s = scalar(k, 1);
    v[X] = times_real_plus(real_scalar(k, 0), x, times(s, v[Y]));
    v[Y] = times_real_plus(real_scalar(k, 0), v[Y], times(times_real(-1, conjugate(s)), x));
}

VB_FN map_op rot_op(const vb_op_info *info) { return computing(info, rot_step); }
#endif

#endif
