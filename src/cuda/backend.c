/* The CUDA back end: a handle's context, and the life of what it holds there. */
#include "gpu.h"

#include <stdlib.h>

/* Most programs use a few streams, and these never pay for an event. */
enum { PERMANENT_STREAMS = 8 };

/* The current context, or else the one that the CUDA runtime would start. As there, it is kept for good, since
 * the caller's memory lives in it. */
static CUresult find_context(vb_gpu *gpu)
{
    CUresult result = vb_driver.cuCtxGetCurrent(&gpu->context);
    if (result == CUDA_SUCCESS && !(gpu->context && vb_driver.cuCtxGetDevice(&gpu->device) == CUDA_SUCCESS))
        result = vb_driver.cuDeviceGet(&gpu->device, 0);
    /* After cudaDeviceReset the current context is a dead one. */
    if (result != CUDA_SUCCESS ||
        (gpu->context && vb_driver.cuCtxGetId(gpu->context, &gpu->context_id) == CUDA_SUCCESS))
        return result;
    result = vb_driver.cuDevicePrimaryCtxRetain(&gpu->context, gpu->device);
    return result == CUDA_SUCCESS ? vb_driver.cuCtxGetId(gpu->context, &gpu->context_id) : result;
}

static int attribute(const vb_gpu *gpu, CUdevice_attribute which)
{
    int value = 0;
    vb_driver.cuDeviceGetAttribute(&value, which, gpu->device);
    return value;
}

static vecblas_status attach(vecblas_handle handle, const char *routine)
{
    VB_TRY(vb_driver_load(routine));
    vb_gpu *gpu = calloc(1, sizeof *gpu);
    if (!gpu)
        return VB_FAIL(ALLOC_FAILED, routine, "no host memory for a handle");
    vecblas_status status = vb_driver_status(routine, "no usable GPU", find_context(gpu));
    if (status != VB_OK) {
        free(gpu);
        return status;
    }
    pthread_mutex_init(&gpu->lock, NULL);
    gpu->reaches_pageable = attribute(gpu, CU_DEVICE_ATTRIBUTE_PAGEABLE_MEMORY_ACCESS);
    gpu->shares_managed = attribute(gpu, CU_DEVICE_ATTRIBUTE_CONCURRENT_MANAGED_ACCESS);
    gpu->max_pitch = (size_t)attribute(gpu, CU_DEVICE_ATTRIBUTE_MAX_PITCH);
    handle->gpu = gpu;
    return VB_OK;
}

static vecblas_status provide(vb_gpu *gpu, const char *routine)
{
    VB_TRY(vb_gpu_load_kernels(gpu, routine));
    VB_TRY(vb_driver_status(routine, "allocating scratch memory", vb_scratch_grow(&gpu->scratch)));
    const size_t bytes = VB_FAULTS * sizeof *gpu->faults;
    VB_TRY(vb_driver_status(routine, "pinning memory",
                            vb_driver.cuMemHostAlloc((void **)&gpu->faults, bytes, CU_MEMHOSTALLOC_DEVICEMAP)));
    memset(gpu->faults, 0, bytes);
    vb_mailbox *box;
    VB_TRY(vb_driver_status(routine, "pinning memory", vb_mailbox_take(gpu, 1, &box)));
    vb_mailbox_return(gpu, box);
    return VB_OK;
}

static vecblas_status create(vb_job *job)
{
    vb_gpu *gpu = job->handle->gpu;
    gpu->scratch.permanent_left = PERMANENT_STREAMS;
    gpu->texture_alignment = (size_t)attribute(gpu, CU_DEVICE_ATTRIBUTE_TEXTURE_ALIGNMENT);
    /* The widest texel has the lowest limit. */
    vb_driver.cuDeviceGetTexture1DLinearMaxWidth(&gpu->texture_width, CU_AD_FORMAT_UNSIGNED_INT32, 4, gpu->device);
    job->handle->multiprocessors = attribute(gpu, CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT);

    const CUstreamCaptureMode mode = vb_ignore_captures();
    vecblas_status status = provide(gpu, job->routine);
    vb_heed_captures(mode);
    job->handle->faults = gpu->faults;
    return status;
}

static void dismantle(vb_gpu *gpu)
{
    /* A context that was reset has freed all this, and the addresses may be someone else's by now. */
    unsigned long long id;
    const bool lives = vb_driver.cuCtxGetId(gpu->context, &id) == CUDA_SUCCESS && id == gpu->context_id &&
                       vb_driver.cuCtxPushCurrent(gpu->context) == CUDA_SUCCESS;
    const CUstreamCaptureMode mode = vb_ignore_captures();
    vb_leases_free(&gpu->textures, lives ? vb_texture_free : NULL);
    vb_leases_free(&gpu->scratch, lives ? vb_scratch_free : NULL);
    vb_mailboxes_free(gpu, lives);
    if (lives && gpu->faults)
        vb_driver.cuMemFreeHost(gpu->faults);
    vb_heed_captures(mode);
    if (lives)
        vb_driver.cuCtxPopCurrent(&(CUcontext){0});
    pthread_mutex_destroy(&gpu->lock);
    free(gpu);
}

/* A graph may outlive the handle that recorded it. What it uses then stays, until a later destroy finds it gone. */
static void destroy(vecblas_handle handle)
{
    static vb_gpu *orphans;
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    vb_gpu *own = handle->gpu;
    handle->gpu = NULL;
    if (own->scratch.count == 0) { /* it only served a transfer, which must not wait for other handles' work */
        dismantle(own);
        return;
    }
    pthread_mutex_lock(&lock);
    own->next_orphan = orphans;
    orphans = own;
    for (vb_gpu **link = &orphans; *link;) {
        vb_gpu *gpu = *link;
        if (vb_leases_in_graphs(&gpu->scratch) || vb_leases_in_graphs(&gpu->textures)) {
            link = &gpu->next_orphan;
        } else {
            *link = gpu->next_orphan;
            dismantle(gpu);
        }
    }
    pthread_mutex_unlock(&lock);
}

static vecblas_status enter(vb_job *job)
{
    CUcontext current = NULL, own = job->handle->gpu->context;
    vb_driver.cuCtxGetCurrent(&current);
    job->switched = current != own;
    if (!job->switched)
        return VB_OK;
    return vb_driver_status(job->routine, "entering the handle's CUDA context", vb_driver.cuCtxPushCurrent(own));
}

static void leave(vb_job *job)
{
    if (job->switched)
        vb_driver.cuCtxPopCurrent(&(CUcontext){0});
}

static bool capturing(const vb_job *job)
{
    CUstreamCaptureStatus status = CU_STREAM_CAPTURE_STATUS_NONE;
    /* The legacy stream gives this error while a stream that it would wait for is being captured. */
    return vb_driver.cuStreamIsCapturing(job->stream, &status) == CUDA_ERROR_STREAM_CAPTURE_IMPLICIT ||
           status != CU_STREAM_CAPTURE_STATUS_NONE;
}

const vb_backend vb_cuda_backend = {
    .id = VECBLAS_BACKEND_CUDA,
    .name = "cuda",
    .attach = attach,
    .create = create,
    .destroy = destroy,
    .enter = enter,
    .leave = leave,
    .check_place = vb_gpu_check_place,
    .capturing = capturing,
    .launch = vb_gpu_launch,
    .synchronize = vb_gpu_synchronize,
    .allocate = vb_gpu_allocate,
    .release = vb_gpu_release,
    .copy = vb_gpu_copy,
};
