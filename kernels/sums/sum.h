/* Sums of reals or of elements: a twofold number for each part. */
#ifndef VB_SUMS_SUM_H
#define VB_SUMS_SUM_H

#include "sums/twofold.h"

VB_FN void add_real(vb_partial *a, real x) { twofold_add(a->w, x); }

VB_FN void add_element(vb_partial *a, element x)
{
    VB_UNROLL
    for (int part = 0; part < PARTS; part++)
        twofold_add(&a->w[part * TWOFOLD], x.part[part]);
}

VB_FN void add_product(vb_partial *a, element x, element y)
{
    twofold_add_product(a->w, x.part[RE], y.part[RE]);
#if VB_COMPLEX
    twofold_add_product(a->w, -x.part[IM], y.part[IM]);
    twofold_add_product(a->w + TWOFOLD, x.part[RE], y.part[IM]);
    twofold_add_product(a->w + TWOFOLD, x.part[IM], y.part[RE]);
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
    for (int part = 0; part < PARTS; part++)
        twofold_merge(&a.w[part * TWOFOLD], &b.w[part * TWOFOLD]);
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
    for (int part = 0; part < PARTS; part++)
        sum.part[part] = twofold_round(&a.w[part * TWOFOLD]);
    return result_bytes(&sum, sizeof sum);
}

VB_FN accumulator sum_of_reals(void)
{
    const accumulator sum = {TWOFOLD, all_zeros, merge_reals, wherever_it_stands, finish_real};
    return sum;
}

VB_FN accumulator sum_of_elements(void)
{
    const accumulator sum = {(int)PARTS * TWOFOLD, all_zeros, merge_elements, wherever_it_stands, finish_element};
    return sum;
}

#endif
