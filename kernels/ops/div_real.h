/* x = x / divisor, for a complex x and a real divisor. */
#ifndef VB_OPS_DIV_REAL_H
#define VB_OPS_DIV_REAL_H

#include "operation.h"

#define VB_TYPES_div_real VB_COMPLEX_TYPES
#define VB_PATHS_div_real(P, op) VB_BATCHED_MAP(P, op) VB_EACH(P, op) VB_TEXTURED(P, op)
VB_CONSTANT vb_op_info div_real_info = {
    .vectors = {"x"},
    .reads = VB_X,
    .writes = VB_X,
    .scalars = {{.name = "divisor", .shape = VB_REAL, .when = VB_ZERO, .cancels = true, .is_error = true}},
    .heavy = true,
};

#ifdef VB_TYPE
#include "engines/map_op.h"

VB_FN void div_real_step(const scalars *k, unsigned reads, element *v) { v[X] = over_real(v[X], real_scalar(k, 0)); }

VB_FN map_op div_real_op(const vb_op_info *info) { return computing(info, div_real_step); }
#endif

#endif
