/* The engine for one pass of a formula. Blocks take tiles in turn, and each is a part of the pass's reductions. Only
 * the first pass reads the scalar arguments, and they are written once all its blocks have. */
#ifndef VB_ENGINES_FORMULA_H
#define VB_ENGINES_FORMULA_H

#include "engines/deliver.h"
#include "engines/formula_steps.h"

typedef struct {
    int depth;
    bool plain; /* as in `portion` */
    const vb_formula_arg *a;
    const vb_loan *loan;
    const vb_code_tables *tables;
    const vb_instruction *instructions;
    char *shared;
    real *scalar_registers;
} formula_pass;

VB_FN table lanes_of(const formula_pass *p)
{
    const table lanes = {(double *)p->shared, VB_BLOCK, p->a->lanes, true};
    return lanes;
}

/* Scratch has two sides, so that a block can write while others still read what the last pass left. */
VB_FN real *scalars_on(const formula_pass *p, unsigned side) { return (real *)p->loan->scratch + side * VB_MOST_KEPT; }

VB_FN table totals_on(const formula_pass *p, unsigned side)
{
    double *after_scalars = (double *)p->loan->scratch + 2 * VB_MOST_KEPT;
    return table_at(after_scalars + side * VB_MOST_LEFT_PARTS, VB_MAX_PARTS, p->a->parts);
}

/* The list is a fetch away, and seldom needed. */
VB_FN vb_format format_of_scalar(const vb_formula_arg *a, unsigned i)
{
    return a->narrow >> i & 1 ? (vb_format)a->scalar_formats[i] : REAL_FORMAT;
}

VB_FN void read_scalar(const formula_pass *p, unsigned i)
{
    const vb_formula_arg *a = p->a;
    const vb_format format = format_of_scalar(a, i);
    const bool on_device = a->on_device >> i & 1;
    if (format == REAL_FORMAT && on_device)
        vb_fetch(&p->scalar_registers[i], a->scalars[i].at, sizeof(real));
    else if (format == REAL_FORMAT)
        p->scalar_registers[i] = real_from((real_bits)a->scalars[i].bits);
    else
        p->scalar_registers[i] = decode(format, on_device ? load_bits(a->scalars[i].at, vb_format_bytes(format))
                                                          : (real_bits)a->scalars[i].bits);
}

VB_FN void take_given(const formula_pass *p, unsigned i)
{
    p->scalar_registers[p->a->given_to[i]] = real_from((real_bits)p->a->given[i]);
}

/* The constants go to the last threads, so that the first warp need not wait for them. */
VB_FN void fill_file(const formula_pass *p, vb_thread t)
{
    const vb_formula_arg *a = p->a;
    const unsigned lane = t.thread_at.x;
    if (!a->is_first) {
        VB_NO_UNROLL
        for (unsigned i = lane; i < a->known; i += t.block.x)
            vb_fetch(&p->scalar_registers[i], &scalars_on(p, a->side_taken)[i], sizeof(real));
        if (lane < a->givens)
            take_given(p, lane);
        return;
    }
    if (lane < VB_FORMULA_SCALARS && (a->read >> lane & 1))
        read_scalar(p, lane);
    VB_NO_UNROLL
    for (unsigned i = t.block.x - 1 - lane; a->constants_at + i < a->known; i += t.block.x)
        p->scalar_registers[a->constants_at + i] = real_from((real_bits)p->instructions[a->end + i]);
}

VB_FN void run_on_scalars(const formula_pass *p, unsigned from, unsigned to, vb_thread t)
{
    if (from == to)
        return;
    VB_EACH_THREAD(t) {
        if (vb_lane(t) == 0)
            run_scalar_steps(p->instructions, from, to, p->scalar_registers);
    }
    vb_barrier();
}

VB_FN void start_pass(const formula_pass *p, vb_thread t)
{
    const vb_formula_arg *a = p->a;
    const table totals = totals_on(p, a->side_taken);
    VB_EACH_THREAD(t) {
        fill_file(p, t);
    }
    if (a->reductions_before)
        merge_reductions(p->tables->before, a->reductions_before, totals, p->scalar_registers, totals, t);
    VB_EACH_THREAD(t) {
        empty_lane(p->tables->own, a->reductions, lanes_of(p), t.thread_at.x);
    }
    vb_await_fetches();
    vb_barrier();
    run_on_scalars(p, a->head, a->body, t);
}

/* Scalars for the host go into the loan's result, 64 bits for each that is assigned. */
VB_FN void deliver_scalar(const formula_pass *p, unsigned i)
{
    const vb_formula_arg *a = p->a;
    const vb_format format = format_of_scalar(a, i);
    const real_bits bits = encode(format, p->scalar_registers[p->tables->results[i]]);
    vb_partial result = all_zeros();
    set_word(&result, 0, bits);
    if (a->on_device >> i & 1)
        store_bits(a->scalars[i].at, vb_format_bytes(format), bits);
    else
        deliver(p->loan, false, vb_count_bits(a->assigned & ((1U << i) - 1)), 2, result);
}

/* For one block. */
VB_FN void pass_scalars_on(const formula_pass *p, vb_thread t)
{
    const vb_formula_arg *a = p->a;
    VB_EACH_THREAD(t) {
        const unsigned lane = t.thread_at.x;
        VB_NO_UNROLL
        for (unsigned i = lane; i < a->handed_on; i += t.block.x)
            scalars_on(p, a->side_left)[i] = p->scalar_registers[i];
        if (lane < VB_FORMULA_SCALARS && (a->assigned >> lane & a->delivers))
            deliver_scalar(p, lane);
    }
}

VB_FN bool is_exact(const formula_pass *p) { return !p->plain && p->a->exact; }

/* The ordinary totals are this block's entries. */
VB_FN void deliver_unfinished(const formula_pass *p, table totals, vb_thread t)
{
    const int words = vb_unfinished_words(is_exact(p), VB_DOUBLE);
    VB_EACH_THREAD(t) {
        VB_NO_UNROLL
        for (int i = vb_lane(t); i < p->a->reductions * words; i += VB_BLOCK) {
            const vb_reduction r = p->tables->own[i / words];
            uint64_t word = 0;
            if (is_exact(p) && is_sum(r.op))
                word = (uint64_t)vb_take_total(totals_after(p->loan->counters) + i);
            else if (i % words < vb_words_of((vb_opcode)r.op, VB_DOUBLE))
                word = double_bits(from_word(totals, r.word + i % words).words[t.block_at.x]);
            deliver_word(p->loan, i, word);
        }
    }
}

/* True for the one block that then has every scalar. */
VB_FN bool end_pass(const formula_pass *p, vb_thread t)
{
    const vb_formula_arg *a = p->a;
    const table totals = totals_on(p, a->side_left);
    const table lanes = lanes_of(p);
    real *const scalar_registers = a->unfinished ? NULL : p->scalar_registers;
    if (is_exact(p))
        hand_in_sums(p->tables->own, a->reductions, lanes, totals_after(p->loan->counters), t);
    VB_NO_UNROLL
    for (bool is_alone = t.grid.x == 1;; is_alone = true) {
        vb_barrier();
        merge_reductions(p->tables->own, a->reductions, lanes, is_alone ? scalar_registers : NULL, totals, t);
        if (a->ending == VB_LEAVES_PARTS)
            return false;
        vb_barrier();
        if (is_alone)
            break;
        if (!block_is_last(p->loan->counters, t.block_at.x, (int)t.grid.x, t))
            return false;
        if (a->parts <= VB_MOST_LEFT_PARTS) {
            merge_reductions(p->tables->own, a->reductions, totals, scalar_registers, totals, t);
            vb_barrier();
            break;
        }
        VB_EACH_THREAD(t) {
            gather_totals(p->tables->own, a->reductions, totals, lanes, (int)t.thread_at.x);
        }
    }
    if (a->unfinished) {
        deliver_unfinished(p, totals, t);
        return true;
    }
    if (is_exact(p))
        round_sums(p->tables->own, a->reductions, lanes, totals_after(p->loan->counters), p->scalar_registers, t);
    run_on_scalars(p, a->tail, a->end, t);
    return true;
}

/* Of the packs from `at` on. Where there are fewer columns than lanes, each does several in turn. */
VB_FN portion portion_at(const formula_pass *p, int64_t at, vb_thread t)
{
    const vb_formula_arg *a = p->a;
    const unsigned column = t.thread_at.x;
    const bool spread = !p->plain && a->spread;
    const uint32_t register_bytes = p->plain || p->depth > 1 ? p->depth * DEPTH_PITCH : a->register_bytes;
    const int own = (int)(spread ? column : column * PACK), left = (int)vb_min(a->n - at * PACK, INT32_MAX) - own;
    const uint32_t place = a->registers_at + column / VB_WARP * a->warp_bytes + column % VB_WARP * VB_PACK_BYTES;
    const portion s = {p->depth,
                       p->plain,
                       at * PACK + own,
                       (int)a->lanes * PACK,
                       spread ? (int)a->lanes : 1,
                       column < a->columns ? left : 0,
                       vb_kept_shared(p->shared + place),
                       register_bytes};
    return s;
}

VB_FN void formula_kernel(int depth, bool plain, const vb_formula_arg *a, const vb_loan *loan,
                          const vb_code_tables *tables, const vb_instruction *instructions, vb_thread t)
{
    char *const shared = vb_kept_shared(vb_sized_shared(t));
    const formula_pass p = {depth,  plain,        a,      loan,
                            tables, instructions, shared, (real *)vb_kept_shared(shared + a->scalars_at)};
    int64_t at = (int64_t)t.block_at.x * a->tile;
    unsigned done = 0;
    bool has_started = false;
    VB_NO_UNROLL
    do {
        VB_EACH_THREAD(t) {
            const portion s = portion_at(&p, at, t);
            fetch_inputs(a, &s);
        }
        if (!has_started) /* while the first fetches are under way */
            start_pass(&p, t);
        has_started = true;
        VB_EACH_THREAD(t) {
            const portion s = portion_at(&p, at, t);
            const unsigned lane = t.thread_at.x + (plain || depth > 1 ? 0 : done & (a->lanes - 1));
            if (s.left > 0) {
                receive_inputs(a, &s);
                run_vector_steps(a, instructions, &s, p.scalar_registers, lanes_of(&p), lane);
            }
        }
        at += depth * a->columns;
        done += depth * a->columns;
        if (done == a->tile) {
            at += (int64_t)(t.grid.x - 1) * a->tile;
            done = 0;
        }
    } while (at * PACK < a->n);

    const bool has_ended = a->ending != VB_JUST_ENDS && end_pass(&p, t);
    if (a->ending == VB_LAST_BLOCK_ENDS ? has_ended : t.block_at.x == 0)
        pass_scalars_on(&p, t);
}

#endif
