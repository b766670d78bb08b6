/* y = alpha A x + beta y, for a CSR matrix. engines/csr_product.h has the order of its additions. */
#ifndef VB_OPS_CSR_MULTIPLY_H
#define VB_OPS_CSR_MULTIPLY_H

#include "operation.h"

#define VB_TYPES_csr_multiply VB_BLAS_TYPES
#define VB_PATHS_csr_multiply(P, op) VB_SET(P(op, csr_rows), P(op, csr_tiles32) P(op, csr_tiles64))
VB_CONSTANT vb_op_info csr_multiply_info = {
    .reads = VB_X | VB_Y, /* their lengths differ, so src/csr/multiply.c describes them */
    .writes = VB_Y,
    .scalars = {{"alpha", VB_ELEMENT}, {.name = "beta", .shape = VB_ELEMENT, .when = VB_ZERO, .unread = VB_Y}},
};

#endif
