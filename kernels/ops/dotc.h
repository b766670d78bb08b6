/* The sum of conj(x) y. */
#ifndef VB_OPS_DOTC_H
#define VB_OPS_DOTC_H

#include "ops/dot.h"

#define VB_TYPES_dotc VB_COMPLEX_TYPES
#define VB_PATHS_dotc(P, op) VB_BORROWED(VB_PATHS_dot(P, op))
VB_CONSTANT vb_op_info dotc_info = {
    .vectors = {"x", "y"},
    .reads = VB_X | VB_Y,
    .result = VB_ELEMENT,
    .is_variant = true,
    .variant_of = VB_OP_dot,
};

#endif
