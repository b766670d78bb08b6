/* A formula. Its type is that of the arithmetic. */
#ifndef VB_OPS_FORMULA_H
#define VB_OPS_FORMULA_H

#include "operation.h"

#define VB_TYPES_formula VB_REAL_TYPES
#define VB_PATHS_formula(P, op) VB_SET(P(op, formula), P(op, formula_plain) P(op, formula_general) P(op, formula_large))
VB_CONSTANT vb_op_info formula_info = {{NULL}}; /* its code says what it touches */

#endif
