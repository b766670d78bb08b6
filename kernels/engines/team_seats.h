/* Where a thread is among a block's teams, and where its member's sums and scalars lie. */
#ifndef VB_ENGINES_TEAM_SEATS_H
#define VB_ENGINES_TEAM_SEATS_H

#include "engines/formula_pass.h"

typedef struct {
    const vb_batch_arg *b;
    const vb_loan *loan;
    const vb_pass_facts *facts;
    int number; /* of the pass */
    bool is_exact;
    bool is_one_round; /* as a kernel may know beforehand. No blocks then share a member */
    char *shared;
} team_pass;

/* A thread's place in its block. */
typedef struct {
    unsigned team, rank;
    unsigned turn; /* of a round, in its group */
    int64_t member;
    bool is_idle;
} seat;

VB_FN unsigned team_size(const team_pass *tp) { return 1U << tp->b->team_bits; }

VB_FN seat seat_at(const team_pass *tp, unsigned team, unsigned rank, unsigned turn, vb_thread t)
{
    const int64_t member = ((int64_t)t.block_at.x << tp->b->member_bits) + team;
    const seat s = {team, rank, turn, member, member >= tp->b->count};
    return s;
}

VB_FN int copy_bits(const team_pass *tp) { return IS_COMPILED && !tp->is_one_round ? tp->b->copy_bits : 0; }

/* The first copy of the teams has this turn, and the others have the next. */
VB_FN seat seat_of(const team_pass *tp, unsigned turn, vb_thread t)
{
    const vb_batch_arg *b = tp->b;
    const unsigned copy = t.thread_at.x >> b->member_bits >> b->team_bits, teams = 1U << b->member_bits;
    const unsigned thread = t.thread_at.x - (copy << b->member_bits << b->team_bits);
    turn += copy_bits(tp) ? copy : 0;
    seat s = b->across ? seat_at(tp, thread & (teams - 1), thread >> b->member_bits, turn, t)
                       : seat_at(tp, thread >> b->team_bits, thread & (team_size(tp) - 1), turn, t);
    s.is_idle |= copy >> copy_bits(tp) != 0;
    return s;
}

/* Each turn has a table of lanes. This one starts at the team's first lane, and has another at each `rank_pitch`. */
VB_FN formula_pass pass_of(const team_pass *tp, seat s)
{
    const vb_batch_arg *b = tp->b;
    char *lanes = tp->shared + (s.turn * b->words * VB_BLOCK + s.team * b->member_pitch) * sizeof(double);
    const formula_pass p = {&b->first, tp->loan, tp->facts, tp->is_exact, false, lanes, b, s.member};
    return p;
}

VB_FN unsigned lane_of(const team_pass *tp, seat s) { return s.rank * tp->b->rank_pitch; }

/* The interpreter keeps a member's scalar registers here, and a compiled kernel only a pass's results. */
VB_FN real *scalars_of(const team_pass *tp, seat s)
{
    return (real *)(tp->shared + tp->b->first.scalars_at + s.team * tp->b->scalar_pitch);
}

VB_FN real *results_of(const team_pass *tp, seat s)
{
    return scalars_of(tp, s) + (IS_COMPILED ? 0 : tp->facts->stage_end);
}

VB_FN bool is_replayed(const team_pass *tp) { return !tp->is_one_round && tp->number < tp->b->first_pass; }
VB_FN bool leaves_totals(const team_pass *tp) { return !tp->is_one_round && tp->b->share_bits && !is_replayed(tp); }

/* Where the blocks that share a member leave their totals for one reduction. */
VB_FN table shares_of(const team_pass *tp, seat s, unsigned r)
{
    const vb_batch_arg *b = tp->b;
    const int64_t reduction = (tp->number * b->count + s.member) * b->reductions + r;
    const int64_t first = reduction * vb_unfinished_words(tp->is_exact, VB_DOUBLE) << b->share_bits;
    return table_at((double *)tp->loan->scratch + first, 1 << b->share_bits, 1 << b->share_bits);
}

#endif
