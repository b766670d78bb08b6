/* log(1 + x). The rounded sum gives only the k of log.h. Its f is x / 2^k + (1 / 2^k - 1), which is seldom rounded. */
#ifndef VB_FUNCTIONS_LOG1P_H
#define VB_FUNCTIONS_LOG1P_H

#include "functions/log.h"

VB_FN real log1p_of(real x)
{
    const real_bits exponent = exponent_for_log(1 + x);
    const real shift = fma(over_power(4, exponent), (real)0.25, (real)-1); /* 1 / 2^k may be subnormal */
    const log_split split = {exponent_of(exponent), over_power(x, exponent) + shift};
    return copysign(log_or_special(1 + x, log_of_split(split)), x);
}

#endif
