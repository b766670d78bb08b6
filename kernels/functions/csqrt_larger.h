/* The size of the larger part of the root of x + iy. Its square is (|x| + |x + iy|) / 2, in which nothing cancels. */
#ifndef VB_FUNCTIONS_CSQRT_LARGER_H
#define VB_FUNCTIONS_CSQRT_LARGER_H

#include "functions/hypot.h"

VB_FN real csqrt_larger_of(real x, real y)
{
    const bool x_is_large = fabs(x) > 1, is_large = x_is_large | (fabs(y) > 1);
    const real scale = is_large ? (real)0.25 : (real)0x1p60; /* keeps the sum finite and normal */
    const real back = is_large ? 2 : (real)0x1p-30;
    const real a = fabs(x) * scale, b = fabs(y) * scale, root = sqrt((a + hypot_of(a, b)) / 2) * back;
    return b > REAL_MAX ? b : root; /* even beside a NaN */
}

#endif
