/* Whether the GPU, or the host, can use the memory that a pointer names. */
#include "cuda/gpu.h"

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
__attribute__((cold)) static vecblas_status check_within_allocation(const vb_job *job, const vb_region *r)
{
    allocation a = allocation_at((CUdeviceptr)r->data), next;
    while (a.on_host && r->high > a.end && (next = allocation_at(a.end)).on_host)
        a.end = next.end;
    while (a.on_host && r->low < a.start && (next = allocation_at(a.start - 1)).on_host)
        a.start = next.start;
    if (!a.end || (r->low >= a.start && r->high <= a.end))
        return VB_OK;
    if (r->low < a.start)
        return vb_blame_check(VB_REFUSE(job->routine, "%s = %p reaches %llu bytes before the start of its allocation",
                                        r->name, r->data, a.start - r->low));
    return vb_blame_check(VB_REFUSE(job->routine,
                                    "%s = %p runs %llu bytes past the end of its allocation of %llu bytes", r->name,
                                    r->data, r->high - a.end, a.end - a.start));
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

static vecblas_status ask(const vb_job *job, const vb_region *r, unsigned count, CUpointer_attribute *asked,
                          void **answers)
{
    return vb_driver_status(job->routine, "asking what a pointer is",
                            vb_driver.cuPointerGetAttributes(count, asked, answers, (CUdeviceptr)r->data));
}

static vecblas_status check_host_reach(const vb_job *job, const vb_region *r)
{
    if (is_on_own_stack(r->data))
        return VB_OK;
    unsigned type = 0, managed = 0;
    CUpointer_attribute asked[] = {CU_POINTER_ATTRIBUTE_MEMORY_TYPE, CU_POINTER_ATTRIBUTE_IS_MANAGED};
    VB_TRY(ask(job, r, 2, asked, (void *[]){&type, &managed}));
    if (type == CU_MEMORYTYPE_DEVICE ? !managed : may_be_graph_memory(job, r->data))
        return VB_REFUSE(job->routine, "%s = %p is device memory, but is wanted on the host", r->name, r->data);
    return VB_OK;
}

vecblas_status vb_gpu_check_reach(const vb_job *job, const vb_region *r, vb_use use)
{
    if (use == VB_HOST_USES)
        return check_host_reach(job, r);
    unsigned type = 0, access = CU_POINTER_ATTRIBUTE_ACCESS_FLAG_READWRITE;
    CUdeviceptr seen_as = 0;
    CUpointer_attribute asked[] = {CU_POINTER_ATTRIBUTE_MEMORY_TYPE, CU_POINTER_ATTRIBUTE_DEVICE_POINTER,
                                   CU_POINTER_ATTRIBUTE_ACCESS_FLAGS};
    VB_TRY(ask(job, r, use == VB_KERNEL_WRITES ? 3 : 2, asked, (void *[]){&type, &seen_as, &access}));

    if (access == CU_POINTER_ATTRIBUTE_ACCESS_FLAG_READ)
        return VB_REFUSE(job->routine, "%s = %p is written, but is mapped read-only for the GPU", r->name, r->data);
    if (seen_as == (CUdeviceptr)r->data)
        return job->handle->check ? check_within_allocation(job, r) : VB_OK;
    if (type != CU_MEMORYTYPE_DEVICE && (vb_gpu_of(job)->reaches_pageable || may_be_graph_memory(job, r->data)))
        return VB_OK;
    return VB_REFUSE(job->routine, "%s = %p is %s, which the handle's GPU cannot reach", r->name, r->data,
                     type == CU_MEMORYTYPE_DEVICE ? "another GPU's memory" : "host or freed memory");
}
