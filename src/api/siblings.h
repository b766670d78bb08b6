/* What the sibling libraries need of this one. These, like every vecblas_private_ symbol, have no installed header and
 * may change in any release. */
#ifndef VB_API_SIBLINGS_H
#define VB_API_SIBLINGS_H

#include "memory/transfer.h"

/* Runs a single call of any level-1 operation. */
VECBLAS_API vecblas_status vecblas_private_call(vecblas_handle handle, vb_call *call);

/* Stops a handle asking the driver about memory that only kernels use, unless VECBLAS_CHECK is set. */
VECBLAS_API void vecblas_private_trust_kernel_memory(vecblas_handle handle);

/* Makes the first device's primary context current if none is, as a call of cuBLAS does. Gives the id of the
 * context that is then current, or 0. */
VECBLAS_API unsigned long long vecblas_private_bind_thread(void);

/* cuBLAS's transfers take no handle: they use the current device. */
VECBLAS_API vecblas_status vecblas_private_copy(vecblas_backend backend, struct CUstream_st *stream, vb_call *call,
                                                size_t elem_size, unsigned how);

#endif
