#include "formula/shape.h"

#include "core/layout.h"
#include "formula/run.h"

#include <inttypes.h>

static vecblas_status multiply_extents(const vb_job *job, int64_t first, int64_t end, int64_t *product)
{
    const int64_t *extents = vb_run_of(job)->axes.extents;
    bool overflows = false, is_empty = false;
    *product = 1;
    for (int64_t axis = first; axis < end; axis++) {
        is_empty |= extents[axis] <= 0;
        overflows |= __builtin_mul_overflow(*product, extents[axis], product);
    }
    *product = is_empty ? 0 : *product;
    return is_empty || !overflows ? VB_OK : VB_REFUSE(job->routine, "the product of shape does not fit in 63 bits");
}

vecblas_status vb_take_axes(const vb_job *job)
{
    const vb_axes *axes = &vb_run_of(job)->axes;
    if (axes->count < 0 || axes->count > VB_MOST_AXES)
        return VB_REFUSE(job->routine, "dims = %" PRId64 " is not from 0 to %d", axes->count, VB_MOST_AXES);
    if (axes->of_batch < 0 || axes->of_batch > axes->count)
        return VB_REFUSE(job->routine, "batch_dims = %" PRId64 " is not from 0 to dims = %" PRId64, axes->of_batch,
                         axes->count);
    if (axes->count > 0) {
        VB_TRY(vb_need(job->routine, "shape", axes->extents));
        VB_TRY(vb_need(job->routine, "strides", axes->strides));
    }
    VB_TRY(multiply_extents(job, 0, axes->of_batch, &job->call->rows));
    return multiply_extents(job, axes->of_batch, axes->count, &job->call->n);
}

/* In elements. */
static int64_t given_stride(const vb_job *job, int operand, int axis)
{
    const vb_formula_run *run = vb_run_of(job);
    const vb_operand *x = &job->call->operands[operand];
    if (!x->touch || (!run->code->parameters[operand].is_vector && axis >= run->axes.of_batch))
        return 0;
    if (run->axes.strides)
        return run->axes.strides[operand * run->axes.count + axis];
    return axis == 0 ? x->dist : x->inc;
}

uint64_t vb_stride_in(const vb_job *job, int operand, vb_dimension d)
{
    const vb_formula_run *run = vb_run_of(job);
    if (operand < job->call->operand_count)
        return (uint64_t)given_stride(job, operand, d.axis) * job->call->operands[operand].size;
    uint64_t stride = run->code->uses_index && d.axis >= run->axes.of_batch;
    for (int64_t axis = d.axis + 1; axis < run->axes.count; axis++)
        stride *= (uint64_t)run->axes.extents[axis];
    return stride;
}

/* Whether one stride of each operand walks both. */
static bool can_merge(const vb_job *job, vb_dimension inner, vb_dimension outer)
{
    const int count = job->call->operand_count;
    int64_t walked;
    for (int i = 0; i < count; i++)
        if (__builtin_mul_overflow(given_stride(job, i, inner.axis), inner.extent, &walked) ||
            walked != given_stride(job, i, outer.axis))
            return false;
    return vb_stride_in(job, count, inner) * (uint64_t)inner.extent == vb_stride_in(job, count, outer);
}

/* Puts it outside the others. It may merge with one from `first` on. False if there is no room. */
static bool add_dimension(const vb_job *job, vb_formula_dims *to, int first, vb_dimension d)
{
    if (to->count > first && can_merge(job, to->dims[to->count - 1], d))
        to->dims[to->count - 1].extent *= d.extent;
    else if (to->count < VB_MOST_DIMS)
        to->dims[to->count++] = d;
    else
        return false;
    return true;
}

static void describe_dimensions(const vb_job *job, const vb_formula_dims *given)
{
    const vb_formula_run *run = vb_run_of(job);
    for (int i = 0; i < job->call->operand_count; i++) {
        vb_operand *x = &job->call->operands[i];
        const int first = run->code->parameters[i].is_vector ? 0 : given->of_elements;
        x->dim_count = (uint8_t)(given->count - first);
        x->dims = given->dims + first;
        x->strides = run->axes.strides + i * run->axes.count;
    }
}

vecblas_status vb_find_dimensions(const vb_job *job)
{
    const vb_formula_run *run = vb_run_of(job);
    vb_formula_dims *given = &run->shape->given;
    given->n = job->call->n;
    given->members = job->call->rows;
    given->count = given->of_elements = 0;
    for (int axis = (int)run->axes.count - 1; axis >= 0; axis--) {
        const bool is_batchs = axis < run->axes.of_batch;
        const vb_dimension d = {run->axes.extents[axis], axis};
        if (d.extent > 1 && (is_batchs || given->n > 0) &&
            !add_dimension(job, given, is_batchs ? given->of_elements : 0, d))
            return VB_REFUSE(job->routine, "the strides leave more than %d dimensions that cannot be merged",
                             VB_MOST_DIMS);
        given->of_elements = is_batchs ? given->of_elements : given->count;
    }
    if (run->axes.strides)
        describe_dimensions(job, given);
    return VB_OK;
}

/* An output, if there is one: its strides all differ, and scattered stores cost more than scattered loads. */
static int leading_operand(const vb_job *job)
{
    const struct vecblas_formula_code *f = vb_formula_of(job);
    int lead = 0;
    for (int i = 0, best = 0; i < f->parameter_count; i++) {
        const int claim = f->parameters[i].is_vector ? job->call->operands[i].touch : VB_UNTOUCHED;
        lead = claim > best ? i : lead;
        best = claim > best ? claim : best;
    }
    return lead;
}

/* Puts the dimensions from `first` on in memory's order, in which more of them may merge. */
static vb_formula_dims sorted(const vb_job *job, vb_formula_dims d, int first)
{
    const int lead = leading_operand(job), count = d.count;
    for (int k = first + 1; k < count; k++) {
        const vb_dimension own = d.dims[k];
        const uint64_t size = vb_size_of(given_stride(job, lead, own.axis));
        int at = k;
        for (; at > first && vb_size_of(given_stride(job, lead, d.dims[at - 1].axis)) > size; at--)
            d.dims[at] = d.dims[at - 1];
        d.dims[at] = own;
    }
    d.count = first;
    for (int k = first; k < count; k++)
        add_dimension(job, &d, first, d.dims[k]);
    return d;
}

vb_formula_dims vb_as_one_member(const vb_job *job)
{
    vb_formula_dims d = sorted(job, vb_run_of(job)->shape->given, 0);
    d.n *= d.members; /* which an output has room for */
    d.members = 1;
    d.of_elements = d.count;
    return d;
}

static bool ignores_order(const vb_job *job)
{
    const struct vecblas_formula_code *f = vb_formula_of(job);
    return !f->most_reductions && !f->uses_index && f->passes->outputs && job->call->n > 0;
}

bool vb_has_free_members(const vb_job *job)
{
    const struct vecblas_formula_code *f = vb_formula_of(job);
    const vb_formula_dims *given = &vb_run_of(job)->shape->given;
    bool are_free = ignores_order(job) && !f->assigned && !f->uses_length;
    for (int i = 0; are_free && i < f->parameter_count; i++)
        for (int k = given->of_elements; k < given->count && !f->parameters[i].is_vector; k++)
            are_free &= given_stride(job, i, given->dims[k].axis) == 0;
    return are_free;
}

bool vb_is_huge(const vb_job *job)
{
    bool is_huge = vb_product_or_most(job->call->n, job->call->rows) > INT32_MAX;
    for (const vb_operand *x = job->call->operands; x < job->call->operands + job->call->operand_count; x++)
        is_huge |= x->touch && vb_span_of(x).high - vb_span_of(x).low > (uint64_t)INT32_MAX * x->size;
    return is_huge;
}

static uint32_t size_of(const vb_job *job, int operand)
{
    return operand < job->call->operand_count ? job->call->operands[operand].size : 1;
}

static bool have_same_layout(const vb_job *job, int a, int b)
{
    const vb_formula_dims *given = &vb_run_of(job)->shape->given;
    int k = 0;
    while (k < given->count && vb_stride_in(job, a, given->dims[k]) == vb_stride_in(job, b, given->dims[k]))
        k++;
    return k == given->count && size_of(job, a) == size_of(job, b);
}

static void find_layouts(const vb_job *job, vb_call_shape *shape)
{
    shape->layout_count = 0;
    for (int i = 0; i <= job->call->operand_count; i++) {
        int layout = 0;
        while (layout < shape->layout_count && !have_same_layout(job, i, shape->first_with[layout]))
            layout++;
        if (layout == shape->layout_count)
            shape->first_with[shape->layout_count++] = (uint8_t)i;
        shape->layouts[i] = (uint8_t)layout;
    }
}

vecblas_status vb_arrange_dimensions(const vb_job *job)
{
    vb_call_shape *shape = vb_run_of(job)->shape;
    const vb_formula_dims *given = &shape->given;
    shape->walked = *given;
    shape->fits_view = false;
    if (given->members == 1 && given->count < 2)
        return VB_OK;

    find_layouts(job, shape);
    const int most_layouts = vb_room_for_layouts(vb_formula_of(job)) / (VB_JUMPS + given->count - 1);
    shape->fits_view = shape->layout_count <= most_layouts;
    if (vb_is_view(given) && !shape->fits_view)
        return VB_REFUSE(job->routine,
                         "the operands have %d different sets of strides, and with so many arguments and dimensions "
                         "the limit is %d: split the formula in two",
                         shape->layout_count - 1, most_layouts - 1); /* one is index()'s */
    const bool is_one = shape->fits_view && (given->members == 1 ? ignores_order(job) : vb_has_free_members(job));
    shape->walked = is_one ? vb_as_one_member(job) : sorted(job, *given, given->of_elements);
    return VB_OK;
}
