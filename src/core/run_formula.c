/* A formula's road: check, then plan and launch each pass. */
#include "core/check.h"
#include "core/formula_call.h"

#include <inttypes.h>

static bool is_on_host(const vb_job *job, const vb_parameter *p)
{
    return !p->is_vector && (p->on_host || !job->device_scalars);
}

static vecblas_status check_argument(const vb_job *job, const vb_formula_call *call, int i, vb_region *r)
{
    const vb_parameter *p = &call->formula->parameters[i];
    const size_t bytes = (size_t)vb_format_bytes(p->format);
    const vecblas_arg *arg = &call->args[i];
    *r = vb_vector_region(p->name, arg->data, bytes, p->is_vector ? call->n : 1, p->is_vector ? arg->inc : 1);
    if (p->on_host)
        return vb_check_region(job, r, bytes, VB_HOST_USES);
    if (!p->is_vector)
        return vb_check_moded(job, r, bytes, p->is_written);
    VB_TRY(vb_check_region(job, r, bytes, p->is_written ? VB_KERNEL_WRITES : VB_KERNEL_READS));
    if (p->is_written && r->inc == 0 && r->n > 1)
        return VB_REFUSE(job->routine, "%s has stride 0, which would write n = %" PRId64 " results to one element",
                         p->name, r->n);
    return VB_OK;
}

static vecblas_status check_arguments(const vb_job *job, const vb_formula_call *call)
{
    const vb_parameter *parameters = call->formula->parameters;
    vb_region regions[VB_FORMULA_ARGUMENTS];
    int touched[VB_FORMULA_ARGUMENTS], count = 0;
    for (int i = 0; i < call->arg_count; i++) {
        const vb_parameter *p = &parameters[i];
        if (!(p->is_read || p->is_written) || (p->is_vector && call->n == 0))
            continue;
        VB_TRY(check_argument(job, call, i, &regions[i]));
        if (p->is_written || !is_on_host(job, p)) /* once copied, it may lie anywhere */
            touched[count++] = i;
    }
    for (const int *out = touched; out < touched + count; out++) {
        for (const int *in = touched; in < touched + count && parameters[*out].is_written; in++) {
            const bool may_be_same =
                parameters[*out].is_vector && parameters[*in].is_vector && !parameters[*in].is_written;
            if (in != out && vb_regions_share(&regions[*out], &regions[*in]) &&
                !(may_be_same && vb_same_region(&regions[*out], &regions[*in])))
                return vb_check_apart(job, &regions[*out], &regions[*in]);
        }
    }
    return VB_OK;
}

__attribute__((cold)) static void list_vectors(FILE *out, const vb_formula_call *call, const vb_pass *pass,
                                               unsigned set)
{
    for (int v = 0; v < pass->vector_count; v++)
        if (set >> v & 1)
            fprintf(out, " %s", call->formula->parameters[pass->vectors[v]].name);
    fputs(set ? "" : " nothing", out);
}

__attribute__((cold, noinline)) static void trace_pass(const vb_job *job, const vb_formula_call *call, int i,
                                                       const vb_plan *plan)
{
    const vb_pass *pass = &call->formula->passes[i];
    char line[2 * VB_FORMULA_VECTORS * VB_NAME_BYTES + 192];
    FILE *out = fmemopen(line, sizeof line, "w");
    if (!out)
        return;
    fprintf(out, "%s: pass %d of %d reads", job->routine, i + 1, call->formula->pass_count);
    list_vectors(out, call, pass, (1U << pass->inputs) - 1);
    fputs(", writes", out);
    list_vectors(out, call, pass, pass->written);
    fprintf(out, "; reductions=%d steps=%d path=%s grid=%u\n", pass->reductions, pass->end, vb_path_names[plan->path],
            plan->grid.x);
    fclose(out);
    fputs(line, stderr);
}

vecblas_status vb_launch_pass(vb_job *job, const vb_formula_call *call, int i, const vb_plan *plan)
{
    if (job->handle->trace)
        trace_pass(job, call, i, plan);
    return vb_launch(job, plan);
}

__attribute__((noinline)) static vecblas_status launch_passes(vb_job *job, const vb_formula_call *call)
{
    vb_plan plan;
    for (int pass = 0; pass < call->formula->pass_count; pass++) {
        vb_plan_pass(call, pass, &job->handle->device, &plan);
        VB_TRY(vb_launch_pass(job, call, pass, &plan));
    }
    return VB_OK;
}

static bool assigns_scalar(const vb_parameter *p) { return p->is_written && !p->is_vector; }

/* Completes the call. It may prove to have no effect. */
static vecblas_status check(const vb_job *job, vb_formula_call *call, uint64_t *results, bool *has_effect)
{
    const struct vecblas_formula_code *f = call->formula;
    VB_TRY(vb_need(job->routine, "formula", f));
    if (call->arg_count != f->parameter_count)
        return VB_REFUSE(job->routine, "arg_count = %" PRId64 ", but the formula declares %d argument%s",
                         call->arg_count, f->parameter_count, f->parameter_count == 1 ? "" : "s");
    VB_TRY(vb_need(job->routine, "args", call->args));

    bool assigns = false;
    for (int i = 0; i < call->arg_count; i++)
        assigns |= assigns_scalar(&f->parameters[i]);
    *has_effect = call->n > 0 || assigns || call->peers;
    call->n = vb_max(call->n, 0);
    call->device_scalars = job->device_scalars;
    call->exact = job->exact;
    call->results = assigns && !job->device_scalars ? results : NULL;
    VB_TRY(*has_effect ? check_arguments(job, call) : VB_OK);
    if (call->peers)
        return vb_may_wait(job, "the ranks exchange their results on the host");
    return call->results ? vb_may_wait(job, "the formula assigns a scalar on the host; use device pointer mode")
                         : VB_OK;
}

static vecblas_status run(vb_job *job, vb_formula_call call)
{
    uint64_t results[VB_FORMULA_SCALARS];
    bool has_effect = false;
    const vecblas_status checked = check(job, &call, results, &has_effect);
    VB_TRY(call.peers                       ? vb_launch_passes_across(job, call, checked)
           : checked == VB_OK && has_effect ? launch_passes(job, &call)
                                            : checked);

    for (int i = 0, next = 0; call.results && i < call.arg_count; i++) {
        const vb_parameter *p = &call.formula->parameters[i];
        if (assigns_scalar(p))
            memcpy((void *)call.args[i].data, &results[next++], (size_t)vb_format_bytes(p->format));
    }
    return VB_OK;
}

__attribute__((cold, noinline)) static vecblas_status trace(const vb_job *job, const vb_formula_call *call,
                                                            vecblas_status status)
{
    char arguments[480] = "";
    FILE *out = fmemopen(arguments, sizeof arguments - 1, "w");
    const bool fit = call->formula && call->args && call->arg_count == call->formula->parameter_count;
    for (int i = 0; out && fit && i < call->arg_count; i++) {
        const vb_parameter *p = &call->formula->parameters[i];
        fprintf(out, ", %s=%p", p->name, call->args[i].data);
        if (p->is_vector)
            fprintf(out, ":%" PRId64, call->args[i].inc);
    }
    if (out)
        fclose(out);
    return vb_trace(job, status, "n=%" PRId64 ", pointer_mode=%s%s", call->n, job->device_scalars ? "device" : "host",
                    arguments);
}

vecblas_status vb_run_formula(vecblas_handle handle, const char *routine, vb_formula_call call)
{
    vb_job job;
    const vecblas_status begun = vb_begin(handle, routine, &job);
    if (begun != VB_OK)
        return call.peers ? call.peers->exchange(call.peers, begun, &(vb_sums){0}) : begun;
    const vecblas_status status = vb_finish(&job, run(&job, call));
    return handle->trace ? trace(&job, &call, status) : status;
}

vecblas_status vecblas_private_run_formula(vecblas_handle handle, const vb_formula_call *call)
{
    return vb_run_formula(handle, call->peers->routine, *call);
}
