/* A pass's reductions, in the order that reduce.h describes. A warp merges each: first the lanes' sums, which lie in
 * shared memory, and then the parts' totals, which lie in scratch. Both have a row for each word. */
#ifndef VB_ENGINES_FORMULA_SUMS_H
#define VB_ENGINES_FORMULA_SUMS_H

#include "engines/merge.h"
#include "steps.h"
#include "sums/highest.h"
#include "sums/norm.h"
#include "sums/sum.h"

static_assert((int)VB_FORMULA_REDUCTIONS <= WARPS, "each reduction has a warp");

/* Does the statement with `sum` as the accumulator of `op`. */
#define WITH_SUM(op, ...) \
    do { \
        if ((op) < VB_STEP_NRM2) { \
            const accumulator sum = sum_of_reals(); \
            __VA_ARGS__; \
        } else if ((op) == VB_STEP_NRM2) { \
            const accumulator sum = norm(); \
            __VA_ARGS__; \
        } else { \
            const accumulator sum = highest(); \
            __VA_ARGS__; \
        } \
    } while (0)

/* Entries from `count` on are taken as empty. In shared memory they are. */
typedef struct {
    double *words;
    bool is_shared;
    unsigned count;
} table;

VB_FN unsigned pitch_of(table of) { return of.is_shared ? VB_BLOCK : VB_MAX_PARTS; }

VB_FN table from_word(table of, unsigned word)
{
    of.words += word * pitch_of(of);
    return of;
}

VB_FN vb_partial entry_of(accumulator sum, table of, unsigned i, unsigned ahead)
{
    vb_partial a = sum.empty();
    VB_UNROLL
    for (int word = 0; word < VB_PARTIAL_WORDS; word++)
        if (word < sum.words && (of.is_shared || i + ahead < of.count))
            a.w[word] = (of.words + i)[word * pitch_of(of) + ahead];
    return a;
}

VB_FN void set_entry(accumulator sum, table of, unsigned i, vb_partial a)
{
    VB_UNROLL
    for (int word = 0; word < VB_PARTIAL_WORDS; word++)
        if (word < sum.words)
            (of.words + i)[word * pitch_of(of)] = a.w[word];
}

VB_FN void empty_lane(const vb_reduction *list, unsigned count, table lanes, unsigned lane)
{
    VB_NO_UNROLL
    for (unsigned r = 0; r < count; r++)
        WITH_SUM(list[r].op, set_entry(sum, from_word(lanes, list[r].word), lane, sum.empty()));
}

VB_FN void gather_entries(accumulator sum, table totals, table lanes, unsigned lane)
{
    vb_partial total = entry_of(sum, totals, lane, 0);
    VB_GPU_UNROLL
    for (unsigned ahead = VB_BLOCK; ahead < VB_MAX_PARTS; ahead += VB_BLOCK)
        total = sum.merge(total, entry_of(sum, totals, lane, ahead));
    set_entry(sum, lanes, lane, total);
}

/* Gives a lane the totals that are equal to it modulo VB_BLOCK, merged in order. */
VB_FN void gather_totals(const vb_reduction *list, unsigned count, table totals, table lanes, unsigned lane)
{
    VB_NO_UNROLL
    for (unsigned r = 0; r < count; r++)
        WITH_SUM(list[r].op,
                 gather_entries(sum, from_word(totals, list[r].word), from_word(lanes, list[r].word), lane));
}

/* The entries `ahead` on from the lane, and then every `step`-th. */
VB_FN vb_partial merge_four(accumulator sum, table of, unsigned lane, unsigned ahead, unsigned step)
{
    return sum.merge(sum.merge(entry_of(sum, of, lane, ahead), entry_of(sum, of, lane, ahead + 2 * step)),
                     sum.merge(entry_of(sum, of, lane, ahead + step), entry_of(sum, of, lane, ahead + 3 * step)));
}

/* The tree's steps that cross warps. */
VB_FN vb_partial merge_into_warp(accumulator sum, table of, unsigned lane)
{
    static_assert(VB_MOST_LEFT_PARTS == 4 * VB_WARP && VB_BLOCK == 8 * VB_WARP, "the trees are written out");
    if (of.count <= VB_WARP)
        return entry_of(sum, of, lane, 0);
    if (!of.is_shared)
        return merge_four(sum, of, lane, 0, VB_WARP);
    return sum.merge(merge_four(sum, of, lane, 0, 2 * VB_WARP), merge_four(sum, of, lane, VB_WARP, 2 * VB_WARP));
}

/* The total is finished into the file; or without one, it becomes this block's entry of `totals`. */
VB_FN void merge_reduction(accumulator sum, vb_reduction r, table of, real *file, table totals, vb_thread t)
{
    VB_OWNED(vb_partial, mine, t);
    VB_EACH_THREAD_OF_WARP(t)
    {
        mine[vb_own(t)] = merge_into_warp(sum, from_word(of, r.word), t.thread_at.x % VB_WARP);
    }
    VB_NO_UNROLL
    for (int half = of.count > VB_WARP ? VB_WARP / 2 : (int)(1U << 31 >> vb_leading_zeros(2 * of.count - 1)) / 2;
         half > 0; half >>= 1) {
        VB_EACH_THREAD_OF_WARP(t)
        {
            if (VB_ON_GPU || vb_lane(t) < half)
                merge_down(sum, &mine[vb_own(t)], half, t);
        }
    }
    VB_EACH_THREAD_OF_WARP(t)
    {
        if (t.thread_at.x % VB_WARP == 0 && file) {
            const vb_partial result = sum.finish(mine[vb_own(t)], true);
            file[r.to] = real_in(&result);
        } else if (t.thread_at.x % VB_WARP == 0) {
            set_entry(sum, from_word(totals, r.word), t.block_at.x, mine[vb_own(t)]);
        }
    }
}

/* For a whole block. The last warp has the first reduction, since the first warp has other work. */
VB_FN void merge_reductions(const vb_reduction *list, unsigned count, table of, real *file, table totals, vb_thread t)
{
    const unsigned first = VB_ON_GPU ? WARPS - 1 - vb_warp(t) : 0;
    for (unsigned r = first; r < count && (!VB_ON_GPU || r == first); r++)
        WITH_SUM(list[r].op, merge_reduction(sum, list[r], of, file, totals, t));
}

#endif
