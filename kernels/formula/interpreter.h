/* The GPU's interpreter. A single vector is a batch of one. Each member's scalar registers lie in shared memory, and
 * its first thread runs the scalar steps. */
#ifndef VB_FORMULA_INTERPRETER_H
#define VB_FORMULA_INTERPRETER_H

#include "formula/argument.h"

enum { SUM_KINDS = VB_ALL_KINDS };

#include "formula/ranks.h"
#include "formula/steps.h"

/* The scalar registers start before the results. */
VB_FN real *scalar_registers(const block *b, share s, const vb_code_head *code)
{
    const vb_reductions first = {0};
    return (real *)results_in_block(b, first, s.in_block) - code->results;
}

/* For a whole block. A launch works the earlier passes' scalars out anew, from the arguments and those passes' results.
 */
VB_FN void start_pass(const interpreter *in, const block *b, vb_formula_operands operands, int number)
{
    const share s = share_of_team(b);
    const vb_code_head *code = in->code;
    const vb_pass_code *pass = &code->passes[number];
    real *scalar = (real *)in->scalars;
    unsigned done = 0;
    if (number == b->shape->first_pass) {
        const real *results = (const real *)(b->shape->across_ranks ? operands.results : kept_by(b, s));
        const int own = b->member_bits ? s.lane : thread_number(), step = b->member_bits ? b->lanes : thread_count();
        VB_NO_UNROLL
        for (int i = own; i < first_values(code, number) && (!b->member_bits || has_own_sums(b)); i += step)
            scalar[i] = first_value(b->shape, operands, code, results, s.member, i);
        vb_wait_for_block();
    } else {
        done = pass[-1].scalar_steps;
    }
    if (done < pass->scalar_steps) {
        if (s.leads)
            run_scalar_steps(!in->plain, (const vb_instruction *)(code + 1), done, pass->scalar_steps, scalar);
        vb_wait_for_block();
    }
    if (!in->plain && b->shape->exact)
        empty_long_sums(b, pass->sums);
}

VB_FN void run_pass(interpreter *in, const block *b, vb_formula_operands operands, int number)
{
    const vb_pass_code *pass = &in->code->passes[number];
    bool has_started = false;
    VB_NO_UNROLL
    for (int round = 0; round < (in->plain ? 1 : rounds_of(b)); round++) {
        share s = share_in_round(b, share_of_team(b), round);
        const lane_sums lane = {own_sums(b, pass->sums, vb_count_bits(round)),
                                !in->plain && b->shape->exact ? own_column(b, s, pass->sums, 0) : NULL};
        VB_NO_UNROLL
        for (int r = 0; r < pass->sums.count; r++)
            leave_sum(b, pass->sums, r, round, empty_sum(kind_of(pass->sums, r)));
        s.has_work &= pass->outputs || pass->sums.count;
        VB_NO_UNROLL
        do {
            in->p = portion_of(b, s, in->depth, in->plain || pass->sums.count);
            if (in->p.left > 0)
                fetch_inputs(in, pass->inputs);
            if (!has_started) /* while the first fetches are under way */
                start_pass(in, b, operands, number);
            has_started = true;
            if (in->p.left > 0) {
                receive_inputs(in, pass->inputs);
                run_vector_steps(in, pass, &lane);
            }
        } while (moves_on(b, &s, in->depth));
        end_round(b, pass->sums, round);
    }
}

/* For a whole block. True if it is to go on, with the pass's results. */
VB_FN bool end_pass(bool plain, const block *b, const vb_code_head *code, int number)
{
    const vb_formula_shape *shape = b->shape;
    const vb_reductions sums = code->passes[number].sums;
    const bool exact = !plain && shape->exact;
    if (!sums.count)
        return code->assigned && is_last_block(b);
    if (exact)
        hand_in_long_sums(b, sums);
    if (!merge_sums(b, sums, !shape->across_ranks))
        return false;
    if (shape->across_ranks) {
        send_unfinished(b, sums, exact);
        return false;
    }
    if (exact)
        round_long_sums(b, sums);
    if (number + 1 < shape->end_pass || number + 1 == code->pass_count)
        return true;
    keep_results(b, share_of_team(b), sums);
    return false;
}

VB_FN void interpret(int depth, bool plain, const vb_formula_shape *shape, const uint64_t *words, const vb_loan *loan,
                     const vb_code_head *code)
{
    block b = block_of_teams(shape, loan);
    b.part_bits = 0; /* as the planner has them, but these take no register */
    b.across &= !plain;
    const share s = share_of_team(&b);
    const vb_formula_operands operands = vb_operands_in(words, code, depth == 1 && shape->is_view);
    const uint32_t column =
        (uint32_t)(thread_number() / VB_WARP) * shape->warp_bytes + thread_number() % VB_WARP * VB_PACK_BYTES;
    real *scalar = (real *)vb_kept_shared(scalar_registers(&b, s, code));
    interpreter in = {depth,
                      plain,
                      code,
                      operands.vectors,
                      operands.view,
                      s.member,
                      vb_kept_shared(shared_memory() + shape->registers_at + column),
                      depth > 1 ? (uint32_t)depth * DEPTH_PITCH : shape->register_bytes,
                      scalar};
    VB_NO_UNROLL
    for (int number = shape->first_pass; number < shape->end_pass; number++) {
        run_pass(&in, &b, operands, number);
        if (!end_pass(plain, &b, code, number))
            return;
    }
    if (code->assigned && share_of_team(&b).leads)
        assign_scalars(!plain, shape, operands, code, loan, s.member, scalar);
}

#endif
