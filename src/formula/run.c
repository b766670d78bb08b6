#include "formula/run.h"

#include "core/check.h"

static void list_vectors(FILE *out, const struct vecblas_formula_code *f, const vb_pass *pass, uint64_t set)
{
    for (int v = 0; v < pass->facts->vectors; v++)
        if ((set >> v & 1) && !vb_is_imaginary(pass, v))
            fprintf(out, " %s", f->parameters[pass->vectors[v]].name);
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
    list_vectors(out, f, pass, pass->facts->inputs ? UINT64_MAX >> (64 - pass->facts->inputs) : 0);
    fputs(", writes", out);
    list_vectors(out, f, pass, pass->written);
    fprintf(out, "; reductions=%d steps=%d path=%s grid=%u\n", pass->facts->reductions, pass->facts->end,
            vb_path_names[plan->path], plan->grid.x * plan->grid.y);
    fclose(out);
    fputs(line, stderr);
}

vecblas_status vb_trace_pass(vb_job *job, const vb_plan *plan, vecblas_status launched)
{
    if (job->handle->trace && plan->done <= vb_formula_of(job)->pass_count)
        print_pass(job, (int)plan->done - 1, plan);
    return launched;
}

static vecblas_status trace_batch(vb_job *job, const vb_plan *plan, vecblas_status launched)
{
    for (int i = plan->arg.batch.first_pass; job->handle->trace && i < plan->arg.batch.end_pass; i++)
        print_pass(job, i, plan);
    return launched;
}

vecblas_status vb_run_passes(vb_job *job)
{
    const vb_formula_run *run = job->call->details;
    if (job->result)
        VB_TRY(vb_may_wait(job, run->is_typed ? "the formula assigns a scalar on the host; pass a device scalar"
                                              : "the formula assigns a scalar on the host; use device pointer mode"));
    for (job->member = 0; job->member < job->call->rows;) {
        const int launches = job->launches;
        VB_TRY(vb_launch(job, vb_plan_batch, trace_batch));
        const bool ran_together = job->launches != launches;
        if (!ran_together)
            VB_TRY(vb_launch(job, vb_plan_pass, vb_trace_pass));
        job->member += ran_together ? VB_MOST_MEMBERS : 1;
    }
    return VB_OK;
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

static char *write_source(const vb_job *job) { return vb_generate(vb_formula_of(job), vb_form_of(job)); }

/* For every pass at once, so that a failure changes nothing. */
static vecblas_status find_kernels(vb_job *job)
{
    vecblas_formula f = ((const vb_formula_run *)job->call->details)->code;
    const vb_form form = vb_form_of(job);
    const vb_source source = {write_source, vb_kernels_of(f, form).count, &f->compiled[form.use][form.exact]};
    return job->backend->find_kernels(job, &source);
}

static vecblas_status work(vb_job *job)
{
    vb_call *call = job->call;
    const vb_formula_run *run = call->details;
    const struct vecblas_formula_code *f = run->code;
    VB_TRY(vb_need(job->routine, "formula", f));
    VB_TRY(vb_take_operands(job));
    if (call->ranks && (f->uses_index || f->uses_length))
        return VB_REFUSE(job->routine, "index() and length() know only one rank's piece: pass the places as a vector, "
                                       "and the whole length as a scalar");

    const bool assigns_scalars = f->passes[f->pass_count].facts->assigned;
    if (call->rows <= 0 || (call->n == 0 && !assigns_scalars && !call->ranks))
        return VB_OK;
    VB_TRY(vb_check(job));
    if (job->compiles && job->backend->find_kernels)
        VB_TRY(find_kernels(job));

    uint64_t given[VB_FORMULA_SCALARS], results[VB_FORMULA_SCALARS]; /* on the host */
    read_host_scalars(job, given);
    job->host_scalars = given;
    for (int i = 0; i < f->parameter_count; i++)
        if (is_for_host(job, &call->operands[i]))
            job->result = results;
    const vecblas_status status = run->run_passes(job);
    for (int i = 0, next = 0; status == VB_OK && job->result && i < f->parameter_count; i++)
        if (is_for_host(job, &call->operands[i]))
            next += copy_result(&call->operands[i], results + next);
    job->host_scalars = job->result = NULL;
    return status;
}

vecblas_status vb_run_formula(vecblas_handle handle, vb_call call)
{
    vb_operand operands[VB_FORMULA_ARGUMENTS];
    call.operands = operands;
    return vb_run(handle, &call, work);
}
