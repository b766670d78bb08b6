/* Whether the GPU, or the host, can use the memory that a pointer names. */
#include "cuda/gpu.h"
#include "cuda/managed.h"

#include <errno.h>
#include <sys/uio.h>
#include <unistd.h>

typedef struct {
    CUdeviceptr start, end; /* both 0 if the driver does not know */
    bool on_host;
} allocation;

static allocation allocation_at(CUdeviceptr at)
{
    unsigned type = 0;
    CUdeviceptr start = 0;
    size_t size = 0;
    CUpointer_attribute asked[] = {CU_POINTER_ATTRIBUTE_MEMORY_TYPE, CU_POINTER_ATTRIBUTE_RANGE_START_ADDR,
                                   CU_POINTER_ATTRIBUTE_RANGE_SIZE};
    vb_driver.cuPointerGetAttributes(3, asked, (void *[]){&type, &start, &size}, at);
    return size ? (allocation){start, start + size, type == CU_MEMORYTYPE_HOST} : (allocation){0};
}

/* One host array may be registered in pieces. */
__attribute__((cold)) static vecblas_status check_within_allocation(const vb_job *job, const char *name,
                                                                    const void *data, vb_span span)
{
    allocation a = allocation_at((CUdeviceptr)data), next;
    while (a.on_host && span.high > a.end && (next = allocation_at(a.end)).on_host)
        a.end = next.end;
    while (a.on_host && span.low < a.start && (next = allocation_at(a.start - 1)).on_host)
        a.start = next.start;
    if (!a.end || (span.low >= a.start && span.high <= a.end))
        return VB_OK;
    if (span.low < a.start)
        return vb_blame_check(VB_REFUSE(job->routine, "%s = %p reaches %llu bytes before the start of its allocation",
                                        name, data, a.start - span.low));
    return vb_blame_check(VB_REFUSE(job->routine,
                                    "%s = %p runs %llu bytes past the end of its allocation of %llu bytes", name, data,
                                    span.high - a.end, a.end - a.start));
}

/* What a graph allocates is unknown to the driver until the graph runs. Unlike malloc's memory, the host cannot
 * read it either. */
__attribute__((cold)) static bool may_be_graph_memory(const vb_job *job, const void *data)
{
    const struct iovec to = {&(char){0}, 1}, from = {(void *)data, 1};
    return vb_stream_capturing(job) && process_vm_readv(getpid(), &to, 1, &from, 1, 0) < 0 && errno == EFAULT;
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

static vecblas_status ask(const vb_job *job, const void *data, unsigned count, CUpointer_attribute *asked,
                          void **answers)
{
    return vb_driver_status(job->routine, "asking what a pointer is",
                            vb_driver.cuPointerGetAttributes(count, asked, answers, (CUdeviceptr)data));
}

static vecblas_status check_host_reach(const vb_job *job, const char *name, const void *data)
{
    if (is_on_own_stack(data))
        return VB_OK;
    unsigned type = 0, managed = 0;
    CUpointer_attribute asked[] = {CU_POINTER_ATTRIBUTE_MEMORY_TYPE, CU_POINTER_ATTRIBUTE_IS_MANAGED};
    VB_TRY(ask(job, data, 2, asked, (void *[]){&type, &managed}));
    if (type == CU_MEMORYTYPE_DEVICE ? !managed : may_be_graph_memory(job, data))
        return VB_REFUSE(job->routine, "%s = %p is device memory, but is wanted on the host", name, data);
    return VB_OK;
}

vecblas_status vb_gpu_check_reach(const vb_job *job, const char *name, const void *data, vb_use use, vb_span span)
{
    if (use == VB_HOST_USES)
        return check_host_reach(job, name, data);
    job->call->must_wait |= vb_is_managed(data);
    unsigned type = 0, access = CU_POINTER_ATTRIBUTE_ACCESS_FLAG_READWRITE;
    CUdeviceptr seen_as = 0;
    CUpointer_attribute asked[] = {CU_POINTER_ATTRIBUTE_MEMORY_TYPE, CU_POINTER_ATTRIBUTE_DEVICE_POINTER,
                                   CU_POINTER_ATTRIBUTE_ACCESS_FLAGS};
    VB_TRY(ask(job, data, use == VB_KERNEL_WRITES ? 3 : 2, asked, (void *[]){&type, &seen_as, &access}));

    if (access == CU_POINTER_ATTRIBUTE_ACCESS_FLAG_READ)
        return VB_REFUSE(job->routine, "%s = %p is written, but is mapped read-only for the GPU", name, data);
    if (seen_as == (CUdeviceptr)data)
        return job->handle->check ? check_within_allocation(job, name, data, span) : VB_OK;
    if (type != CU_MEMORYTYPE_DEVICE && (vb_gpu_of(job)->reaches_pageable || may_be_graph_memory(job, data)))
        return VB_OK;
    return VB_REFUSE(job->routine, "%s = %p is %s, which the handle's GPU cannot reach", name, data,
                     type == CU_MEMORYTYPE_DEVICE ? "another GPU's memory" : "host or freed memory");
}
