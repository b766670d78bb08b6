/* GPU memory: what a pointer is, allocation, and copies. */
#include "gpu.h"

#include <errno.h>
#include <sys/uio.h>
#include <unistd.h>

static vecblas_status check_within_allocation(const vb_job *job, const vb_region *r)
{
    CUdeviceptr start = 0;
    size_t size = 0;
    CUpointer_attribute asked[] = {CU_POINTER_ATTRIBUTE_RANGE_START_ADDR, CU_POINTER_ATTRIBUTE_RANGE_SIZE};
    vb_driver.cuPointerGetAttributes(2, asked, (void *[]){&start, &size}, (CUdeviceptr)r->data);
    if (size == 0 || (r->low >= start && r->high <= start + size))
        return VB_OK;
    if (r->low < start)
        return vb_blame_check(VB_REFUSE(job->routine, "%s = %p reaches %llu bytes before the start of its allocation",
                                        r->name, r->data, start - r->low));
    return vb_blame_check(VB_REFUSE(job->routine, "%s = %p runs %llu bytes past the end of its allocation of %zu bytes",
                                    r->name, r->data, r->high - start - size, size));
}

/* What a graph allocates is unknown to the driver until the graph runs. Unlike malloc's memory, the host cannot
 * read it either. */
static bool may_be_graph_memory(const vb_job *job, const void *data)
{
    const struct iovec to = {&(char){0}, 1}, from = {(void *)data, 1};
    return job->backend->capturing(job) && process_vm_readv(getpid(), &to, 1, &from, 1, 0) < 0 && errno == EFAULT;
}

/* Most host scalars are there, and the driver takes longest over a pointer that it does not know. */
static bool is_on_own_stack(const void *data)
{
    static _Thread_local struct {
        bool asked;
        void *low;
        size_t size;
    } stack;
    pthread_attr_t attributes;
    if (!stack.asked && pthread_getattr_np(pthread_self(), &attributes) == 0) {
        pthread_attr_getstack(&attributes, &stack.low, &stack.size);
        pthread_attr_destroy(&attributes);
    }
    stack.asked = true;
    return (uintptr_t)data - (uintptr_t)stack.low < stack.size;
}

vecblas_status vb_gpu_check_place(const vb_job *job, const vb_region *r, vb_place place)
{
    if (place == VB_ON_HOST && is_on_own_stack(r->data))
        return VB_OK;
    unsigned type = 0, managed = 0;
    CUdeviceptr seen_as = 0;
    CUpointer_attribute asked[] = {CU_POINTER_ATTRIBUTE_MEMORY_TYPE, place == VB_ON_HOST
                                                                         ? CU_POINTER_ATTRIBUTE_IS_MANAGED
                                                                         : CU_POINTER_ATTRIBUTE_DEVICE_POINTER};
    void *answers[] = {&type, place == VB_ON_HOST ? (void *)&managed : (void *)&seen_as};
    VB_TRY(vb_driver_status(job->routine, "asking what a pointer is",
                            vb_driver.cuPointerGetAttributes(2, asked, answers, (CUdeviceptr)r->data)));

    if (place == VB_ON_HOST) {
        if (type == CU_MEMORYTYPE_DEVICE ? !managed : may_be_graph_memory(job, r->data))
            return VB_REFUSE(job->routine, "%s = %p is device memory, but is wanted on the host (see the pointer mode)",
                             r->name, r->data);
        return VB_OK;
    }
    if (seen_as == (CUdeviceptr)r->data)
        return job->handle->check ? check_within_allocation(job, r) : VB_OK;
    if (type != CU_MEMORYTYPE_DEVICE && (job->handle->gpu->reaches_pageable || may_be_graph_memory(job, r->data)))
        return VB_OK;
    return VB_REFUSE(job->routine, "%s = %p is %s, which the handle's GPU cannot reach", r->name, r->data,
                     type == CU_MEMORYTYPE_DEVICE ? "another GPU's memory" : "host or freed memory");
}

vecblas_status vb_gpu_allocate(const vb_job *job, void **ptr, size_t bytes)
{
    CUdeviceptr made = 0;
    const CUstreamCaptureMode mode = vb_ignore_captures();
    CUresult result = vb_driver.cuMemAlloc(&made, bytes);
    vb_heed_captures(mode);
    *ptr = (void *)(uintptr_t)made;
    if (result == CUDA_ERROR_OUT_OF_MEMORY)
        return VB_FAIL(ALLOC_FAILED, job->routine, "no GPU memory for bytes = %zu", bytes);
    return vb_driver_status(job->routine, "allocating GPU memory", result);
}

vecblas_status vb_gpu_release(const vb_job *job, void *ptr)
{
    const CUstreamCaptureMode mode = vb_ignore_captures();
    CUresult result = vb_driver.cuMemFree((CUdeviceptr)ptr);
    vb_heed_captures(mode);
    if (result == CUDA_ERROR_INVALID_VALUE)
        return VB_REFUSE(job->routine, "ptr = %p is not the start of a GPU allocation", ptr);
    return vb_driver_status(job->routine, "freeing GPU memory", result);
}

vecblas_status vb_gpu_copy(const vb_job *job, const vb_copy *c)
{
    const size_t max_pitch = job->handle->gpu->max_pitch;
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
