/* erf x = 1 - e^-p, where p = -log(erfc x) is x plus a polynomial. The larger p is, the less its error matters, so
 * one polynomial serves up to where erf rounds to 1. */
#ifndef VB_FUNCTIONS_ERF_H
#define VB_FUNCTIONS_ERF_H

#include "functions/exp.h"

POLYNOMIAL(erf_polynomial, ERF_TERMS)

VB_FN real erf_of(real x)
{
    const real size = at_most(ERF_RANGE, fabs(x)), factor = erf_polynomial(size), p = fma(size, factor, size);
    const exponential e = exponential_of(twin_of(-p, fma(-size, factor, p - size)));
    const real scale = e.scale[0] * e.scale[1];
    return copysign(fma(-scale, e.r + e.rest, 1 - scale), x);
}

#endif
