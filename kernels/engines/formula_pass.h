/* What a pass of a formula does besides its steps, whether those are interpreted or compiled: taking its scalars in,
 * ending its reductions, and delivering. Only the first pass reads the scalar arguments, and they are written once all
 * its blocks have. */
#ifndef VB_ENGINES_FORMULA_PASS_H
#define VB_ENGINES_FORMULA_PASS_H

#include "engines/formula_exact.h"

typedef struct {
    const vb_formula_arg *a;
    const vb_loan *loan;
    const vb_pass_facts *facts;
    bool is_exact, is_across_ranks; /* the argument's, which a kernel may know beforehand */
    char *shared;
    const vb_batch_arg *batch; /* or NULL */
    int64_t member;
} formula_pass;

VB_FN table lanes_of(const formula_pass *p)
{
    const table lanes = {(double *)p->shared, VB_BLOCK, p->a->lanes >> p->a->split_bits, true};
    return lanes;
}

VB_FN bool is_long_sum(const formula_pass *p, unsigned r) { return p->is_exact && is_sum(p->facts->own[r].op); }

VB_FN real *handed_on(const formula_pass *p) { return (real *)p->loan->scratch; }

/* Scratch has two sides, so that a block can leave its totals while others still read those of the pass before. */
VB_FN table totals_on(const formula_pass *p, unsigned side, int count)
{
    double *after_scalars = (double *)p->loan->scratch + VB_MOST_KEPT;
    return table_at(after_scalars + side * VB_MOST_LEFT_TOTALS, VB_MAX_PARTS, count);
}

/* The list is a fetch away, and seldom needed. */
VB_FN vb_format format_of_scalar(const formula_pass *p, unsigned i)
{
    return p->facts->narrow >> i & 1 ? (vb_format)p->facts->scalar_formats[i] : REAL_FORMAT;
}

/* Of a scalar on the device. */
VB_FN void *address_of_scalar(const formula_pass *p, unsigned i)
{
    const int64_t elements = p->batch ? p->member * p->batch->scalar_dists[i] : 0;
    return (char *)p->a->scalars[i].at + elements * vb_format_bytes(format_of_scalar(p, i));
}

VB_FN real scalar_argument(const formula_pass *p, unsigned i)
{
    const vb_format format = format_of_scalar(p, i);
    uint64_t bits = p->a->scalars[i].bits;
    if (p->a->on_device >> i & 1)
        bits = load_bits(address_of_scalar(p, i), vb_format_bytes(format));
    return decode(format, (real_bits)bits);
}

VB_FN bool takes_length(const vb_pass_facts *f) { return f->is_first && f->constants > f->arguments; }

/* The scalar registers that earlier launches have left in scratch. */
VB_FN unsigned scalars_left(const formula_pass *p)
{
    const bool has_results = !p->facts->is_first && !p->is_across_ranks && !p->a->totals_left;
    return has_results ? p->facts->steps : p->facts->stage;
}

/* For a whole block, where the pass before has left totals. A barrier must follow. */
VB_FN void merge_totals_left(const formula_pass *p, real *results, vb_thread t)
{
    const table totals = totals_on(p, !p->a->side, p->a->totals_left);
    merge_reductions(p->facts->before, p->facts->reductions_before, totals, true, results, totals, t);
}

VB_FN bool is_unfinished(const formula_pass *p) { return p->is_across_ranks && p->facts->reductions; }
VB_FN bool has_next_launch(const formula_pass *p) { return !p->facts->is_last || is_unfinished(p); }

VB_FN uint32_t assigned_on_host(const formula_pass *p) { return p->facts->assigned & ~p->a->on_device; }

/* Scalars for the host go into the loan's result, 64 bits for each. They must come after those on the device, since
 * they tell the host that all is done. */
VB_FN void deliver_scalar(const formula_pass *p, unsigned i, real x, bool has_fenced)
{
    const vb_format format = format_of_scalar(p, i);
    if (p->a->on_device >> i & 1)
        store_bits(address_of_scalar(p, i), vb_format_bytes(format), encode(format, x));
    else
        deliver(p->loan, has_fenced, vb_count_bits(assigned_on_host(p) & ((1U << i) - 1)), 2,
                as_result(encode(format, x)));
}

VB_FN void deliver_set(const formula_pass *p, uint32_t set, const real *scalar)
{
    const vb_pass_facts *f = p->facts;
    UNROLL_IF_COMPILED
    for (unsigned i = 0; i < f->arguments; i++)
        if ((f->assigned >> i & 1) && (set >> i & 1))
            deliver_scalar(p, i, scalar[f->results[i]], true);
}

/* For one thread, which has all the scalar registers. */
VB_FN void deliver_scalars(const formula_pass *p, const real *scalar)
{
    deliver_set(p, p->a->on_device, scalar);
    if (!assigned_on_host(p))
        return;
    if (p->loan->mailed)
        vb_fence_system();
    deliver_set(p, ~p->a->on_device, scalar);
}

/* The ordinary totals are this block's entries. */
VB_FN void deliver_unfinished(const formula_pass *p, table totals, vb_thread t)
{
    const int words = vb_unfinished_words(p->is_exact, VB_DOUBLE);
    VB_EACH_THREAD(t) {
        VB_NO_UNROLL
        for (int i = vb_lane(t); i < p->facts->reductions * words; i += VB_BLOCK) {
            const vb_reduction r = p->facts->own[i / words];
            uint64_t word = 0;
            if (p->is_exact && is_sum(r.op))
                word = (uint64_t)vb_take_total(totals_after(p->loan->counters) + i);
            else if (i % words < vb_words_of((vb_opcode)r.op, VB_DOUBLE))
                word = double_bits(from_word(totals, r.word + i % words).words[t.block_at.x]);
            deliver_word(p->loan, i, word);
        }
    }
}

/* Merges the lanes, and then in the last block to end, the blocks' totals. True for that block. */
VB_FN bool merge_blocks(const formula_pass *p, table totals, real *results, vb_thread t)
{
    const vb_reduction *own = p->facts->own;
    const unsigned count = p->facts->reductions;
    const bool finishes = !p->is_across_ranks;
    VB_NO_UNROLL
    for (bool is_alone = t.grid.x == 1;; is_alone = true) {
        vb_barrier();
        merge_reductions(own, count, lanes_of(p), is_alone && finishes, results, totals, t);
        if (p->a->ending == VB_LEAVES_TOTALS)
            return false;
        vb_barrier();
        if (is_alone)
            return true;
        if (!block_is_last(p->loan->counters, t.block_at.x, (int)t.grid.x, t))
            return false;
        if (t.grid.x <= VB_MOST_LEFT_TOTALS || !count) {
            merge_reductions(own, count, totals, finishes, results, totals, t);
            vb_barrier();
            return true;
        }
        VB_EACH_THREAD(t) {
            gather_totals(own, count, totals, lanes_of(p), vb_lane(t));
        }
    }
}

/* For a block whose lanes' sums are in shared memory, as `results` is. True for the one block of the last pass that is
 * to run the last scalar steps and deliver: it then has the results of the reductions. */
VB_FN bool end_pass(const formula_pass *p, real *results, vb_thread t)
{
    const vb_pass_facts *f = p->facts;
    if (!f->reductions && !f->assigned)
        return false;
    if (!f->reductions && p->a->ending == VB_JUST_ENDS)
        return t.block_at.x == 0;

    const table totals = totals_on(p, p->a->side, (int)t.grid.x);
    if (p->is_exact)
        hand_in_sums(f->own, f->reductions, lanes_of(p), totals_after(p->loan->counters), t);
    if (!merge_blocks(p, totals, results, t))
        return false;
    if (is_unfinished(p)) {
        deliver_unfinished(p, totals, t);
        return false;
    }
    if (p->is_exact)
        round_sums(f->own, f->reductions, lanes_of(p), totals_after(p->loan->counters), results, t);
    if (f->is_last)
        return true;
    VB_EACH_THREAD(t) {
        if (vb_lane(t) < f->reductions)
            handed_on(p)[f->stage_end + vb_lane(t)] = results[vb_lane(t)];
    }
    return false;
}

#endif
