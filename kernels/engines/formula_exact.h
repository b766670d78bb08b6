/* A pass's sums in exact mode. Each is a long sum, in the place of its lanes. The ordinary merging still runs, for the
 * pass's other reductions: what it makes of a long sum's bits is overwritten here. */
#ifndef VB_ENGINES_FORMULA_EXACT_H
#define VB_ENGINES_FORMULA_EXACT_H

#include "engines/exact_merge.h"
#include "engines/formula_sums.h"

enum { LANE_COLUMNS = VB_DOUBLE ? 4 : 16 };
static_assert(LONG_ROWS * LANE_COLUMNS * sizeof(uint32_t) <= (1 + VB_DOUBLE) * VB_BLOCK * sizeof(double),
              "it fits the words that an empty sum or norm has as zeros");

VB_FN bool is_sum(unsigned op) { return op >= VB_STEP_SUM && op <= VB_STEP_NRM2; }

VB_FN long_sum long_sum_in(table lanes, unsigned word)
{
    const long_sum sum = {(uint32_t *)from_word(lanes, word).words, LANE_COLUMNS};
    return sum;
}

/* Only a dot has a `b`. */
VB_FN void take_exactly(vb_reduction r, const portion *s, table lanes, unsigned lane, values a, values b)
{
    const long_sum sum = from_column(long_sum_in(lanes, r.word), (int)(lane % LANE_COLUMNS));
    const uint32_t active = vb_active_threads();
    VB_NO_UNROLL
    for (int i = 0; i < s->depth * PACK; i++) {
        const real factor = r.op == VB_STEP_DOT ? b.at[0] : a.at[0];
        if (exists(s, i))
            add_term(sum, true, factors_of(a.at[0], r.op == VB_STEP_SUM ? 1 : factor));
        vb_meet_active(active);
        shift_down(s, &a);
        shift_down(s, &b);
    }
}

/* These two are for a whole block. */
VB_FN void hand_in_sums(const vb_reduction *list, int count, table lanes, int64_t *totals, vb_thread t)
{
    vb_barrier();
    VB_EACH_THREAD(t) {
        VB_NO_UNROLL
        for (int i = vb_lane(t); i < count * LONG_WORDS; i += VB_BLOCK)
            if (is_sum(list[i / LONG_WORDS].op))
                hand_in_row(long_sum_in(lanes, list[i / LONG_WORDS].word), i % LONG_WORDS, LANE_COLUMNS, totals + i);
    }
}

VB_FN real rounded_sum(long_sum sum, unsigned op)
{
    return real_from((real_bits)round_long_sum(sum, op == VB_STEP_NRM2, REAL_FORMAT));
}

VB_FN void round_sums(const vb_reduction *list, int count, table lanes, int64_t *totals, real *results, vb_thread t)
{
    VB_EACH_THREAD(t) {
        if (vb_lane(t) < count && is_sum(list[vb_lane(t)].op))
            *word_at(long_sum_in(lanes, list[vb_lane(t)].word), SPAN) = 0;
    }
    vb_barrier();
    VB_EACH_THREAD(t) {
        VB_NO_UNROLL
        for (int i = vb_lane(t); i < count * LONG_WORDS; i += VB_BLOCK)
            if (is_sum(list[i / LONG_WORDS].op))
                keep_word(long_sum_in(lanes, list[i / LONG_WORDS].word), i % LONG_WORDS, vb_take_total(totals + i));
    }
    vb_barrier();
    VB_EACH_THREAD(t) {
        const vb_reduction r = list[vb_lane(t) % VB_FORMULA_REDUCTIONS];
        if (vb_lane(t) < count && is_sum(r.op))
            results[vb_lane(t)] = rounded_sum(long_sum_in(lanes, r.word), r.op);
    }
    vb_barrier();
}

#endif
