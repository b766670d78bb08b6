/* From 0 up, erfc x = e^(-x^2) (1 + u Q) / (1 + 2x), where u = x / (x + ERFC_MIDDLE) and Q is a polynomial in u - 1/2.
 * The divisor keeps 1 + u Q between 1 and 1.3, so that the roundings in u and Q matter little. */
#ifndef VB_FUNCTIONS_ERFC_H
#define VB_FUNCTIONS_ERFC_H

#include "functions/exp.h"

POLYNOMIAL(erfc_polynomial, ERFC_TERMS)

/* e^(x^2) erfc x. One inverse serves both quotients. */
VB_FN real scaled_erfc(real x)
{
    const real twice = 2 * x, under_u = x + ERFC_MIDDLE, divisor = 1 + twice, of_both = inverse_of(under_u * divisor);
    const real u = x * divisor * of_both, uq = u * erfc_polynomial(u - (real)0.5);
    const real inverse = under_u * of_both, near = fma(uq, inverse, inverse);
    return fma(fma(-near, twice, 1 - near) + uq, inverse, near);
}

VB_FN real erfc_of(real x)
{
    const real size = at_most(ERFC_RANGE, fabs(x)), scaled = scaled_erfc(size);
    const exponential e = exponential_of(exact_product(-size, size));
    const real tail = fma(scaled, e.r + e.rest, scaled) * e.scale[0] * e.scale[1];
    return x < 0 ? 2 - tail : tail;
}

#endif
