/* log x = k ln 2 + log(1 + f), where 1 + f lies between the roots of a half and of 2. With s = 2f / (2 + f), that last
 * term is s + s^3 / 12 + s^5 / 80 + ... */
#ifndef VB_FUNCTIONS_LOG_H
#define VB_FUNCTIONS_LOG_H

#include "functions/tools.h"

POLYNOMIAL(log_polynomial, LOG_TERMS)

typedef struct {
    real k, f;
} log_split;

/* k + EXPONENT_BIAS, in the place of an exponent. For x above 0 and normal. */
VB_FN real_bits exponent_for_log(real x)
{
    return (bits_of(x) + (bits_of(1) - bits_of(ROOT_HALF))) >> FRACTION_BITS << FRACTION_BITS;
}

VB_FN real rounder_plus(real_bits exponent) { return real_from(bits_of(ROUNDER) | exponent >> FRACTION_BITS); }
VB_FN real exponent_of(real_bits power) { return rounder_plus(power) - (ROUNDER + EXPONENT_BIAS); }
VB_FN real over_power(real x, real_bits exponent) { return real_from(bits_of(x) + bits_of(1) - exponent); }

/* For x above 0 and finite. */
VB_FN log_split split_for_log(real x)
{
    const bool is_subnormal = x < REAL_MIN;
    const real normal = is_subnormal ? x * (1 / REAL_EPSILON) : x;
    const real bias = is_subnormal ? ROUNDER + EXPONENT_BIAS + FRACTION_BITS : ROUNDER + EXPONENT_BIAS;
    const real_bits exponent = exponent_for_log(normal);
    const log_split split = {rounder_plus(exponent) - bias, over_power(normal, exponent) - 1};
    return split;
}

VB_FN twin log_ratio(real f)
{
    const real half = f / 2, inverse = inverse_of(1 + half), s = f * inverse;
    return twin_of(s, fma(-s, half, f - s) * inverse);
}

/* The low part is up to a hundredth of the high one. */
VB_FN twin unrounded_log(log_split x)
{
    const twin s = log_ratio(x.f), sum = ordered_sum(x.k * SHORT_LN2_HIGH, s.high);
    const real square = s.high * s.high, low = fma(x.k, SHORT_LN2_LOW, s.low) + sum.low;
    return twin_of(sum.high, fma(square * s.high, log_polynomial(square), low));
}

VB_FN real log_of_split(log_split x)
{
    const twin sum = unrounded_log(x);
    return sum.high + sum.low;
}

/* `usual` is the logarithm, if x is above 0 and finite. */
VB_FN real log_or_special(real x, real usual)
{
    const real none = NOT_A_NUMBER, if_not_positive = x == 0 ? -(real)INFINITY : none;
    const real if_positive = x <= REAL_MAX ? usual : x;
    return x > 0 ? if_positive : if_not_positive;
}

VB_FN real log_of(real x) { return log_or_special(x, log_of_split(split_for_log(x))); }

/* Little but the last rounding errs, so a result that is a whole number is exact. */
VB_FN real log_times(twin factor, real x)
{
    const twin sum = unrounded_log(split_for_log(x));
    return log_or_special(x, fma(sum.high, factor.high, fma(sum.high, factor.low, sum.low * factor.high)));
}

#endif
