/* x^y = e^(y log x). The exponent reaches 745, so the logarithm needs ten bits more than a real has. */
#ifndef VB_FUNCTIONS_POW_H
#define VB_FUNCTIONS_POW_H

#include "functions/exp.h"
#include "functions/log.h"
#include "functions/rint.h"

POLYNOMIAL(pow_polynomial, POW_TERMS)

/* The series of log.h, with its first two terms as twins. */
VB_FN twin twin_log_of(real x)
{
    const log_split split = split_for_log(x);
    const twin s = log_ratio(split.f), square = exact_product(s.high, s.high), cube = times_twin(s.high, square);
    const twin factor = ordered_sum(TWELFTH_HIGH, fma(square.high, pow_polynomial(square.high), TWELFTH_LOW));
    const twin rest = times_twin(cube.high, factor);
    const real quarter = square.high / 4, slope = fma(quarter, quarter, quarter); /* of the rest, along s */
    const real small = fma(s.low, slope, s.low) + fma(cube.low, factor.high, rest.low);

    const twin first = ordered_sum(split.k * SHORT_LN2_HIGH, s.high), second = ordered_sum(first.high, rest.high);
    return ordered_sum(second.high, fma(split.k, SHORT_LN2_LOW, small) + first.low + second.low);
}

/* C's Annex F. `usual` is |x|^y, if both are finite and x is not 0. */
VB_FN real special_power(real x, real y, real usual)
{
    const real size = fabs(x);
    const bool is_whole = rint_of(y) == y, is_odd = is_whole & (rint_of(y / 2) != y / 2);
    const bool is_limit = (size == 0) | (size > REAL_MAX) | (fabs(y) > REAL_MAX);
    const real limit = size == 1 ? 1 : (size > 1) == (y > 0) ? (real)INFINITY : 0;
    const real unsigned_power = is_limit ? limit : usual;
    const real power = is_odd ? copysign(unsigned_power, x) : unsigned_power;
    const bool has_no_value = (x != x) | (y != y) | ((x < 0) & (size <= REAL_MAX) & !is_whole);
    return ((y == 0) | (x == 1)) ? 1 : has_no_value ? NOT_A_NUMBER : power;
}

VB_FN real pow_of(real x, real y)
{
    const real usual = exp_of_twin(times_twin(y, twin_log_of(fabs(x))));
    if (VB_ON_GPU && x > 0 && x <= REAL_MAX && fabs(y) <= REAL_MAX) /* which only saves time */
        return usual;
    return special_power(x, y, usual);
}

#endif
