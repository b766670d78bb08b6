/* The interpreter's steps, on scalars or on a thread's portion of the vectors. */
#ifndef VB_ENGINES_FORMULA_STEPS_H
#define VB_ENGINES_FORMULA_STEPS_H

#include "engines/formula_arithmetic.h"
#include "engines/formula_heavy.h"
#include "engines/formula_pass.h"

VB_FN void run_scalar_steps(bool has_heavy, const vb_instruction *instructions, unsigned from, unsigned to,
                            real *scalar)
{
    vb_instruction next = instructions[from];
    VB_NO_UNROLL
    while (from < to) {
        const vb_step step = vb_decode_step(next);
        next = instructions[++from];
        const real a = scalar[step.a], b = scalar[step.b];
        if (!has_heavy || !vb_is_heavy(step.code)) {
            scalar[step.to] = compute((vb_opcode)step.code, a, b, scalar[step.c]);
            continue;
        }
        real c = 0, d = 0;
        if (vb_has_four_operands(step.code)) {
            c = scalar[step.c];
            d = scalar[vb_decode_step(next).b];
            next = instructions[++from];
        }
        scalar[step.to] = compute_heavy(step.code, step.c, a, b, c, d);
    }
}

/* Gives `s` one column of the registers in shared memory. */
VB_FN void place_registers(portion *s, char *shared, unsigned column)
{
    const vb_formula_arg *a = s->a;
    const uint32_t place = a->registers_at + column / VB_WARP * a->warp_bytes + column % VB_WARP * VB_PACK_BYTES;
    s->column = vb_kept_shared(shared + place);
    s->register_bytes = s->plain || s->depth > 1 ? (uint32_t)s->depth * DEPTH_PITCH : a->register_bytes;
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

VB_FN void take_in_lane(vb_opcode op, const portion *s, table lanes, unsigned lane, values *a, values b)
{
    vb_partial total;
    WITH_SUM(op, total = get_partial(sum, lanes, lane));
    take_terms(op, s, &total, a, b);
    WITH_SUM(op, put_partial(sum, lanes, lane, total));
}

VB_FN void take_half_of_pair(const formula_pass *p, vb_reduction r, const portion *s, unsigned lane, values a, values b)
{
    if (p->is_exact)
        take_exactly(r, s, lanes_of(p), lane, a, b);
    else if (r.op == VB_STEP_DOT)
        take_in_lane(VB_STEP_DOT, s, from_word(lanes_of(p), r.word), lane, &a, b);
    else
        take_in_lane(VB_STEP_NRM2, s, from_word(lanes_of(p), r.word), lane, &a, b);
}

typedef struct {
    real at[PACK];
} pack_of_reals;

/* Overlapping the longest in double would take too many registers. */
#define CALL_ON_PACK(name, operands, weight, ...) \
    case VB_FUNCTION_##name: \
        VB_GPU_UNROLL \
        for (int i = 0; i < PACK; i++) \
            a.at[i] = VB_DOUBLE && (weight) > 100 ? call_function(which, a.at[i], b.at[i]) \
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
VB_FN values run_heavy_step(const formula_pass *p, vb_step step, vb_step second, const portion *s,
                            const real *scalar_registers, unsigned lane, values a)
{
    const unsigned op = step.code >> VB_CODE_SHIFT;
    if (op == VB_STEP_INDEX) {
        EACH_REAL(i, s) { a.at[i] = index_of(s, i); }
        return a;
    }
    const bool has_b = step.b || (step.code & VB_B_IS_SCALAR);
    const values b = has_b ? operand(s, scalar_registers, step.code & VB_B_IS_SCALAR, step.b) : a;
    if (op == VB_STEP_CALL) {
        pack_of_reals x, y;
        memcpy(&x, &a, sizeof x);
        memcpy(&y, &b, sizeof y);
        x = call_on_pack((vb_function)step.c, x, y);
        memcpy(&a, &x, sizeof x);
        return a;
    }
    const values c = operand(s, scalar_registers, step.code & VB_C_IS_SCALAR, step.c);
    const values d = operand(s, scalar_registers, second.code & VB_B_IS_SCALAR, second.b);
    const vb_reduction r = vb_reduction_of(op, step.to);
    if (!r.is_pair) {
        EACH_REAL(i, s) { a.at[i] = compute_heavy(op, 0, a.at[i], b.at[i], c.at[i], d.at[i]); }
        return a;
    }
    VB_NO_UNROLL
    for (int half = 0; half < 2; half++)
        take_half_of_pair(p, r, s, lane, half ? c : a, half ? d : b);
    return a;
}

/* A pack at a time, which needs fewer registers. The accumulator's packs go round. */
VB_FN void run_heavy_packs(const formula_pass *p, vb_step step, vb_step second, const portion *s,
                           const real *scalar_registers, unsigned lane, values *a)
{
    VB_NO_UNROLL
    for (int d = 0; d < s->depth; d++) {
        const portion one = one_pack(s, d);
        const values value = run_heavy_step(p, step, second, &one, scalar_registers, lane, *a);
        EACH_REAL(i, s) { a->at[i] = i + PACK < s->depth * PACK ? a->at[(i + PACK) % MOST_REALS] : value.at[i % PACK]; }
    }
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

#define TAKE(name, is_scalar, b) \
    case CODE(name, is_scalar): take_in_lane(VB_STEP_##name, s, from_word(lanes, step.to), lane, &a, b); continue;

/* One decoding serves the whole portion. `a` is the accumulator. */
VB_FN void run_vector_steps(const formula_pass *p, bool has_heavy, const vb_instruction *instructions, const portion *s,
                            const real *scalar_registers, unsigned lane)
{
    const table lanes = lanes_of(p);
    values a = {{0}};
    const vb_instruction *at = instructions + p->facts->body;
    vb_instruction next = *at;
    VB_NO_UNROLL
    for (;;) {
        const vb_step step = vb_decode_step(next);
        const vb_reduction r = {(uint8_t)(step.code >> VB_CODE_SHIFT), (uint8_t)step.to};
        next = *++at;
        if (step.a)
            read_register(s, step.a, &a);
        if (p->is_exact && is_sum(r.op)) {
            const values b = r.op == VB_STEP_DOT ? operand(s, scalar_registers, step.code & VB_B_IS_SCALAR, step.b) : a;
            take_exactly(r, s, lanes, lane, a, b);
            continue;
        }
        switch (step.code) {
            VB_ARITHMETIC(COMPUTE_ALL)
            TAKE(SUM, 0, a)
            TAKE(SUM_OF_SQUARES, 0, a)
            TAKE(DOT, 0, operand(s, scalar_registers, false, step.b))
            TAKE(DOT, VB_B_IS_SCALAR, operand(s, scalar_registers, true, step.b))
            TAKE(NRM2, 0, a)
            TAKE(MAXVAL, 0, a)
        case CODE(STORE, 0): break;
        default:
            if (!has_heavy || r.op == VB_STEP_END)
                return;
            run_heavy_packs(p, step, vb_decode_step(next), s, scalar_registers, lane, &a);
            next = vb_has_four_operands(r.op) ? *++at : next;
            if (r.op > VB_STEP_END) /* a reduction */
                continue;
        }
        if (!(step.to | step.stores))
            continue;
        if (step.to)
            write_register(s, step.to, &a);
        if (step.stores)
            store_vector(s, step.stores - 1, &a);
    }
}

#endif
