#include "core/routine.h"

#include "core/check.h"

#include <inttypes.h>

enum { MOST_OPERANDS = VB_MAX_SCALARS + VB_MAX_VECTORS + 1 };

/* Scalars that are not copied at once stay where kernels read them. */
VB_FN bool are_copied(const vb_job *job, const vb_call *call) { return !job->device_scalars && !call->each; }

VB_FN vb_operand as_scalar(const vb_op_info *info, const vb_job *job, const vb_call *call, int s)
{
    const size_t real_bytes = vb_scalar_real_bytes(call);
    const size_t bytes = vb_shape_bytes(info->scalars[s].shape, call->type, real_bytes);
    vb_operand x =
        vb_as_array(call->operands[s].data, info->scalars[s].name, 1, bytes, real_bytes, VB_BY_POINTER_MODE, VB_READ);
    x.sharing = are_copied(job, call) ? VB_SHARES_ANYTHING : VB_SHARES_NOTHING;
    if (call->each) {
        x.n = call->rows;
        x.inc = call->operands[s].inc;
        x.spelling = VB_X_INCX;
    }
    return x;
}

VB_FN vb_operand as_vector(const vb_op_info *info, const vb_call *call, int v)
{
    const vb_operand *given = &call->operands[vb_scalar_count(info) + v];
    vb_operand x = vb_as_vector(*given, info->vectors[v], call->type, call->n, VB_UNTOUCHED);
    x.rows = call->rows;
    x.sharing = info->moves_bits && !(info->reads & info->writes) ? VB_COPIED_AS_IS : VB_SAME_AS_ANY;
    x.spelling = call->is_batch ? VB_X_INCX_DISTX : VB_X_INCX;
    x.may_recur = given->inc == 0 && !call->plain_strides && vb_writes_at_stride_zero(call->op);
    return x;
}

VB_FN int vector_count(const vb_op_info *info)
{
    return (info->vectors[0] != NULL) + (info->vectors[1] != NULL) + (info->vectors[2] != NULL);
}
static_assert(VB_MAX_VECTORS == 3, "vector_count looks at them all");

/* Gives their number. No vector is touched yet, since that may depend on the scalars. */
VB_FN int describe(const vb_op_info *info, const vb_job *job, const vb_call *call, vb_operand *operands)
{
    int count = 0;
    VB_UNROLL
    for (int s = 0; s < VB_MAX_SCALARS; s++) {
        if (info->scalars[s].name) {
            operands[count] = as_scalar(info, job, call, s);
            operands[count++].touch = call->n > 0 ? VB_READ : VB_UNTOUCHED;
        }
    }
    VB_UNROLL
    for (int v = 0; v < VB_MAX_VECTORS; v++)
        if (info->vectors[v])
            operands[count++] = as_vector(info, call, v);
    if (info->result != VB_NONE) {
        operands[count] = vb_as_result(call->operands[count].data, info, call);
        count++;
    }
    return count;
}

/* With a constant size, each is one move. */
VB_FN void copy_reals(char *to, const char *from, size_t count, size_t real_bytes)
{
    for (size_t i = 0; i < count; i++) {
        if (real_bytes == sizeof(double))
            memcpy(to + i * sizeof(double), from + i * sizeof(double), sizeof(double));
        else if (real_bytes == sizeof(float))
            memcpy(to + i * sizeof(float), from + i * sizeof(float), sizeof(float));
        else
            memcpy(to + i * sizeof(uint16_t), from + i * sizeof(uint16_t), sizeof(uint16_t));
    }
}

VB_FN void take_scalars(const vb_op_info *info, vb_job *job, const vb_call *call)
{
    const size_t real_bytes = vb_scalar_real_bytes(call);
    vb_scalars *k = &job->scalars;
    k->on_device = job->device_scalars;
    k->takes_zero = call->takes_zero;
    VB_UNROLL
    for (int s = 0; s < vb_scalar_count(info); s++) {
        if (job->device_scalars)
            k->at[s] = call->operands[s].data;
        else
            copy_reals((char *)k->d + real_bytes * VB_SCALAR_PITCH * s, call->operands[s].data,
                       vb_reals_in(info->scalars[s].shape, vb_types[call->type].components), real_bytes);
    }
}

/* Checks and takes the scalars, and then checks the vectors that those leave in use. */
VB_FN vecblas_status check_inputs(const vb_op_info *info, vb_job *job, const vb_call *call, vb_operand *operands)
{
    const int scalars = vb_scalar_count(info);
    VB_UNROLL
    for (int s = 0; s < scalars; s++)
        VB_TRY(vb_check_operand(job, &operands[s], operands, s));
    take_scalars(info, job, call);

    vb_access access = {info->reads, info->writes};
    if (scalars && are_copied(job, call) && !call->stored_scalars) /* else the kernel judges them */
        access = vb_access_of(info, job->scalars.d, vb_real_bytes(call->type), vb_types[call->type].components,
                              call->takes_zero);
    if (access.cancelled)
        return access.is_error ? VB_REFUSE(job->routine, "divisor is zero") : VB_OK;

    job->used = access.reads | access.writes;
    VB_UNROLL
    for (int v = 0; v < VB_MAX_VECTORS; v++) {
        if (!(job->used >> v & 1) || !info->vectors[v])
            continue;
        operands[scalars + v].touch = access.writes >> v & 1 ? VB_WRITTEN : VB_READ;
        VB_TRY(vb_check_operand(job, &operands[scalars + v], operands, scalars + v));
    }
    return VB_OK;
}

/* `call` is the job's, or a copy. The operands are described in `operands`, which may be its own. */
VB_FN vecblas_status check(const vb_op_info *info, vb_job *job, vb_call *call, vb_operand *operands)
{
    call->operand_count = describe(info, job, call, operands);
    if (call->rows <= 0)
        return VB_OK;
    if (call->n > 0)
        VB_TRY(check_inputs(info, job, call, operands));
    if (info->result == VB_NONE)
        return VB_OK;
    const int last = vb_scalar_count(info) + vector_count(info);
    job->result = (void *)operands[last].data;
    return vb_check_operand(job, &operands[last], operands, last);
}

/* A short call's time is all the CPU's. So each operation has the same check compiled for a single call, on operands
 * that nothing else can see. */
VB_FN vecblas_status check_single(const vb_op_info *info, vb_job *job)
{
    const vb_call *given = job->call;
    vb_call call = {given->routine,
                    given->op,
                    given->type,
                    given->n,
                    1,
                    given->operands,
                    .takes_zero = given->takes_zero,
                    .index32 = given->index32,
                    .plain_strides = given->plain_strides};
    vb_operand operands[MOST_OPERANDS];
    return info->vectors[0] ? check(info, job, &call, operands) : VB_OK;
}

#define SINGLE(op) \
    static vecblas_status check_single_##op(vb_job *job) { return check_single(&op##_info, job); }
VB_OPS(SINGLE)

#define SINGLE_NAME(op) check_single_##op,
static vecblas_status (*const single_checks[])(vb_job *job) = {VB_OPS(SINGLE_NAME)};

__attribute__((noinline)) static vecblas_status check_any(vb_job *job)
{
    return check(vb_ops[job->call->op], job, job->call, job->call->operands);
}

__attribute__((cold)) static void take_as_empty(const vb_job *job, int64_t inc)
{
    job->call->n = 0;
    if (!job->handle->check)
        return;
    char line[160];
    snprintf(line, sizeof line, "%s: warning: incx = %" PRId64 " is not positive, so x is taken as empty\n",
             job->routine, inc);
    fputs(line, stderr);
}

vecblas_status vb_check_routine(vb_job *job)
{
    const vb_call *call = job->call;
    if (vb_ops[call->op]->positive_stride && call->n > 0 && vb_vectors_of(call)->inc <= 0 && !call->plain_strides)
        take_as_empty(job, vb_vectors_of(call)->inc);
    const bool is_usual = !call->is_batch && !call->stored_scalars && !job->handle->trace;
    return is_usual ? single_checks[call->op](job) : check_any(job);
}

void vb_describe_scalars(const vb_job *job)
{
    const vb_op_info *info = vb_ops[job->call->op];
    for (int s = 0; s < vb_scalar_count(info); s++)
        job->call->operands[s] = as_scalar(info, job, job->call, s);
}

void vb_take_scalars(vb_job *job) { take_scalars(vb_ops[job->call->op], job, job->call); }
