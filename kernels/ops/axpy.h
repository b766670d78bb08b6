/* y = alpha x + y */
#ifndef VB_OPS_AXPY_H
#define VB_OPS_AXPY_H

#include "operation.h"

#define VB_TYPES_axpy VB_ALL_TYPES
#define VB_PATHS_axpy(P, op) VB_BATCHED_MAP(P, op) VB_EACH(P, op) VB_SERIAL(P, op)
VB_CONSTANT vb_op_info axpy_info = {
    .vectors = {"x", "y"},
    .reads = VB_X | VB_Y,
    .writes = VB_Y,
    .scalars = {{.name = "alpha", .shape = VB_ELEMENT, .when = VB_ZERO, .cancels = true}},
};

#ifdef VB_TYPE
#include "engines/map_op.h"

VB_FN void axpy_step(const scalars *k, unsigned reads, element *v) { v[Y] = times_plus(scalar(k, 0), v[X], v[Y]); }

VB_FN map_op axpy_op(const vb_op_info *info) { return computing(info, axpy_step); }
#endif

#endif
