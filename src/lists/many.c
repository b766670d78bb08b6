/* mdot and maxpy. */
#include "core/check.h"
#include "lists/lists.h"
#include "reduce/reduce.h"

#include <inttypes.h>

/* From the first vector on. */
enum { X, Y, PER_MEMBER, XS, OPERANDS };

static void describe(const vb_job *job, vb_touch of_y, vb_operand per_member)
{
    vb_call *call = job->call;
    vb_operand *v = vb_vectors_of(call);
    const bool has_members = call->n > 0 && call->rows > 0;
    vb_describe_scalars(job);
    v[X].name = NULL;
    v[Y] = vb_as_vector(v[Y], "y", call->type, call->n, call->n > 0 ? of_y : VB_UNTOUCHED);
    v[Y].sharing = VB_SAME_AS_INPUT;
    v[PER_MEMBER] = per_member;
    v[PER_MEMBER].touch = call->rows > 0 ? per_member.touch : VB_UNTOUCHED;
    v[XS] = vb_as_array(call->details, "xs", call->rows, sizeof(char *), sizeof(char *), VB_ON_HOST,
                        has_members ? VB_READ : VB_UNTOUCHED);
    call->operand_count = (int)(v - call->operands) + OPERANDS;
}

static vecblas_status check_members(const vb_job *job)
{
    const vb_call *call = job->call;
    char *const *xs = call->details;
    vb_operand x = vb_as_vector(vb_vectors_of(call)[X], "xs[j]", call->type, call->n, VB_READ);
    x.sharing = VB_SAME_AS_INPUT;
    for (int64_t j = 0; j < call->rows; j++) {
        x.data = xs[j];
        const vecblas_status status = vb_check_extra(job, &x);
        if (status != VB_OK) {
            char hint[32];
            snprintf(hint, sizeof hint, "j = %" PRId64, j);
            return vb_hint(status, hint);
        }
    }
    return VB_OK;
}

/* Members that are evenly spaced are a batch, and need no list. */
static void find_spacing(const vb_call *call)
{
    char *const *xs = call->details;
    const int64_t size = (int64_t)vb_element_bytes(call->type);
    const int64_t bytes = call->rows > 1 ? (int64_t)((uintptr_t)xs[1] - (uintptr_t)xs[0]) : 0;
    bool even = call->rows > 0 && bytes % size == 0;
    for (int64_t j = 2; j < call->rows && even; j++)
        even = (int64_t)((uintptr_t)xs[j] - (uintptr_t)xs[j - 1]) == bytes;
    if (even) {
        vb_vectors_of(call)[X].data = xs[0];
        vb_vectors_of(call)[X].dist = bytes / size;
    }
}

static vecblas_status check(vb_job *job)
{
    VB_TRY(vb_check(job));
    if (job->call->n == 0)
        return VB_OK;
    VB_TRY(check_members(job));
    find_spacing(job->call);
    vb_take_scalars(job);
    job->used = VB_X | VB_Y;
    return VB_OK;
}

vecblas_status vb_check_mdot(vb_job *job)
{
    vb_call *call = job->call;
    job->result = (void *)vb_vectors_of(call)[PER_MEMBER].data;
    describe(job, VB_READ, vb_as_result(job->result, vb_ops[call->op], call));
    return call->rows > 0 ? check(job) : VB_OK;
}

static vecblas_status mdot(vb_job *job)
{
    VB_TRY(vb_check_mdot(job));
    return vb_launch_reductions(job);
}

static vecblas_status maxpy(vb_job *job)
{
    const vb_call *call = job->call;
    describe(job, VB_WRITTEN,
             vb_as_array(vb_vectors_of(call)[PER_MEMBER].data, "coefs", call->rows, vb_element_bytes(call->type),
                         vb_alignment(call->type), VB_BY_POINTER_MODE, VB_READ));
    if (call->n == 0)
        return VB_OK;
    VB_TRY(check(job));
    return vb_launch(job, vb_plan_fold, NULL);
}

vecblas_status vb_run_many(vecblas_handle handle, vb_call call, vecblas_status (*work)(vb_job *job))
{
    call.numbers = (vb_number[]){{"n", call.n}, {"k", call.rows}, {"incx", vb_vectors_of(&call)[X].inc}, {NULL}};
    call.rows = vb_max(call.rows, 0);
    return vb_run(handle, &call, work);
}

vecblas_status vb_mdot(vecblas_handle handle, vb_call *call) { return vb_run_many(handle, *call, mdot); }
vecblas_status vb_maxpy(vecblas_handle handle, vb_call *call) { return vb_run_many(handle, *call, maxpy); }
