/* Sums of reals or of elements: a twofold number for each component. */
#ifndef VB_SUMS_SUM_H
#define VB_SUMS_SUM_H

#include "sums/twofold.h"

VB_FN void add_real(vb_partial *a, real x) { twofold_add(a->w, x); }

VB_FN void add_element(vb_partial *a, element x)
{
    VB_UNROLL
    for (int c = 0; c < COMPONENTS; c++)
        twofold_add(&a->w[c * TWOFOLD], x.component[c]);
}

VB_FN void add_product(vb_partial *a, element x, element y)
{
    twofold_add_product(a->w, x.component[RE], y.component[RE]);
#if VB_COMPLEX
    twofold_add_product(a->w, -x.component[IM], y.component[IM]);
    twofold_add_product(a->w + TWOFOLD, x.component[RE], y.component[IM]);
    twofold_add_product(a->w + TWOFOLD, x.component[IM], y.component[RE]);
#endif
}

VB_FN vb_partial merge_reals(vb_partial a, vb_partial b)
{
    twofold_merge(a.w, b.w);
    return a;
}

VB_FN vb_partial merge_elements(vb_partial a, vb_partial b)
{
    VB_UNROLL
    for (int c = 0; c < COMPONENTS; c++)
        twofold_merge(&a.w[c * TWOFOLD], &b.w[c * TWOFOLD]);
    return a;
}

VB_FN vb_partial finish_real(vb_partial a, bool any_elements)
{
    const real sum = twofold_round(a.w);
    return result_bytes(&sum, sizeof sum);
}

VB_FN vb_partial finish_element(vb_partial a, bool any_elements)
{
    element sum;
    VB_UNROLL
    for (int c = 0; c < COMPONENTS; c++)
        sum.component[c] = twofold_round(&a.w[c * TWOFOLD]);
    return result_bytes(&sum, sizeof sum);
}

VB_FN accumulator sum_of_reals(void)
{
    const accumulator sum = {TWOFOLD, all_zeros, merge_reals, ignore_offset, finish_real};
    return sum;
}

VB_FN accumulator sum_of_elements(void)
{
    const accumulator sum = {(int)COMPONENTS * TWOFOLD, all_zeros, merge_elements, ignore_offset, finish_element};
    return sum;
}

#endif
