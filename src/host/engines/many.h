/* Many vectors at once on a CPU. The one that they share is taken a stretch at a time, which then stays in the cache.
 */
#ifndef VB_HOST_ENGINES_MANY_H
#define VB_HOST_ENGINES_MANY_H

#include "engines/fold.h"
#include "engines/many.h"
#include "host/engines/reduce.h"

enum {
    FOLDED = VB_BLOCK * PACK, /* elements of y at a time */
    FOLDED_ACROSS = 64,       /* so few that a line of the members is still there for the last of them */
};

/* Each part is done for every member before the next. */
VB_FN void many_on_host(reduce_op op, const vb_many_arg *a, const vb_loan *loan, const vb_worker *me)
{
    const int64_t rows = a->each.rows;
    const int parts = a->each.parts;
    for (int64_t i = vb_share_from(rows * parts, me->index, me->count),
                 end = vb_share_from(rows * parts, me->index + 1, me->count);
         i < end; i++) {
        const vb_reduce_arg one = one_of_many(a, i % rows);
        const reduction job = {&one, .is_far = one.n * rows > FAR_BYTES / (int64_t)sizeof(stored), me->memory};
        take_neighbouring_parts(op, &job, 0, i / rows, 1);
        const vb_partial total = total_of_part(op, &job, 0);
        if (parts == 1)
            end_row(op, &a->each, loan, false, i, total);
        else
            put_partial(op.sum, slots_of(op.sum, loan->scratch, i % rows, parts), i / rows, total);
    }
    vb_meet(me);
    for (int64_t row = me->index; row < rows && parts > 1; row += me->count)
        end_row(op, &a->each, loan, false, row,
                merge_parts(op.sum, block_table(me->memory->lanes[0]), slots_of(op.sum, loan->scratch, row, parts)));
}

/* y is built up beside itself, since it may be one of the members. */
VB_FN void fold_on_host(fold_op op, const vb_plan *plan, const vb_loan *loan, const vb_worker *me)
{
    static const vb_op_info step = {.reads = VB_X | VB_Y, .writes = VB_Y};
    const vb_fold_arg *a = &plan->arg.fold;
    const scalars k = load_scalars(op.info, &a->scalars);
    const unsigned reads = access_of(op.info, &k).reads;
    const int64_t piece = plan->path == VB_PATH_fold ? FOLDED : FOLDED_ACROSS, pieces = vb_ceil_div(a->n, piece);
    stored *sum = (stored *)me->memory->gathered[0];
    for (int64_t at = vb_share_from(pieces, me->index, me->count) * piece,
                 end = vb_share_from(pieces, me->index + 1, me->count) * piece;
         at < end; at += piece) {
        const int64_t count = vb_min(a->n - at, piece);
        stored *y = (stored *)address(a->y.first, at * a->y.inc);
        for (int64_t i = 0; i < count; i++)
            sum[i] = narrow(op.start(&k, reads, reads & VB_Y ? widen(y[i * a->y.inc]) : from_real(0)));
        for (int64_t j = 0; j < a->k; j++) {
            const element weight = weight_of(op, a, loan, &k, j);
            const scalars by = as_scalars(weight);
            const run r = {{(stored *)address(folded_member(a, loan, j), at * a->x.inc), sum}, {a->x.inc, 1}};
            if (!is_passed_over(weight))
                do_run(computing(&step, op.step), &by, step.reads, r, count);
        }
        for (int64_t i = 0; i < count; i++)
            copy_components(&y[i * a->y.inc], &sum[i]);
    }
}

#endif
