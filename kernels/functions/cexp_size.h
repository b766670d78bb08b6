/* The size of e^(x + iy), as one real that cexp_re and cexp_im take. It is e^x, with two exceptions.
 *   - Near overflow and past it, a small sine or cosine can bring a part back into range. The size is then negated, and
 *     divided twice by CEXP_STEP, which keeps it finite.
 *   - For x = -Inf it is -0, since that gives zeros at any angle, and a mere underflow does not. */
#ifndef VB_FUNCTIONS_CEXP_SIZE_H
#define VB_FUNCTIONS_CEXP_SIZE_H

#include "functions/exp.h"

enum { CEXP_STEP_EXPONENT = VB_DOUBLE ? 600 : 80 };
#define CEXP_STEP real_from((real_bits)(EXPONENT_BIAS + CEXP_STEP_EXPONENT) << FRACTION_BITS)

/* Beyond this, e^x times the least real overflows. */
#define CEXP_RANGE BY_TYPE(195, 1500)

VB_FN real cexp_size_of(real x)
{
    const bool is_huge = x > BY_TYPE(88, 709);
    exp_split split = split_for_exp(twin_of(at_most(CEXP_RANGE, at_least(-EXP_RANGE, x)), 0));
    split.biased_k -= is_huge ? 2 * CEXP_STEP_EXPONENT : 0;
    const exponential e = exponential_of_split(split);
    const real size = rounded_and_scaled(add_up(1, e), e), if_infinite = x > 0 ? x : (real)-0.0;
    return fabs(x) > REAL_MAX ? if_infinite : is_huge ? -size : size;
}

/* A sine or a cosine times such a size. Only the middle product rounds. */
VB_FN real times_size(real factor, real size)
{
    const real step = size < 0 ? CEXP_STEP : 1;
    const bool is_zero_anyway = (factor != factor) & (bits_of(size) == bits_of((real)-0.0));
    return is_zero_anyway ? 0 : factor * step * fabs(size) * step;
}

#endif
