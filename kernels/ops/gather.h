/* Member j of y becomes member at[j] of x. */
#ifndef VB_OPS_GATHER_H
#define VB_OPS_GATHER_H

#include "operation.h"

#define VB_TYPES_gather(T, op) VB_WIDTH_TYPES(T, op) T(op, H)
#define VB_PATHS_gather(P, op) P(op, indexed)
VB_CONSTANT vb_op_info gather_info = {.vectors = {"x", "y"}, .reads = VB_X, .writes = VB_Y};

#endif
