/* The life of a CUDA handle. */
#include "cuda/backend.h"

#include "core/float_flags.h"
#include "cuda/gpu.h"

#include <stdlib.h>

static CUresult find_gpu(vb_gpu *gpu)
{
    int pageable, managed, pitch, major, minor;
    VB_DRIVER_TRY(vb_context_find(&gpu->context));
    const CUdevice device = gpu->context.device;
    VB_DRIVER_TRY(vb_driver.cuDeviceGetAttribute(&pageable, CU_DEVICE_ATTRIBUTE_PAGEABLE_MEMORY_ACCESS, device));
    VB_DRIVER_TRY(vb_driver.cuDeviceGetAttribute(&managed, CU_DEVICE_ATTRIBUTE_CONCURRENT_MANAGED_ACCESS, device));
    VB_DRIVER_TRY(vb_driver.cuDeviceGetAttribute(&pitch, CU_DEVICE_ATTRIBUTE_MAX_PITCH, device));
    VB_DRIVER_TRY(vb_driver.cuDeviceGetAttribute(&major, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR, device));
    VB_DRIVER_TRY(vb_driver.cuDeviceGetAttribute(&minor, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR, device));
    gpu->arch = 10 * major + minor;
    gpu->reaches_pageable = pageable;
    gpu->shares_managed = managed;
    gpu->max_pitch = (size_t)pitch;
    return CUDA_SUCCESS;
}

static vecblas_status attach(vecblas_handle handle, const char *routine)
{
    VB_TRY(vb_driver_start(routine));
    vb_gpu *gpu = calloc(1, sizeof *gpu);
    if (!gpu)
        return VB_FAIL(ALLOC_FAILED, routine, "no host memory for a handle");
    const vecblas_status status = vb_driver_status(routine, "no usable GPU", find_gpu(gpu));
    if (status == VB_OK)
        handle->state = gpu;
    else
        free(gpu);
    return status;
}

static CUresult describe(CUdevice device, vb_device *described)
{
    int multiprocessors, alignment, shared;
    size_t width;
    VB_DRIVER_TRY(vb_driver.cuDeviceGetAttribute(&multiprocessors, CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT, device));
    VB_DRIVER_TRY(vb_driver.cuDeviceGetAttribute(&alignment, CU_DEVICE_ATTRIBUTE_TEXTURE_ALIGNMENT, device));
    VB_DRIVER_TRY(vb_most_shared_bytes(device, &shared));
    /* The widest texel has the lowest limit. */
    VB_DRIVER_TRY(vb_driver.cuDeviceGetTexture1DLinearMaxWidth(&width, CU_AD_FORMAT_UNSIGNED_INT32, 4, device));
    *described = (vb_device){UINT64_MAX,        multiprocessors, (uint32_t)shared, VB_MANY_SCRATCH_BYTES,
                             (size_t)alignment, (int64_t)width};
    return CUDA_SUCCESS;
}

static vecblas_status prepare(const vb_job *job)
{
    vb_gpu *gpu = vb_gpu_of(job);
    const char *routine = job->routine;
    VB_TRY(vb_driver_status(routine, "asking about the GPU", describe(gpu->context.device, &job->handle->device)));
    VB_TRY(vb_shared_join(&gpu->context, routine, &gpu->shared));
    VB_TRY(vb_driver_status(routine, "allocating scratch memory", vb_leases_init(&gpu->leases, &gpu->context)));

    const size_t bytes = VB_FAULTS * sizeof *job->handle->faults;
    VB_TRY(vb_driver_status(routine, "pinning memory", vb_pool_take(&gpu->shared->pinned, bytes, &gpu->faults)));
    job->handle->faults = memset(gpu->faults->at, 0, bytes);
    return VB_OK;
}

static void detach(vecblas_handle handle, uint32_t *faults)
{
    vb_gpu *gpu = handle->state;
    if (gpu->shared) {
        const bool context_lives = vb_leases_destroy(&gpu->leases); /* it waits for the kernels that may raise one */
        if (context_lives && gpu->faults)
            memcpy(faults, gpu->faults->at, VB_FAULTS * sizeof *faults);
        vb_block_release(gpu->faults);
        vb_shared_leave(gpu->shared);
    }
    free(gpu);
}

static vecblas_status enter(vb_job *job)
{
    const vb_context *context = &vb_gpu_of(job)->context;
    job->flags = vb_float_flags();
    if (job->call->is_off_stream || vb_context_is_current(context))
        return VB_OK;
    vb_entry entry = VB_STAYED;
    const CUresult result = vb_context_enter(context, job->stream, &entry);
    job->entry = (uint8_t)entry;
    if (result != CUDA_SUCCESS)
        vb_restore_float_flags(job->flags);
    return vb_driver_status(job->routine, "entering the handle's CUDA context", result);
}

static vecblas_status leave(vb_job *job)
{
    if (job->scratch)
        vb_gpu_take_back(job, false);
    const CUresult result = job->entry ? vb_context_leave(job->stream, job->entry) : CUDA_SUCCESS;
    vb_restore_float_flags(job->flags);
    if (result == CUDA_SUCCESS)
        return VB_OK;
    vb_driver_failure(job->routine, "ordering the caller's stream after the call", result);
    return VECBLAS_STATUS_EXECUTION_FAILED; /* the call's work is under way, so it must not look like a refusal */
}

unsigned long long vb_cuda_bind_thread(void)
{
    CUcontext current;
    vb_context found;
    if (vb_driver_start(__func__) != VB_OK || vb_driver.cuCtxGetCurrent(&current) != CUDA_SUCCESS ||
        vb_context_find(&found) != CUDA_SUCCESS)
        return 0;
    if (!current)
        vb_driver.cuCtxSetCurrent(found.context);
    return found.id;
}

static CUresult push_primary_context(int ordinal)
{
    CUdevice device;
    CUcontext primary;
    VB_DRIVER_TRY(vb_driver.cuDeviceGet(&device, ordinal));
    VB_DRIVER_TRY(vb_driver.cuDevicePrimaryCtxRetain(&primary, device));
    return vb_driver.cuCtxPushCurrent(primary);
}

vecblas_status vb_cuda_push_device(const char *routine, int ordinal)
{
    VB_TRY(vb_driver_start(routine));
    return vb_driver_status(routine, "entering the GPU's CUDA context", push_primary_context(ordinal));
}

void vb_cuda_pop_device(void) { vb_driver.cuCtxPopCurrent(&(CUcontext){0}); }

const vb_backend vb_cuda_backend = {
    .id = VECBLAS_BACKEND_CUDA,
    .name = "cuda",
    .is_asynchronous = true,
    .attach = attach,
    .prepare = prepare,
    .detach = detach,
    .enter = enter,
    .leave = leave,
    .check_reach = vb_gpu_check_reach,
    .capturing = vb_stream_capturing,
    .launch = vb_gpu_launch,
    .synchronize = vb_stream_synchronize,
    .open_compiler = vb_gpu_open_compiler,
    .find_kernels = vb_gpu_find_kernels,
    .allocate = vb_gpu_allocate,
    .release = vb_gpu_release,
    .copy = vb_gpu_copy,
};
