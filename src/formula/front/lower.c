/* An operation as real values. Here complex numbers come apart, so that every later value is a real. */
#include "formula/front/nodes.h"

/* Where an operation stands. Its operands' values are those from `first` on. */
typedef struct {
    vb_program *program;
    vb_token token;
    vb_node *first;
} site;

#define COUNT_OF(...) (int)(sizeof(vb_node *[]){__VA_ARGS__} / sizeof(vb_node *))
#define STEP(s, op, ...) vb_operate((s)->program, (s)->token, op, COUNT_OF(__VA_ARGS__), (vb_node *[]){__VA_ARGS__})

static vb_node *zero(const site *s) { return vb_constant(s->program, s->token, 0); }
static vb_node *im_or_zero(const site *s, vb_components z) { return z.im ? z.im : zero(s); }
static vb_node *negated(const site *s, vb_node *x) { return STEP(s, VB_DO_NEG, x); }
static vb_components as_real(vb_node *x) { return (vb_components){x, NULL}; }
static vb_components joined(const site *s, vb_node *re, vb_node *im)
{
    return vb_complex(s->program, s->token, re, im);
}

static vb_node *call(const site *s, vb_function function, vb_node *a, vb_node *b)
{
    vb_node *v = b ? STEP(s, VB_DO_CALL, a, b) : STEP(s, VB_DO_CALL, a);
    v->function = function;
    return v;
}

static vecblas_status refuse(const site *s, const char *cause)
{
    return VB_REFUSE_TOKEN(&s->program->text, s->token, "%s", cause);
}

static vb_components sum_or_difference(const site *s, vb_opcode op, vb_components a, vb_components b)
{
    vb_node *re = STEP(s, op, a.re, b.re);
    if (a.im && b.im)
        return joined(s, re, STEP(s, op, a.im, b.im));
    if (a.im)
        return joined(s, re, a.im);
    return joined(s, re, op == VB_DO_SUB ? negated(s, b.im) : b.im);
}

/* For a real factor or divisor. */
static vb_components each_component(const site *s, vb_opcode op, vb_components z, vb_node *x)
{
    vb_node *re = STEP(s, op, z.re, x);
    return joined(s, re, STEP(s, op, z.im, x));
}

/* As `times` in kernels/types/arithmetic.h rounds. */
static vb_components product(const site *s, vb_components a, vb_components b)
{
    if (!a.im || !b.im)
        return each_component(s, VB_DO_MUL, a.im ? a : b, a.im ? b.re : a.re);
    vb_node *re = STEP(s, VB_DO_FMA, a.re, b.re, negated(s, STEP(s, VB_DO_MUL, a.im, b.im)));
    return joined(s, re, STEP(s, VB_DO_FMA, a.re, b.im, STEP(s, VB_DO_MUL, a.im, b.re)));
}

static vb_components quotient(const site *s, vb_components a, vb_components b)
{
    if (!b.im)
        return each_component(s, VB_DO_DIV, a, b.re);
    a.im = im_or_zero(s, a);
    vb_node *re = STEP(s, VB_DO_QUOTIENT_RE, a.re, a.im, b.re, b.im);
    return joined(s, re, STEP(s, VB_DO_QUOTIENT_IM, a.re, a.im, b.re, b.im));
}

/* A test of each component, and their answers joined by `both`. A test of two operands has a `b`. */
static vb_components tested(const site *s, vb_opcode op, vb_opcode both, vb_components a, const vb_components *b)
{
    a.im = im_or_zero(s, a);
    vb_node *re = b ? STEP(s, op, a.re, b->re) : STEP(s, op, a.re);
    return as_real(STEP(s, both, re, b ? STEP(s, op, a.im, im_or_zero(s, *b)) : STEP(s, op, a.im)));
}

static vb_components chosen(const site *s, vb_node *condition, vb_components a, vb_components b)
{
    a.im = im_or_zero(s, a);
    b.im = im_or_zero(s, b);
    vb_node *re = STEP(s, VB_DO_SELECT, condition, a.re, b.re);
    return joined(s, re, STEP(s, VB_DO_SELECT, condition, a.im, b.im));
}

static vb_components exponential(const site *s, vb_components z)
{
    vb_node *size = call(s, VB_FUNCTION_cexp_size, z.re, NULL);
    vb_node *re = call(s, VB_FUNCTION_cexp_re, call(s, VB_FUNCTION_cos, z.im, NULL), size);
    return joined(s, re, call(s, VB_FUNCTION_cexp_im, call(s, VB_FUNCTION_sin, z.im, NULL), size));
}

/* The sign of the imaginary part, even of a zero, says which side of the cut z is on. */
static vb_components square_root(const site *s, vb_components z)
{
    vb_node *larger = call(s, VB_FUNCTION_csqrt_larger, z.re, z.im);
    vb_node *smaller = call(s, VB_FUNCTION_csqrt_smaller, z.im, larger);
    vb_node *is_leftwards = STEP(s, VB_DO_LESS, z.re, zero(s));
    vb_node *re = STEP(s, VB_DO_SELECT, is_leftwards, smaller, larger);
    return joined(s, re, STEP(s, VB_DO_COPYSIGN, STEP(s, VB_DO_SELECT, is_leftwards, larger, smaller), z.im));
}

static vb_components logarithm(const site *s, vb_components z)
{
    vb_node *re = call(s, VB_FUNCTION_clog_re, z.re, z.im);
    return joined(s, re, call(s, VB_FUNCTION_atan2, z.im, z.re));
}

static vecblas_status reduce(const site *s, vb_node *reduction, vb_node **result)
{
    *result = reduction;
    return vb_add_reduction(s->program, s->first, reduction);
}

/* Its real component keeps the passes as they were written, so the other may go. */
static vecblas_status reduce_imaginary(const site *s, vb_node *reduction, vb_components *result)
{
    reduction->is_optional = true;
    return reduce(s, reduction, &result->im);
}

/* With the terms of `add_product` in kernels/sums/sum.h. */
static vecblas_status dot(const site *s, bool conjugates, vb_components a, vb_components b, vb_components *result)
{
    if (!a.im || !b.im) {
        VB_TRY(reduce(s, STEP(s, VB_DO_DOT, a.re, b.re), &result->re));
        if (a.im)
            return reduce_imaginary(s, STEP(s, VB_DO_DOT, conjugates ? negated(s, a.im) : a.im, b.re), result);
        return b.im ? reduce_imaginary(s, STEP(s, VB_DO_DOT, a.re, b.im), result) : VB_OK;
    }
    vb_node *minus_im = negated(s, a.im);
    VB_TRY(reduce(s, STEP(s, VB_DO_DOT_PAIR, a.re, b.re, conjugates ? a.im : minus_im, b.im), &result->re));
    return reduce_imaginary(s, STEP(s, VB_DO_DOT_PAIR, a.re, b.im, conjugates ? minus_im : a.im, b.re), result);
}

static const char *remedy_for(vb_operation o)
{
    const vb_opcode op = o.op;
    if (op == VB_DO_CALL && o.function == VB_FUNCTION_pow)
        return "this takes no complex value: multiply, or give it abs() of one";
    if (op == VB_DO_DOT)
        return "a complex dot product is dotu, or dotc, which conjugates its first argument";
    if (op == VB_DO_SIGN)
        return "this takes no complex value: write z == 0 ? 0 : z / abs(z)";
    if (op == VB_DO_FMA)
        return "this takes no complex value: write a * b + c";
    if (op == VB_DO_NOT || op == VB_DO_AND || op == VB_DO_OR || op == VB_DO_SELECT)
        return "a complex value is not true or false: compare it, as in z != 0";
    return "this takes no complex value: give it real(), imag() or abs() of one";
}

/* Some operand is complex. Any other operation takes only reals. */
static vecblas_status lower_complex(const site *s, vb_operation o, vb_components *x)
{
    const vb_components a = x[0];
    const vb_opcode op = o.op;
    if (op == VB_DO_ADD || op == VB_DO_SUB) {
        *x = sum_or_difference(s, op, a, x[1]);
    } else if (op == VB_DO_MUL) {
        *x = product(s, a, x[1]);
    } else if (op == VB_DO_DIV) {
        *x = quotient(s, a, x[1]);
    } else if (op == VB_DO_NEG) {
        x->re = negated(s, a.re);
        x->im = negated(s, a.im);
    } else if (op == VB_DO_EQUAL || op == VB_DO_UNEQUAL) {
        *x = tested(s, op, op == VB_DO_EQUAL ? VB_DO_AND : VB_DO_OR, a, &x[1]);
    } else if (op == VB_DO_ISFINITE || op == VB_DO_ISNAN || op == VB_DO_ISINF) {
        *x = tested(s, op, op == VB_DO_ISFINITE ? VB_DO_AND : VB_DO_OR, a, NULL);
    } else if (op == VB_DO_SELECT && !a.im) {
        *x = chosen(s, a.re, x[1], x[2]);
    } else if (op == VB_DO_ABS) {
        *x = as_real(call(s, VB_FUNCTION_hypot, a.re, a.im));
    } else if (op == VB_DO_CALL && o.function == VB_FUNCTION_exp) {
        *x = exponential(s, a);
    } else if (op == VB_DO_CALL && o.function == VB_FUNCTION_log) {
        *x = logarithm(s, a);
    } else if (op == VB_DO_SQRT) {
        *x = square_root(s, a);
    } else if (op == VB_DO_SUM) {
        VB_TRY(reduce(s, STEP(s, op, a.re), &x->re));
        return reduce_imaginary(s, STEP(s, op, a.im), x);
    } else if (op == VB_DO_NRM2) {
        x->im = NULL;
        return reduce(s, STEP(s, VB_DO_NRM2_PAIR, a.re, a.im), &x->re);
    } else {
        return refuse(s, remedy_for(o));
    }
    return VB_OK;
}

static vecblas_status lower_real(const site *s, vb_operation o, vb_components *x)
{
    vb_node *operands[VB_VALUE_OPERANDS];
    for (int i = 0; i < o.operands; i++)
        operands[i] = x[i].re;
    *x = as_real(vb_operate(s->program, s->token, o.op, o.operands, operands));
    x->re->function = o.function;
    return vb_is_reduction(o.op) ? vb_add_reduction(s->program, s->first, x->re) : VB_OK;
}

vecblas_status vb_lower(vb_program *program, vb_token token, vb_operation o, vb_node *first, vb_components *x)
{
    const site *s = &(site){program, token, first};
    bool has_complex = false;
    for (int i = 0; i < o.operands; i++)
        has_complex |= x[i].im != NULL;
    switch (o.meaning) {
    case VB_ITS_STEP: return has_complex ? lower_complex(s, o, x) : lower_real(s, o, x);
    case VB_DOTU:
    case VB_DOTC: return dot(s, o.meaning == VB_DOTC, x[0], x[1], x);
    case VB_ITS_LENGTH: *x = as_real(vb_length(program, token)); break;
    case VB_REAL_PART: *x = as_real(x->re); break;
    case VB_IMAG_PART: *x = as_real(vb_level_with(program, token, im_or_zero(s, *x), x->re)); break;
    case VB_CONJ: x->im = x->im ? negated(s, x->im) : NULL; break;
    case VB_RE_AND_IM:
        if (has_complex)
            return refuse(s, "complex() takes two real values: give it real() or imag() of a complex one");
        *x = joined(s, x[0].re, x[1].re);
        break;
    case VB_OF_NEGATED:
        if (has_complex)
            return refuse(s, remedy_for(o));
        VB_TRY(reduce(s, STEP(s, o.op, negated(s, x->re)), &x->re));
        x->re = o.op == VB_DO_MAXVAL ? negated(s, x->re) : x->re;
        break;
    case VB_COUNTS: {
        vb_node *truth = x->im ? STEP(s, VB_DO_OR, x->re, x->im) : STEP(s, VB_DO_TO_BOOL, x->re);
        x->im = NULL;
        return reduce(s, STEP(s, o.op, truth), &x->re);
    }
    }
    return VB_OK;
}
