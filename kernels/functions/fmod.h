/* What is left of x after whole multiples of y, with x's sign. No step rounds. */
#ifndef VB_FUNCTIONS_FMOD_H
#define VB_FUNCTIONS_FMOD_H

#include "functions/rint.h"

/* Every whole number up to this is a real. */
#define MODEST_QUOTIENT (2 / REAL_EPSILON)

VB_FN bool is_modest_quotient(real x, real y)
{
    const real size = fabs(y);
    return (fabs(x) < size * MODEST_QUOTIENT) & (size <= REAL_MAX);
}

/* The rounded quotient is a whole number next to the true one, so what it leaves is smaller than y, and fits. */
VB_FN real fmod_of_modest(real x, real y)
{
    const real left = fma(-rint_of(fabs(x) / fabs(y)), fabs(y), fabs(x));
    return copysign(left < 0 ? left + fabs(y) : left, x);
}

/* Long division, whose digits are modest quotients. */
VB_RARE real fmod_of_huge(real x, real y)
{
    if (!(fabs(x) <= REAL_MAX && fabs(y) > 0))
        return NOT_A_NUMBER;
    if (fabs(y) > REAL_MAX)
        return x;
    real divisor = y;
    int digits = 1;
    for (; !is_modest_quotient(x, divisor); digits++)
        divisor *= MODEST_QUOTIENT;
    VB_NO_UNROLL
    for (; digits > 0; digits--) {
        x = fmod_of_modest(x, divisor);
        divisor *= 1 / MODEST_QUOTIENT;
    }
    return x;
}

VB_FN real fmod_of(real x, real y) { return is_modest_quotient(x, y) ? fmod_of_modest(x, y) : fmod_of_huge(x, y); }

#endif
