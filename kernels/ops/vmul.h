/* w = x y, element by element. */
#ifndef VB_OPS_VMUL_H
#define VB_OPS_VMUL_H

#include "operation.h"

#define VB_TYPES_vmul VB_BLAS_TYPES
#define VB_PATHS_vmul(P, op) VB_MAP(P, op)
VB_CONSTANT vb_op_info vmul_info = {
    .vectors = {"x", "y", "w"},
    .reads = VB_X | VB_Y,
    .writes = VB_W,
};

#ifdef VB_TYPE
#include "engines/map_op.h"

VB_FN void vmul_step(const scalars *k, unsigned reads, element *v) { v[W] = times(v[X], v[Y]); }

VB_FN map_op vmul_op(const vb_op_info *info) { return computing(info, vmul_step); }
#endif

#endif
