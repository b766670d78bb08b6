/* e^x - 1 = 2^k (1 - 2^-k + r + rest), in the terms of exp.h. */
#ifndef VB_FUNCTIONS_EXPM1_H
#define VB_FUNCTIONS_EXPM1_H

#include "functions/exp.h"

VB_FN real inverse_of_power(real power)
{
    return real_from(((real_bits)2 * EXPONENT_BIAS << FRACTION_BITS) - bits_of(power));
}
VB_FN real inverse_scale(exponential e) { return inverse_of_power(e.scale[0]) * inverse_of_power(e.scale[1]); }

VB_FN real expm1_of(real x)
{
    const real rounds_to_minus_one = BY_TYPE(-18, -38);
    const exponential e = exponential_of(twin_of(at_most(EXP_RANGE, at_least(rounds_to_minus_one, x)), 0));
    return copysign(rounded_and_scaled(add_up(1 - inverse_scale(e), e), e), x);
}

#endif
