/* The root of x^2 + y^2, scaled so that neither square overflows or matters when it underflows. */
#ifndef VB_FUNCTIONS_HYPOT_H
#define VB_FUNCTIONS_HYPOT_H

#include "functions/tools.h"

VB_FN real hypot_of(real x, real y)
{
    const real limit = BY_TYPE(0x1p40, 0x1p400), step = BY_TYPE(0x1p100, 0x1p700);
    const bool y_is_larger = fabs(y) > fabs(x);
    const real large = y_is_larger ? fabs(y) : fabs(x), small = y_is_larger ? fabs(x) : fabs(y);
    const real scale = large > limit ? 1 / step : large < 1 / limit ? step : 1;
    const real back = large > limit ? step : large < 1 / limit ? 1 / step : 1;
    const real a = large * scale, b = small * scale, root = sqrt(fma(a, a, b * b)) * back;
    return ((large > REAL_MAX) | (small > REAL_MAX)) ? (real)INFINITY : root; /* even beside a NaN */
}

#endif
