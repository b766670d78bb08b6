/* x = x / divisor */
#ifndef VB_OPS_DIV_H
#define VB_OPS_DIV_H

#include "operation.h"

#define VB_TYPES_div VB_ALL_TYPES
#define VB_PATHS_div(P, op) VB_BATCHED_MAP(P, op) VB_EACH(P, op) VB_TEXTURED(P, op)
VB_CONSTANT vb_op_info div_info = {
    .vectors = {"x"},
    .reads = VB_X,
    .writes = VB_X,
    .scalars = {{.name = "divisor", .shape = VB_ELEMENT, .when = VB_ZERO, .cancels = true, .is_error = true}},
    .heavy = true,
};

#ifdef VB_TYPE
#include "engines/map_op.h"

VB_FN void div_step(const scalars *k, unsigned reads, element *v) { v[X] = over(v[X], scalar(k, 0)); }

VB_FN map_op div_op(const vb_op_info *info) { return computing(info, div_step); }
#endif

#endif
