/* What surrounds every call on a handle: its settings, the device, the trace and VECBLAS_CHECK's wait. */
#include "handle.h"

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
    };
    return job->backend->enter(job);
}

vecblas_status vb_may_wait(const vb_job *job, const char *why)
{
    if (job->backend->capturing(job))
        return VB_REFUSE(job->routine, "the call must wait, which a stream capture does not allow: %s", why);
    return VB_OK;
}

vecblas_status vb_launch(vb_job *job, vb_plan *plan)
{
    plan->faults = job->handle->faults;
    vecblas_status status = job->backend->launch(job, plan);
    if (job->launches++ == 0) {
        job->path = plan->path;
        job->grid = plan->grid;
    }
    return status;
}

vecblas_status vb_finish(vb_job *job, vecblas_status status)
{
    if (job->handle->check && status == VB_OK && job->launches && !job->backend->capturing(job))
        status = job->backend->synchronize(job);
    job->backend->leave(job);
    return status;
}

#define PATH_NAME(name) #name,
static const char *const path_names[] = {VB_PATHS(PATH_NAME)};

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
        snprintf(outcome, sizeof outcome, "path=%s grid=%ux%u launches=%d", path_names[job->path], job->grid.x,
                 job->grid.y, job->launches);
    fprintf(stderr, "%s(%s) [%s] %s\n", job->routine, arguments, job->backend->name, outcome);
    return status;
}
