/* Merges and ends reductions whose pieces were reduced apart. */
#ifndef VB_HOST_ENGINES_COMBINE_H
#define VB_HOST_ENGINES_COMBINE_H

#include "engines/exact.h"

/* It carries as it goes, so that any number of pieces fit. */
VB_FN void add_words(int64_t *own, const int64_t *later)
{
    int64_t carry = 0;
    for (int i = 0; i < LONG_WORDS; i++) {
        const int64_t total = own[i] + later[i] + carry;
        own[i] = i < DIGITS - 1 ? (int32_t)total : total;
        carry = (total - own[i]) >> 32;
    }
}

VB_FN void combine_exactly(bool takes_root, int64_t sums, const vb_combine_arg *a, const vb_loan *loan)
{
    for (int64_t i = 0; i < sums; i++) {
        int64_t *own = (int64_t *)a->own + i * LONG_WORDS, rows[LONG_ROWS] = {0};
        const long_sum sum = {(uint32_t *)rows, 2};
        if (a->later) {
            add_words(own, (const int64_t *)a->later + i * LONG_WORDS);
            continue;
        }
        for (int row = 0; row < LONG_WORDS; row++)
            keep_word(sum, row, own[row]);
        end_sum(sum, takes_root, false, loan, false, i);
    }
}

VB_FN void combine_on_host(reduce_op op, const vb_combine_arg *a, const vb_loan *loan)
{
    if (op.exact.at && a->exact) {
        combine_exactly(op.exact.takes_root, a->count * op.exact.sums, a, loan);
        return;
    }
    vb_partial *own = (vb_partial *)a->own;
    for (int64_t i = 0; i < a->count; i++) {
        const vb_partial total = a->n > 0 ? own[i] : op.sum.empty();
        if (a->later)
            own[i] = op.sum.merge(total, op.sum.after(((const vb_partial *)a->later)[i], a->n));
        else
            deliver(loan, false, i, a->result_words, op.sum.finish(total, a->n > 0));
    }
}

#endif
