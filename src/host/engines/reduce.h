/* Reductions on a CPU. Workers share a row's parts, or a batch's rows. */
#ifndef VB_HOST_ENGINES_REDUCE_H
#define VB_HOST_ENGINES_REDUCE_H

#include "engines/reduce.h"
#include "host/engines/lanes.h"

enum {
    FAR_BYTES = 1 << 20,           /* a shorter vector may well be in the cache */
    SCANNED = 2048 / sizeof(real), /* elements whose best score is found at once */

    /* Measured on an EPYC. */
    PACKS_AHEAD = 512,                                    /* with 256, a long asum takes a fifth longer */
    PARTS_AT_ONCE = VB_HOST_SUM_WORDS / VB_PARTIAL_WORDS, /* with 1, a long dot takes 5% to 15% longer */
};

typedef struct {
    const vb_reduce_arg *a;
    scalars k;
    vb_access access;
    bool is_far;
    vb_host_memory *memory;
} reduction;

/* Where `count` elements of vector v start, if they are worth asking for ahead. Otherwise NULL. */
VB_FN const stored *to_fetch(const reduction *job, int v, int64_t row, int64_t i, int64_t count)
{
    const vb_rows *x = &job->a->v[v];
    if (!job->is_far || !x->first || x->inc != 1 || i + count > job->a->n)
        return NULL;
    return (const stored *)x->first + row * x->dist + i;
}

/* It asks for memory ahead, and from the tile's end on, for that of the tile at `next`. Asking for a line of each of
 * that one's pages has its address translated by the time that the rest is wanted. */
VB_FN void take_tile(reduce_op op, const reduction *job, table lanes, int64_t row, int64_t begin, int64_t next)
{
    const vb_reduce_arg *a = job->a;
    const int64_t width = (int64_t)PACK << a->lane_bits, end = begin + LANE_PACKS * width;
    for (int64_t i = begin; i < vb_min(end, a->n); i += width) {
        const int64_t count = vb_min(a->n - i, width), ahead = i + PACKS_AHEAD * PACK;
        const run r = run_at(a->v, VB_MAX_VECTORS, row, i);
        const stored *from[VB_MAX_VECTORS], *soon[VB_MAX_VECTORS] = {NULL};
        VB_UNROLL
        for (int v = 0; v < VB_MAX_VECTORS; v++) {
            if (!(op.first.info->reads >> v & 1))
                continue;
            const stored *page = to_fetch(job, v, row, next + i - begin, 1);
            if (page)
                fetch_ahead(page, 1, false);
            soon[v] = to_fetch(job, v, row, ahead < end ? ahead : next + ahead - end, count);
        }
        if (op.first.info->writes && job->access.writes)
            do_run(op.first, &job->k, job->access.reads, r, count);
        line_up(op, job->memory, &r, count, from);
        take_in_lanes(op, lanes, from, count, soon);
    }
}

VB_FN table lanes_of_part(reduce_op op, const reduction *job, int k)
{
    return block_table(job->memory->lanes[k * op.sum.words]);
}

/* Takes in the terms of `count` neighbouring parts. One part's tiles lie far apart, but theirs together are long
 * stretches of memory. */
VB_FN void take_neighbouring_parts(reduce_op op, const reduction *job, int64_t row, int64_t first, int count)
{
    const vb_reduce_arg *a = job->a;
    const int64_t lanes = INT64_C(1) << a->lane_bits, tile = LANE_PACKS * PACK * lanes, round = a->parts * tile;
    for (int k = 0; k < count; k++)
        empty_lanes(op.sum, lanes_of_part(op, job, k), lanes);
    for (int64_t begin = first * tile; begin < a->n; begin += round) {
        const int64_t after = begin + round < a->n ? begin + round : (first + count) * tile;
        for (int k = 0; k < count; k++)
            take_tile(op, job, lanes_of_part(op, job, k), row, begin + k * tile,
                      k + 1 < count ? begin + (k + 1) * tile : after);
    }
}

VB_FN vb_partial total_of_part(reduce_op op, const reduction *job, int k)
{
    return merge_all_lanes(op.sum, lanes_of_part(op, job, k), INT64_C(1) << job->a->lane_bits);
}

/* The higher of `best` and the scores of SCANNED elements. */
VB_FN real best_score(reduce_op op, const stored *const *from, real best)
{
    enum { WIDTH = 128 / sizeof(real) };
    real of_lane[WIDTH];
    EACH_LANE(lane, WIDTH)
    of_lane[lane] = best;
    for (int64_t i = 0; i < SCANNED; i += WIDTH) {
        INDEPENDENT UNROLL(1) for (int64_t lane = 0; lane < WIDTH; lane++)
        {
            element of[VB_MAX_VECTORS];
            elements_at(op, from, i + lane, of);
            of_lane[lane] = op.score(of) > of_lane[lane] ? op.score(of) : of_lane[lane];
        }
    }
    real_bits any = 0;
    EACH_LANE(lane, WIDTH)
    any |= of_lane[lane] > best;
    for (int lane = 0; any && lane < WIDTH; lane++)
        best = of_lane[lane] > best ? of_lane[lane] : best;
    return best;
}

VB_FN void take_one_by_one(reduce_op op, const reduction *job, vb_partial *sum, int64_t row, int64_t begin, int64_t end)
{
    for (int64_t i = begin; i < end; i++) {
        const run r = run_at(job->a->v, 1, row, i);
        element of[VB_MAX_VECTORS];
        elements_at(op, (const stored *const *)r.first, 0, of);
        op.take(sum, i, of);
    }
}

/* The highest score is the same in any order, so only the stretch that has it need be searched for its place. */
VB_FN vb_partial scan(reduce_op op, const reduction *job, int64_t row, int64_t begin, int64_t end)
{
    vb_partial sum = op.sum.empty();
    for (; begin < end && isnan(real_in(&sum)); begin++)
        take_one_by_one(op, job, &sum, row, begin, begin + 1);
    real best = real_in(&sum);
    int64_t best_from = end;
    for (; end - begin >= SCANNED; begin += SCANNED) {
        const run r = run_at(job->a->v, 1, row, begin);
        const stored *from[VB_MAX_VECTORS], *soon = to_fetch(job, X, row, begin + 4 * SCANNED, SCANNED);
        if (soon)
            fetch_ahead(soon, SCANNED * sizeof(stored), true);
        line_up(op, job->memory, &r, SCANNED, from);
        const real found = best_score(op, from, best);
        best_from = found > best ? begin : best_from;
        best = found;
    }
    take_one_by_one(op, job, &sum, row, best_from, vb_min(best_from + SCANNED, end));
    take_one_by_one(op, job, &sum, row, begin, end);
    return sum;
}

/* The workers of `on_row` leave their totals in `scratch`, and the first merges them. */
VB_FN void reduce_row(reduce_op op, const reduction *job, const vb_loan *loan, int64_t row, void *scratch,
                      const vb_worker *on_row)
{
    const vb_reduce_arg *a = job->a;
    const int parts = op.score ? on_row->count : a->parts;
    const table totals = slots_of(op.sum, scratch, 0, parts);
    const int64_t end = vb_share_from(parts, on_row->index + 1, on_row->count);
    const bool has_rounds = a->n > (int64_t)a->parts * LANE_PACKS * PACK << a->lane_bits;
    for (int64_t part = vb_share_from(parts, on_row->index, on_row->count), count = 1; part < end; part += count) {
        if (op.score) {
            put_partial(op.sum, totals, part,
                        scan(op, job, row, vb_share_from(a->n, on_row->index, parts),
                             vb_share_from(a->n, on_row->index + 1, parts)));
            continue;
        }
        count = has_rounds ? vb_min(end - part, PARTS_AT_ONCE) : 1;
        take_neighbouring_parts(op, job, row, part, (int)count);
        for (int k = 0; k < count; k++)
            put_partial(op.sum, totals, part + k, total_of_part(op, job, k));
    }
    vb_meet(on_row);
    if (on_row->index == 0)
        end_row(op, a, loan, false, row,
                parts == 1 ? get_partial(op.sum, totals, 0)
                           : merge_parts(op.sum, block_table(job->memory->lanes[0]), totals));
    vb_meet(on_row);
}

VB_FN void reduce_on_host(reduce_op op, const vb_reduce_arg *a, const vb_loan *loan, const vb_worker *me)
{
    reduction job = {a, load_scalars(op.first.info, &a->scalars), .is_far = a->n > FAR_BYTES / (int64_t)sizeof(stored),
                     me->memory};
    job.access = access_of(op.first.info, &job.k);
    const bool shares_rows = a->rows >= 4 * me->count || a->parts < me->count;
    const vb_worker alone = {0, 1}, *on_row = shares_rows ? &alone : me, *on_batch = shares_rows ? me : &alone;
    for (int64_t row = vb_share_from(a->rows, on_batch->index, on_batch->count),
                 end = vb_share_from(a->rows, on_batch->index + 1, on_batch->count);
         row < end; row++)
        reduce_row(op, &job, loan, row, shares_rows ? me->memory->totals : loan->scratch, on_row);
}

#endif
