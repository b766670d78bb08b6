/* Where the highest of some reals is, as NumPy finds it: the first NaN, or else the first of equals. It keeps that
 * real, and then its place from 0. With no element, the place is -1, which as an unsigned number comes last. */
#ifndef VB_SUMS_ARGMAX_H
#define VB_SUMS_ARGMAX_H

#include "sums/cell.h"

VB_FN bool is_above(real x, real y) { return !(x <= y) & !isnan(y); }

VB_FN vb_partial argmax_of(real x, int64_t place)
{
    vb_partial a = all_zeros();
    set_word(&a, 0, bits_of(x));
    set_word(&a, 1, (uint64_t)place);
    return a;
}

VB_FN int64_t place_in(const vb_partial *a) { return (int64_t)word_of(a, 1); }

VB_FN vb_partial no_argmax(void) { return argmax_of(-(real)INFINITY, -1); }

VB_FN vb_partial merge_argmax(vb_partial a, vb_partial b)
{
    const bool a_is_above = is_above(real_in(&a), real_in(&b)), b_is_above = is_above(real_in(&b), real_in(&a));
    const bool b_is_first = word_of(&b, 1) < word_of(&a, 1), b_wins = b_is_above | (b_is_first & !a_is_above);
    a.w[0] = b_wins ? b.w[0] : a.w[0];
    a.w[1] = b_wins ? b.w[1] : a.w[1];
    return a;
}

/* For one that has an element. */
VB_FN vb_partial argmax_after(vb_partial a, int64_t elements)
{
    return argmax_of(real_in(&a), place_in(&a) + elements);
}

VB_FN vb_partial finish_argmax(vb_partial a, bool any_elements) { return finish_integer(place_in(&a)); }

VB_FN accumulator first_highest(void)
{
    const accumulator sum = {2, no_argmax, merge_argmax, argmax_after, finish_argmax};
    return sum;
}

#endif
