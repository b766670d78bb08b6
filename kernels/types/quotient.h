/* Complex division, on components, so that formulas can use it too. types/arithmetic.h includes it. */
#ifndef VB_TYPES_QUOTIENT_H
#define VB_TYPES_QUOTIENT_H

typedef struct {
    real re, im;
} quotient;

/* A power of two that takes a number far enough from both ends of the exponent range. */
VB_FN real range_factor(real re, real im, real *inverse)
{
    const real up = 1 / (REAL_EPSILON * REAL_EPSILON);
    real size = fabs(re) > fabs(im) ? fabs(re) : fabs(im);
    bool large = size > REAL_MAX / 4, small = size < REAL_MIN / REAL_EPSILON;
    *inverse = large ? 4 : small ? 1 / up : 1;
    return large ? (real)0.25 : small ? up : 1;
}

/* top / bottom * scale. A quotient that rounding alone may have pushed past the largest number stays finite. */
VB_FN real scaled_quotient(real top, real bottom, real scale)
{
    real q = top / bottom * scale;
    if (fabs(q) > REAL_MAX && fabs(top * (1 - 4 * REAL_EPSILON) / bottom * scale) <= REAL_MAX)
        return copysign((real)REAL_MAX, q);
    return q;
}

/* (a + bi) / (c + di), by Smith's method. It never squares the divisor, and one with no imaginary part divides as a
 * real would. */
VB_FN quotient quotient_of(real a, real b, real c, real d)
{
    real top_back, bottom_back;
    const real top_factor = range_factor(a, b, &top_back), bottom_factor = range_factor(c, d, &bottom_back);
    quotient top = {a * top_factor, b * top_factor};
    c *= bottom_factor;
    d *= bottom_factor;
    if (fabs(c) < fabs(d)) { /* multiply both by -i */
        const quotient turned = {top.im, -top.re};
        const real old_c = c;
        top = turned;
        c = d;
        d = -old_c;
    }
    if (d != 0) {
        const real ratio = d == c ? 1 : d == -c ? -1 : d / c; /* Inf / Inf would be NaN */
        const quotient mixed = {fma(top.im, ratio, top.re), fma(-top.re, ratio, top.im)};
        top = mixed;
        c = fma(d, ratio, c);
    }
    const real scale = top_back * bottom_factor;
    const quotient q = {scaled_quotient(top.re, c, scale), scaled_quotient(top.im, c, scale)};
    return q;
}

#endif
