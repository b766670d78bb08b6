/* Member at[j] of y becomes member j of x. Where an index repeats, the last one wins. */
#ifndef VB_OPS_SCATTER_H
#define VB_OPS_SCATTER_H

#include "operation.h"

#define VB_TYPES_scatter(T, op) VB_WIDTH_TYPES(T, op) T(op, H)
#define VB_PATHS_scatter(P, op) P(op, scatter) VB_SET(, P(op, claim))
VB_CONSTANT vb_op_info scatter_info = {.vectors = {"x", "y"}, .reads = VB_X, .writes = VB_Y};

#endif
