/* A team's sums in exact mode. Each team has a whole table of lanes, and its long sums last through all the rounds,
 * which are not grouped. */
#ifndef VB_ENGINES_TEAM_EXACT_H
#define VB_ENGINES_TEAM_EXACT_H

#include "engines/team_seats.h"

VB_FN void empty_long_sums(const team_pass *tp, vb_thread t)
{
    VB_EACH_THREAD(t) {
        const seat s = seat_of(tp, 0, t);
        const formula_pass p = pass_of(tp, s);
        VB_NO_UNROLL
        for (unsigned lane = s.rank; lane < VB_BLOCK && !s.is_idle; lane += team_size(tp))
            empty_lane(tp->facts->own, tp->facts->reductions, lanes_of(&p), lane);
    }
    vb_barrier();
}

VB_FN void fold_long_row(const team_pass *tp, seat s, unsigned r, int row, vb_thread t)
{
    const formula_pass p = pass_of(tp, s);
    const long_sum sum = long_sum_in(lanes_of(&p), tp->facts->own[r].word);
    int64_t total = fold_row(sum, row, LANE_COLUMNS);
    if (leaves_totals(tp)) {
        ((int64_t *)from_word(shares_of(tp, s, r), row).words)[t.block_at.y] = total;
        return;
    }
    VB_NO_UNROLL
    for (int share = 0; is_replayed(tp) && share < 1 << tp->b->share_bits; share++)
        total += ((const int64_t *)from_word(shares_of(tp, s, r), row).words)[share];
    keep_word(sum, row, total);
}

VB_FN void end_long_sums(const team_pass *tp, vb_thread t)
{
    const vb_pass_facts *f = tp->facts;
    VB_EACH_THREAD(t) {
        const seat s = seat_of(tp, 0, t);
        VB_NO_UNROLL
        for (unsigned i = s.rank; i < f->reductions * (unsigned)LONG_WORDS && !s.is_idle; i += team_size(tp))
            if (is_sum(f->own[i / LONG_WORDS].op))
                fold_long_row(tp, s, i / LONG_WORDS, (int)(i % LONG_WORDS), t);
    }
    vb_barrier();
    VB_EACH_THREAD(t) {
        const seat s = seat_of(tp, 0, t);
        const formula_pass p = pass_of(tp, s);
        VB_NO_UNROLL
        for (unsigned r = s.rank; r < f->reductions && !s.is_idle && !leaves_totals(tp); r += team_size(tp))
            if (is_sum(f->own[r].op))
                results_of(tp, s)[r] = rounded_sum(long_sum_in(lanes_of(&p), f->own[r].word), f->own[r].op);
    }
    vb_barrier();
}

#endif
