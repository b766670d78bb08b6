/* What the sibling libraries need of the back ends. These, like every vecblas_private_ symbol, have no installed
 * header and may change in any release. */
#ifndef VB_API_SIBLINGS_H
#define VB_API_SIBLINGS_H

#include "core/call.h"
#include "core/transfer.h"

/* Makes the first device's primary context current if none is, as a call of cuBLAS does. Gives the id of the
 * context that is then current, or 0. */
VECBLAS_API unsigned long long vecblas_private_bind_thread(void);

/* cuBLAS's transfers take no handle: they use the current device. */
VECBLAS_API vecblas_status vecblas_private_transfer(vecblas_backend backend, struct CUstream_st *stream,
                                                    const vb_transfer *transfer);

#endif
