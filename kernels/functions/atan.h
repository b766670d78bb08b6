/* The arctangent is a series up to a half. Beyond that it starts from the diagonal, and from 2 on from the y axis. */
#ifndef VB_FUNCTIONS_ATAN_H
#define VB_FUNCTIONS_ATAN_H

#include "functions/tools.h"

POLYNOMIAL(atan_polynomial, ATAN_TERMS)

/* So many eighths of a turn, plus the arctangent of a t that is at most a half in size. */
VB_FN real turns_and_arctangent(real eighths, real t)
{
    const twin sum = ordered_sum(eighths * SHORT_QUARTER_PI_HIGH, t);
    return sum.high + fma(t * t * t, atan_polynomial(t * t), fma(eighths, SHORT_QUARTER_PI_LOW, sum.low));
}

VB_FN real atan_of(real x)
{
    const real size = fabs(x), slope = size > (real)0.5 ? 1 : 0;
    const bool is_steep = size >= 2;
    const real top = is_steep ? -1 : size - slope, bottom = is_steep ? size : fma(size, slope, (real)1);
    return copysign(turns_and_arctangent(is_steep ? 2 : slope, top / bottom), x);
}

#endif
