/* What surrounds every call on a handle: its settings, the device, the trace and VECBLAS_CHECK's wait. */
#include "core/handle.h"
#include "core/summary.h"

#include <stdarg.h>

vecblas_status vb_begin(vecblas_handle handle, const char *routine, vb_job *job)
{
    if (!handle)
        return VB_FAIL(NOT_INITIALIZED, routine, "handle is NULL");
    *job = (vb_job){
        .handle = handle,
        .backend = handle->backend,
        .routine = routine,
        .stream = handle->stream,
        .device_scalars = handle->pointer_mode == VECBLAS_POINTER_MODE_DEVICE,
        .textures = handle->load_mode == VECBLAS_LOAD_MODE_TEXTURE,
        .exact = handle->sum_mode == VECBLAS_SUM_MODE_EXACT,
        .flags = vb_float_flags(),
    };
    const vecblas_status status = job->backend->enter(job);
    if (status != VB_OK)
        vb_restore_float_flags(job->flags);
    return status;
}

vecblas_status vb_may_wait(const vb_job *job, const char *why)
{
    if (job->backend->capturing(job))
        return VB_REFUSE(job->routine, "the call must wait, which a stream capture does not allow: %s", why);
    return VB_OK;
}

vecblas_status vb_launch(vb_job *job, const vb_plan *plan)
{
    vb_path taken = plan->path;
    const vecblas_status status = job->backend->launch(job, plan, &taken);
    job->may_fault |= plan->faults;
    if (job->launches++ == 0) {
        job->path = taken;
        job->grid = plan->grid;
    }
    return status;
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

vecblas_status vb_leave(vb_job *job, vecblas_status status)
{
    if (job->handle->check && status == VB_OK && job->launches && !job->backend->capturing(job))
        status = job->may_fault ? vb_wait_for_faults(job) : job->backend->synchronize(job);
    const vecblas_status left = job->entry ? job->backend->leave(job) : VB_OK;
    vb_restore_float_flags(job->flags);
    return status == VB_OK ? left : status;
}

vecblas_status vb_finish(vb_job *job, vecblas_status status)
{
    status = vb_leave(job, status);
    if (job->handle->summary && status == VB_OK)
        vecblas_private_count(job->routine, VB_TAKEN);
    return status;
}

vecblas_status vb_trace(const vb_job *job, vecblas_status status, const char *format, ...)
{
    char arguments[512], outcome[600] = "done";
    va_list args;
    va_start(args, format);
    vsnprintf(arguments, sizeof arguments, format, args);
    va_end(args);

    if (status != VB_OK)
        snprintf(outcome, sizeof outcome, "%s (%s)", vecblas_status_string(status), vecblas_last_error());
    else if (job->launches)
        snprintf(outcome, sizeof outcome, "path=%s grid=%ux%u launches=%d", vb_path_names[job->path], job->grid.x,
                 job->grid.y, job->launches);
    /* Printing straight to an unbuffered stream would take 8 KiB of stack. */
    char line[sizeof arguments + sizeof outcome + 128];
    snprintf(line, sizeof line, "%s(%s) [%s] %s\n", job->routine, arguments, job->backend->name, outcome);
    fputs(line, stderr);
    return status;
}
