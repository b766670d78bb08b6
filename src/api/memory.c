/* Entry points that allocate and free the back end's memory. */
#include "api/managed.h"
#include "core/job.h"

typedef struct {
    void **ptr;
    bool is_managed;
} allocation;

/* The trace shows the memory that it gets. */
static vecblas_status allocate(vb_job *job)
{
    const allocation *wanted = job->call->details;
    vb_number *numbers = job->call->numbers;
    void *made = NULL;
    const size_t bytes = (size_t)numbers[1].value;
    VB_TRY(vb_need(job->routine, "ptr", wanted->ptr));
    if (bytes > INT64_MAX)
        return VB_FAIL(ALLOC_FAILED, job->routine, "bytes = %zu is more than any memory holds", bytes);
    if (bytes)
        VB_TRY(job->backend->allocate(job, &made, bytes, wanted->is_managed));
    *wanted->ptr = made;
    numbers[0].value = (intptr_t)made;
    return VB_OK;
}

static vecblas_status run_allocation(vecblas_handle handle, const char *routine, allocation wanted, size_t bytes)
{
    vb_number numbers[] = {{"ptr", 0, true}, {"bytes", (int64_t)bytes}, {NULL}};
    return vb_run(handle, &(vb_call){routine, .is_off_stream = true, .details = &wanted, .numbers = numbers}, allocate);
}

vecblas_status vecblas_malloc(vecblas_handle handle, void **ptr, size_t bytes)
{
    return run_allocation(handle, __func__, (allocation){ptr, .is_managed = false}, bytes);
}

vecblas_status vecblas_private_malloc_managed(vecblas_handle handle, void **ptr, size_t bytes)
{
    return run_allocation(handle, __func__, (allocation){ptr, .is_managed = true}, bytes);
}

static vecblas_status release(vb_job *job) { return job->backend->release(job, (void *)job->call->details); }

vecblas_status vecblas_free(vecblas_handle handle, void *ptr)
{
    VB_TRY(vb_need_handle(__func__, handle));
    if (!ptr) /* succeeds even where the context has failed */
        return vb_trace_setting(handle, __func__, "ptr", 0);
    vb_number numbers[] = {{"ptr", (intptr_t)ptr, true}, {NULL}};
    return vb_run(handle, &(vb_call){__func__, .details = ptr, .numbers = numbers}, release);
}

static vecblas_status find_reach(vb_job *job)
{
    const void *data = job->call->details;
    const vb_span span = {(uintptr_t)data, (uintptr_t)data + 1};
    const bool by_handle = job->backend->check_reach(job, "data", data, VB_KERNEL_READS, span) == VB_OK;
    const bool by_host = job->backend->check_reach(job, "data", data, VB_HOST_USES, span) == VB_OK;
    job->call->numbers->value = (by_handle ? VB_HANDLE_REACHES : 0) | (by_host ? VB_HOST_REACHES : 0);
    job->call->must_wait = false;
    return VB_OK;
}

unsigned vecblas_private_reach(vecblas_handle handle, const void *data)
{
    vb_number numbers[] = {{"reach"}, {NULL}};
    vb_run(handle, &(vb_call){__func__, .details = data, .numbers = numbers}, find_reach);
    return (unsigned)numbers->value;
}
