/* x = alpha x, for a complex x and a real alpha. */
#ifndef VB_OPS_SCAL_REAL_H
#define VB_OPS_SCAL_REAL_H

#include "operation.h"

#define VB_TYPES_scal_real VB_COMPLEX_TYPES
#define VB_PATHS_scal_real(P, op) VB_BATCHED_MAP(P, op) VB_EACH(P, op) VB_TEXTURED(P, op)
VB_CONSTANT vb_op_info scal_real_info = {
    .vectors = {"x"},
    .reads = VB_X,
    .writes = VB_X,
    .scalars = {{"alpha", VB_REAL}},
    .positive_stride = true,
};

#ifdef VB_TYPE
#include "engines/map_op.h"

VB_FN void scal_real_step(const scalars *k, unsigned reads, element *v) { v[X] = times_real(real_scalar(k, 0), v[X]); }

VB_FN map_op scal_real_op(const vb_op_info *info) { return computing(info, scal_real_step); }
#endif

#endif
