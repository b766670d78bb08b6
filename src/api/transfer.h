#ifndef VB_TRANSFER_H
#define VB_TRANSFER_H

#include "handle.h"
#include "private.h"

/* Checks and makes a transfer, as part of a job. */
vecblas_status vb_transfer_in(vb_job *job, const vb_transfer *transfer);

#endif
