/* A pass of a formula. Its type is that of the arithmetic. */
#ifndef VB_OPS_FORMULA_H
#define VB_OPS_FORMULA_H

#include "operation.h"

#define VB_TYPES_formula VB_REAL_TYPES
#define VB_PATHS_formula(P, op) \
    VB_SET(P(op, formula) P(op, formula_batch), \
           P(op, formula_1) P(op, formula_2) P(op, formula_4) P(op, formula_general) P(op, formula_heavy) \
               P(op, formula_large) P(op, formula_batch) P(op, formula_large_batch))
VB_CONSTANT vb_op_info formula_info = {{NULL}}; /* its code says what it touches */

#if defined(VB_TYPE_IS_S) || defined(VB_TYPE_IS_D)
#include "engines/formula.h"
#include "engines/formula_batch.h"
#endif

#endif
