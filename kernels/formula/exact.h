/* A pass's sums in exact mode. Each member has a long sum for each reduction, to which all its threads add. The
 * ordinary merging still runs, for the pass's other reductions, and its results for these are overwritten here. */
#ifndef VB_FORMULA_EXACT_H
#define VB_FORMULA_EXACT_H

#include "formula/results.h"
#include "sums/long_round.h"

enum { LONG_COLUMNS = VB_DOUBLE ? 4 : 16, LONG_CELLS = (int)LONG_ROWS * LONG_COLUMNS };
static_assert(LONG_CELLS * sizeof(uint32_t) == VB_LONG_SUM_BYTES(VB_DOUBLE), "the planner knows its size");

VB_FN bool is_long(vb_reductions sums, int r) { return vb_rounds(vb_kind_of(sums, r)); }

/* A block's come member by member. */
VB_FN long_sum long_sum_in(const block *b, int number)
{
    const long_sum sum = {(uint32_t *)(shared_memory() + b->shape->long_sums_at) + number * LONG_CELLS, LONG_COLUMNS};
    return sum;
}

VB_FN uint32_t *own_column(const block *b, share s, vb_reductions sums, int r)
{
    return long_sum_in(b, s.in_block * sums.count + r).cells + s.lane % LONG_COLUMNS;
}

VB_RARE void add_exact_product(uint32_t *column, real x, real y)
{
    const long_sum sum = {column, LONG_COLUMNS};
    const uint32_t active = vb_active_threads();
    if (x != 0 || !(y - y == 0)) /* 0 times a finite number adds nothing */
        add_term(sum, true, factors_of(x, y));
    vb_meet_active(active);
}

/* A sum has no y. */
VB_FN void take_exactly(uint32_t *column, int count, const real *x, const real *y)
{
    VB_GPU_UNROLL
    for (int i = 0; i < count; i++)
        add_exact_product(column, x[i], y ? y[i] : 1);
}

/* The rest are for a whole block. */
VB_FN void empty_long_sums(const block *b, vb_reductions sums)
{
    VB_NO_UNROLL
    for (int i = thread_number(); i < (sums.count << b->member_bits) * LONG_CELLS; i += thread_count())
        long_sum_in(b, 0).cells[i] = 0;
    vb_wait_for_block();
}

/* The words to which blocks add lie after the counters of their ends. Integers add in any order, and the last block
 * takes the totals out again, which leaves zeros. */
VB_FN int64_t *long_totals(const block *b, vb_reductions sums)
{
    int64_t *all = (int64_t *)b->loan->counters + (b->groups + 1) / 2;
    return all + (int64_t)b->group * (sums.count << b->member_bits) * LONG_WORDS;
}

/* It comes before merge_sums. */
VB_FN void hand_in_long_sums(const block *b, vb_reductions sums)
{
    vb_wait_for_block();
    VB_NO_UNROLL
    for (int i = thread_number(); i < (sums.count << b->member_bits) * LONG_WORDS; i += thread_count()) {
        const long_sum sum = long_sum_in(b, i / LONG_WORDS);
        const int64_t word = fold_row(sum, i % LONG_WORDS, LONG_COLUMNS);
        if (b->count == 1)
            keep_word(sum, i % LONG_WORDS, word);
        else if (word)
            vb_add_to_total(long_totals(b, sums) + i, word);
    }
}

/* This and the next come after it, in the block that it gave true. */
VB_FN void take_long_totals(const block *b, vb_reductions sums)
{
    VB_NO_UNROLL
    for (int i = thread_number(); i < (sums.count << b->member_bits) * LONG_WORDS && b->count > 1; i += thread_count())
        keep_word(long_sum_in(b, i / LONG_WORDS), i % LONG_WORDS, vb_take_total(long_totals(b, sums) + i));
    vb_wait_for_block();
}

VB_RARE real rounded_long_sum(uint32_t *cells, bool takes_root)
{
    const long_sum sum = {cells, LONG_COLUMNS};
    return real_from((real_bits)round_long_sum(sum, takes_root, VB_DOUBLE ? VB_AS_DOUBLE : VB_AS_FLOAT));
}

VB_FN void round_long_sums(const block *b, vb_reductions sums)
{
    take_long_totals(b, sums);
    VB_NO_UNROLL
    for (int i = thread_number(); i < sums.count << b->member_bits; i += thread_count()) {
        const int r = i % sums.count;
        if (is_long(sums, r))
            results_in_block(b, sums, i / sums.count)[r].value =
                rounded_long_sum(long_sum_in(b, i).cells, vb_kind_of(sums, r) == VB_KIND_NORM);
    }
    vb_wait_for_block();
}

#endif
