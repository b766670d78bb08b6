/* From a call's operands to the words of a formula's argument. */
#include "formula/plan.h"

/* Along the innermost dimension of a member's elements, and of the members. */
static int64_t stride_of(const vb_job *job, const vb_formula_dims *d, int operand)
{
    return d->of_elements ? (int64_t)vb_stride_in(job, operand, d->dims[0]) : 0;
}

static int64_t distance_of(const vb_job *job, const vb_formula_dims *d, int operand)
{
    return d->count > d->of_elements ? (int64_t)vb_stride_in(job, operand, d->dims[d->of_elements]) : 0;
}

bool vb_lies_across(const vb_job *job)
{
    int votes = 0;
    for (int i = 0; i < job->call->operand_count; i++) {
        const int64_t stride = stride_of(job, vb_dims_of(job), i), distance = distance_of(job, vb_dims_of(job), i);
        if (stride && distance)
            votes += vb_size_of(distance) < vb_size_of(stride) ? 1 : -1;
    }
    return votes > 0;
}

int vb_words_of(const vb_job *job)
{
    const struct vecblas_formula_code *f = vb_formula_of(job);
    return vb_argument_words(f) + (vb_is_across_ranks(job) ? f->result_count : 0);
}

/* Element 0 of member 0. */
static char *origin_of(const vb_operand *x)
{
    int64_t bytes = vb_bytes_to_first(x->n, x->inc, x->size);
    for (int k = 0; k < x->dim_count; k++)
        bytes += vb_bytes_to_first(x->dims[k].extent, vb_stride_along(x, k), x->size);
    return (char *)x->data + bytes;
}

/* Its first component. A view has the distances itself. */
static vb_formula_vector locate(const vb_job *job, const vb_formula_dims *d, bool is_view, int operand, int64_t member)
{
    const vb_operand *x = &job->call->operands[operand];
    const int64_t distance = is_view ? 0 : distance_of(job, d, operand);
    return (vb_formula_vector){origin_of(x) + member * distance, d->n > 1 ? stride_of(job, d, operand) : x->size,
                               distance};
}

/* True if it can move a pack at a time. To the interpreter, a complex vector is two with gaps. */
static bool describe_vector(const vb_job *job, const vb_operand *x, vb_formula_vector v, vb_formula_vector *components)
{
    const bool is_complex = x->size > x->alignment;
    for (int i = 0; i <= is_complex; i++)
        components[i] = (vb_formula_vector){v.first + i * x->alignment, v.stride, v.distance};
    const int64_t access = vb_min(vb_pack_of(vb_formula_of(job)) * (int64_t)x->size, VB_PACK_BYTES);
    return v.stride == x->size && (((intptr_t)v.first | v.distance) & (access - 1)) == 0 &&
           (!is_complex || vb_run_of(job)->kernels);
}

static void describe_scalar(const vb_job *job, const vb_parameter *p, const vb_operand *x, vb_formula_vector v,
                            vb_formula_shape *s, vb_formula_scalar *components)
{
    const bool on_device = !vb_is_on_host(job, x);
    s->on_device |= on_device ? (uint32_t)vb_set_of(p) : 0;
    for (int i = 0; i < vb_components_of(p); i++) {
        if (on_device)
            components[i] = (vb_formula_scalar){{v.first + i * x->alignment}, v.distance};
        else
            components[i] = (vb_formula_scalar){.bits = p->is_read ? vb_run_of(job)->host_scalars[p->place + i] : 0};
    }
}

/* Gives the next word. */
static void *give_reals(const vb_job *job, char *to)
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
    const int64_t bytes = run->kernels ? vb_given_constants(f) * (int64_t)vb_real_bytes(f->type) : 0;
    return to + vb_shift_up(bytes, sizeof(uint64_t)) * (int64_t)sizeof(uint64_t);
}

static vb_divisor divisor_of(int64_t by)
{
    const int shift = vb_ceil_log2(by) - 1;
    const uint64_t factor = (uint64_t)((((__extension__(unsigned __int128) 1) << (64 + shift)) - 1) / (uint64_t)by + 1);
    return (vb_divisor){(uint64_t)by, factor, (uint32_t)shift, (uint32_t)((factor - 1) >> 32) + 1};
}

/* Whether a dimension lies around others of its kind. */
static bool has_jump(const vb_formula_dims *d, int k) { return k != 0 && k != d->of_elements; }

static uint64_t *give_layout(const vb_job *job, const vb_formula_dims *d, int operand, uint64_t *to)
{
    *to++ = (uint64_t)stride_of(job, d, operand);
    *to++ = (uint64_t)distance_of(job, d, operand);
    for (int k = 0; k < d->count; k++)
        if (has_jump(d, k))
            *to++ = vb_stride_in(job, operand, d->dims[k]) -
                    vb_stride_in(job, operand, d->dims[k - 1]) * (uint64_t)d->dims[k - 1].extent;
    return to;
}

static void describe_view(const vb_job *job, const vb_formula_dims *d, int64_t first, vb_view *view)
{
    const struct vecblas_formula_code *f = vb_formula_of(job);
    const vb_call_shape *shape = vb_run_of(job)->shape;
    *view = (vb_view){first, shape->given.n, (uint8_t)vb_max(d->of_elements - 1, 0)};
    for (int64_t k = 0, inside = 1; k < d->count; k++) {
        inside = has_jump(d, (int)k) ? inside * d->dims[k - 1].extent : 1;
        if (inside > 1)
            view->divisors[view->jumps++] = divisor_of(inside);
    }
    for (int i = 0; i < f->parameter_count; i++) {
        const vb_parameter *p = &f->parameters[i];
        uint8_t *own = &view->layouts[(p->is_vector ? 0 : VB_VECTOR_COMPONENTS) + p->place];
        own[0] = own[p->is_complex] = shape->layouts[i];
    }
    view->layouts[VB_INDEX_OPERAND] = shape->layouts[f->parameter_count];
    uint64_t *next = (uint64_t *)(view + 1);
    for (int layout = 0; layout < shape->layout_count; layout++)
        next = give_layout(job, d, shape->first_with[layout], next);
}

void vb_describe_arguments(const vb_job *job, const vb_formula_dims *d, int64_t first, vb_formula_arg *a)
{
    const struct vecblas_formula_code *f = vb_formula_of(job);
    vb_formula_vector *vectors = (vb_formula_vector *)a->words;
    vb_formula_scalar *scalars = (vb_formula_scalar *)(vectors + f->vector_components);
    uint64_t touched = 0;
    for (int i = a->shape.first_pass; i < a->shape.end_pass; i++)
        touched |= f->passes[i].inputs | f->passes[i].outputs;
    const bool is_view = a->shape.is_view;
    a->shape.packed = !is_view;
    a->shape.on_device = 0;
    for (int i = 0; i < f->parameter_count; i++) {
        const vb_parameter *p = &f->parameters[i];
        const vb_operand *x = &job->call->operands[i];
        if (p->is_vector && x->touch && (vb_set_of(p) & touched))
            a->shape.packed &= describe_vector(job, x, locate(job, d, is_view, i, first), vectors + p->place);
        else if (p->is_vector)
            vectors[p->place] = vectors[p->place + p->is_complex] = (vb_formula_vector){NULL};
        else if (x->touch)
            describe_scalar(job, p, x, locate(job, d, is_view, i, first), &a->shape, scalars + p->place);
    }
    void *rest = give_reals(job, (char *)(scalars + f->scalar_components));
    if (is_view)
        describe_view(job, d, first, rest);
}
