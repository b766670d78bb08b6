/* The root of x^2 + y^2, scaled so that neither square overflows or matters when it underflows. */
#ifndef VB_FUNCTIONS_HYPOT_H
#define VB_FUNCTIONS_HYPOT_H

#include "functions/tools.h"

/* The sizes of x and y, over the power of two `back`. */
typedef struct {
    real large, small, back;
} sides;

VB_FN sides sides_of(real x, real y)
{
    const real limit = BY_TYPE(0x1p40, 0x1p400), step = BY_TYPE(0x1p100, 0x1p700);
    const bool y_is_larger = fabs(y) > fabs(x);
    const real large = y_is_larger ? fabs(y) : fabs(x), small = y_is_larger ? fabs(x) : fabs(y);
    const real scale = large > limit ? 1 / step : large < 1 / limit ? step : 1;
    const real back = large > limit ? step : large < 1 / limit ? 1 / step : 1;
    const sides s = {large * scale, small * scale, back};
    return s;
}

/* Even beside a NaN. */
VB_FN bool is_either_infinite(real x, real y)
{
    const bool x_is = fabs(x) > REAL_MAX;
    return x_is | (fabs(y) > REAL_MAX);
}

VB_FN real hypot_of(real x, real y)
{
    const sides s = sides_of(x, y);
    const real root = sqrt(fma(s.large, s.large, s.small * s.small)) * s.back;
    return is_either_infinite(x, y) ? (real)INFINITY : root;
}

#endif
