#include "cuda/mailbox.h"

#include <time.h>

enum {
    WATCHED_BYTES = 2048,       /* a longer result is not worth watching for */
    SPIN_NANOSECONDS = 1000000, /* then the stream's own wait costs little beside the work, and sees a failure */
    SPINS_PER_CLOCK_READ = 1024,
};

/* Where managed memory is not shared, the caller may touch it only after a real wait. */
static bool may_spin(const vb_gpu *gpu)
{
    unsigned flags;
    return gpu->shares_managed && vb_driver.cuCtxGetFlags(&flags) == CUDA_SUCCESS &&
           !(flags & (CU_CTX_SCHED_BLOCKING_SYNC | CU_CTX_SCHED_YIELD));
}

static size_t words_in(size_t bytes) { return (bytes + sizeof(uint32_t) - 1) / sizeof(uint32_t); }

CUresult vb_mailbox_open(vb_gpu *gpu, const vb_plan *plan, vb_mailbox *box)
{
    const size_t bytes = plan->result_bytes;
    *box = (vb_mailbox){NULL, bytes, .watched = bytes <= WATCHED_BYTES ? words_in(bytes) + plan->has_fence_block : 0};
    const size_t room = box->watched ? box->watched * sizeof(uint64_t) : bytes; /* see mail() */
    VB_DRIVER_TRY(vb_pool_take(&gpu->shared->pinned, room, &box->block));
    if (box->watched)
        memset(box->block->at, 0, room);
    return CUDA_SUCCESS;
}

void vb_mailbox_cancel(vb_mailbox *box) { vb_block_release(box->block); }

static int64_t nanoseconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * INT64_C(1000000000) + now.tv_nsec;
}

/* True once all the words are there, and false if that takes too long. */
static bool spin(const uint64_t *words, size_t count)
{
    const int64_t deadline = nanoseconds() + SPIN_NANOSECONDS;
    for (size_t arrived = 0, spins = 1; arrived < count;) {
        if (__atomic_load_n(&words[arrived], __ATOMIC_ACQUIRE))
            arrived++;
        else if (spins++ % SPINS_PER_CLOCK_READ == 0 && nanoseconds() > deadline)
            return false;
    }
    return true;
}

vecblas_status vb_mailbox_collect(const vb_job *job, vb_mailbox *box, void *result)
{
    const uint64_t *words = (const uint64_t *)box->block->at;
    /* If the wait fails the kernel may yet write, so the block stays out of use for as long as its pool lasts. */
    if (!(box->watched && may_spin(vb_gpu_of(job)) && spin(words, box->watched)))
        VB_TRY(vb_stream_synchronize(job));

    for (size_t at = 0; at < box->bytes && box->watched; at += sizeof(uint32_t))
        memcpy((char *)result + at, &(uint32_t){(uint32_t)*words++},
               box->bytes < sizeof(uint32_t) ? box->bytes : sizeof(uint32_t));
    if (!box->watched)
        memcpy(result, box->block->at, box->bytes);
    vb_block_release(box->block);
    return VB_OK;
}
