/* log |x + iy| is half the logarithm of x^2 + y^2 = 2^k (1 + f), in the terms of log.h. Near the unit circle almost
 * all of that sum cancels, so f comes from the exact squares. */
#ifndef VB_FUNCTIONS_CLOG_RE_H
#define VB_FUNCTIONS_CLOG_RE_H

#include "functions/hypot.h"
#include "functions/log.h"

/* The terms come in falling order. Where much cancels, the sums before the last are exact. */
VB_FN real squares_less(real power, twin large, twin small)
{
    const twin squares = ordered_sum(large.high, small.high), first = exact_sum(squares.high - power, squares.low);
    const twin second = exact_sum(first.high, large.low), third = exact_sum(second.high, small.low);
    return third.high + (first.low + second.low + third.low);
}

VB_FN real clog_re_of(real x, real y)
{
    const sides s = sides_of(x, y);
    const twin large = exact_product(s.large, s.large), small = exact_product(s.small, s.small);
    const real rough = large.high + small.high;
    const real_bits exponent = exponent_for_log(rough);
    const real f = squares_less(real_from(exponent), large, small) * over_power(1, exponent);
    const real k = exponent_of(exponent) + 2 * exponent_of(bits_of(s.back));
    const log_split split = {k, f};
    return is_either_infinite(x, y) ? (real)INFINITY : log_or_special(rough, log_of_split(split) / 2);
}

#endif
