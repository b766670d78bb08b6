/* Copies between the host and the back end's memory. */
#ifndef VB_CORE_TRANSFER_H
#define VB_CORE_TRANSFER_H

#include "core/handle.h"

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
    bool host_is_anywhere; /* cuBLAS takes device memory on that side too */
} vb_transfer;

/* Checks and makes a transfer, as a call of its own or as part of a job. */
vecblas_status vb_run_transfer(vecblas_handle handle, const vb_transfer *transfer);
vecblas_status vb_transfer_in(vb_job *job, const vb_transfer *transfer);

#endif
