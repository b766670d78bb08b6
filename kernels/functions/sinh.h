/* (e^x - e^-x) / 2, with the terms that cancel taken together first. */
#ifndef VB_FUNCTIONS_SINH_H
#define VB_FUNCTIONS_SINH_H

#include "functions/hyperbolic.h"

VB_FN real sinh_of(real x)
{
    const hyperbolic h = hyperbolic_of(x);
    const real less = 1 - h.ratio, more = 1 + h.ratio;
    const real sum = fma(more, h.r, less) + fma(more, h.odd, less * h.even);
    return copysign(sum * h.scale[0] * h.scale[1], x);
}

#endif
