/* y = alpha x + beta y: waxpby, with y as its w. */
#ifndef VB_OPS_AXPBY_H
#define VB_OPS_AXPBY_H

#include "operation.h"

#define VB_TYPES_axpby VB_BLAS_TYPES
#define VB_PATHS_axpby(P, op) VB_BORROWED(VB_MAP(P, op))
VB_CONSTANT vb_op_info axpby_info = {
    .vectors = {"x", "y"},
    .reads = VB_X | VB_Y,
    .writes = VB_Y,
    .scalars = {{.name = "alpha", .shape = VB_ELEMENT, .when = VB_ZERO, .unread = VB_X},
                {.name = "beta", .shape = VB_ELEMENT, .when = VB_ZERO, .unread = VB_Y}},
    .is_variant = true,
    .variant_of = VB_OP_waxpby,
};

#endif
