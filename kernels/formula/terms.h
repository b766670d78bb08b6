/* How a lane takes in the `count` terms of its portion. Past the vector's end they must be 0, or for maxval and argmax
 * -INFINITY, which change no bit. */
#ifndef VB_FORMULA_TERMS_H
#define VB_FORMULA_TERMS_H

#include "formula/portion.h"
#include "sums/argmax.h"
#include "sums/highest.h"
#include "sums/norm.h"
#include "sums/sum.h"

VB_FN void take_sum(vb_partial *total, int count, const real *x)
{
    VB_GPU_UNROLL
    for (int i = 0; i < count; i++)
        add_real(total, x[i]);
}

VB_FN void take_dot(vb_partial *total, int count, const real *x, const real *y)
{
    VB_GPU_UNROLL
    for (int i = 0; i < count; i++)
        twofold_add_product(total->w, x[i], y[i]);
}

VB_FN void take_maxval(vb_partial *total, int count, const real *x)
{
    VB_GPU_UNROLL
    for (int i = 0; i < count; i++)
        keep_highest(total, x[i]);
}

VB_FN void take_argmax(vb_partial *total, int count, const real *x, portion p)
{
    real top = x[0];
    int at = 0;
    VB_GPU_UNROLL
    for (int i = 1; i < count; i++) {
        at = is_above(x[i], top) ? i : at;
        top = is_above(x[i], top) ? x[i] : top;
    }
    *total = merge_argmax(*total, argmax_of(top, p.first + offset_of(p, at)));
}

VB_FN void take_count(vb_partial *total, int count, const real *truths)
{
    real ones = truths[0];
    VB_GPU_UNROLL
    for (int i = 1; i < count; i++)
        ones += truths[i];
    total->w[0] += (double)ones;
}

/* Ordinary terms need no factor, so one test serves them all. A GPU's registers have no index, so the loop for the
 * others takes the first each time, and uses x up. */
VB_FN void add_squares(vb_partial *total, real *x, int count)
{
    bool ordinary = takes_ordinary(total), any = false;
    VB_GPU_UNROLL
    for (int i = 0; i < count; i++) {
        ordinary &= is_ordinary(x[i]);
        any |= x[i] != 0;
    }
    if (ordinary) {
        total->w[FACTOR] = any ? 1 : total->w[FACTOR];
        take_dot(total, count, x, x);
        return;
    }
    VB_NO_UNROLL
    for (int left = count; left > 0; left--) {
        add_square(total, x[0]);
        VB_GPU_UNROLL
        for (int i = 1; i < count; i++)
            x[i - 1] = x[i];
    }
}

VB_FN void take_nrm2(vb_partial *total, int count, const real *x)
{
    real copies[MOST_REALS];
    VB_GPU_UNROLL
    for (int i = 0; i < count; i++)
        copies[i] = x[i];
    add_squares(total, copies, count);
}

/* The two of a pair take turns, a pack each. */
VB_FN void take_dot_pair(vb_partial *total, int count, const real *a, const real *b, const real *c, const real *d)
{
    VB_GPU_UNROLL
    for (int first = 0; first < count; first += PACK) {
        take_dot(total, PACK, a + first, b + first);
        take_dot(total, PACK, c + first, d + first);
    }
}

VB_FN void take_nrm2_pair(vb_partial *total, int count, const real *a, const real *b)
{
    real both[2 * MOST_REALS];
    VB_GPU_UNROLL
    for (int i = 0; i < count; i++) {
        both[i / PACK * PACK + i] = a[i];
        both[i / PACK * PACK + PACK + i] = b[i];
    }
    add_squares(total, both, 2 * count);
}

#endif
