/* Ends a reduction whose pieces were reduced apart, by merging them in order. */
#ifndef VB_ENGINES_COMBINE_H
#define VB_ENGINES_COMBINE_H

#include "engines/deliver.h"
#include "engines/reduce_op.h"

VB_FN void combine_kernel(reduce_op op, const vb_combine_arg *a, const vb_loan *loan)
{
    vb_partial total = op.sum.empty();
    int64_t before = 0;
    for (int i = 0; i < a->count; i++) {
        const vb_piece *piece = (const vb_piece *)((const char *)a->pieces + i * a->pitch);
        if (piece->n > 0) {
            total = op.sum.merge(total, op.sum.after(piece->partial, before));
            before += piece->n;
        }
    }
    deliver(loan, false, 0, a->result_words, op.sum.finish(total, before > 0));
}

#endif
