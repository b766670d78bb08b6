#include "memory/transfer.h"

#include "core/check.h"

#include <inttypes.h>

enum { FROM, TO };

typedef struct {
    size_t elem_size;
    unsigned how;
    vb_operand *host, *device;
} transfer;

static vecblas_status check_step(const vb_job *job, const vb_operand *x, bool of_matrix)
{
    if (!of_matrix && x->dist <= 0)
        return VB_REFUSE(job->routine, "inc_%s = %" PRId64 " is not positive", x->name, x->dist);
    if (x->dist < vb_max(x->n, 1))
        return VB_REFUSE(job->routine, "ld_%s = %" PRId64 " is less than max(1, rows = %" PRId64 ")", x->name, x->dist,
                         x->n);
    return VB_OK;
}

static vecblas_status copy(const vb_job *job, const vb_operand *from, const vb_operand *to)
{
    const size_t size = from->size;
    vb_copy runs = {from->data, (char *)to->data, from->dist * size, to->dist * size, from->n * size, from->rows};
    if (from->dist == from->n && to->dist == to->n) {
        runs.bytes *= runs.runs;
        runs.runs = 1;
    }
    return job->backend->copy(job, &runs);
}

static vecblas_status work(vb_job *job)
{
    const vb_call *call = job->call;
    const transfer *t = call->details;
    if (t->elem_size == 0 || t->elem_size > INT32_MAX)
        return VB_REFUSE(job->routine, "elem_size = %zu is not from 1 to 2^31 - 1", t->elem_size);
    VB_TRY(check_step(job, t->host, t->how & VB_OF_MATRIX));
    VB_TRY(check_step(job, t->device, t->how & VB_OF_MATRIX));
    if (call->n == 0 || call->rows <= 0)
        return VB_OK;
    VB_TRY(vb_check(job));
    if (vb_are_same(t->host, t->device))
        return VB_OK;

    if (t->how & VB_WAITS)
        VB_TRY(vb_may_wait(job, "use the _async form"));
    VB_TRY(copy(job, &call->operands[FROM], &call->operands[TO]));
    job->call->must_wait |= job->handle->check;
    return t->how & VB_WAITS ? vb_wait(job) : VB_OK;
}

static void describe(vb_operand *x, const vb_call *call, const char *name, size_t size, vb_place place)
{
    const vb_touch touch = x == &call->operands[TO] ? VB_WRITTEN : VB_READ;
    *x =
        (vb_operand){x->data, 1, x->dist, name, call->n, call->rows, (uint32_t)size, 1, place, touch, VB_SAME_AS_INPUT};
}

vecblas_status vb_transfer(vecblas_handle handle, vb_call *given, size_t elem_size, unsigned how)
{
    vb_call call = *given;
    const bool to_device = how & VB_TO_DEVICE;
    const transfer t = {elem_size, how, &call.operands[to_device ? FROM : TO], &call.operands[to_device ? TO : FROM]};
    describe(t.host, &call, "host", elem_size, how & VB_HOST_IS_ANYWHERE ? VB_ANYWHERE : VB_ON_HOST);
    describe(t.device, &call, "device", elem_size, VB_ON_BACKEND);

    const vb_number size = {"elem_size", (int64_t)elem_size};
    vb_number of_vector[] = {
        {"n", call.rows}, size, {"inc_host", t.host->dist}, {"inc_device", t.device->dist}, {NULL}};
    vb_number of_matrix[] = {{"rows", call.n},          {"cols", call.rows},           size,
                             {"ld_host", t.host->dist}, {"ld_device", t.device->dist}, {NULL}};
    call.numbers = how & VB_OF_MATRIX ? of_matrix : of_vector;
    call.operand_count = 2;
    call.details = &t;
    return vb_run(handle, &call, work);
}
