/* What the interpreters' steps compute, on one value each. */
#ifndef VB_FORMULA_ARITHMETIC_H
#define VB_FORMULA_ARITHMETIC_H

#include "formula/code.h"
#include "formula/scalars.h"
#include "functions/all.h"
#include "sums/highest.h"

/* clang-format off */
#define OPERANDS_CASE(name, operands, ...) case VB_DO_##name: return operands;
#define COMPUTE_CASE(name, operands, type, weight, expression) case VB_DO_##name: return (real)(expression);
/* clang-format on */

/* These two are for the rows of VB_ARITHMETIC. */
VB_FN int operands_of(unsigned op)
{
    switch (op) {
        VB_ARITHMETIC(OPERANDS_CASE) /* NOLINT(bugprone-branch-clone) */
    default: return 0;
    }
}

VB_FN real compute(unsigned op, real a, real b, real c)
{
    switch (op) {
        VB_ARITHMETIC(COMPUTE_CASE)
    default: return a;
    }
}

/* One copy serves a whole kernel. */
VB_RARE real quotient_component(bool is_imaginary, real a, real b, real c, real d)
{
    const quotient q = quotient_of(a, b, c, d);
    return is_imaginary ? q.im : q.re;
}

VB_FN void run_scalar_steps(bool has_heavy, const vb_instruction *instructions, unsigned from, unsigned to,
                            real *scalar)
{
    vb_instruction next = instructions[from];
    VB_NO_UNROLL
    while (from < to) {
        const vb_step step = vb_decode_step(next);
        next = instructions[++from];
        const real a = scalar[step.a], b = scalar[step.b];
        if (has_heavy && step.code == VB_DO_CALL) {
            scalar[step.to] = call_function((vb_function)step.c, a, b);
        } else if (has_heavy && vb_has_four_operands(step.code)) {
            const real d = scalar[vb_decode_step(next).b];
            next = instructions[++from];
            scalar[step.to] = quotient_component(step.code == VB_DO_QUOTIENT_IM, a, b, scalar[step.c], d);
        } else {
            scalar[step.to] = compute(step.code, a, b, scalar[step.c]);
        }
    }
}

/* What a member's scalar register i holds as a launch starts. `results` are those of the passes before. */
VB_FN real first_value(const vb_formula_shape *s, vb_formula_operands operands, const vb_code_head *code,
                       const real *results, int64_t member, int i)
{
    if (i >= code->results)
        return results[i - code->results];
    if (i > code->scalars)
        return real_from((real_bits)((const vb_instruction *)(code + 1))[code->constants + i - code->scalars - 1]);
    if (i == code->scalars)
        return (real)s->n;
    return code->read >> i & 1
               ? read_scalar(s, operands.scalars, operands.view, i, (vb_format)code->scalar_formats[i], member)
               : 0;
}

/* Those that a launch from this pass on is given. */
VB_FN int first_values(const vb_code_head *code, int pass)
{
    return code->results + code->passes[pass].sums.first * CELL_REALS;
}

VB_FN result_cell last_value(const vb_code_head *code, const real *scalar, int i)
{
    const real *value = &scalar[code->last_values[i]];
    return code->scalar_formats[i] == VB_AS_INT64 ? *(const result_cell *)value : cell_of(*value);
}

/* For one thread, once the last pass has its results. */
VB_FN void assign_scalars(bool has_heavy, const vb_formula_shape *s, vb_formula_operands operands,
                          const vb_code_head *code, const vb_loan *loan, int64_t member, real *scalar)
{
    run_scalar_steps(has_heavy, (const vb_instruction *)(code + 1), code->passes[s->end_pass - 1].scalar_steps,
                     code->passes[code->pass_count].scalar_steps, scalar);
    VB_NO_UNROLL
    for (uint32_t left = code->assigned & s->on_device; left; left &= left - 1) {
        const int i = vb_lowest_bit(left);
        write_scalar(s, operands.scalars, operands.view, i, (vb_format)code->scalar_formats[i], member,
                     last_value(code, scalar, i));
    }
    const uint32_t for_host = start_sending(s, loan, code->assigned);
    VB_NO_UNROLL
    for (uint32_t left = for_host; left; left &= left - 1) {
        const int i = vb_lowest_bit(left);
        send_scalar(loan, for_host, i, (vb_format)code->scalar_formats[i], last_value(code, scalar, i));
    }
}

#endif
