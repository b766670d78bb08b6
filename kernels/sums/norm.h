/* The root of a sum of squares: a twofold number, and for double data the factor that terms get first. */
#ifndef VB_SUMS_NORM_H
#define VB_SUMS_NORM_H

#include "sums/twofold.h"

/* The factor is 2^600, 1 or 2^-600: the largest that keeps every term so far below 2^300, if one does. The largest
 * square then has room above it for any n, and below it for twice the precision. */
enum { FACTOR = 2 };
#define NORM_STEP 0x1p600
#define NORM_LIMIT 0x1p300

VB_FN vb_partial empty_norm(void)
{
    vb_partial a = all_zeros();
    a.w[FACTOR] = VB_DOUBLE ? NORM_STEP : 0;
    return a;
}

VB_FN void step_down_if(bool wanted, vb_partial *a)
{
    const double by = wanted ? 1 / NORM_STEP : 1;
    a->w[0] = a->w[0] * by * by;
    a->w[1] = a->w[1] * by * by;
    a->w[FACTOR] *= by;
}

VB_FN void add_square(vb_partial *a, real x)
{
#if VB_DOUBLE
    VB_NO_UNROLL
    while (fabs(x * a->w[FACTOR]) > NORM_LIMIT && a->w[FACTOR] >= 1)
        step_down_if(true, a);
    x *= a->w[FACTOR];
#endif
    twofold_add_product(a->w, x, x);
}

/* While both of these hold, add_square only adds the square, and makes the factor 1 if that is not zero. */
VB_FN bool is_ordinary(real x)
{
    const double size = (double)fabs(x);
    return !VB_DOUBLE | (size == 0) | ((size > NORM_LIMIT / NORM_STEP) & (size <= NORM_LIMIT));
}

VB_FN bool takes_ordinary(const vb_partial *a)
{
    return !VB_DOUBLE || ((a->w[FACTOR] == 1) | ((a->w[FACTOR] > 1) & (a->w[0] == 0)));
}

VB_FN vb_partial merge_norms(vb_partial a, vb_partial b)
{
    VB_CPU_UNROLL /* and with no branch, so that a CPU can merge several lanes at once */
        for (int steps = 0; VB_DOUBLE && (!VB_ON_GPU || a.w[FACTOR] != b.w[FACTOR]) && steps < 2; steps++)
    {
        const bool a_steps = a.w[FACTOR] > b.w[FACTOR], b_steps = b.w[FACTOR] > a.w[FACTOR];
        step_down_if(a_steps, &a);
        step_down_if(b_steps, &b);
    }
    twofold_merge(a.w, b.w);
    return a;
}

VB_FN real norm_of(vb_partial a)
{
    const double unscale = !VB_DOUBLE || a.w[FACTOR] == 1 ? 1 : a.w[FACTOR] > 1 ? 1 / NORM_STEP : NORM_STEP;
    return twofold_sqrt(a.w) * (real)unscale;
}

VB_FN vb_partial finish_norm(vb_partial a, bool any_elements)
{
    const real root = norm_of(a);
    return result_bytes(&root, sizeof root);
}

VB_FN accumulator norm(void)
{
    const accumulator sum = {TWOFOLD + VB_DOUBLE, empty_norm, merge_norms, ignore_offset, finish_norm};
    return sum;
}

#endif
