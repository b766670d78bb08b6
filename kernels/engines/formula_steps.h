/* The interpreter: what each step computes, on scalars or on a thread's portion of the vectors. */
#ifndef VB_ENGINES_FORMULA_STEPS_H
#define VB_ENGINES_FORMULA_STEPS_H

#include "engines/formula_exact.h"

VB_FN real compute(vb_opcode op, real a, real b, real c)
{
    switch (op) {
    case VB_STEP_ADD: return a + b;
    case VB_STEP_SUB: return a - b;
    case VB_STEP_SUB_FROM: return b - a;
    case VB_STEP_MUL: return a * b;
    case VB_STEP_DIV: return a / b;
    case VB_STEP_ADD_PRODUCT: return a + b * c; /* these six round twice, and only save a step */
    case VB_STEP_SUB_PRODUCT: return a - b * c;
    case VB_STEP_FROM_PRODUCT: return b * c - a;
    case VB_STEP_MUL_ADD: return a * b + c;
    case VB_STEP_MUL_SUB: return a * b - c;
    case VB_STEP_MUL_FROM: return c - a * b;
    case VB_STEP_FMA: return fma(a, b, c);
    case VB_STEP_NEG: return -a;
    case VB_STEP_ABS: return fabs(a);
    case VB_STEP_SQUARE: return a * a;
    case VB_STEP_SQRT: return sqrt(a);
    case VB_STEP_MIN: return extreme(false, a, b);
    case VB_STEP_MAX: return extreme(true, a, b);
    case VB_STEP_COPYSIGN: return isnan(b) ? fabs(a) : copysign(a, b); /* a NaN's sign differs between machines */
    case VB_STEP_LESS: return a < b ? 1 : 0;
    case VB_STEP_AT_MOST: return a <= b ? 1 : 0;
    case VB_STEP_MORE: return a > b ? 1 : 0;
    case VB_STEP_AT_LEAST: return a >= b ? 1 : 0;
    case VB_STEP_EQUAL: return a == b ? 1 : 0;
    case VB_STEP_UNEQUAL: return a != b ? 1 : 0;
    case VB_STEP_AND: return a != 0 && b != 0 ? 1 : 0;
    case VB_STEP_OR: return a != 0 || b != 0 ? 1 : 0;
    case VB_STEP_NOT: return a == 0 ? 1 : 0;
    case VB_STEP_SELECT: return a != 0 ? b : c;
    case VB_STEP_ISNAN: return isnan(a) ? 1 : 0;
    case VB_STEP_ISFINITE: return fabs(a) <= REAL_MAX ? 1 : 0;
    case VB_STEP_TO_HALF: return decode(VB_AS_HALF, encode(VB_AS_HALF, a));
    case VB_STEP_TO_BFLOAT16: return decode(VB_AS_BFLOAT16, encode(VB_AS_BFLOAT16, a));
    case VB_STEP_TO_FLOAT: return decode(VB_AS_FLOAT, encode(VB_AS_FLOAT, a));
    case VB_STEP_BROADCAST: return b;
    case VB_STEP_END:
    case VB_STEP_STORE:
    case VB_STEP_SUM:
    case VB_STEP_SUM_OF_SQUARES:
    case VB_STEP_DOT:
    case VB_STEP_NRM2:
    case VB_STEP_MAXVAL: break;
    }
    return a;
}

VB_FN void run_scalar_steps(const vb_instruction *instructions, unsigned from, unsigned to, real *scalar_registers)
{
    vb_instruction next = instructions[from];
    VB_NO_UNROLL
    while (from < to) {
        const vb_step step = vb_decode_step(next);
        next = instructions[++from];
        scalar_registers[step.to] =
            compute((vb_opcode)step.code, scalar_registers[step.a], scalar_registers[step.b], scalar_registers[step.c]);
    }
}

VB_FN values operand(const portion *s, const real *scalar_registers, bool is_scalar, unsigned at)
{
    values x = {{0}};
    at = vb_opaque(at); /* or every step would work out every kind of address */
    if (!is_scalar)
        read_register(s, at, &x);
    EACH_REAL(i, s) { x.at[i] = is_scalar ? scalar_registers[at] : x.at[i]; }
    return x;
}

VB_FN void compute_each(int code, int operands, vb_step step, const portion *s, const real *scalar_registers, values *a)
{
    const values b = operands > 1 ? operand(s, scalar_registers, code & VB_B_IS_SCALAR, step.b) : *a;
    const values c = operands > 2 ? operand(s, scalar_registers, code & VB_C_IS_SCALAR, step.c) : *a;
    EACH_REAL(i, s) { a->at[i] = compute((vb_opcode)(code >> VB_CODE_SHIFT), a->at[i], b.at[i], c.at[i]); }
}

/* Ordinary terms need no factor, so one test serves them all. */
VB_FN void add_squares(vb_partial *total, const portion *s, values x)
{
    bool ordinary = takes_ordinary(total), any = false;
    EACH_REAL(i, s)
    {
        ordinary &= is_ordinary(x.at[i]);
        any |= x.at[i] != 0;
    }
    if (ordinary) {
        total->w[FACTOR] = any ? 1 : total->w[FACTOR];
        EACH_REAL(i, s) { twofold_add_product(total->w, x.at[i], x.at[i]); }
        return;
    }
    VB_NO_UNROLL
    for (int left = s->depth * PACK; left > 0; left--) {
        add_square(total, x.at[0]);
        EACH_REAL(i, s)
        { /* registers have no index */
            x.at[i] = x.at[(i + 1) % MOST_REALS];
        }
    }
}

/* Elements past the end become terms that change no bit. */
VB_FN void take_terms(vb_opcode op, const portion *s, table lanes, unsigned lane, values *a, values b)
{
    if (!is_whole(s)) {
        const real neutral = op == VB_STEP_MAXVAL ? -(real)INFINITY : 0;
        const int left = (int)vb_opaque(s->left), pack_step = (int)vb_opaque(s->pack_step);
        EACH_REAL(i, s)
        {
            const bool exists = i / PACK * pack_step + i % PACK < left;
            a->at[i] = exists ? a->at[i] : neutral;
            b.at[i] = exists ? b.at[i] : 0;
        }
    }
    vb_partial total;
    WITH_SUM(op, total = get_partial(sum, lanes, lane));
    if (op == VB_STEP_NRM2)
        add_squares(&total, s, *a);
    EACH_REAL(i, s)
    {
        if (op == VB_STEP_SUM)
            add_real(&total, a->at[i]);
        else if (op == VB_STEP_DOT || op == VB_STEP_SUM_OF_SQUARES)
            add_product(&total, from_real(a->at[i]), from_real(op == VB_STEP_DOT ? b.at[i] : a->at[i]));
        else if (op == VB_STEP_MAXVAL)
            keep_highest(&total, a->at[i]);
    }
    WITH_SUM(op, put_partial(sum, lanes, lane, total));
}

/* A branch costs more than a step's arithmetic does, so there is a case for each place that operands can be in. */
#define CODE(name, is_scalar) (VB_STEP_##name << VB_CODE_SHIFT | (is_scalar))
#define COMPUTE(name, operands, is_scalar) \
    case CODE(name, is_scalar): \
        compute_each(CODE(name, is_scalar), operands, step, s, scalar_registers, &a); \
        break;
#define COMPUTE_1(name, operands) COMPUTE(name, operands, 0)
#define COMPUTE_2(name, operands) COMPUTE(name, operands, 0) COMPUTE(name, operands, VB_B_IS_SCALAR)
#define COMPUTE_3(name, operands) \
    COMPUTE_2(name, operands) \
    COMPUTE(name, operands, VB_C_IS_SCALAR) COMPUTE(name, operands, VB_B_IS_SCALAR | VB_C_IS_SCALAR)
#define COMPUTE_ALL(name, operands) COMPUTE_##operands(name, operands)

/* One decoding serves the whole portion. `a` is the accumulator. */
VB_FN void run_vector_steps(const vb_formula_arg *arg, const vb_instruction *instructions, const portion *s,
                            const real *scalar_registers, table lanes, unsigned lane)
{
    values a = {{0}};
    const vb_instruction *at = instructions + arg->body;
    vb_instruction next = *at;
    VB_NO_UNROLL
    for (;;) {
        const vb_step step = vb_decode_step(next);
        next = *++at;
        if (step.a)
            read_register(s, step.a, &a);
        switch (step.code) {
            VB_ARITHMETIC(COMPUTE_ALL)
            COMPUTE(BROADCAST, 2, VB_B_IS_SCALAR)
        case CODE(STORE, 0): break;
        case CODE(SUM, 0):
            if (!s->plain && arg->exact)
                goto exactly;
            take_terms(VB_STEP_SUM, s, from_word(lanes, step.to), lane, &a, a);
            continue;
        case CODE(SUM_OF_SQUARES, 0):
            if (!s->plain && arg->exact)
                goto exactly;
            take_terms(VB_STEP_SUM_OF_SQUARES, s, from_word(lanes, step.to), lane, &a, a);
            continue;
        case CODE(DOT, 0):
            if (!s->plain && arg->exact)
                goto exactly;
            take_terms(VB_STEP_DOT, s, from_word(lanes, step.to), lane, &a,
                       operand(s, scalar_registers, false, step.b));
            continue;
        case CODE(DOT, VB_B_IS_SCALAR):
            if (!s->plain && arg->exact)
                goto exactly;
            take_terms(VB_STEP_DOT, s, from_word(lanes, step.to), lane, &a, operand(s, scalar_registers, true, step.b));
            continue;
        case CODE(NRM2, 0):
            if (!s->plain && arg->exact)
                goto exactly;
            take_terms(VB_STEP_NRM2, s, from_word(lanes, step.to), lane, &a, a);
            continue;
        case CODE(MAXVAL, 0): take_terms(VB_STEP_MAXVAL, s, from_word(lanes, step.to), lane, &a, a); continue;
        default:
            return; /* at VB_STEP_END */
        exactly:    /* one copy of it serves every kind of sum */
            take_exactly(step, s, scalar_registers, lanes, lane, a);
            continue;
        }
        if (!(step.to | step.stores))
            continue;
        if (step.to)
            write_register(s, step.to, &a);
        if (step.stores)
            store_vector(arg, s, step.stores - 1, &a);
    }
}

#endif
