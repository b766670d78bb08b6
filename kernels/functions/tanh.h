/* tanh x = m / (m + 2), where m = e^2x - 1. Both are over 2^k here, as in expm1.h. */
#ifndef VB_FUNCTIONS_TANH_H
#define VB_FUNCTIONS_TANH_H

#include "functions/expm1.h"

VB_FN real tanh_of(real x)
{
    const real rounds_to_one = BY_TYPE(10, 20);
    const exponential e = exponential_of(twin_of(2 * at_most(rounds_to_one, fabs(x)), 0));
    const twin m = add_up(1 - inverse_scale(e), e), top = ordered_sum(m.high, m.low);
    const twin bottom = exact_sum(top.high, 2 * inverse_scale(e));
    const real inverse = inverse_of(bottom.high), near = top.high * inverse;
    const real remainder = fma(-near, bottom.low + top.low, fma(-near, bottom.high, top.high) + top.low);
    return copysign(fma(remainder, inverse, near), x);
}

#endif
