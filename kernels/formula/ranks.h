/* A pass across ranks delivers its reductions unrounded. */
#ifndef VB_FORMULA_RANKS_H
#define VB_FORMULA_RANKS_H

#include "engines/deliver.h"
#include "formula/exact.h"

/* For the block to which merge_sums gave true. */
VB_FN void send_unfinished(const block *b, vb_reductions sums, bool exact)
{
    const int words = vb_unfinished_words(exact, VB_DOUBLE);
    if (exact)
        take_long_totals(b, sums);
    VB_NO_UNROLL
    for (int i = thread_number(); i < sums.count * words; i += thread_count()) {
        const int r = i / words, at = i % words;
        uint64_t word = 0;
        if (exact && is_long(sums, r))
            word = (uint64_t)*word_at(long_sum_in(b, r), at);
        else if (at < SUM_WORDS)
            word = double_bits(part_totals(b).words[r * SUM_WORDS + at]);
        deliver_word(b->loan, i, word);
    }
}

#endif
