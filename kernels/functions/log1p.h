/* log(1 + x). Near 0, x is the f of log.h. Elsewhere, what 1 + x loses in rounding is a small term. */
#ifndef VB_FUNCTIONS_LOG1P_H
#define VB_FUNCTIONS_LOG1P_H

#include "functions/log.h"

VB_FN real log1p_of(real x)
{
    const twin sum = exact_sum(1, x);
    log_split split = split_for_log(sum.high);
    const bool is_near_zero = split.k == 0;
    const real lost = sum.high < REAL_MAX ? sum.low / sum.high : 0;
    split.f = is_near_zero ? x : split.f;
    return x == 0 ? x : log_or_special(sum.high, log_of_split(split, is_near_zero ? 0 : lost));
}

#endif
