/* From a caller's arguments, typed or not, to a call's operands. */
#include "core/check.h"
#include "formula/run.h"

#include <inttypes.h>

static const char *const type_names[] = {"float",    "double", "complex float", "complex double", "half",
                                         "bfloat16", "bool",   "uint8",         "int32",          "int64"};
static_assert(sizeof type_names / sizeof *type_names == VECBLAS_TYPE_INT64 + 1, "each type has a name");

static vecblas_status check_type(const char *routine, const char *name, vecblas_type declared, vecblas_type given)
{
    if ((unsigned)given > VECBLAS_TYPE_INT64)
        return VB_REFUSE(routine, "the operand for %s has type %d, which is no vecblas_type", name, (int)given);
    if (given != declared)
        return VB_REFUSE(routine, "%s is declared %s, but its operand is %s", name, type_names[declared],
                         type_names[given]);
    return VB_OK;
}

static vecblas_status check_role(const char *routine, const vb_parameter *p, vecblas_role role)
{
    if (role < VECBLAS_ROLE_VECTOR || role > VECBLAS_ROLE_DEVICE_SCALAR)
        return VB_REFUSE(routine, "the operand for %s has role %d, which is no vecblas_role", p->name, (int)role);
    if (p->is_vector && role != VECBLAS_ROLE_VECTOR)
        return VB_REFUSE(routine, "%s is declared a vector, but its operand is a scalar", p->name);
    if (!p->is_vector && role == VECBLAS_ROLE_VECTOR)
        return VB_REFUSE(routine, "%s is declared a scalar, but its operand is a vector", p->name);
    if (p->on_host && role != VECBLAS_ROLE_HOST_SCALAR)
        return VB_REFUSE(routine, "%s is declared a host scalar, but its operand is a device scalar", p->name);
    return VB_OK;
}

/* From one member to another, if they differ at all. */
static int64_t some_distance(const vb_job *job, int i, const vecblas_operand *x)
{
    const vb_axes *axes = &vb_run_of(job)->axes;
    int64_t distance = axes->strides ? 0 : x->dist;
    for (int64_t axis = 0; axes->strides && axis < axes->of_batch && !distance; axis++)
        distance = axes->extents[axis] > 1 ? axes->strides[i * axes->count + axis] : 0;
    return distance;
}

static vecblas_status check_in_batch(const vb_job *job, int i, const vecblas_operand *x)
{
    const vb_parameter *p = &vb_formula_of(job)->parameters[i];
    const char *routine = job->routine;
    const int64_t distance = some_distance(job, i, x);
    if (x->role == VECBLAS_ROLE_HOST_SCALAR && p->is_written)
        return VB_REFUSE(routine, "%s is a host scalar, which a batch cannot assign: give each member a device scalar",
                         p->name);
    if (x->role == VECBLAS_ROLE_HOST_SCALAR && distance)
        return VB_REFUSE(routine, "%s has distance %" PRId64 ", but only a device scalar can differ between members",
                         p->name, distance);
    if (p->is_written && !distance && (job->call->n > 0 || !p->is_vector)) /* empty rows have a distance of 0 */
        return VB_REFUSE(routine, "%s is written, but has distance 0, so every member would write the same one",
                         p->name);
    return VB_OK;
}

static vecblas_status check_typed(const vb_job *job, int i, const vecblas_operand *x)
{
    const struct vecblas_formula_code *f = vb_formula_of(job);
    const vb_parameter *p = &f->parameters[i];
    VB_TRY(check_role(job->routine, p, x->role));
    VB_TRY(check_type(job->routine, p->name, f->declared[i].type, x->type));
    if (p->is_written && x->is_const)
        return VB_REFUSE(job->routine, "%s is written, but its operand is const", p->name);
    return job->call->rows > 1 ? check_in_batch(job, i, x) : VB_OK;
}

static vb_operand describe(const vb_job *job, const vb_parameter *p, vecblas_arg arg, vb_place scalars_place)
{
    const size_t bytes = (size_t)vb_format_bytes(p->format);
    const vb_touch if_not_written = p->is_read ? VB_READ : VB_UNTOUCHED;
    vb_operand x = vb_as_array(arg.data, p->name, 1, bytes * (size_t)vb_components_of(p), bytes, scalars_place,
                               p->is_written ? VB_WRITTEN : if_not_written);
    if (p->is_vector) {
        x.n = job->call->n;
        x.inc = arg.inc;
        x.place = VB_ON_BACKEND;
        x.touch = x.n > 0 ? x.touch : VB_UNTOUCHED;
        x.sharing = VB_SAME_AS_INPUT;
        x.spelling = VB_X_AND_UNNAMED_STRIDE;
    } else if (!p->is_written && vb_is_on_host(job, &x)) {
        x.sharing = VB_SHARES_ANYTHING;
    }
    return x;
}

static vb_operand describe_typed(const vb_job *job, const vb_parameter *p, const vecblas_operand *given)
{
    const vb_place place = given->role == VECBLAS_ROLE_HOST_SCALAR ? VB_ON_HOST : VB_ON_BACKEND;
    vb_operand x = describe(job, p, (vecblas_arg){given->data, given->inc}, place);
    if (vb_run_of(job)->has_axes) { /* vb_find_dimensions gives it those */
        x.n = x.inc = 1;
        x.spelling = VB_X_ALONE;
    } else if (job->call->rows > 1) {
        x.rows = job->call->rows;
        x.dist = given->dist;
        x.spelling = VB_X_AND_UNNAMED_STRIDE;
    }
    return x;
}

vecblas_status vb_take_operands(const vb_job *job)
{
    vb_call *call = job->call;
    const vb_formula_run *run = call->details;
    const struct vecblas_formula_code *f = run->code;
    if (run->count != f->parameter_count)
        return VB_REFUSE(job->routine, "%s_count = %" PRId64 ", but the formula declares %d argument%s",
                         run->is_typed ? "operand" : "arg", run->count, f->parameter_count,
                         f->parameter_count == 1 ? "" : "s");
    VB_TRY(vb_need(job->routine, run->is_typed ? "operands" : "args", run->given));

    for (int i = 0; i < f->parameter_count; i++) {
        const vb_parameter *p = &f->parameters[i];
        if (run->is_typed) {
            const vecblas_operand *given = (const vecblas_operand *)run->given + i;
            VB_TRY(check_typed(job, i, given));
            call->operands[call->operand_count++] = describe_typed(job, p, given);
        } else {
            const vb_place place = p->on_host ? VB_ON_HOST : VB_BY_POINTER_MODE;
            call->operands[call->operand_count++] = describe(job, p, ((const vecblas_arg *)run->given)[i], place);
        }
    }
    return VB_OK;
}

/* An input that is the very vector of an output means its value before the call, which is gone after the output's
 * first pass. The checker has refused any other sharing. */
static vecblas_status check_inputs_last(const vb_job *job)
{
    const struct vecblas_formula_code *f = vb_formula_of(job);
    const vb_operand *operands = job->call->operands;
    for (int out = 0; out < f->parameter_count; out++) {
        const vb_parameter *output = &f->parameters[out];
        if (!output->is_vector || !output->is_written || output->first_written + 1 == f->pass_count)
            continue;
        for (int in = 0; in < f->parameter_count; in++) {
            const vb_parameter *input = &f->parameters[in];
            if (in != out && operands[in].data == operands[out].data && input->last_read > output->first_written)
                return VB_REFUSE(
                    job->routine,
                    "%s is the very vector of %s, which pass %d overwrites before pass %d reads %s: assign "
                    "%s later, or pass a copy",
                    input->name, output->name, output->first_written + 1, input->last_read + 1, input->name,
                    output->name);
        }
    }
    return VB_OK;
}

vecblas_status vb_check_integers(const vb_job *job, int64_t n)
{
    const struct vecblas_formula_code *f = vb_formula_of(job);
    const int digits = vb_digits_of(f->integers_format);
    if (!(f->kinds & (VB_KIND_ARGMAX | VB_KIND_COUNT)) || n <= INT64_C(1) << digits)
        return VB_OK;
    if (digits == DBL_MANT_DIG)
        return VB_REFUSE(job->routine, "argmax, argmin and count take at most 2^53 elements, and n = %" PRId64, n);
    return VB_REFUSE(job->routine,
                     "%s cannot hold an argmax, argmin or count beyond 2^%d, and n = %" PRId64
                     ": assign it to an int64, or to a double if it is used in further arithmetic",
                     vb_format_names[f->integers_format], digits, n);
}

vecblas_status vb_check_formula_call(const vb_job *job)
{
    const struct vecblas_formula_code *f = vb_formula_of(job);
    const int64_t n = job->call->n;
    if (f->uses_index && f->type == VB_S && n > 1 << FLT_MANT_DIG)
        return VB_REFUSE(job->routine,
                         "float arithmetic cannot hold index() beyond 2^24, and n = %" PRId64 ": declare any argument "
                         "double, such as the result, which makes the arithmetic double",
                         n);
    VB_TRY(vb_check_integers(job, n));
    if (vb_words_of(job) > VB_INTERPRETED_WORDS)
        return VB_REFUSE(job->routine,
                         "across ranks, with 3 for each real vector, 2 for each real scalar and 1 for each reduction, "
                         "this comes to %d, and the limit is %d: split the formula in two",
                         vb_words_of(job), VB_INTERPRETED_WORDS);
    VB_TRY(vb_check(job));
    return n > 0 ? check_inputs_last(job) : VB_OK;
}
