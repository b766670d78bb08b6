/* The interpreter's vector steps, on a thread's portion. One decoding serves all its elements. */
#ifndef VB_FORMULA_STEPS_H
#define VB_FORMULA_STEPS_H

#include "formula/arithmetic.h"
#include "formula/exact.h"
#include "formula/registers.h"
#include "formula/terms.h"

/* Where a thread's terms go. */
typedef struct {
    sum_table sums;
    uint32_t *long_sums; /* its column of the first, or NULL unless they are exact */
} lane_sums;

VB_FN values operand(const interpreter *in, bool is_scalar, unsigned at)
{
    values x = {{0}};
    at = vb_opaque(at); /* or every step would work out every kind of address */
    if (!is_scalar)
        read_register(in, at, &x);
    EACH_REAL(i, in) { x.at[i] = is_scalar ? in->scalars[at] : x.at[i]; }
    return x;
}

VB_FN void compute_each(const interpreter *in, unsigned code, vb_step step, values *a)
{
    const unsigned op = code >> VB_CODE_SHIFT;
    const values b = operands_of(op) > 1 ? operand(in, code & VB_B_IS_SCALAR, step.b) : *a;
    const values c = operands_of(op) > 2 ? operand(in, code & VB_C_IS_SCALAR, step.c) : *a;
    EACH_REAL(i, in) { a->at[i] = compute(op, a->at[i], b.at[i], c.at[i]); }
}

/* Only a dot has a `b`. */
VB_FN void take_terms(const interpreter *in, vb_opcode op, const lane_sums *lane, int r, values a, values b)
{
    const int count = in->depth * PACK;
    if (!moves_packs(in->p)) {
        const portion p = opaque_portion(in->p);
        EACH_REAL(i, in)
        {
            a.at[i] = exists(p, i) ? a.at[i] : op == VB_DO_MAXVAL || op == VB_DO_ARGMAX ? -(real)INFINITY : 0;
            b.at[i] = exists(p, i) ? b.at[i] : 0;
        }
    }
    const real *factors = op == VB_DO_DOT ? b.at : a.at;
    const bool rounds = op != VB_DO_MAXVAL && op != VB_DO_ARGMAX && op != VB_DO_COUNT;
    if (!in->plain && rounds && lane->long_sums) {
        take_exactly(lane->long_sums + r * LONG_CELLS, count, a.at, op == VB_DO_SUM ? NULL : factors);
        return;
    }
    vb_partial total = get_sum(lane->sums, r, 0, 0);
    if (op == VB_DO_SUM)
        take_sum(&total, count, a.at);
    else if (op == VB_DO_DOT || op == VB_DO_SUM_OF_SQUARES)
        take_dot(&total, count, a.at, factors);
    else if (op == VB_DO_NRM2)
        take_nrm2(&total, count, a.at);
    else if (op == VB_DO_MAXVAL)
        take_maxval(&total, count, a.at);
    else if (op == VB_DO_ARGMAX)
        take_argmax(&total, count, a.at, in->p);
    else if (op == VB_DO_COUNT)
        take_count(&total, count, a.at);
    put_sum(lane->sums, r, 0, 0, total);
}

typedef struct {
    real at[PACK];
} pack_of_reals;

/* Overlapping the longest in double would take too many registers. */
#define CALL_ON_PACK(name, operands, weight, ...) \
    case VB_FUNCTION_##name: \
        VB_GPU_UNROLL \
        for (int i = 0; i < PACK; i++) \
            a.at[i] = VB_DOUBLE && (weight) > 60 ? call_function(which, a.at[i], b.at[i]) \
                                                 : APPLY_##operands(name##_of, a.at[i], b.at[i]); \
        break;

/* A pack shares the call and the choice of function, and its elements' instructions overlap. */
VB_RARE pack_of_reals call_on_pack(vb_function which, pack_of_reals a, pack_of_reals b)
{
    switch (which) {
        VB_FUNCTIONS(CALL_ON_PACK)
    case VB_FUNCTION_COUNT: break;
    }
    return a;
}

/* For a portion of one pack. `second` is the step's second instruction, if it has one. */
VB_FN values run_heavy_step(const interpreter *in, vb_step step, vb_step second, const lane_sums *lane, values a)
{
    const unsigned op = step.code >> VB_CODE_SHIFT;
    if (op == VB_DO_INDEX) {
        EACH_REAL(i, in) { a.at[i] = index_of(in->p, i); }
        return a;
    }
    if (op == VB_DO_ARGMAX || op == VB_DO_COUNT) {
        take_terms(in, op == VB_DO_ARGMAX ? VB_DO_ARGMAX : VB_DO_COUNT, lane, (int)step.to, a, a);
        return a;
    }
    const bool has_b = step.b || (step.code & VB_B_IS_SCALAR);
    const values b = has_b ? operand(in, step.code & VB_B_IS_SCALAR, step.b) : a;
    if (op == VB_DO_CALL) {
        pack_of_reals x, y;
        memcpy(&x, &a, sizeof x);
        memcpy(&y, &b, sizeof y);
        x = call_on_pack((vb_function)step.c, x, y);
        memcpy(&a, &x, sizeof x);
        return a;
    }
    VB_NO_UNROLL
    for (int half = 0; half < 2 && op == VB_DO_NRM2_PAIR; half++)
        take_terms(in, VB_DO_NRM2, lane, (int)step.to, half ? b : a, half ? b : a);
    if (op == VB_DO_NRM2_PAIR)
        return a;
    const values c = operand(in, step.code & VB_C_IS_SCALAR, step.c);
    const values d = operand(in, second.code & VB_B_IS_SCALAR, second.b);
    if (op != VB_DO_DOT_PAIR) {
        EACH_REAL(i, in) { a.at[i] = quotient_component(op == VB_DO_QUOTIENT_IM, a.at[i], b.at[i], c.at[i], d.at[i]); }
        return a;
    }
    VB_NO_UNROLL
    for (int half = 0; half < 2; half++)
        take_terms(in, VB_DO_DOT, lane, (int)step.to, half ? c : a, half ? d : b);
    return a;
}

/* A pack at a time, which needs fewer registers. The accumulator's packs go round. */
VB_FN void run_heavy_packs(const interpreter *in, vb_step step, vb_step second, const lane_sums *lane, values *a)
{
    interpreter one = *in;
    one.depth = 1;
    VB_NO_UNROLL
    for (int d = 0; d < in->depth; d++) {
        const values value = run_heavy_step(&one, step, second, lane, *a);
        EACH_REAL(i, in)
        {
            a->at[i] = i + PACK < in->depth * PACK ? a->at[(i + PACK) % MOST_REALS] : value.at[i % PACK];
        }
        one.registers += DEPTH_PITCH;
        one.p = from_pack(one.p, 1);
    }
}

#define COMPUTE_EACH(code) \
    case code: \
        compute_each(in, code, step, &a); \
        break;
#define COMPUTE_EACH_CODE(name, operands, ...) VB_CODES_##operands(COMPUTE_EACH, name)

/* `a` is the accumulator. */
VB_FN void run_vector_steps(const interpreter *in, const vb_pass_code *pass, const lane_sums *lane)
{
    values a = {{0}};
    const vb_instruction *at = (const vb_instruction *)(in->code + 1) + pass->vector_steps;
    vb_instruction next = *at;
    VB_NO_UNROLL
    for (;;) {
        const vb_step step = vb_decode_step(next);
        const unsigned op = step.code >> VB_CODE_SHIFT;
        const int r = (int)step.to;
        next = *++at;
        if (step.a)
            read_register(in, step.a, &a);
        switch (step.code) {
            VB_ARITHMETIC(COMPUTE_EACH_CODE)
        case VB_CODE(STORE, 0): break;
        case VB_CODE(SUM, 0): take_terms(in, VB_DO_SUM, lane, r, a, a); continue;
        case VB_CODE(SUM_OF_SQUARES, 0): take_terms(in, VB_DO_SUM_OF_SQUARES, lane, r, a, a); continue;
        case VB_CODE(NRM2, 0): take_terms(in, VB_DO_NRM2, lane, r, a, a); continue;
        case VB_CODE(MAXVAL, 0): take_terms(in, VB_DO_MAXVAL, lane, r, a, a); continue;
        case VB_CODE(DOT, 0):
        case VB_CODE(DOT, VB_B_IS_SCALAR):
            take_terms(in, VB_DO_DOT, lane, r, a, operand(in, step.code & VB_B_IS_SCALAR, step.b));
            continue;
        default:
            if (in->plain || op == VB_DO_END)
                return;
            run_heavy_packs(in, step, vb_decode_step(next), lane, &a);
            next = vb_has_four_operands(op) ? *++at : next;
            if (op == VB_DO_DOT_PAIR || op == VB_DO_NRM2_PAIR || op == VB_DO_ARGMAX || op == VB_DO_COUNT)
                continue;
        }
        if (!(step.to | step.stores))
            continue;
        if (step.to)
            write_register(in, step.to, &a);
        if (step.stores)
            store_vector(in, (int)step.stores - 1, &a);
    }
}

#endif
