/* The highest of some reals. NaN wins, and +0 is above -0. */
#ifndef VB_SUMS_HIGHEST_H
#define VB_SUMS_HIGHEST_H

#include "sums/accumulator.h"

VB_FN real extreme(bool higher, real a, real b)
{
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 800 && !VB_DOUBLE
    if (higher)
        asm("max.NaN.f32 %0, %0, %1;" : "+f"(a) : "f"(b));
    else
        asm("min.NaN.f32 %0, %0, %1;" : "+f"(a) : "f"(b));
    return a;
#else
    const bool b_leans = bits_of(b) >> (8 * sizeof b - 1) != higher; /* decides between zeros */
    const bool b_wins = isnan(b) | (higher ? b > a : b < a) | ((a == b) & b_leans);
    return b_wins ? b : a;
#endif
}

VB_FN vb_partial none_yet(void)
{
    vb_partial a = all_zeros();
    set_word(&a, 0, bits_of(-(real)INFINITY));
    return a;
}

VB_FN void keep_highest(vb_partial *a, real x) { set_word(a, 0, bits_of(extreme(true, real_in(a), x))); }

VB_FN vb_partial merge_highest(vb_partial a, vb_partial b)
{
    keep_highest(&a, real_in(&b));
    return a;
}

VB_FN vb_partial finish_highest(vb_partial a, bool any_elements) { return a; }

VB_FN accumulator highest(void)
{
    const accumulator sum = {1, none_yet, merge_highest, ignore_offset, finish_highest};
    return sum;
}

#endif
