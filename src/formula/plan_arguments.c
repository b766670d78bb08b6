/* From a call's operands to the words of a formula's argument. */
#include "formula/plan.h"

bool vb_lies_across(const vb_job *job)
{
    int votes = 0;
    for (const vb_operand *x = job->call->operands; x < job->call->operands + job->call->operand_count; x++)
        if (x->touch && x->n > 1 && x->inc && x->dist)
            votes += vb_size_of(x->dist) < vb_size_of(x->inc) ? 1 : -1;
    return votes > 0;
}

int vb_words_of(const vb_job *job)
{
    const struct vecblas_formula_code *f = vb_formula_of(job);
    const size_t bytes = (size_t)f->vector_components * sizeof(vb_formula_vector) +
                         (size_t)f->scalar_components * sizeof(vb_formula_scalar);
    return (int)(bytes / sizeof(uint64_t)) + (vb_is_across_ranks(job) ? f->result_count : 0);
}

/* True if it can move a pack at a time. To the interpreter, a complex vector is two with gaps. */
static bool describe_vector(const vb_job *job, const vb_operand *x, int64_t member, vb_formula_vector *components)
{
    const vb_rows rows = vb_rows_from(x, x->n, x->size);
    const int64_t distance = rows.dist * x->size;
    char *first = rows.first + member * distance;
    const bool is_complex = x->size > x->alignment;
    for (int i = 0; i <= is_complex; i++)
        components[i] = (vb_formula_vector){first + i * x->alignment, rows.inc * x->size, distance};
    const int64_t access = vb_min(vb_pack_of(vb_formula_of(job)) * (int64_t)x->size, VB_PACK_BYTES);
    return rows.inc == 1 && (((intptr_t)first | distance) & (access - 1)) == 0 &&
           (!is_complex || vb_run_of(job)->kernels);
}

static void describe_scalar(const vb_job *job, const vb_parameter *p, const vb_operand *x, int64_t member,
                            vb_formula_shape *s, vb_formula_scalar *components)
{
    const bool on_device = !vb_is_on_host(job, x);
    const int64_t distance = x->dist * x->size;
    s->on_device |= on_device ? (uint32_t)vb_set_of(p) : 0;
    for (int i = 0; i < vb_components_of(p); i++) {
        if (on_device)
            components[i] = (vb_formula_scalar){{(char *)x->data + member * distance + i * x->alignment}, distance};
        else
            components[i] = (vb_formula_scalar){.bits = p->is_read ? vb_run_of(job)->host_scalars[p->place + i] : 0};
    }
}

static void give_reals(const vb_job *job, char *to)
{
    const vb_formula_run *run = vb_run_of(job);
    const struct vecblas_formula_code *f = run->code;
    if (vb_is_across_ranks(job))
        to = mempcpy(to, run->results, (size_t)f->result_count * sizeof(uint64_t));
    const vb_instruction *constants = f->code.instructions + f->code.head.constants;
    for (int i = 0; run->kernels && i < vb_given_constants(f); i++) {
        if (f->type == VB_D)
            memcpy(to + i * sizeof(double), &constants[i], sizeof(double));
        else
            memcpy(to + i * sizeof(float), &(uint32_t){(uint32_t)constants[i]}, sizeof(float));
    }
}

void vb_describe_arguments(const vb_job *job, int64_t first, vb_formula_arg *a)
{
    const struct vecblas_formula_code *f = vb_formula_of(job);
    vb_formula_vector *vectors = (vb_formula_vector *)a->words;
    vb_formula_scalar *scalars = (vb_formula_scalar *)(vectors + f->vector_components);
    uint64_t touched = 0;
    for (int i = a->shape.first_pass; i < a->shape.end_pass; i++)
        touched |= f->passes[i].inputs | f->passes[i].outputs;
    a->shape.packed = true;
    a->shape.on_device = 0;
    for (int i = 0; i < f->parameter_count; i++) {
        const vb_parameter *p = &f->parameters[i];
        const vb_operand *x = &job->call->operands[i];
        if (p->is_vector && x->touch && (vb_set_of(p) & touched))
            a->shape.packed &= describe_vector(job, x, first, vectors + p->place);
        else if (p->is_vector)
            vectors[p->place] = vectors[p->place + p->is_complex] = (vb_formula_vector){NULL};
        else if (x->touch)
            describe_scalar(job, p, x, first, &a->shape, scalars + p->place);
    }
    give_reals(job, (char *)(scalars + f->scalar_components));
}
