/* The largest of some magnitudes. They are in the order of their bits, where NaN comes last. */
#ifndef VB_SUMS_LARGEST_H
#define VB_SUMS_LARGEST_H

#include "sums/accumulator.h"

VB_FN void keep_larger(vb_partial *a, real x)
{
    const real_bits kept = bits_of(real_in(a));
    set_word(a, 0, bits_of(x) > kept ? bits_of(x) : kept);
}

VB_FN vb_partial merge_largest(vb_partial a, vb_partial b)
{
    keep_larger(&a, real_in(&b));
    return a;
}

VB_FN vb_partial finish_largest(vb_partial a, bool any_elements)
{
    const real x = real_in(&a);
    return result_bytes(&x, sizeof x);
}

VB_FN accumulator largest(void)
{
    const accumulator sum = {1, all_zeros, merge_largest, ignore_offset, finish_largest};
    return sum;
}

#endif
