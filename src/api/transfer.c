/* Copies between the host and the back end's memory. */
#include "transfer.h"

#include "check.h"
#include "environment.h"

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
    VB_TRY(vb_check_region(job, &host, 1, VB_ON_HOST));
    VB_TRY(vb_check_region(job, &device, 1, VB_ON_DEVICE));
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

static vecblas_status transfer(vecblas_handle handle, const vb_transfer *t)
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

vecblas_status vecblas_private_transfer(vecblas_backend backend, struct CUstream_st *stream, const vb_transfer *t)
{
    struct vecblas_context context = {
        .backend = backend == VECBLAS_BACKEND_HOST ? &vb_host_backend : &vb_cuda_backend,
        .trace = vb_flag_is_set("VECBLAS_TRACE"),
        .check = vb_flag_is_set("VECBLAS_CHECK"),
        .stream = stream,
    };
    VB_TRY(context.backend->attach(&context, t->routine));
    vecblas_status status = transfer(&context, t);
    context.backend->destroy(&context);
    return status;
}

vecblas_status vecblas_set_vector(vecblas_handle handle, int64_t n, size_t elem_size, const void *host,
                                  int64_t inc_host, void *device, int64_t inc_device)
{
    return transfer(handle, &(vb_transfer){__func__, 1, n, elem_size, host, inc_host, device, inc_device,
                                           .to_device = true, .wait = true});
}

vecblas_status vecblas_get_vector(vecblas_handle handle, int64_t n, size_t elem_size, const void *device,
                                  int64_t inc_device, void *host, int64_t inc_host)
{
    return transfer(handle,
                    &(vb_transfer){__func__, 1, n, elem_size, host, inc_host, device, inc_device, .wait = true});
}

vecblas_status vecblas_set_matrix(vecblas_handle handle, int64_t rows, int64_t cols, size_t elem_size, const void *host,
                                  int64_t ld_host, void *device, int64_t ld_device)
{
    return transfer(handle, &(vb_transfer){__func__, rows, cols, elem_size, host, ld_host, device, ld_device,
                                           .to_device = true, .is_matrix = true, .wait = true});
}

vecblas_status vecblas_get_matrix(vecblas_handle handle, int64_t rows, int64_t cols, size_t elem_size,
                                  const void *device, int64_t ld_device, void *host, int64_t ld_host)
{
    return transfer(handle, &(vb_transfer){__func__, rows, cols, elem_size, host, ld_host, device, ld_device,
                                           .is_matrix = true, .wait = true});
}

vecblas_status vecblas_set_vector_async(vecblas_handle handle, int64_t n, size_t elem_size, const void *host,
                                        int64_t inc_host, void *device, int64_t inc_device)
{
    return transfer(handle,
                    &(vb_transfer){__func__, 1, n, elem_size, host, inc_host, device, inc_device, .to_device = true});
}

vecblas_status vecblas_get_vector_async(vecblas_handle handle, int64_t n, size_t elem_size, const void *device,
                                        int64_t inc_device, void *host, int64_t inc_host)
{
    return transfer(handle, &(vb_transfer){__func__, 1, n, elem_size, host, inc_host, device, inc_device});
}

vecblas_status vecblas_set_matrix_async(vecblas_handle handle, int64_t rows, int64_t cols, size_t elem_size,
                                        const void *host, int64_t ld_host, void *device, int64_t ld_device)
{
    return transfer(handle, &(vb_transfer){__func__, rows, cols, elem_size, host, ld_host, device, ld_device,
                                           .to_device = true, .is_matrix = true});
}

vecblas_status vecblas_get_matrix_async(vecblas_handle handle, int64_t rows, int64_t cols, size_t elem_size,
                                        const void *device, int64_t ld_device, void *host, int64_t ld_host)
{
    return transfer(
        handle, &(vb_transfer){__func__, rows, cols, elem_size, host, ld_host, device, ld_device, .is_matrix = true});
}
