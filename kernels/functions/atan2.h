/* The angle of the point (x, y): so many eighths of a turn, and the arctangent of a ratio of at most a half. */
#ifndef VB_FUNCTIONS_ATAN2_H
#define VB_FUNCTIONS_ATAN2_H

#include "functions/atan.h"

VB_FN real atan2_of(real y, real x)
{
    const bool is_steep = fabs(y) > fabs(x);
    const real large = is_steep ? fabs(y) : fabs(x), small = is_steep ? fabs(x) : fabs(y);
    const bool is_near_diagonal = (small + small > large) | (small > REAL_MAX);
    const real half = large > 1 ? (real)0.5 : 1; /* keeps the sum finite */
    const real top = is_near_diagonal ? (small - large) * half : small;
    const real bottom = is_near_diagonal ? fma(small, half, large * half) : large;
    const real ratio = small == large ? 0 : top / bottom;

    /* Mirrored in the diagonal, and then in the y axis. */
    const real first = is_near_diagonal ? 1 : 0, second = is_steep ? 2 - first : first;
    const bool is_leftwards = copysign((real)1, x) < 0;
    const real eighths = is_leftwards ? 4 - second : second, t = is_steep != is_leftwards ? -ratio : ratio;
    return copysign(turns_and_arctangent(eighths, t), y);
}

#endif
