/* A pass's reductions, in the order that reduce.h describes. A warp merges each: first the lanes' sums, which lie in
 * shared memory, and then the parts' totals, which lie in scratch. */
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

VB_FN void empty_lane(const vb_reduction *list, unsigned count, table lanes, unsigned lane)
{
    VB_NO_UNROLL
    for (unsigned r = 0; r < count; r++)
        WITH_SUM(list[r].op, put_partial(sum, from_word(lanes, list[r].word), lane, sum.empty()));
}

/* Gives a lane the totals that are equal to it modulo VB_BLOCK, merged in order. */
VB_FN void gather_totals(const vb_reduction *list, unsigned count, table totals, table lanes, int lane)
{
    VB_NO_UNROLL
    for (unsigned r = 0; r < count; r++) {
        const table from = from_word(totals, list[r].word), to = from_word(lanes, list[r].word);
        WITH_SUM(list[r].op, put_partial(sum, to, lane, merge_column_at_once(sum, from, lane)));
    }
}

/* Of a block's lanes, which are padded, or of up to VB_MOST_LEFT_PARTS totals. */
VB_FN vb_partial merge_into_warp(accumulator sum, table of, int lane)
{
    static_assert(VB_MOST_LEFT_PARTS == 4 * VB_WARP, "a thread's share is one subtree");
    if (of.count <= VB_WARP)
        return partial_or_empty(sum, of, lane, 0);
    return of.is_padded ? merge_warps(sum, of, lane) : merge_four(sum, of, lane, VB_WARP, 0);
}

/* For one warp. The total is finished into the scalar registers; or without those, it becomes this block's entry of
 * `totals`. */
VB_FN void merge_reduction(accumulator sum, vb_reduction r, table of, real *scalar_registers, table totals, vb_thread t)
{
    VB_OWNED(vb_partial, mine, t);
    t.block.x = VB_WARP; /* a CPU lets the first warp stand for this one */
    VB_EACH_THREAD(t) {
        mine[vb_own(t)] = merge_into_warp(sum, from_word(of, r.word), (int)(t.thread_at.x % VB_WARP));
    }
    merge_in_warp(sum, mine, of.count > VB_WARP ? VB_WARP : (int)(1U << 31 >> vb_leading_zeros(2 * of.count - 1)), t);
    VB_EACH_THREAD(t) {
        if (t.thread_at.x % VB_WARP == 0 && scalar_registers) {
            const vb_partial result = sum.finish(mine[vb_own(t)], true);
            scalar_registers[r.to] = real_in(&result);
        } else if (t.thread_at.x % VB_WARP == 0) {
            put_partial(sum, from_word(totals, r.word), t.block_at.x, mine[vb_own(t)]);
        }
    }
}

/* For a whole block. The last warp has the first reduction, since the first warp has other work. */
VB_FN void merge_reductions(const vb_reduction *list, unsigned count, table of, real *scalar_registers, table totals,
                            vb_thread t)
{
    const unsigned first = VB_ON_GPU ? WARPS - 1 - vb_warp(t) : 0;
    for (unsigned r = first; r < count && (!VB_ON_GPU || r == first); r++)
        WITH_SUM(list[r].op, merge_reduction(sum, list[r], of, scalar_registers, totals, t));
}

#endif
