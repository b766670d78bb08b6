/* e^x = 2^k e^r, where k is whole and |r| is at most ln(2) / 2. */
#ifndef VB_FUNCTIONS_EXP_H
#define VB_FUNCTIONS_EXP_H

#include "functions/tools.h"

POLYNOMIAL(exp_polynomial, EXP_TERMS)

typedef struct {
    twin r;
    real_bits biased_k; /* its low bits are k + 2 EXPONENT_BIAS */
} exp_split;

/* e^x = (1 + r + rest) times two powers of two. Those are normal even where their product is not. */
typedef struct {
    real r, rest, scale[2];
} exponential;

/* Beyond this, e^x has overflowed or is 0. */
#define EXP_RANGE BY_TYPE(105, 746)

/* For |x| up to EXP_RANGE, or NaN. */
VB_FN exp_split split_for_exp(twin x)
{
    const real rounder = ROUNDER + 2 * EXPONENT_BIAS, shifted = fma(x.high, INVERSE_LN2_HIGH, rounder);
    const real k = shifted - rounder;
    const exp_split split = {{fma(-k, LN2_HIGH, x.high), fma(-k, LN2_LOW, x.low)}, bits_of(shifted)};
    return split;
}

VB_FN exponential exponential_of_split(exp_split x)
{
    const real near = x.r.high + x.r.low, rest = fma(near * near, exp_polynomial(near), x.r.low);
    const real_bits first = x.biased_k >> 1 << FRACTION_BITS, second = (x.biased_k << FRACTION_BITS) - first;
    const exponential e = {x.r.high, rest, {real_from(first), real_from(second)}};
    return e;
}

VB_FN exponential exponential_of(twin x) { return exponential_of_split(split_for_exp(x)); }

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
