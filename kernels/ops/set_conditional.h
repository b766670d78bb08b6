/* Gives a graph's conditional node its value. */
#ifndef VB_OPS_SET_CONDITIONAL_H
#define VB_OPS_SET_CONDITIONAL_H

#include "operation.h"

#define VB_TYPES_set_conditional VB_REAL_TYPES
#define VB_PATHS_set_conditional(P, op) P(op, scalar)
VB_CONSTANT vb_op_info set_conditional_info = {{NULL}}; /* its operands are the node's handle and a real */

#ifdef VB_TYPE
#include "sync.h"
#include "types/pack.h"

/* NaN is false, so that a solver that breaks down does not loop for ever. */
VB_FN void set_conditional_kernel(const vb_scalar_arg *a)
{
    const double x = (double)*(const real *)a->at[1];
    const uint32_t value = x == 0 || isnan(x) ? 0 : x > 0 && x < UINT32_MAX ? (uint32_t)ceil(x) : UINT32_MAX;
    vb_set_conditional((uintptr_t)a->at[0], value);
}
#endif

#endif
