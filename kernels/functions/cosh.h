/* (e^x + e^-x) / 2. */
#ifndef VB_FUNCTIONS_COSH_H
#define VB_FUNCTIONS_COSH_H

#include "functions/hyperbolic.h"

VB_FN real cosh_of(real x)
{
    const hyperbolic h = hyperbolic_of(x);
    const real rising = h.r + (h.even + h.odd), falling = 1 + ((h.even - h.odd) - h.r);
    return (1 + fma(h.ratio, falling, rising)) * h.scale[0] * h.scale[1];
}

#endif
