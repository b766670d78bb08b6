/* To the nearest integer, and from a tie to the even one. */
#ifndef VB_FUNCTIONS_RINT_H
#define VB_FUNCTIONS_RINT_H

#include "functions/tools.h"

VB_FN real rint_of(real x)
{
    const real all_whole = 1 / REAL_EPSILON;
    return fabs(x) < all_whole ? copysign(fabs(x) + all_whole - all_whole, x) : x;
}

#endif
