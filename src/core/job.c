/* What surrounds every call on a handle: its settings, the device, the trace and VECBLAS_CHECK's wait. */
#include "core/job.h"

#include "core/summary.h"

static vecblas_status enter_and_work(vb_job *job, vecblas_status (*work)(vb_job *job))
{
    VB_TRY(job->backend->enter(job));
    vecblas_status status = work(job);
    if (job->handle->check && status == VB_OK && job->launches && !job->backend->capturing(job))
        status = job->may_fault ? vb_wait_for_faults(job) : job->backend->synchronize(job);
    const vecblas_status left = job->backend->leave(job);
    return status == VB_OK ? left : status;
}

vecblas_status vb_run(vecblas_handle handle, vb_call *call, vecblas_status (*work)(vb_job *job))
{
    VB_TRY(vb_need_handle(call->routine, handle));
    vb_job job = {
        .handle = handle,
        .backend = handle->backend,
        .call = call,
        .routine = call->routine,
        .stream = handle->stream,
        .device_scalars = handle->pointer_mode == VECBLAS_POINTER_MODE_DEVICE,
        .textures = handle->load_mode == VECBLAS_LOAD_MODE_TEXTURE,
        .exact = handle->sum_mode == VECBLAS_SUM_MODE_EXACT,
        .compiles = handle->formula_mode == VECBLAS_FORMULA_MODE_COMPILED,
    };
    const int64_t n = call->n;
    call->n = vb_max(n, 0);
    const vecblas_status status = enter_and_work(&job, work);
    if (handle->summary && status == VB_OK)
        vecblas_private_count(call->routine, VB_TAKEN);
    if (handle->trace)
        vb_trace(&job, n, status);
    return status;
}

vecblas_status vb_may_wait(const vb_job *job, const char *why)
{
    if (job->backend->capturing(job))
        return VB_REFUSE(job->routine, "the call must wait, which a stream capture does not allow: %s", why);
    return VB_OK;
}

vecblas_status vb_wait_for_faults(const vb_job *job)
{
    static const char *const causes[VB_FAULTS] = {
        [VB_FAULT_ZERO_DIVISOR] = "a division's divisor, in device memory, was zero, so x was left unchanged",
        [VB_FAULT_CSR_COLUMN] = "a CSR entry was passed over, its column being out of range",
        [VB_FAULT_CSR_OFFSETS] = "a CSR matrix's row_offsets are corrupt, so entries may have gone to wrong rows",
        [VB_FAULT_INDEX] = "an index of a gather, scatter or laswp was out of range, so its member was passed over",
    };
    VB_TRY(job->backend->synchronize(job));
    vecblas_status status = VB_OK;
    for (int fault = 0; fault < VB_FAULTS; fault++)
        if (__atomic_exchange_n(&job->handle->faults[fault], 0, __ATOMIC_RELAXED))
            status = status == VB_OK ? VB_REFUSE(job->routine, "%s", causes[fault]) : vb_hint(status, causes[fault]);
    return status;
}

vecblas_status vb_copy_now(const vb_job *job, void *to, const void *from, size_t bytes)
{
    VB_TRY(job->backend->copy(job, &(vb_copy){from, to, bytes, bytes, bytes, 1}));
    return job->backend->synchronize(job);
}
