/* The place of the first highest score: that score, NaN if there is none yet; then the bits of its index from 1. */
#ifndef VB_SUMS_PLACE_H
#define VB_SUMS_PLACE_H

#include "sums/accumulator.h"

enum { SCORE, INDEX };

VB_FN int64_t index_in(const vb_partial *a) { return (int64_t)word_of(a, INDEX); }

/* NaN beats nothing, and anything else beats NaN. */
VB_FN bool beats(real score, real best) { return !isnan(score) && !(score <= best); }

VB_FN vb_partial no_place(void)
{
    vb_partial a = all_zeros();
    set_word(&a, SCORE, bits_of((real)NAN));
    return a;
}

/* Element i comes after all that `a` has seen. */
VB_FN void keep_higher(vb_partial *a, int64_t i, real score)
{
    if (beats(score, real_in(a))) {
        set_word(a, SCORE, bits_of(score));
        set_word(a, INDEX, (uint64_t)i + 1);
    }
}

VB_FN vb_partial merge_places(vb_partial a, vb_partial b)
{
    const bool tied = real_in(&b) == real_in(&a);
    const bool b_wins = beats(real_in(&b), real_in(&a)) || (tied && index_in(&b) < index_in(&a));
    a.w[SCORE] = b_wins ? b.w[SCORE] : a.w[SCORE];
    a.w[INDEX] = b_wins ? b.w[INDEX] : a.w[INDEX];
    return a;
}

VB_FN vb_partial place_after(vb_partial a, int64_t elements)
{
    set_word(&a, INDEX, (uint64_t)(index_in(&a) + elements));
    return a;
}

VB_FN vb_partial finish_place(vb_partial a, bool any_elements)
{
    const int64_t index = vb_max(index_in(&a), any_elements);
    return result_bytes(&index, sizeof index);
}

VB_FN accumulator place_of_highest(void)
{
    const accumulator sum = {2, no_place, merge_places, place_after, finish_place};
    return sum;
}

#endif
