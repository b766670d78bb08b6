/* How a compiled pass over one vector ends. It does what formula/results.h does for any teams, with a warp for each
 * reduction and far fewer instructions, which are much of a short call. */
#ifndef VB_FORMULA_PASS_H
#define VB_FORMULA_PASS_H

#include "formula/results.h"

enum { WARPS = VB_BLOCK / VB_WARP };

/* The blocks' totals take the place of the lanes' sums. With one for each thread, all the loads are in flight together.
 */
VB_FN void gather_blocks(const block *b, vb_reductions sums)
{
    const int own = thread_number(), blocks = (int)b->count;
    if (sums.count > 1 && blocks <= VB_BLOCK) {
        VB_GPU_UNROLL
        for (int r = 0; r < sums.count; r++)
            leave_sum(b, sums, r, 0, own < blocks ? get_sum(block_totals(b), r, 0, own) : empty_sum(kind_of(sums, r)));
        return;
    }
    VB_NO_UNROLL
    for (int r = 0; r < sums.count; r++)
        leave_sum(b, sums, r, 0, merged_column(kind_of(sums, r), block_totals(b), r, 0, own, blocks));
}

/* For a whole warp: one reduction over `count` lanes, or over that many totals of blocks, which may be so few that they
 * need no gathering. */
VB_FN vb_partial merged_by_warp(const block *b, vb_reductions sums, int r, int count, bool are_few)
{
    const int lane = thread_number() & (VB_WARP - 1);
    const vb_sum_kind kind = kind_of(sums, r);
    vb_partial total;
    if (are_few)
        total = lane < count ? get_sum(block_totals(b), r, 0, lane) : empty_sum(kind);
    else
        total = merged(kind, merged_four(kind, lanes_of(b), r, 0, lane, 2 * VB_WARP, 4),
                       merged_four(kind, lanes_of(b), r, 0, lane + VB_WARP, 2 * VB_WARP, 4));
    return merged_in_warp(kind, total, count < VB_WARP ? count : VB_WARP);
}

/* As merge_sums. It is a loop so that one copy of the merging serves both the lanes and the blocks. */
VB_FN bool merge_pass_sums(const block *b, vb_reductions sums, bool finishes)
{
    const int warp = vb_first_in_warp() >> 5, lane = thread_number() & (VB_WARP - 1), blocks = (int)b->count;
    int count = b->lanes;
    VB_NO_UNROLL
    for (bool is_whole = blocks == 1;; is_whole = true, count = blocks) {
        const bool are_few = is_whole && blocks > 1 && blocks <= VB_WARP;
        if (!are_few)
            vb_wait_for_block();
        VB_NO_UNROLL
        for (int r = warp; r < sums.count; r += WARPS) {
            const vb_partial total = merged_by_warp(b, sums, r, count, are_few);
            if (lane == 0 && !is_whole)
                put_sum(block_totals(b), r, 0, (int)b->number, total);
            else if (lane == 0 && finishes)
                results_in_block(b, sums, 0)[r] = finished(kind_of(sums, r), total);
            else if (lane == 0)
                put_sum(part_totals(b), r, 0, 0, total);
            if (sums.count <= WARPS) /* which the compiler knows */
                break;
        }
        if (is_whole) {
            vb_wait_for_block();
            return true;
        }
        if (b->shape->leaves_totals || !is_last_block(b))
            return false;
        if (blocks > VB_WARP)
            gather_blocks(b, sums);
    }
}

/* For a whole block. The pass before has left its totals, or else kept its results. */
VB_FN const result_cell *results_before(const block *b, share s, vb_reductions sums)
{
    const int left = b->shape->totals_left;
    if (!left)
        return kept_by(b, s) + sums.first;
    const sum_table totals = {(double *)b->loan->scratch + b->shape->left_at, left, 0, 1};
    const int lane = thread_number() & (VB_WARP - 1);
    result_cell *results = results_in_block(b, sums, 0);
    static_assert(VB_MOST_LEFT_TOTALS == 4 * VB_WARP, "a thread's share is one subtree");
    VB_NO_UNROLL
    for (int r = vb_first_in_warp() >> 5; r < sums.count; r += WARPS) {
        const vb_sum_kind kind = kind_of(sums, r);
        vb_partial total = merged_four(kind, totals, r, 0, lane, VB_WARP, (left - lane + VB_WARP - 1) >> 5);
        total = merged_in_warp(kind, total, left < VB_WARP ? left : VB_WARP);
        if (lane == 0)
            results[r] = finished(kind, total);
        if (lane == 0 && b->number == 0)
            kept_by(b, s)[sums.first + r] = results[r];
        if (sums.count <= WARPS)
            break;
    }
    vb_wait_for_block();
    return results;
}

#endif
