/* A pass's reductions, in the order that reduce.h describes. Each lane takes in its terms. A warp then merges each
 * reduction: first the lanes' sums, which lie in shared memory, and then the blocks' totals, which lie in scratch. */
#ifndef VB_ENGINES_FORMULA_SUMS_H
#define VB_ENGINES_FORMULA_SUMS_H

#include "engines/formula_portion.h"
#include "engines/merge.h"
#include "sums/highest.h"
#include "sums/norm.h"
#include "sums/sum.h"

static_assert((int)VB_FORMULA_REDUCTIONS <= WARPS, "each reduction has a warp");

/* A compiled formula's text says. NVRTC would find it out too, but takes half as long again over that. */
#ifndef VB_COMPILED
enum { MAY_HAVE_NORMS = 1, MAY_HAVE_HIGHEST = 1 };
#endif

/* Does the statement with `sum` as the accumulator of `op`. */
#define WITH_SUM(op, ...) \
    do { \
        if ((!MAY_HAVE_NORMS && !MAY_HAVE_HIGHEST) || (op) < VB_STEP_NRM2) { \
            const accumulator sum = sum_of_reals(); \
            __VA_ARGS__; \
        } else if (!MAY_HAVE_HIGHEST || (MAY_HAVE_NORMS && (op) == VB_STEP_NRM2)) { \
            const accumulator sum = norm(); \
            __VA_ARGS__; \
        } else { \
            const accumulator sum = highest(); \
            __VA_ARGS__; \
        } \
    } while (0)

/* Ordinary terms need no factor, so one test serves them all. */
VB_FN void add_squares(vb_partial *total, const portion *s, values x)
{
    bool ordinary = takes_ordinary(total), any = false;
    EACH_REAL(i, s)
    {
        ordinary &= is_ordinary(x.at[i]);
        any |= x.at[i] != 0;
    }
    if (ordinary) {
        total->w[FACTOR] = any ? 1 : total->w[FACTOR];
        EACH_REAL(i, s) { twofold_add_product(total->w, x.at[i], x.at[i]); }
        return;
    }
    VB_NO_UNROLL
    for (int left = s->depth * PACK; left > 0; left--) {
        add_square(total, x.at[0]);
        shift_down(s, &x);
    }
}

/* Elements past the end become terms that change no bit. Only a dot has a `b`. */
VB_FN void take_terms(vb_opcode op, const portion *s, vb_partial *total, values *a, values b)
{
    if (!is_whole(s)) {
        const real neutral = op == VB_STEP_MAXVAL ? -(real)INFINITY : 0;
        const portion own = opaque_portion(s);
        EACH_REAL(i, s)
        {
            a->at[i] = exists(&own, i) ? a->at[i] : neutral;
            b.at[i] = exists(&own, i) ? b.at[i] : 0;
        }
    }
    if (op == VB_STEP_NRM2)
        add_squares(total, s, *a);
    EACH_REAL(i, s)
    {
        if (op == VB_STEP_SUM)
            add_real(total, a->at[i]);
        else if (op == VB_STEP_DOT || op == VB_STEP_SUM_OF_SQUARES)
            add_product(total, from_real(a->at[i]), from_real(op == VB_STEP_DOT ? b.at[i] : a->at[i]));
        else if (op == VB_STEP_MAXVAL)
            keep_highest(total, a->at[i]);
    }
}

VB_FN void empty_lane(const vb_reduction *list, unsigned count, table lanes, unsigned lane)
{
    UNROLL_IF_COMPILED
    for (unsigned r = 0; r < count; r++)
        WITH_SUM(list[r].op, put_partial(sum, from_word(lanes, list[r].word), lane, sum.empty()));
}

/* Gives a lane the totals that are equal to it modulo VB_BLOCK, merged in order. */
VB_FN void gather_totals(const vb_reduction *list, unsigned count, table totals, table lanes, int lane)
{
    UNROLL_IF_COMPILED
    for (unsigned r = 0; r < count; r++) {
        const table from = from_word(totals, list[r].word), to = from_word(lanes, list[r].word);
        WITH_SUM(list[r].op, put_partial(sum, to, lane, merge_column_at_once(sum, from, lane)));
    }
}

/* Of a block's lanes, which are padded, or of up to VB_MOST_LEFT_TOTALS totals. */
VB_FN vb_partial merge_into_warp(accumulator sum, table of, int lane)
{
    static_assert(VB_MOST_LEFT_TOTALS == 4 * VB_WARP, "a thread's share is one subtree");
    if (of.count <= VB_WARP)
        return partial_or_empty(sum, of, lane, 0);
    return of.is_padded ? merge_warps(sum, of, lane) : merge_four(sum, of, lane, VB_WARP, 0);
}

/* For one warp. The total is finished into `result`; or without that, it becomes this block's entry of `totals`. */
VB_FN void merge_reduction(accumulator sum, table of, bool finishes, real *result, table totals, vb_thread t)
{
    VB_OWNED(vb_partial, mine, t);
    t.block.x = VB_WARP; /* a CPU lets the first warp stand for this one */
    VB_EACH_THREAD(t) {
        mine[vb_own(t)] = merge_into_warp(sum, of, (int)(t.thread_at.x % VB_WARP));
    }
    merge_in_warp(sum, mine, of.count > VB_WARP ? VB_WARP : (int)(1U << 31 >> vb_leading_zeros(2 * of.count - 1)), t);
    VB_EACH_THREAD(t) {
        if (t.thread_at.x % VB_WARP == 0 && finishes) {
            const vb_partial finished = sum.finish(mine[vb_own(t)], true);
            *result = real_in(&finished);
        } else if (t.thread_at.x % VB_WARP == 0) {
            put_partial(sum, totals, t.block_at.x, mine[vb_own(t)]);
        }
    }
}

/* For a whole block. The last warp has the first reduction, since the first warp has other work. */
VB_FN void merge_reductions(const vb_reduction *list, unsigned count, table of, bool finishes, real *results,
                            table totals, vb_thread t)
{
    UNROLL_IF_COMPILED
    for (unsigned r = 0; r < count; r++)
        if (!VB_ON_GPU || r == WARPS - 1 - vb_warp(t))
            WITH_SUM(list[r].op, merge_reduction(sum, from_word(of, list[r].word), finishes, results + r,
                                                 from_word(totals, list[r].word), t));
}

#endif
