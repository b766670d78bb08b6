/* How a reduction's partial results come together: among a team's lanes, and among a row's blocks. */
#ifndef VB_GATHER_H
#define VB_GATHER_H

#include "reduce_ops.h"
#include "sync.h"

VB_FN void put_partial(vb_op op, double *words, int pitch, vb_partial a)
{
    VB_UNROLL
    for (int i = 0; i < partial_words(op); i++)
        words[i * pitch] = a.w[i];
}

VB_FN vb_partial get_partial(vb_op op, const double *words, int pitch)
{
    vb_partial a = {{0}};
    VB_UNROLL
    for (int i = 0; i < partial_words(op); i++)
        a.w[i] = words[i * pitch]; /* NOLINT(clang-analyzer-core.uninitialized.Assign): an earlier phase set it */
    return a;
}

/* The halving tree: lane i takes in lane i + lanes / 2, then i + lanes / 4, and so on. Lane 0 has the total. */
VB_FN void merge_lanes(vb_op op, vb_partial *mine, int lanes, double *shared, vb_thread t)
{
    if (lanes > VB_WARP) {
        enum { WARPS = VB_BLOCK / VB_WARP };
        VB_EACH_THREAD(t) {
            put_partial(op, shared + vb_lane(t), VB_BLOCK, mine[vb_own(t)]);
        }
        vb_barrier();
        VB_EACH_THREAD(t) {
            if ((vb_lane(t) & (lanes - 1)) < VB_WARP) {
                vb_partial of[WARPS];
                VB_GPU_UNROLL
                for (int w = 0; w < WARPS; w++)
                    of[w] =
                        w * VB_WARP < lanes ? get_partial(op, shared + vb_lane(t) + w * VB_WARP, VB_BLOCK) : empty(op);
                VB_GPU_UNROLL
                for (int w = WARPS - 1; w > 0; w--) { /* 7..4 into 3..0, then 3..2 into 1..0, then 1 into 0 */
                    const int into = w - (w >= 4 ? 4 : w >= 2 ? 2 : 1);
                    of[into] = merge(op, of[into], of[w]);
                }
                mine[vb_own(t)] = of[0];
            }
        }
        vb_barrier();
    }
    VB_NO_UNROLL
    for (int half = (lanes < VB_WARP ? lanes : VB_WARP) / 2; half > 0; half /= 2) {
        VB_EACH_THREAD(t) {
            vb_partial *a = &mine[vb_own(t)], b = {{0}};
            VB_UNROLL
            for (int i = 0; i < partial_words(op); i++)
                b.w[i] = vb_shuffle_down(&a->w[i], sizeof *a, half, t);
            if ((vb_lane(t) & (lanes - 1)) < half)
                *a = merge(op, *a, b);
        }
    }
}

/* A posted word is never zero, so it announces itself: a fence and a counter would take twice as long. It is
 * sent inverted, and the one value that would then be zero, a NaN, goes as another NaN. */
VB_FN void post_partial(vb_op op, uint64_t *slot, vb_partial a)
{
    VB_UNROLL
    for (int i = 0; i < partial_words(op); i++) {
        const uint64_t inverted = ~word_of(&a, i);
        vb_post(slot + i, inverted ? inverted : 1);
    }
}

/* Waits for a slot and clears it. A warp waits as one, or its shuffles would then take their slow path. */
VB_FN vb_partial await_partial(vb_op op, uint64_t *slot, bool wanted)
{
    uint64_t bits[VB_PARTIAL_WORDS] = {0};
    for (bool missing = true; vb_any_in_warp(missing);) {
        missing = false;
        VB_UNROLL
        for (int i = 0; i < partial_words(op); i++) {
            bits[i] = wanted ? ~vb_peek(slot + i) : 0;
            missing |= !~bits[i];
        }
    }
    if (!wanted)
        return empty(op);
    VB_UNROLL
    for (int i = 0; i < partial_words(op); i++)
        slot[i] = 0;
    vb_partial a;
    memcpy(&a, bits, sizeof a);
    return a;
}

/* Posts the block's total. The block that starts last gets true, and everyone's totals in `mine`: it can wait
 * for the others because they are all running or done. */
VB_FN bool gather_blocks(vb_op op, const vb_plan *p, vb_partial *mine, int64_t row, vb_thread t)
{
    const int blocks = (int)t.grid.y;
    const bool shows_y = vb_ops[op].writes && p->to_host; /* the host may read y as soon as it has the result */
    VB_EACH_THREAD(t) {
        if (vb_lane(t) == 0 && shows_y)
            vb_fence_system();
        if (vb_lane(t) == 0)
            post_partial(op, p->scratch->posted[row * blocks + t.block_at.y], mine[vb_own(t)]);
    }
    if ((int)t.block_at.y != (t.reverse ? 0 : blocks - 1))
        return false;
    VB_NO_UNROLL
    for (int first = 0; first < blocks; first += VB_BLOCK) {
        VB_EACH_THREAD(t) {
            const bool wanted = first + vb_lane(t) < blocks;
            uint64_t *slot = p->scratch->posted[row * blocks + (wanted ? first + vb_lane(t) : 0)];
            const vb_partial next = await_partial(op, slot, wanted);
            mine[vb_own(t)] = first ? merge(op, mine[vb_own(t)], next) : next;
        }
    }
    return true;
}

#endif
