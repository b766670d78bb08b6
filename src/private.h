/* What libvecblas exports to its sibling libraries alone. These symbols have the version VECBLAS_PRIVATE, have no
 * installed header, and may change in any release. */
#ifndef VB_PRIVATE_H
#define VB_PRIVATE_H

#include "call.h"

VECBLAS_API void vecblas_private_set_error(const char *routine, const char *cause);

/* Whether this thread's last failure would have passed without VECBLAS_CHECK. */
VECBLAS_API bool vecblas_private_check_refused(void);

/* vb_run, for the forms of result that no public routine asks for. */
VECBLAS_API vecblas_status vecblas_private_run(vecblas_handle handle, vb_call *call);

/* One piece of a longer vector, reduced but not yet rounded. */
typedef struct {
    vb_partial partial;
    int64_t n;
} vb_piece;

/* Merges the pieces in order, on the host, and finishes the reduction. */
VECBLAS_API void vecblas_private_combine(vb_op op, vb_type type, const vb_piece *pieces, size_t pitch, int count,
                                         void *result);

/* Refuses a result that `handle` could not write in its present pointer mode. */
VECBLAS_API vecblas_status vecblas_private_check_result(vecblas_handle handle, const vb_call *call);

/* A copy of `runs` runs of `length` elements. A vector is n runs of one. */
typedef struct {
    const char *routine;
    int64_t length, runs;
    size_t elem_size;
    const void *host;
    int64_t host_step;
    const void *device;
    int64_t device_step;
    bool to_device, is_matrix, wait;
} vb_transfer;

/* cuBLAS's transfers take no handle: they use the current device. */
VECBLAS_API vecblas_status vecblas_private_transfer(vecblas_backend backend, struct CUstream_st *stream,
                                                    const vb_transfer *transfer);

#endif
