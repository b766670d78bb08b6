/* The place of the first smallest magnitude in x. */
#ifndef VB_OPS_IAMIN_H
#define VB_OPS_IAMIN_H

#include "operation.h"

#define VB_TYPES_iamin VB_ALL_TYPES
#define VB_PATHS_iamin(P, op) VB_BORROWED(VB_REDUCE(P, op))
VB_CONSTANT vb_op_info iamin_info = {
    .vectors = {"x"},
    .reads = VB_X,
    .result = VB_INDEX,
    .positive_stride = true,
    .is_variant = true,
    .variant_of = VB_OP_iamax,
};

#endif
