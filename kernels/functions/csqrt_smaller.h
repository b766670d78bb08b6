/* The size of the smaller part of the root of x + iy. Twice the product of the parts is y. */
#ifndef VB_FUNCTIONS_CSQRT_SMALLER_H
#define VB_FUNCTIONS_CSQRT_SMALLER_H

#include "functions/tools.h"

VB_FN real csqrt_smaller_of(real y, real larger)
{
    const real smaller = fabs(y) / (2 * larger);
    return ((larger == 0) | (fabs(y) > REAL_MAX)) ? larger : smaller;
}

#endif
