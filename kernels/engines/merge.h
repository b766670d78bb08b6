/* How a reduction's partial results come together: among a team's lanes, and among a row's blocks. */
#ifndef VB_ENGINES_MERGE_H
#define VB_ENGINES_MERGE_H

#include "sums/accumulator.h"
#include "sync.h"

/* A partial for each thread, word by word so that a warp's accesses do not conflict. */
typedef struct {
    double w[VB_PARTIAL_WORDS][VB_BLOCK];
} partials;

VB_FN void put_partial(accumulator sum, partials *all, int64_t lane, vb_partial a)
{
    VB_UNROLL
    for (int i = 0; i < VB_PARTIAL_WORDS; i++)
        if (i < sum.words)
            all->w[i][lane] = a.w[i];
}

VB_FN vb_partial get_partial(accumulator sum, const partials *all, int64_t lane)
{
    vb_partial a = all_zeros();
    VB_UNROLL
    for (int i = 0; i < VB_PARTIAL_WORDS; i++)
        if (i < sum.words)
            a.w[i] = all->w[i][lane];
    return a;
}

enum { WARPS = VB_BLOCK / VB_WARP };

/* The tree's steps that cross warps, for one lane of a team's first warp. */
VB_FN vb_partial merge_warps(accumulator sum, const partials *all, int lane, int lanes)
{
    static_assert((WARPS & (WARPS - 1)) == 0, "a halving tree needs a power of two");
    vb_partial of[WARPS];
    VB_GPU_UNROLL
    for (int w = 0; w < WARPS; w++)
        of[w] = w * VB_WARP < lanes ? get_partial(sum, all, lane + w * VB_WARP) : sum.empty();
    VB_GPU_UNROLL
    for (int half = WARPS / 2; half > 0; half /= 2) {
        VB_GPU_UNROLL
        for (int w = 0; w < WARPS / 2; w++)
            if (w < half)
                of[w] = sum.merge(of[w], of[w + half]);
    }
    return of[0];
}

/* A step of the tree within a warp. `own` is this thread's among the block's. */
VB_FN void merge_down(accumulator sum, vb_partial *own, int distance, vb_thread t)
{
    vb_partial other = all_zeros();
    VB_UNROLL
    for (int i = 0; i < VB_PARTIAL_WORDS; i++)
        if (i < sum.words)
            other.w[i] = vb_shuffle_down(&own->w[i], sizeof *own, distance, t);
    *own = sum.merge(*own, other);
}

/* The halving tree: lane i takes in lane i + lanes / 2, then i + lanes / 4, and so on. Lane 0 has the total.
 * A barrier must come between this and the next use of `shared`. */
VB_FN void merge_lanes(accumulator sum, vb_partial *mine, int lanes, partials *shared, vb_thread t)
{
    if (lanes > VB_WARP) {
        VB_EACH_THREAD(t) {
            put_partial(sum, shared, vb_lane(t), mine[vb_own(t)]);
        }
        vb_barrier();
        VB_EACH_THREAD(t) {
            if ((vb_lane(t) & (lanes - 1)) < VB_WARP)
                mine[vb_own(t)] = merge_warps(sum, shared, vb_lane(t), lanes);
        }
    }
    if (VB_ON_GPU && (vb_lane(t) & (lanes - 1)) >= VB_WARP)
        return;
    VB_NO_UNROLL
    for (int half = (lanes < VB_WARP ? lanes : VB_WARP) / 2; half > 0; half /= 2) {
        VB_EACH_THREAD(t) {
            if (VB_ON_GPU || (vb_lane(t) & (lanes - 1)) < half) /* what the other lanes get is never used */
                merge_down(sum, &mine[vb_own(t)], half, t);
        }
    }
}

VB_FN void copy_words(accumulator sum, vb_partial *to, const vb_partial *from)
{
    VB_UNROLL
    for (int i = 0; i < VB_PARTIAL_WORDS; i++)
        if (i < sum.words)
            to->w[i] = from->w[i];
}

VB_FN void fill_slot(accumulator sum, const vb_partial *mine, vb_partial *slot, vb_thread t)
{
    VB_EACH_THREAD(t) {
        if (vb_lane(t) == 0)
            copy_words(sum, slot, &mine[vb_own(t)]);
    }
}

/* vb_arrives_last, asked by a block's first thread and answered to all. */
VB_FN bool block_is_last(uint32_t *counter, uint32_t block, int blocks, vb_thread t)
{
    bool last = false;
    VB_EACH_THREAD(t) {
        if (vb_lane(t) == 0)
            last = vb_arrives_last(counter, block, (uint32_t)blocks);
    }
    return vb_barrier_any(last);
}

/* For a block that has filled its slots. The last of `blocks` to get here gets true, and all the slots in `mine`. */
VB_FN bool merge_slots(accumulator sum, vb_partial *mine, const vb_partial *slots, int count, uint32_t *counter,
                       int blocks, vb_thread t)
{
    if (!block_is_last(counter, t.block_at.y, blocks, t))
        return false;
    VB_EACH_THREAD(t) {
        vb_partial total = sum.empty();
        VB_NO_UNROLL
        for (int slot = vb_lane(t); slot < count; slot += VB_BLOCK) {
            vb_partial next = all_zeros();
            copy_words(sum, &next, &slots[slot]);
            total = slot < VB_BLOCK ? next : sum.merge(total, next);
        }
        mine[vb_own(t)] = total;
    }
    return true;
}

#endif
