/* y = x */
#ifndef VB_OPS_COPY_H
#define VB_OPS_COPY_H

#include "operation.h"

#define VB_TYPES_copy VB_MOVED_TYPES
#define VB_PATHS_copy(P, op) VB_MAP(P, op) VB_ROWS(P, op) VB_TEXTURED(P, op)
VB_CONSTANT vb_op_info copy_info = {
    .vectors = {"x", "y"},
    .reads = VB_X,
    .writes = VB_Y,
    .moves_bits = true,
};

#ifdef VB_TYPE
#include "engines/map_op.h"

VB_FN void copy_step(pack *v) { v[Y] = v[X]; }

VB_FN map_op copy_op(const vb_op_info *info) { return moving(info, copy_step); }
#endif

#endif
