/* Exchanges x and y. */
#ifndef VB_OPS_SWAP_H
#define VB_OPS_SWAP_H

#include "operation.h"

#define VB_TYPES_swap VB_MOVED_TYPES
#define VB_PATHS_swap(P, op) VB_BATCHED_MAP(P, op) VB_TEXTURED(P, op) VB_SERIAL(P, op) VB_SHIFT(P, op)
VB_CONSTANT vb_op_info swap_info = {
    .vectors = {"x", "y"},
    .reads = VB_X | VB_Y,
    .writes = VB_X | VB_Y,
    .moves_bits = true,
};

#ifdef VB_TYPE
#include "engines/map_op.h"

VB_FN void swap_step(pack *v)
{
    const pack x = v[X];
    v[X] = v[Y];
    v[Y] = x;
}

VB_FN map_op swap_op(const vb_op_info *info) { return moving(info, swap_step); }
#endif

#endif
