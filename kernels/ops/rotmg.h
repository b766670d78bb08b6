/* Finds the modified rotation that zeroes the second entry of (sqrt(d1) x1, sqrt(d2) y1). */
#ifndef VB_OPS_ROTMG_H
#define VB_OPS_ROTMG_H

#include "operation.h"

#define VB_TYPES_rotmg VB_ALL_REAL_TYPES
#define VB_PATHS_rotmg(P, op) P(op, scalar)
VB_CONSTANT vb_op_info rotmg_info = {{NULL}}; /* its operands are of their own kinds */

#if defined(VB_TYPE) && !VB_COMPLEX
#include "types/pack.h"

/* A product or quotient of several numbers, with the exponent kept apart so that nothing overflows on the way. */
typedef struct {
    double fraction;
    int exponent;
} unbounded;

VB_FN unbounded split_of(double x)
{
    unbounded s = {x, 0};
    if (is_finite(x))
        s.fraction = frexp(x, &s.exponent);
    return s;
}

VB_FN unbounded split_times(unbounded a, unbounded b)
{
    unbounded s = {a.fraction * b.fraction, a.exponent + b.exponent};
    return s;
}

VB_FN unbounded split_over(unbounded a, unbounded b)
{
    unbounded s = {a.fraction / b.fraction, a.exponent - b.exponent};
    return s;
}

VB_FN double power_of_two(int exponent)
{
    const uint64_t bits = (uint64_t)(exponent + DBL_MAX_EXP - 1) << (DBL_MANT_DIG - 1);
    double power;
    memcpy(&power, &bits, sizeof power);
    return power;
}

/* s * 2^shift. Only the last multiplication can round. */
VB_FN double joined(unbounded s, int shift)
{
    int exponent = s.exponent + shift;
    exponent = exponent < -1200 ? -1200 : exponent > 1200 ? 1200 : exponent;
    return s.fraction * power_of_two(exponent / 2) * power_of_two(exponent - exponent / 2);
}

/* The number of times that a weight must be divided by 4096^2 (multiplied, if negative) to lie within 4096^±2. */
VB_FN int rescalings(unbounded weight)
{
    int count = 0;
    if (weight.fraction == 0 || !is_finite(weight.fraction))
        return 0;
    VB_NO_UNROLL
    while (fabs(joined(weight, -24 * count)) >= 0x1p24)
        count++;
    VB_NO_UNROLL
    while (fabs(joined(weight, -24 * count)) <= 0x1p-24)
        count--;
    return count;
}

/* Lawson, Hanson, Kincaid and Krogh's modified Givens transformation. param is flag, h11, h21, h12, h22. */
VB_FN void rotmg(real *d1, real *d2, real *x1, real y1, stored_real *param)
{
    if (!(*d1 < 0) && (*d2 == 0 || y1 == 0)) {
        param[0] = narrow_real(-2);
        return;
    }
    const unbounded w1 = split_of((double)*d1), w2 = split_of((double)*d2);
    const unbounded x = split_of((double)*x1), y = split_of((double)y1), one = {1, 0}, minus_one = {-1, 0};
    const unbounded p1 = split_times(w1, x), p2 = split_times(w2, y), q1 = split_times(p1, x), q2 = split_times(p2, y);
    const bool x_dominates = fabs(joined(split_over(q1, q2), 0)) > 1;
    const double u = 1 + joined(x_dominates ? split_over(q2, q1) : split_over(q1, q2), 0);
    if (*d1 < 0 || (x_dominates ? u <= 0 : *d2 < 0)) { /* no real transformation exists */
        param[0] = narrow_real(-1);
        param[1] = param[2] = param[3] = param[4] = narrow_real(0);
        *d1 = *d2 = *x1 = 0;
        return;
    }

    const unbounded growth = {u, 0};
    const unbounded h11 = x_dominates ? one : split_over(p1, p2), h12 = x_dominates ? split_over(p2, p1) : one;
    const unbounded h21 = x_dominates ? split_times(minus_one, split_over(y, x)) : minus_one;
    const unbounded h22 = x_dominates ? one : split_over(x, y);
    const unbounded new1 = split_over(x_dominates ? w1 : w2, growth), new2 = split_over(x_dominates ? w2 : w1, growth);
    const int top = rescalings(new1), bottom = rescalings(new2);
    const bool rescaled = top != 0 || bottom != 0;

    *d1 = (real)joined(new1, -24 * top);
    *d2 = (real)joined(new2, -24 * bottom);
    *x1 = (real)joined(split_times(x_dominates ? x : y, growth), 12 * top);
    param[0] = narrow_real((real)(rescaled ? -1 : x_dominates ? 0 : 1));
    if (rescaled || !x_dominates) {
        param[1] = narrow_real((real)joined(h11, 12 * top));
        param[4] = narrow_real((real)joined(h22, 12 * bottom));
    }
    if (rescaled || x_dominates) {
        param[2] = narrow_real((real)joined(h21, 12 * bottom));
        param[3] = narrow_real((real)joined(h12, 12 * top));
    }
}

/* The operands may share memory. As in cuBLAS, all inputs are read first, and param is written first. */
VB_FN void rotmg_kernel(const vb_scalar_arg *arg)
{
    stored_real *const *at = (stored_real *const *)arg->at;
    real d1 = widen_real(*at[0]), d2 = widen_real(*at[1]), x1 = widen_real(*at[2]);
    rotmg(&d1, &d2, &x1, widen_real(*at[3]), at[4]);
    if (widen_real(at[4][0]) != -2) {
        *at[0] = narrow_real(d1);
        *at[1] = narrow_real(d2);
        *at[2] = narrow_real(x1);
    }
}
#endif

#endif
