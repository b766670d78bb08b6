/* The arcsine is a series up to a half. Beyond that, asin x = pi / 2 - 2 asin s, where s^2 = (1 - x) / 2. */
#ifndef VB_FUNCTIONS_ASIN_H
#define VB_FUNCTIONS_ASIN_H

#include "functions/tools.h"

POLYNOMIAL(asin_polynomial, ASIN_TERMS)

/* So many quarter turns, plus `times` the arcsine of |x| if that is at most a half, and else of s. */
VB_FN real turns_and_arcsine(real quarters, real times, real x)
{
    const bool is_small = fabs(x) <= (real)0.5;
    const real half_gap = fma(fabs(x), (real)-0.5, (real)0.5), root = sqrt(half_gap);
    const real square = is_small ? x * x : half_gap, first = times * (is_small ? fabs(x) : root);
    const twin sum = ordered_sum(quarters * HALF_PI_HIGH, first);
    return sum.high + fma(first * square, asin_polynomial(square), fma(quarters, HALF_PI_LOW, sum.low));
}

VB_FN real asin_of(real x)
{
    const bool is_small = fabs(x) <= (real)0.5;
    return copysign(turns_and_arcsine(is_small ? 0 : 1, is_small ? 1 : -2, x), x);
}

#endif
