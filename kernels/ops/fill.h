/* x = alpha */
#ifndef VB_OPS_FILL_H
#define VB_OPS_FILL_H

#include "operation.h"

#define VB_TYPES_fill VB_ALL_TYPES
#define VB_PATHS_fill(P, op) VB_BATCHED_MAP(P, op)
VB_CONSTANT vb_op_info fill_info = {
    .vectors = {"x"},
    .writes = VB_X,
    .scalars = {{"alpha", VB_ELEMENT}},
};

#ifdef VB_TYPE
#include "engines/map_op.h"

VB_FN void fill_step(const scalars *k, unsigned reads, element *v) { v[X] = scalar(k, 0); }

VB_FN map_op fill_op(const vb_op_info *info) { return computing(info, fill_step); }
#endif

#endif
