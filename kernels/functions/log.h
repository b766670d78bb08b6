/* log x = k ln 2 + log(1 + f), where 1 + f lies between the roots of a half and of 2. With s = 2f / (2 + f), that last
 * term is s + s^3 / 12 + s^5 / 80 + ... */
#ifndef VB_FUNCTIONS_LOG_H
#define VB_FUNCTIONS_LOG_H

#include "functions/tools.h"

POLYNOMIAL(log_polynomial, LOG_TERMS)

typedef struct {
    real k, f;
} log_split;

/* For x above 0 and finite. */
VB_FN log_split split_for_log(real x)
{
    const bool is_subnormal = x < REAL_MIN;
    const real_bits bits = bits_of(is_subnormal ? x * (1 / REAL_EPSILON) : x) + (bits_of(1) - bits_of(ROOT_HALF));
    const real_bits fraction = bits & (((real_bits)1 << FRACTION_BITS) - 1);
    const real exponent = real_from(bits_of(ROUNDER) | bits >> FRACTION_BITS);
    const real bias = is_subnormal ? ROUNDER + EXPONENT_BIAS + FRACTION_BITS : ROUNDER + EXPONENT_BIAS;
    const log_split split = {exponent - bias, real_from(fraction + bits_of(ROOT_HALF)) - 1};
    return split;
}

VB_FN twin log_ratio(real f)
{
    const real half = f / 2, inverse = 1 / (1 + half), s = f * inverse;
    return twin_of(s, fma(-s, half, f - s) * inverse);
}

/* Adds `small`, which is of the order of the result's last place. */
VB_FN real log_of_split(log_split x, real small)
{
    const twin s = log_ratio(x.f), sum = ordered_sum(x.k * SHORT_LN2_HIGH, s.high);
    const real square = s.high * s.high, low = fma(x.k, SHORT_LN2_LOW, s.low + small) + sum.low;
    return sum.high + fma(square * s.high, log_polynomial(square), low);
}

/* `usual` is the logarithm, if x is above 0 and finite. */
VB_FN real log_or_special(real x, real usual)
{
    const real special = x == 0 ? -(real)INFINITY : x < 0 ? NOT_A_NUMBER : x;
    return ((x > 0) & (x <= REAL_MAX)) ? usual : special;
}

VB_FN real log_of(real x) { return log_or_special(x, log_of_split(split_for_log(x), -(real)0)); }

#endif
