/* w = x / y, element by element. */
#ifndef VB_OPS_VDIV_H
#define VB_OPS_VDIV_H

#include "operation.h"

#define VB_TYPES_vdiv VB_BLAS_TYPES
#define VB_PATHS_vdiv(P, op) VB_MAP(P, op)
VB_CONSTANT vb_op_info vdiv_info = {
    .vectors = {"x", "y", "w"},
    .reads = VB_X | VB_Y,
    .writes = VB_W,
};

#ifdef VB_TYPE
#include "engines/map_op.h"

VB_FN void vdiv_step(const scalars *k, unsigned reads, element *v) { v[W] = over(v[X], v[Y]); }

VB_FN map_op vdiv_op(const vb_op_info *info) { return computing(info, vdiv_step); }
#endif

#endif
