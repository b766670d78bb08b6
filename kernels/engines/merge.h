/* The tree in which a reduction's partial totals come together, whichever engine made them. Entries that are equal
 * modulo VB_BLOCK are merged in order. Then entry i takes in entry i + VB_BLOCK / 2, then i + VB_BLOCK / 4, and so on.
 * Threads merge subtrees from memory until there is one for each thread of a warp, and shuffles do the rest. */
#ifndef VB_ENGINES_MERGE_H
#define VB_ENGINES_MERGE_H

#include "sums/accumulator.h"
#include "sync.h"

enum { WARPS = VB_BLOCK / VB_WARP };
static_assert(WARPS == 8, "the steps that cross warps are written out");

/* Partial totals, with a row for each word so that a warp's accesses lie side by side. */
typedef struct {
    double *words;
    int pitch, count; /* entries from `count` on are taken as empty */
} table;

/* Room for an entry for each thread of a block. */
typedef struct {
    double words[VB_PARTIAL_WORDS * VB_BLOCK];
} partials;

VB_FN table table_at(double *words, int pitch, int count)
{
    const table all = {words, pitch, count};
    return all;
}

VB_FN table block_table(double *words) { return table_at(words, VB_BLOCK, VB_BLOCK); }

/* Where `count` blocks leave their totals for one row of a batch. */
VB_FN table slots_of(accumulator sum, void *scratch, int64_t row, int count)
{
    return table_at((double *)scratch + row * sum.words * count, count, count);
}

VB_FN table from_word(table all, unsigned word)
{
    all.words += word * all.pitch;
    return all;
}

VB_FN vb_partial get_partial(accumulator sum, table all, int64_t i)
{
    vb_partial a = all_zeros();
    VB_UNROLL
    for (int word = 0; word < VB_PARTIAL_WORDS; word++)
        if (word < sum.words)
            a.w[word] = (all.words + i)[word * all.pitch];
    return a;
}

VB_FN void put_partial(accumulator sum, table all, int64_t i, vb_partial a)
{
    VB_UNROLL
    for (int word = 0; word < VB_PARTIAL_WORDS; word++)
        if (word < sum.words)
            (all.words + i)[word * all.pitch] = a.w[word];
}

/* Entry `first + ahead`. A constant `ahead` becomes part of the load's instruction. */
VB_FN vb_partial partial_or_empty(accumulator sum, table all, int first, int ahead)
{
    all.words += first;
    return ahead < all.count - first ? get_partial(sum, all, ahead) : sum.empty();
}

/* A column is entry `first`, merged in order with those that are equal to it modulo VB_BLOCK. */
VB_FN vb_partial merge_column(accumulator sum, table all, int first)
{
    vb_partial total = sum.empty();
    VB_NO_UNROLL
    for (int i = first; i < all.count; i += VB_BLOCK) {
        const vb_partial next = get_partial(sum, all, i);
        total = i < VB_BLOCK ? next : sum.merge(total, next);
    }
    return total;
}

/* The subtree of four columns, `step` apart from `first` on. Each has `depth` further loads in flight: 1 or 2, or 0
 * where the table has no more than VB_BLOCK entries. */
VB_FN vb_partial merge_four(accumulator sum, table all, int first, int step, int depth)
{
    vb_partial of[4];
    VB_GPU_UNROLL
    for (int i = 0; i < 4; i++)
        of[i] = partial_or_empty(sum, all, first, i * step);
    const int end = depth > 0 ? all.count : 0;
    VB_NO_UNROLL
    for (int at = first + VB_BLOCK; at < end; at += depth * VB_BLOCK) {
        VB_GPU_UNROLL
        for (int i = 0; i < 8; i++) /* with a bound that is not constant, nvcc unrolls the outer loop too */
            if (i < 4 * depth)
                of[i % 4] = sum.merge(of[i % 4], partial_or_empty(sum, all, at, i / 4 * VB_BLOCK + i % 4 * step));
    }
    return sum.merge(sum.merge(of[0], of[2]), sum.merge(of[1], of[3]));
}

/* The steps that cross warps, for up to VB_BLOCK entries. */
VB_FN vb_partial merge_warps(accumulator sum, table all, int first)
{
    const vb_partial even = merge_four(sum, all, first, 2 * VB_WARP, 0);
    return sum.merge(even, merge_four(sum, all, first + VB_WARP, 2 * VB_WARP, 0));
}

/* The tree's last steps, for teams of `lanes`: a power of two, up to a warp. Every thread of the warp must come. */
VB_FN void merge_in_warp(accumulator sum, vb_partial *mine, int lanes, vb_thread t)
{
    VB_NO_UNROLL
    for (int half = lanes >> 1; half > 0; half >>= 1) {
        VB_EACH_THREAD(t) {
            vb_partial *own = &mine[vb_own(t)], other = all_zeros();
            if (VB_ON_GPU || (vb_lane(t) & (lanes - 1)) < half) { /* what the other lanes get is never used */
                VB_UNROLL
                for (int word = 0; word < VB_PARTIAL_WORDS; word++)
                    if (word < sum.words)
                        other.w[word] = vb_shuffle_down(&own->w[word], sizeof *own, half, t);
                *own = sum.merge(*own, other);
            }
        }
    }
}

/* The whole tree, for each team of `lanes` in a block. A team's first thread gets its total.
 * A barrier must come between this and the next use of `shared`. */
VB_FN void merge_lanes(accumulator sum, vb_partial *mine, int lanes, partials *shared, vb_thread t)
{
    if (lanes > VB_WARP) {
        VB_EACH_THREAD(t) {
            put_partial(sum, block_table(shared->words), vb_lane(t), mine[vb_own(t)]);
        }
        vb_barrier();
        VB_EACH_THREAD(t) {
            const table onwards = table_at(shared->words + vb_lane(t), VB_BLOCK, lanes);
            if ((vb_lane(t) & (lanes - 1)) < VB_WARP)
                mine[vb_own(t)] = merge_warps(sum, onwards, 0);
        }
    }
    if (!VB_ON_GPU || (vb_lane(t) & (lanes - 1)) < VB_WARP)
        merge_in_warp(sum, mine, lanes < VB_WARP ? lanes : VB_WARP, t);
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

#endif
