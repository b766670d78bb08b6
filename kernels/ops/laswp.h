/* For each j in turn, exchanges members first + j and pivots[j]. */
#ifndef VB_OPS_LASWP_H
#define VB_OPS_LASWP_H

#include "operation.h"

#define VB_TYPES_laswp VB_WIDTH_TYPES
#define VB_PATHS_laswp(P, op) P(op, pivots)
VB_CONSTANT vb_op_info laswp_info = {.vectors = {"a"}, .reads = VB_X, .writes = VB_X};

#endif
