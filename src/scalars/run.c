#include "scalars/scalars.h"

#include "core/check.h"
#include "core/launch.h"

/* One thread does it all, and is given the operands' addresses. */
static bool plan(const vb_job *job, vb_plan *p)
{
    const vb_call *call = job->call;
    vb_start_plan(p, call->op, call->type, VB_PATH_scalar, 1, 1);
    p->threads = 1;
    p->arg.scalar = (vb_scalar_arg){{NULL}};
    for (int i = 0; i < call->operand_count; i++)
        p->arg.scalar.at[i] = (void *)call->operands[i].data;
    return true;
}

static vecblas_status make_rotation(vb_job *job)
{
    for (int i = 0; i < job->call->operand_count; i++) /* they may overlap */
        VB_TRY(vb_check_operand(job, &job->call->operands[i], NULL, 0));
    if (job->device_scalars)
        return vb_launch(job, plan, NULL);
    vb_plan on_host;
    plan(job, &on_host);
    job->handle->run_here(&on_host);
    return VB_OK;
}

vecblas_status vb_make_rotation(vecblas_handle handle, vb_call *call)
{
    static vb_number none[] = {{NULL}};
    typedef struct {
        const char *name;
        vb_shape shape;
    } parameter;
    static const parameter rotg[] = {{"a", VB_ELEMENT}, {"b", VB_ELEMENT}, {"c", VB_REAL}, {"s", VB_ELEMENT}, {NULL}};
    static const parameter rotmg[] = {{"d1", VB_REAL}, {"d2", VB_REAL},          {"x1", VB_REAL},
                                      {"y1", VB_REAL}, {"param", VB_FIVE_REALS}, {NULL}};
    const bool is_rotmg = call->op == VB_OP_rotmg;
    const size_t real_bytes = vb_alignment(call->type);
    for (const parameter *p = is_rotmg ? rotmg : rotg; p->name; p++) {
        vb_operand *x = &call->operands[call->operand_count++];
        *x = vb_as_array(x->data, p->name, 1, vb_shape_bytes(p->shape, call->type, real_bytes), real_bytes,
                         VB_BY_POINTER_MODE, VB_WRITTEN);
    }
    if (is_rotmg)
        call->operands[3].touch = VB_READ; /* y1 */
    else if (vb_types[call->type].components == 2)
        call->operands[1].touch = VB_READ; /* b */
    call->numbers = none;
    return vb_run(handle, call, make_rotation);
}

static vecblas_status record_conditional(vb_job *job)
{
    if (!job->backend->capturing(job)) /* anywhere else, the kernel would ruin the context */
        return VB_REFUSE(job->routine, "the handle's stream is not being captured into a graph");
    if (!job->call->operands[0].data)
        return VB_REFUSE(job->routine, "conditional is 0");
    VB_TRY(vb_check(job));
    return vb_launch(job, plan, NULL);
}

vecblas_status vb_record_conditional(vecblas_handle handle, const char *routine, vb_op op, vb_type type,
                                     unsigned long long conditional, const void *value)
{
    const size_t bytes = vb_real_bytes(type);
    vb_operand operands[] = {{(void *)(uintptr_t)conditional, .name = "conditional"},
                             vb_as_array(value, "value", 1, bytes, bytes, VB_ON_BACKEND, VB_READ)};
    return vb_run(handle, &(vb_call){routine, op, type, .operands = operands, 2, .numbers = (vb_number[]){{NULL}}},
                  record_conditional);
}
