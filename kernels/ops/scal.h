/* x = alpha x. A complex alpha of 1 changes nothing, where the product would turn (Inf, 1) into (Inf, NaN). */
#ifndef VB_OPS_SCAL_H
#define VB_OPS_SCAL_H

#include "operation.h"

#define VB_TYPES_scal VB_ALL_TYPES
#define VB_PATHS_scal(P, op) VB_BATCHED_MAP(P, op) VB_EACH(P, op) VB_TEXTURED(P, op)
VB_CONSTANT vb_op_info scal_info = {
    .vectors = {"x"},
    .reads = VB_X,
    .writes = VB_X,
    .scalars = {{.name = "alpha", .shape = VB_ELEMENT, .when = VB_COMPLEX_ONE, .cancels = true}},
    .positive_stride = true,
};

#ifdef VB_TYPE
#include "engines/map_op.h"

VB_FN void scal_step(const scalars *k, unsigned reads, element *v) { v[X] = times(scalar(k, 0), v[X]); }

VB_FN map_op scal_op(const vb_op_info *info) { return computing(info, scal_step); }
#endif

#endif
