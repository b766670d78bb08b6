#include "formula/run.h"

#include "formula/generate/generate.h"

#include <stdlib.h>

static void list_vectors(FILE *out, const struct vecblas_formula_code *f, uint64_t set)
{
    for (const vb_parameter *p = f->parameters; p < f->parameters + f->parameter_count; p++)
        if (p->is_vector && (vb_set_of(p) & set))
            fprintf(out, " %s", p->name);
    fputs(set ? "" : " nothing", out);
}

__attribute__((cold, noinline)) static void print_pass(const vb_job *job, int i, const vb_plan *plan)
{
    const struct vecblas_formula_code *f = vb_formula_of(job);
    const vb_pass *pass = &f->passes[i];
    char line[2 * VB_FORMULA_VECTORS * VB_NAME_BYTES + 192];
    FILE *out = fmemopen(line, sizeof line, "w");
    if (!out)
        return;
    fprintf(out, "%s: pass %d of %d reads", job->routine, i + 1, f->pass_count);
    list_vectors(out, f, pass->inputs);
    fputs(", writes", out);
    list_vectors(out, f, pass->outputs);
    fprintf(out, "; reductions=%d steps=%d path=%s grid=%u\n", pass->sums.count, pass->steps, vb_path_names[plan->path],
            plan->grid.x * plan->grid.y);
    fclose(out);
    fputs(line, stderr);
}

vecblas_status vb_trace_passes(vb_job *job, const vb_plan *plan, vecblas_status launched)
{
    const vb_formula_shape *s = &plan->arg.formula.shape;
    for (int i = s->first_pass; job->handle->trace && i < vb_min(s->end_pass, vb_formula_of(job)->pass_count); i++)
        print_pass(job, i, plan);
    return launched;
}

vecblas_status vb_run_passes(vb_job *job)
{
    if (job->result)
        VB_TRY(vb_may_wait(job, vb_run_of(job)->is_typed
                                    ? "the formula assigns a scalar on the host; pass a device scalar"
                                    : "the formula assigns a scalar on the host; use device pointer mode"));
    return vb_launch(job, vb_plan_formula, vb_trace_passes);
}

static bool is_for_host(const vb_job *job, const vb_operand *x)
{
    return x->touch == VB_WRITTEN && vb_is_on_host(job, x);
}

/* Each component has a word of its own. Gives how many there were. */
static int copy_result(const vb_operand *scalar, const uint64_t *words)
{
    int count = 0;
    for (size_t at = 0; at < scalar->size; at += scalar->alignment)
        memcpy((char *)scalar->data + at, &words[count++], scalar->alignment);
    return count;
}

/* One may lie in an output, so a later launch could not read it again. */
static void read_host_scalars(const vb_job *job, uint64_t *bits)
{
    const struct vecblas_formula_code *f = vb_formula_of(job);
    for (int i = 0; i < f->parameter_count; i++) {
        const vb_parameter *p = &f->parameters[i];
        const vb_operand *x = &job->call->operands[i];
        for (int component = 0; p->is_read && vb_is_on_host(job, x) && component < vb_components_of(p); component++) {
            bits[p->place + component] = 0;
            memcpy(&bits[p->place + component], (const char *)x->data + (size_t)component * x->alignment, x->alignment);
        }
    }
}

static vb_variant variant_of(const vb_job *job)
{
    const vb_formula_run *run = vb_run_of(job);
    if (run->form != VB_FORM_FLAT && !vb_is_view(vb_dims_of(job)))
        return (vb_variant){run->form, run->exact, VB_BY_STRIDE};
    return (vb_variant){run->form, run->exact, vb_is_huge(job) ? VB_IN_HUGE_VIEW : VB_IN_VIEW};
}

static char *write_source(const vb_job *job) { return vb_generate(vb_formula_of(job), variant_of(job)); }

/* For every pass at once, so that a failure changes nothing. */
static vecblas_status find_kernels(const vb_job *job)
{
    vb_formula_run *run = vb_run_of(job);
    run->form = vb_choose_form(job);
    if (run->form == VB_FORMS)
        return VB_OK;
    const vb_source source = {write_source, vb_kernel_count(run->code, run->form),
                              &run->code->compiled[run->form][run->exact][variant_of(job).addressing]};
    return job->backend->find_kernels(job, &source, &run->kernels);
}

static vecblas_status work(vb_job *job)
{
    vb_call *call = job->call;
    vb_formula_run *run = vb_run_of(job);
    const struct vecblas_formula_code *f = run->code;
    VB_TRY(vb_need(job->routine, "formula", f));
    VB_TRY(run->has_axes ? vb_take_axes(job) : VB_OK);
    VB_TRY(vb_take_operands(job));
    if (call->ranks && (f->uses_index || f->uses_length))
        return VB_REFUSE(job->routine, "index() and length() know only one rank's piece: pass the places as a vector, "
                                       "and the whole length as a scalar");

    if (call->rows <= 0 || (call->n == 0 && !f->assigned && !call->ranks))
        return VB_OK;
    VB_TRY(vb_find_dimensions(job));
    VB_TRY(vb_check_formula_call(job));
    VB_TRY(vb_arrange_dimensions(job));
    run->exact = job->exact && f->most_reductions;
    if (job->formula_mode != VECBLAS_FORMULA_MODE_INTERPRETED && job->backend->find_kernels)
        VB_TRY(find_kernels(job));

    uint64_t given[VB_FORMULA_SCALARS], results[VB_FORMULA_SCALARS]; /* on the host */
    read_host_scalars(job, given);
    run->host_scalars = given;
    for (int i = 0; i < f->parameter_count; i++)
        if (is_for_host(job, &call->operands[i]))
            job->result = results;
    const vecblas_status status = run->run_passes(job);
    for (int i = 0, next = 0; status == VB_OK && job->result && i < f->parameter_count; i++)
        if (is_for_host(job, &call->operands[i]))
            next += copy_result(&call->operands[i], results + next);
    run->host_scalars = job->result = NULL;
    return status;
}

vecblas_status vb_run_formula(vecblas_handle handle, vb_call call, vb_formula_run run)
{
    vb_operand few[12]; /* all 64 would take too much of the stack that a caller has promised */
    const bool has_many = run.code && run.code->parameter_count > (int)(sizeof few / sizeof *few);
    call.operands = has_many ? malloc(VB_FORMULA_ARGUMENTS * sizeof *few) : few;
    if (!call.operands)
        return VB_FAIL(ALLOC_FAILED, call.routine, "no host memory for the operands");
    vb_call_shape shape;
    const int64_t extents[] = {call.rows, call.n};
    run.shape = &shape;
    run.axes = run.has_axes ? run.axes : (vb_axes){2, 1, extents};
    call.details = &run;
    const vecblas_status status = vb_run(handle, &call, work);
    if (has_many)
        free(call.operands);
    return status;
}

vecblas_status vb_apply_to_arrays(vecblas_handle handle, const char *routine, vecblas_formula formula, vb_axes axes,
                                  int64_t operand_count, const vecblas_operand *operands)
{
    const vb_formula_run run = {formula, operand_count, operands, .is_typed = true, vb_run_passes, true, axes};
    vb_number numbers[] = {{"dims", axes.count}, {"batch_dims", axes.of_batch}, {NULL}};
    return vb_run_formula(handle, (vb_call){routine, .numbers = numbers}, run);
}
