/* Results for the host. The kernel writes them straight into pinned memory and the host watches for them,
 * which is sooner than the stream can report the kernel's end. Its watched words are zero between calls. */
#include "gpu.h"

#include <stdlib.h>
#include <time.h>

enum {
    SPIN_NANOSECONDS = 1000000, /* then the stream's own wait costs little beside the work, and sees a failure */
    SPINS_PER_CLOCK_READ = 1024,
};

static CUresult make(size_t words, vb_mailbox **made)
{
    vb_mailbox *box = calloc(1, sizeof *box);
    if (!box)
        return CUDA_ERROR_OUT_OF_MEMORY;
    for (box->capacity = VB_WATCHED_WORDS; box->capacity < words;)
        box->capacity *= 2;
    const size_t bytes = box->capacity * sizeof *box->words;
    const CUstreamCaptureMode mode = vb_ignore_captures();
    CUresult result = vb_driver.cuMemHostAlloc((void **)&box->words, bytes, CU_MEMHOSTALLOC_DEVICEMAP);
    vb_heed_captures(mode);
    if (result != CUDA_SUCCESS) {
        free(box);
        return result;
    }
    memset(box->words, 0, bytes);
    *made = box;
    return CUDA_SUCCESS;
}

CUresult vb_mailbox_take(vb_gpu *gpu, size_t words, vb_mailbox **box)
{
    pthread_mutex_lock(&gpu->lock);
    vb_mailbox **link = &gpu->mailboxes;
    while (*link && (*link)->capacity < words)
        link = &(*link)->next;
    *box = *link;
    if (*box)
        *link = (*box)->next;
    pthread_mutex_unlock(&gpu->lock);
    return *box ? CUDA_SUCCESS : make(words, box);
}

void vb_mailbox_return(vb_gpu *gpu, vb_mailbox *box)
{
    pthread_mutex_lock(&gpu->lock);
    box->next = gpu->mailboxes;
    gpu->mailboxes = box;
    pthread_mutex_unlock(&gpu->lock);
}

static int64_t nanoseconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * INT64_C(1000000000) + now.tv_nsec;
}

/* True once all the words are there, and false if that takes too long. */
static bool spin(const vb_mailbox *box, size_t words)
{
    const int64_t deadline = nanoseconds() + SPIN_NANOSECONDS;
    for (size_t arrived = 0, spins = 1; arrived < words;) {
        if (__atomic_load_n(&box->words[arrived], __ATOMIC_ACQUIRE))
            arrived++;
        else if (spins++ % SPINS_PER_CLOCK_READ == 0 && nanoseconds() > deadline)
            return false;
    }
    return true;
}

static bool may_spin(const vb_gpu *gpu)
{
    unsigned flags = 0;
    vb_driver.cuCtxGetFlags(&flags);
    return gpu->shares_managed && !(flags & (CU_CTX_SCHED_BLOCKING_SYNC | CU_CTX_SCHED_YIELD));
}

vecblas_status vb_mailbox_collect(const vb_job *job, vb_mailbox *box, size_t words, void *result)
{
    if (words > VB_WATCHED_WORDS) {
        vecblas_status status = vb_gpu_synchronize(job);
        if (status == VB_OK)
            memcpy(result, box->words, words * sizeof(uint32_t));
        memset(box->words, 0, VB_WATCHED_WORDS * sizeof *box->words);
        return status;
    }
    vecblas_status status = may_spin(job->handle->gpu) && spin(box, words) ? VB_OK : vb_gpu_synchronize(job);
    for (size_t i = 0; i < words; i++) {
        const uint32_t word = (uint32_t)box->words[i];
        if (status == VB_OK)
            memcpy((char *)result + i * sizeof word, &word, sizeof word);
        box->words[i] = 0;
    }
    return status;
}

void vb_mailboxes_free(vb_gpu *gpu, bool context_lives)
{
    while (gpu->mailboxes) {
        vb_mailbox *box = gpu->mailboxes;
        gpu->mailboxes = box->next;
        if (context_lives)
            vb_driver.cuMemFreeHost(box->words);
        free(box);
    }
}
