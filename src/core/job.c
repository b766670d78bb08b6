/* What surrounds every call on a handle: its settings, the device, the trace, waits and late faults. */
#include "core/job.h"

#include "core/summary.h"

/* Once the call has done its own work. */
static vecblas_status end_work(vb_job *job)
{
    const bool waits = job->call->must_wait || (job->handle->check && job->launches);
    if (waits && !job->has_waited && !job->backend->capturing(job))
        VB_TRY(vb_wait(job));
    return job->has_waited ? vb_report_faults(job->routine, job->faults) : VB_OK;
}

static vecblas_status enter_and_work(vb_job *job, vecblas_status (*work)(vb_job *job))
{
    VB_TRY(job->backend->enter(job));
    vecblas_status status = work(job);
    if (status == VB_OK)
        status = end_work(job);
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
        .formula_mode = handle->formula_mode,
    };
    job.faults = handle->faults ? handle->faults : job.own_faults;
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

vecblas_status vb_wait(vb_job *job)
{
    job->has_waited = true;
    return job->backend->synchronize(job);
}

__attribute__((cold)) static vecblas_status take_faults(const char *routine, uint32_t *faults)
{
    static const char *const causes[VB_FAULTS] = {
        [VB_FAULT_ZERO_DIVISOR] = "a division's divisor, in device memory, was zero, so x was left unchanged",
        [VB_FAULT_CSR_COLUMN] = "a CSR entry was passed over, its column being out of range",
        [VB_FAULT_CSR_OFFSETS] = "a CSR matrix's row_offsets are corrupt or not those prepared, so rows may be wrong",
        [VB_FAULT_INDEX] = "an index of a gather, scatter or laswp was out of range, so its member was passed over",
    };
    vecblas_status status = VB_OK;
    for (int fault = 0; fault < VB_FAULTS; fault++)
        if (__atomic_exchange_n(&faults[fault], 0, __ATOMIC_RELAXED))
            status = status == VB_OK ? VB_REFUSE(routine, "%s", causes[fault]) : vb_hint(status, causes[fault]);
    return status;
}

vecblas_status vb_report_faults(const char *routine, uint32_t *faults)
{
    uint32_t any = 0;
    for (int fault = 0; fault < VB_FAULTS; fault++)
        any |= __atomic_load_n(&faults[fault], __ATOMIC_RELAXED);
    return any ? take_faults(routine, faults) : VB_OK;
}

vecblas_status vb_copy_now(vb_job *job, void *to, const void *from, size_t bytes)
{
    VB_TRY(job->backend->copy(job, &(vb_copy){from, to, bytes, bytes, bytes, 1}));
    return vb_wait(job);
}
