/* acos x = pi / 2 - asin x. Beyond a half that is 2 asin s, or pi less that, in the terms of asin.h. */
#ifndef VB_FUNCTIONS_ACOS_H
#define VB_FUNCTIONS_ACOS_H

#include "functions/asin.h"

VB_FN real acos_of(real x)
{
    const bool is_small = fabs(x) <= (real)0.5;
    const real sign = copysign((real)1, x);
    return turns_and_arcsine(is_small ? 1 : 1 - sign, is_small ? -sign : 2 * sign, x);
}

#endif
