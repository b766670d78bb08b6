/* e^x = 2^k e^r, where k is whole and |r| is at most ln(2) / 2. */
#ifndef VB_FUNCTIONS_EXP_H
#define VB_FUNCTIONS_EXP_H

#include "functions/tools.h"

POLYNOMIAL(exp_polynomial, EXP_TERMS)

/* e^x = (1 + r + rest) times two powers of two. Those are normal even where their product is not. */
typedef struct {
    real r, rest, scale[2];
} exponential;

/* Beyond this, e^x has overflowed or is 0. */
#define EXP_RANGE BY_TYPE(105, 746)

/* For |x| up to EXP_RANGE, or NaN. */
VB_FN exponential exponential_of(twin x)
{
    const real rounder = ROUNDER + 2 * EXPONENT_BIAS, shifted = fma(x.high, INVERSE_LN2, rounder);
    const real k = shifted - rounder;
    const real r = fma(-k, LN2_HIGH, x.high), r_low = fma(-k, LN2_LOW, x.low), near = r + r_low;
    const real_bits first = bits_of(shifted) >> 1 << FRACTION_BITS;
    const real_bits second = (bits_of(shifted) << FRACTION_BITS) - first;
    const exponential e = {r, fma(near * near, exp_polynomial(near), r_low), {real_from(first), real_from(second)}};
    return e;
}

/* start + r + rest, where `start` is 0 or at least a half in size. */
VB_FN twin add_up(real start, exponential e)
{
    const twin sum = ordered_sum(start, e.r);
    return twin_of(sum.high, sum.low + e.rest);
}

VB_FN real rounded_and_scaled(twin x, exponential e) { return (x.high + x.low) * e.scale[0] * e.scale[1]; }

VB_FN real exp_of_twin(twin x)
{
    const twin within = fabs(x.high) > EXP_RANGE ? twin_of(copysign(EXP_RANGE, x.high), 0) : x;
    const exponential e = exponential_of(within);
    return rounded_and_scaled(add_up(1, e), e);
}

VB_FN real exp_of(real x) { return exp_of_twin(twin_of(x, 0)); }

#endif
