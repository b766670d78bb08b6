/* A team's reductions, in the order of reduce.h. A round's lanes are equal modulo a power of two, so they are a
 * subtree. Rounds come in the order of the tree's leaves. A group of them is merged at once, and its total waits on a
 * stack for its sibling. */
#ifndef VB_ENGINES_TEAM_SUMS_H
#define VB_ENGINES_TEAM_SUMS_H

#include "engines/team_seats.h"

/* A block's subtree. Its leaves are rounds. A replayed pass has one part, whose lanes are the shares. */
typedef struct {
    int round_bits, column_bits, group_bits;
    unsigned height; /* of a column, whose parts are merged one after another, and not as a tree */
} team_tree;

VB_FN team_tree tree_of(const team_pass *tp)
{
    const vb_batch_arg *b = tp->b;
    const int share_rounds = (int)vb_max(b->share_bits - b->team_bits, 0);
    const team_tree one = {0, 0, 0, 1}, of_shares = {share_rounds, 0, (int)vb_min(b->group_bits, share_rounds), 1};
    const team_tree of_parts = {b->round_bits, b->column_bits, b->group_bits,
                                (b->first.parts + VB_BLOCK - 1U) / VB_BLOCK};
    if (tp->is_one_round)
        return one;
    return is_replayed(tp) ? of_shares : of_parts;
}

VB_FN unsigned turns_of(const team_pass *tp) { return 1U << tree_of(tp).group_bits; }

VB_FN unsigned reversed(unsigned x, int bits) { return bits ? vb_reverse_bits(x) >> (32 - bits) : 0; }
VB_FN int trailing_ones(unsigned x) { return vb_count_bits(x & ~(x + 1)); }

/* Each counts in the order of the leaves, and so has its bits reversed. */
typedef struct {
    unsigned column, row, round;
} leaf;

VB_FN leaf leaf_of(team_tree tree, unsigned number)
{
    const unsigned parts = number >> tree.round_bits, column = tree.height > 1 ? parts / tree.height : parts;
    const leaf l = {column, parts - column * tree.height, number - (parts << tree.round_bits)};
    return l;
}

/* What becomes of a group's total. */
typedef struct {
    int waiting, merges; /* the totals that are on the stack, and those of them that it joins */
    bool is_last;
} stacking;

/* For the group that starts with that leaf. It is a subtree, so its last leaf tells. */
VB_FN stacking stacking_of(team_tree tree, unsigned first)
{
    const leaf l = leaf_of(tree, first + (1U << tree.group_bits) - 1);
    const bool ends_part = l.round + 1 == 1U << tree.round_bits, ends_column = ends_part && l.row + 1 == tree.height;
    const int waiting = (int)vb_count_bits(l.round) + (l.row > 0) + (int)vb_count_bits(l.column);
    const int merges = trailing_ones(l.round) + (ends_part && l.row > 0) + (ends_column ? trailing_ones(l.column) : 0);
    const stacking s = {waiting - tree.group_bits, merges - tree.group_bits,
                        ends_column && l.column + 1 == 1U << tree.column_bits};
    return s;
}

VB_FN void take_totals_left(const team_pass *tp, seat s, unsigned share)
{
    const formula_pass p = pass_of(tp, s);
    UNROLL_IF_COMPILED
    for (unsigned r = 0; r < tp->facts->reductions; r++) {
        const vb_reduction own = tp->facts->own[r];
        if (!is_long_sum(&p, r))
            WITH_SUM(own.op, put_partial(sum, from_word(lanes_of(&p), own.word), lane_of(tp, s),
                                         partial_or_empty(sum, shares_of(tp, s, r), 0, (int)share)));
    }
}

/* The first few threads merge a round, each with up to eight of its lanes. The next few have another team or turn. */
VB_FN int merger_bits(const team_pass *tp) { return (int)vb_max(tp->b->team_bits - VB_GROUP_BITS, 0); }

VB_FN seat merging_seat_of(const team_pass *tp, vb_thread t)
{
    const unsigned crew = t.thread_at.x >> merger_bits(tp), rank = t.thread_at.x - (crew << merger_bits(tp));
    const unsigned turn = crew >> tp->b->member_bits;
    seat s = seat_at(tp, crew - (turn << tp->b->member_bits), rank, turn, t);
    s.is_idle |= turn >= turns_of(tp);
    return s;
}

VB_FN table lanes_at(const team_pass *tp, seat s, unsigned r)
{
    const formula_pass p = pass_of(tp, s);
    return from_word(lanes_of(&p), tp->facts->own[r].word);
}

/* The halving tree of 1, 2, 4 or 8 entries. */
VB_FN vb_partial merge_few(accumulator sum, table all, int first, int step, unsigned count)
{
    static_assert(VB_GROUP_BITS == 3, "the tree is written out");
    if (count == 8)
        return sum.merge(merge_four(sum, all, first, 2 * step, 0), merge_four(sum, all, first + step, 2 * step, 0));
    if (count == 4)
        return merge_four(sum, all, first, step, 0);
    const vb_partial own = get_partial(sum, all, first);
    return count == 2 ? sum.merge(own, get_partial(sum, all, first + step)) : own;
}

VB_FN table stack_level(const team_pass *tp, int level, unsigned word)
{
    const int teams = 1 << tp->b->member_bits;
    return from_word(table_at((double *)(tp->shared + tp->b->stack_at), teams, teams), level * tp->b->words + word);
}

/* For one thread. */
VB_FN void keep_total(accumulator sum, const team_pass *tp, seat s, unsigned r, stacking group, vb_partial total,
                      vb_thread t)
{
    const unsigned word = tp->facts->own[r].word;
    VB_NO_UNROLL
    for (int i = 1; i <= group.merges; i++)
        total = sum.merge(get_partial(sum, stack_level(tp, group.waiting - i, word), s.team), total);
    if (!group.is_last) {
        put_partial(sum, stack_level(tp, group.waiting - group.merges, word), s.team, total);
    } else if (leaves_totals(tp)) {
        put_partial(sum, shares_of(tp, s, r), t.block_at.y, total);
    } else {
        total = sum.finish(total, true);
        results_of(tp, s)[r] = real_in(&total);
    }
}

/* A round that is not alone leaves its total in its first lane. */
VB_FN void merge_rounds(accumulator sum, const team_pass *tp, unsigned r, stacking group, vb_thread t)
{
    static_assert(VB_LARGEST_BLOCK * sizeof(vb_partial) <= VB_OWNED_BYTES * VB_BLOCK,
                  "a CPU has room for each thread's");
    VB_OWNED(vb_partial, mine, t);
    if (VB_ON_GPU && t.thread_at.x / VB_WARP * VB_WARP >= turns_of(tp) << tp->b->member_bits << merger_bits(tp))
        return;
    VB_EACH_THREAD(t) {
        const seat s = merging_seat_of(tp, t);
        mine[vb_own(t)] = s.is_idle ? sum.empty()
                                    : merge_few(sum, lanes_at(tp, s, r), (int)lane_of(tp, s),
                                                tp->b->rank_pitch << merger_bits(tp), team_size(tp) >> merger_bits(tp));
    }
    merge_in_warp(sum, mine, 1 << merger_bits(tp), t);
    VB_EACH_THREAD(t) {
        const seat s = merging_seat_of(tp, t);
        if (!s.is_idle && s.rank == 0 && turns_of(tp) == 1)
            keep_total(sum, tp, s, r, group, mine[vb_own(t)], t);
        else if (!s.is_idle && s.rank == 0)
            put_partial(sum, lanes_at(tp, s, r), 0, mine[vb_own(t)]);
    }
}

VB_FN void keep_totals(accumulator sum, const team_pass *tp, unsigned r, stacking group, vb_thread t)
{
    VB_EACH_THREAD(t) {
        const seat s = seat_at(tp, t.thread_at.x, 0, 0, t);
        if (s.team < 1U << tp->b->member_bits && !s.is_idle)
            keep_total(sum, tp, s, r, group,
                       merge_few(sum, lanes_at(tp, s, r), 0, tp->b->words * VB_BLOCK, turns_of(tp)), t);
    }
}

VB_FN void merge_group(const team_pass *tp, stacking group, vb_thread t)
{
    const vb_pass_facts *f = tp->facts;
    vb_barrier();
    UNROLL_IF_COMPILED
    for (unsigned r = 0; r < f->reductions; r++)
        if (!tp->is_exact || !is_sum(f->own[r].op))
            WITH_SUM(f->own[r].op, merge_rounds(sum, tp, r, group, t));
    vb_barrier();
    if (turns_of(tp) == 1)
        return;
    UNROLL_IF_COMPILED
    for (unsigned r = 0; r < f->reductions; r++)
        WITH_SUM(f->own[r].op, keep_totals(sum, tp, r, group, t));
    vb_barrier();
}

#endif
