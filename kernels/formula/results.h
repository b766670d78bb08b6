/* How a pass ends: from its lanes' sums to its results, and from there to later launches. Each function here is for a
 * whole block. */
#ifndef VB_FORMULA_RESULTS_H
#define VB_FORMULA_RESULTS_H

#include "formula/sums.h"

/* Each member's, in shared memory. An interpreter has the other scalar registers around them. */
VB_FN result_cell *results_in_block(const block *b, vb_reductions sums, int member)
{
    real *own = (real *)(shared_memory() + b->shape->scalars_at) + member * b->shape->scalar_pitch;
    return (result_cell *)own + sums.first;
}

VB_FN sum_table table_of_results(const block *b, vb_reductions sums)
{
    const sum_table results = {(double *)results_in_block(b, sums, 0), 0, (int)b->shape->scalar_pitch};
    return results;
}

/* A total for each part in the block; or where there is one, and it is not finished, for that. */
VB_FN sum_table part_totals(const block *b)
{
    const sum_table totals = {(double *)(shared_memory() + b->shape->part_totals_at), 1 << b->part_bits, 1, 1};
    return totals;
}

/* In scratch: an entry for each of the blocks that share this one's members. */
VB_FN sum_table block_totals(const block *b)
{
    const int in_group = (int)b->count << b->member_bits;
    const sum_table totals = {(double *)b->loan->scratch + b->shape->totals_at + b->group * in_group,
                              (int)b->groups * in_group, (int)b->count, 1};
    return totals;
}

/* The blocks' totals take the place of the lanes' sums. */
VB_FN void gather_totals(const block *b, vb_reductions sums)
{
    const int count = (int)b->count;
    const int round_bits = (int)vb_max(vb_min(32 - vb_leading_zeros(count - 1), VB_BLOCK_BITS) - b->team_bits, 0);
    VB_NO_UNROLL
    for (int round = 0; round < 1 << round_bits; round++) {
        const int column = lane_in_round(b, lane_in_team(b), round, 1 << round_bits);
        VB_NO_UNROLL
        for (int r = 0; r < sums.count; r++)
            leave_sum(b, sums, r, round,
                      merged_column(kind_of(sums, r), block_totals(b), r, own_team(b), column, count));
        end_round(b, sums, round);
    }
}

/* Gives true to the last block that has these members. That block then has the results; or unless it `finishes`, the
 * totals in part_totals(). It is a loop so that one copy of the merging serves both the lanes and the parts. */
VB_FN bool merge_sums(const block *b, vb_reductions sums, bool finishes)
{
    teams_of_sums from = {lanes_of(b), b->member_bits + b->part_bits, b->team_bits, b->lanes};
    VB_NO_UNROLL
    for (bool is_whole = !b->part_bits && b->count == 1;; is_whole = true) {
        sum_table to = is_whole && finishes ? table_of_results(b, sums) : part_totals(b);
        if (!is_whole && !b->part_bits) {
            to = block_totals(b);
            to.words += b->number;
        }
        vb_wait_for_block();
        merge_teams(sums, from, to, is_whole && finishes);
        if (is_whole)
            break;
        if (b->part_bits) {
            const teams_of_sums parts = {part_totals(b), 0, b->part_bits, 1 << b->part_bits};
            from = parts;
        } else if (!is_last_block(b)) {
            return false;
        } else {
            gather_totals(b, sums);
            from.count = (int)b->count;
        }
    }
    vb_wait_for_block();
    return true;
}

/* For a huge text, which then has one copy. */
VB_RARE bool call_merge_sums(block b, vb_reductions sums) { return merge_sums(&b, sums, true); }

/* As merge_sums, where each member is one team. */
VB_FN void merge_short_sums(const block *b, vb_reductions sums)
{
    const teams_of_sums from = {lanes_of(b), b->member_bits, b->team_bits, b->lanes};
    vb_wait_for_block();
    merge_teams(sums, from, table_of_results(b, sums), true);
    vb_wait_for_block();
}

/* For later launches. */
VB_FN void keep_results(const block *b, share s, vb_reductions sums)
{
    VB_NO_UNROLL
    for (int r = 0; r < sums.count && s.leads; r++)
        kept_by(b, s)[sums.first + r] = results_in_block(b, sums, s.in_block)[r];
}

/* The results of one of a batch's passes, which an earlier launch may have run. */
VB_FN const result_cell *results_of(const block *b, share s, vb_reductions sums, int pass)
{
    return pass < b->shape->first_pass ? kept_by(b, s) + sums.first : results_in_block(b, sums, s.in_block);
}

#endif
