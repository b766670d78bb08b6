/* The caller's GPU memory: allocation and copies. */
#include "cuda/gpu.h"
#include "cuda/managed.h"

vecblas_status vb_gpu_allocate(const vb_job *job, void **ptr, size_t bytes, bool is_managed)
{
    CUdeviceptr made = 0;
    vb_chores chores;
    CUresult result = vb_chores_begin(&vb_gpu_of(job)->context, &chores);
    if (result == CUDA_SUCCESS) {
        result = is_managed ? vb_driver.cuMemAllocManaged(&made, bytes, CU_MEM_ATTACH_GLOBAL)
                            : vb_driver.cuMemAlloc(&made, bytes);
        if (result == CUDA_SUCCESS && is_managed && !vb_note_managed((vb_span){made, made + bytes})) {
            vb_driver.cuMemFree(made);
            result = CUDA_ERROR_OUT_OF_MEMORY;
        }
        vb_chores_end(chores);
    }
    *ptr = (void *)(uintptr_t)made;
    if (result == CUDA_ERROR_OUT_OF_MEMORY)
        return VB_FAIL(ALLOC_FAILED, job->routine, "no GPU memory for bytes = %zu", bytes);
    return vb_driver_status(job->routine, "allocating GPU memory", result);
}

vecblas_status vb_gpu_release(const vb_job *job, void *ptr)
{
    vb_forget_managed(ptr); /* first, since another thread may get the same memory at once */
    const CUstreamCaptureMode mode = vb_ignore_captures();
    const CUresult result = vb_driver.cuMemFree((CUdeviceptr)ptr);
    vb_heed_captures(mode);
    if (result == CUDA_ERROR_INVALID_VALUE)
        return VB_REFUSE(job->routine, "ptr = %p is not the start of a GPU allocation", ptr);
    vb_shared_trim(vb_gpu_of(job)->shared); /* it may wait, as this call may anyway */
    return vb_driver_status(job->routine, "freeing GPU memory", result);
}

vecblas_status vb_gpu_copy(const vb_job *job, const vb_copy *c)
{
    const size_t max_pitch = vb_gpu_of(job)->max_pitch;
    CUresult result = CUDA_SUCCESS;
    if (c->runs > 1 && c->from_pitch <= max_pitch && c->to_pitch <= max_pitch) {
        const CUDA_MEMCPY2D shape = {
            .srcMemoryType = CU_MEMORYTYPE_UNIFIED,
            .srcDevice = (CUdeviceptr)c->from,
            .srcPitch = c->from_pitch,
            .dstMemoryType = CU_MEMORYTYPE_UNIFIED,
            .dstDevice = (CUdeviceptr)c->to,
            .dstPitch = c->to_pitch,
            .WidthInBytes = c->bytes,
            .Height = c->runs,
        };
        result = vb_driver.cuMemcpy2DAsync(&shape, job->stream);
    } else {
        for (size_t run = 0; run < c->runs && result == CUDA_SUCCESS; run++)
            result = vb_driver.cuMemcpyAsync((CUdeviceptr)(c->to + run * c->to_pitch),
                                             (CUdeviceptr)(c->from + run * c->from_pitch), c->bytes, job->stream);
    }
    vecblas_status status = vb_driver_status(job->routine, "copying", result);
    return status == VECBLAS_STATUS_EXECUTION_FAILED ? VECBLAS_STATUS_MAPPING_ERROR : status;
}
