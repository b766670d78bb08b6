/* Results for the host. The kernel writes them straight into pinned memory and the host watches for them, which is
 * sooner than the stream can report the kernel's end. */
#ifndef VB_CUDA_MAILBOX_H
#define VB_CUDA_MAILBOX_H

#include "cuda/gpu.h"

typedef struct {
    vb_block *block;
    size_t bytes;   /* of the result */
    size_t watched; /* words that the host can poll for, or 0 */
} vb_mailbox;

CUresult vb_mailbox_open(vb_gpu *gpu, const vb_plan *plan, vb_mailbox *box);

/* One of these ends it: the first if the launch failed, else the second. */
void vb_mailbox_cancel(vb_mailbox *box);
vecblas_status vb_mailbox_collect(const vb_job *job, vb_mailbox *box, void *result);

#endif
