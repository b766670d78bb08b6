/* How a block's long sums come together with the other blocks'. Integers add in any order, so each block adds its
 * folded words to totals that lie among the counters, and the last takes them out again, which leaves zeros. */
#ifndef VB_ENGINES_EXACT_MERGE_H
#define VB_ENGINES_EXACT_MERGE_H

#include "engines/deliver.h"
#include "sums/accumulator.h"
#include "sums/long_round.h"

/* They follow the counter of the blocks' ends. */
VB_FN int64_t *totals_after(uint32_t *counter) { return (int64_t *)(counter + 2); }

/* `total` is NULL for a block that is alone. */
VB_FN void hand_in_row(long_sum sum, int row, int columns, int64_t *total)
{
    const int64_t word = fold_row(sum, row, columns);
    if (!total)
        keep_word(sum, row, word);
    else if (word)
        vb_add_to_total(total, word);
}

VB_FN vb_partial as_result(uint64_t bits)
{
    vb_partial result = all_zeros();
    set_word(&result, 0, bits);
    return result;
}

#endif
