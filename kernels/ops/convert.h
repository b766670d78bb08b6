/* y = x, between two formats. */
#ifndef VB_OPS_CONVERT_H
#define VB_OPS_CONVERT_H

#include "operation.h"

#define VB_TYPES_convert VB_REAL_TYPES
#define VB_PATHS_convert(P, op) \
    VB_SET(P(op, convert), P(op, convert_brief) P(op, convert_packed) P(op, convert_strided))
VB_CONSTANT vb_op_info convert_info = {{NULL}}; /* its vectors each have a type of their own */

#if defined(VB_TYPE_IS_S) || defined(VB_TYPE_IS_D)
#include "engines/convert.h"
#endif

#endif
