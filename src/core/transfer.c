#include "core/transfer.h"

#include "core/check.h"

#include <inttypes.h>

static vecblas_status check_step(const vb_job *job, const vb_transfer *t, const char *side, int64_t step)
{
    if (!t->is_matrix && step <= 0)
        return VB_REFUSE(job->routine, "inc_%s = %" PRId64 " is not positive", side, step);
    if (step < vb_max(t->length, 1))
        return VB_REFUSE(job->routine, "ld_%s = %" PRId64 " is less than max(1, rows = %" PRId64 ")", side, step,
                         t->length);
    return VB_OK;
}

vecblas_status vb_transfer_in(vb_job *job, const vb_transfer *t)
{
    if (t->elem_size == 0 || t->elem_size > INT32_MAX)
        return VB_REFUSE(job->routine, "elem_size = %zu is not from 1 to 2^31 - 1", t->elem_size);
    VB_TRY(check_step(job, t, "host", t->host_step));
    VB_TRY(check_step(job, t, "device", t->device_step));
    if (t->length <= 0 || t->runs <= 0)
        return VB_OK;

    const int64_t size = (int64_t)t->elem_size;
    vb_region host = {"host", t->host, size, t->length, 1, t->runs, t->host_step};
    vb_region device = {"device", t->device, size, t->length, 1, t->runs, t->device_step};
    VB_TRY(t->host_is_anywhere ? vb_check_layout(job->routine, &host, 1)
                               : vb_check_region(job, &host, 1, VB_HOST_USES));
    VB_TRY(vb_check_region(job, &device, 1, t->to_device ? VB_KERNEL_WRITES : VB_KERNEL_READS));
    if (vb_same_region(&host, &device))
        return VB_OK;
    VB_TRY(t->to_device ? vb_check_apart(job, &device, &host) : vb_check_apart(job, &host, &device));
    if (t->wait)
        VB_TRY(vb_may_wait(job, "use the _async form"));

    const vb_region *from = t->to_device ? &host : &device, *to = t->to_device ? &device : &host;
    vb_copy copy = {
        from->data, (char *)to->data, from->dist * t->elem_size, to->dist * t->elem_size, t->length * t->elem_size,
        t->runs};
    if (from->dist == t->length && to->dist == t->length) {
        copy.bytes *= copy.runs;
        copy.runs = 1;
    }
    VB_TRY(job->backend->copy(job, &copy));
    bool wait = t->wait || (job->handle->check && !job->backend->capturing(job));
    return wait ? job->backend->synchronize(job) : VB_OK;
}

vecblas_status vb_run_transfer(vecblas_handle handle, const vb_transfer *t)
{
    vb_job job;
    VB_TRY(vb_begin(handle, t->routine, &job));
    vecblas_status status = vb_transfer_in(&job, t);
    if (t->is_matrix)
        return VB_END(&job, status,
                      "rows=%" PRId64 ", cols=%" PRId64 ", elem_size=%zu, host=%p, ld_host=%" PRId64
                      ", device=%p, ld_device=%" PRId64,
                      t->length, t->runs, t->elem_size, t->host, t->host_step, t->device, t->device_step);
    return VB_END(&job, status,
                  "n=%" PRId64 ", elem_size=%zu, host=%p, inc_host=%" PRId64 ", device=%p, inc_device=%" PRId64,
                  t->runs, t->elem_size, t->host, t->host_step, t->device, t->device_step);
}
