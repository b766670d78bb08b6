/* gather, scatter and laswp. */
#include "core/check.h"
#include "lists/lists.h"

#include <inttypes.h>

enum { X, Y, INDICES, OPERANDS };

static const char *list_name(const vb_call *call) { return call->op == VB_OP_laswp ? "pivots" : "at"; }

static vecblas_status check_list(const vb_call *call)
{
    const char *routine = call->routine;
    const vb_indexed *indexed = call->details;
    const vecblas_indices *at = indexed->at;
    VB_TRY(vb_check_enum(routine, "the indices' type", (int)at->type, VECBLAS_INDEX_TYPE_INT64));
    VB_TRY(vb_check_enum(routine, "the indices' base", (int)at->base, VECBLAS_INDEX_BASE_ONE));
    if (at->limit < 0)
        return VB_REFUSE(routine, "%s->limit = %" PRId64 " is negative", list_name(call), at->limit);
    if (call->op != VB_OP_laswp)
        return VB_OK;
    if (indexed->direction != 1 && indexed->direction != -1)
        return VB_REFUSE(routine, "direction = %d is neither 1 nor -1", indexed->direction);
    if (at->count > 0 && (indexed->first < 0 || indexed->first > at->limit - at->count))
        return VB_REFUSE(routine,
                         "%" PRId64 " members from first = %" PRId64 " do not lie within pivots->limit = %" PRId64,
                         at->count, indexed->first, at->limit);
    return VB_OK;
}

static void describe_members(vb_operand *x, const char *name, const vb_call *call, int64_t members, vb_touch touch)
{
    const vb_indexed *indexed = call->details;
    *x = vb_as_vector(*x, name, call->type, call->n, indexed->at->limit ? touch : VB_UNTOUCHED);
    x->rows = members;
    x->spelling = call->op == VB_OP_laswp ? VB_X_INC_DIST : VB_X_INCX_DISTX;
}

/* The vector that the indices point into has `limit` members, any of which may be touched. With none, every index is
 * bad, and no vector is touched. */
static void describe(vb_call *call)
{
    const vb_indexed *indexed = call->details;
    const vecblas_indices *at = indexed->at;
    const size_t index_bytes = at->type == VECBLAS_INDEX_TYPE_INT64 ? sizeof(int64_t) : sizeof(int32_t);
    const bool gathers = call->op == VB_OP_gather;
    vb_operand *v = call->operands;
    if (call->op == VB_OP_laswp) {
        describe_members(&v[X], "a", call, at->limit, VB_WRITTEN);
    } else {
        describe_members(&v[X], "x", call, gathers ? at->limit : at->count, VB_READ);
        describe_members(&v[Y], "y", call, gathers ? at->count : at->limit, VB_WRITTEN);
    }
    v[INDICES] = vb_as_array(at->data, call->op == VB_OP_laswp ? "pivots->data" : "at->data", at->count, index_bytes,
                             index_bytes, VB_ON_BACKEND, VB_READ);
    call->operand_count = OPERANDS;
}

enum { N, LIST, COUNT, LIMIT, TYPE, BASE, FIRST, DIRECTION, NUMBERS };

static vecblas_status work(vb_job *job)
{
    vb_call *call = job->call;
    const vb_indexed *indexed = call->details;
    const vecblas_indices *at = indexed->at;
    const vb_operand list =
        vb_as_array(at, list_name(call), 1, sizeof *at, _Alignof(vecblas_indices), VB_ON_HOST, VB_READ);
    VB_TRY(vb_check_extra(job, &list));

    vb_number *numbers = call->numbers; /* only now can the list be read */
    numbers[COUNT] = (vb_number){"count", at->count};
    numbers[LIMIT] = (vb_number){"limit", at->limit};
    numbers[TYPE] = (vb_number){"type", (int)at->type};
    numbers[BASE] = (vb_number){"base", (int)at->base};
    describe(call);
    VB_TRY(check_list(call));
    if (call->n == 0 || at->count <= 0)
        return VB_OK;
    if (__builtin_mul_overflow(call->n, at->count, &(int64_t){0}))
        return VB_REFUSE(job->routine, "%" PRId64 " members of n = %" PRId64 " elements do not fit in 63 bits",
                         at->count, call->n);
    VB_TRY(vb_check(job));
    return vb_launch(job, vb_plan_indexed, NULL);
}

vecblas_status vb_index(vecblas_handle handle, vb_call *given)
{
    const vb_indexed *indexed = given->details;
    vb_number numbers[NUMBERS + 1] = {{"n", given->n}, {list_name(given), (intptr_t)indexed->at, true}};
    if (given->op == VB_OP_laswp) {
        numbers[FIRST] = (vb_number){"first", indexed->first};
        numbers[DIRECTION] = (vb_number){"direction", indexed->direction};
    }
    vb_call call = *given;
    call.numbers = numbers;
    return vb_run(handle, &call, work);
}
