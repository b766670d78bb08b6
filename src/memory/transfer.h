/* Copies between the host and the back end's memory. */
#ifndef VB_MEMORY_TRANSFER_H
#define VB_MEMORY_TRANSFER_H

#include "core/call.h"

enum {
    VB_TO_HOST = 0,
    VB_TO_DEVICE = 1,
    VB_WAITS = 2,
    VB_OF_MATRIX = 4,
    VB_HOST_IS_ANYWHERE = 8, /* cuBLAS takes device memory on that side too */
};

/* Copies the call's first operand to its second. Each has `rows` runs of n elements, at its own distance: a vector is
 * runs of one. `how` is a set of the flags above. */
vecblas_status vb_transfer(vecblas_handle handle, vb_call *given, size_t elem_size, unsigned how);

#endif
