/* The road of gather, scatter and laswp: check, plan, launch. */
#include "core/check.h"
#include "core/indexed_call.h"

#include <inttypes.h>

static const char *list_name(const vb_indexed_call *call) { return call->kind == VB_LASWP ? "pivots" : "at"; }

static vecblas_status check_list(const vb_indexed_call *call)
{
    const vecblas_indices *at = call->at;
    VB_TRY(vb_check_enum(call->routine, "the indices' type", (int)at->type, VECBLAS_INDEX_TYPE_INT64));
    VB_TRY(vb_check_enum(call->routine, "the indices' base", (int)at->base, VECBLAS_INDEX_BASE_ONE));
    if (at->limit < 0)
        return VB_REFUSE(call->routine, "%s->limit = %" PRId64 " is negative", list_name(call), at->limit);
    if (call->kind != VB_LASWP)
        return VB_OK;
    if (call->direction != 1 && call->direction != -1)
        return VB_REFUSE(call->routine, "direction = %d is neither 1 nor -1", call->direction);
    if (at->count > 0 && (call->first < 0 || call->first > at->limit - at->count))
        return VB_REFUSE(call->routine,
                         "%" PRId64 " members from first = %" PRId64 " do not lie within pivots->limit = %" PRId64,
                         at->count, call->first, at->limit);
    return VB_OK;
}

/* An operand that the indices point into has `limit` members, any of which may be touched. */
static vecblas_status check_operands(const vb_job *job, const vb_indexed_call *call)
{
    const vecblas_indices *at = call->at;
    const size_t index_bytes = at->type == VECBLAS_INDEX_TYPE_INT64 ? sizeof(int64_t) : sizeof(int32_t);
    const int output = call->kind != VB_LASWP, indexed = call->kind == VB_SCATTER;
    vb_region list = vb_vector_region(output ? "at->data" : "pivots->data", at->data, index_bytes, at->count, 1), v[2];
    VB_TRY(vb_check_region(job, &list, index_bytes, VB_KERNEL_READS));
    if (__builtin_mul_overflow(call->n, at->count, &(int64_t){0}))
        return VB_REFUSE(job->routine, "%" PRId64 " members of n = %" PRId64 " elements do not fit in 63 bits",
                         at->count, call->n);
    if (at->limit == 0) /* every index is bad, and no member is touched */
        return VB_OK;
    for (int i = 0; i <= output; i++) {
        const vb_operand *given = &call->v[i];
        v[i] = vb_vector_region(!output ? "a"
                                : i     ? "y"
                                        : "x",
                                given->data, vb_element_bytes(call->type), call->n, given->inc);
        v[i].rows = i == indexed ? at->limit : at->count;
        v[i].dist = given->dist;
        VB_TRY(vb_check_region(job, &v[i], vb_alignment(call->type), i == output ? VB_KERNEL_WRITES : VB_KERNEL_READS));
    }
    VB_TRY(vb_check_output(job, &v[output], false));
    VB_TRY(vb_check_apart(job, &v[output], &list));
    return output ? vb_check_apart(job, &v[1], &v[0]) : VB_OK;
}

static vecblas_status run(vb_job *job, const vb_indexed_call *call, vecblas_indices *seen)
{
    vb_region given = vb_vector_region(list_name(call), call->at, sizeof *call->at, 1, 1);
    VB_TRY(vb_check_region(job, &given, _Alignof(vecblas_indices), VB_HOST_USES));
    *seen = *call->at;
    VB_TRY(check_list(call));
    if (call->n <= 0 || seen->count <= 0)
        return VB_OK;
    VB_TRY(check_operands(job, call));
    vb_plan plan;
    for (int launch = 0; vb_plan_indexed(call, launch, &job->handle->device, &plan); launch++)
        VB_TRY(vb_launch(job, &plan));
    return VB_OK;
}

#define LIST_FORMAT "{data=%p, count=%" PRId64 ", limit=%" PRId64 ", type=%d, base=%d}"
#define LIST(at) (at).data, (at).count, (at).limit, (int)(at).type, (int)(at).base
#define OPERAND_FORMAT(name, suffix) name "=%p, inc" suffix "=%" PRId64 ", dist" suffix "=%" PRId64
#define OPERAND(v) (v).data, (v).inc, (v).dist

vecblas_status vb_run_indexed(vecblas_handle handle, const vb_indexed_call *call)
{
    vb_job job;
    vecblas_indices at = {NULL};
    VB_TRY(vb_begin(handle, call->routine, &job));
    const vecblas_status status = run(&job, call, &at);
    if (call->kind == VB_LASWP)
        return VB_END(&job, status,
                      "n=%" PRId64 ", " OPERAND_FORMAT("a", "") ", first=%" PRId64 ", pivots=" LIST_FORMAT
                                                                ", direction=%d",
                      call->n, OPERAND(call->v[0]), call->first, LIST(at), call->direction);
    return VB_END(&job, status,
                  "n=%" PRId64 ", at=" LIST_FORMAT ", " OPERAND_FORMAT("x", "x") ", " OPERAND_FORMAT("y", "y"), call->n,
                  LIST(at), OPERAND(call->v[0]), OPERAND(call->v[1]));
}
