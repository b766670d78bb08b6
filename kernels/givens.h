/* rotg and rotmg: they build a rotation from a few scalars, so one thread does it all. */
#ifndef VB_GIVENS_H
#define VB_GIVENS_H

#include "element.h"
#include "sync.h"

/* A power of two that brings `size`, and anything not negligible beside it, to where a square is safe. */
VB_FN double safe_factor(double size) { return size > 0x1p400 ? 0x1p-600 : size < 0x1p-400 ? 0x1p600 : 1; }
VB_FN double larger_of(double a, double b) { return fabs(a) > fabs(b) ? fabs(a) : fabs(b); }
VB_FN double length_of(double a, double b) { return sqrt(fma(a, a, b * b)); }

/* x * factor / length, in the order that cannot underflow before the answer does. */
VB_FN double share_of(double x, double factor, double length)
{
    return factor < 1 ? x / length * factor : x * factor / length;
}

#if VB_COMPLEX

/* r keeps the phase of a. That has a scaling of its own, since a may be tiny beside b. */
VB_FN void rotg(real *a, const real *b, real *c, real *s)
{
    const double a_re = (double)a[RE], a_im = (double)a[IM], b_re = (double)b[RE], b_im = (double)b[IM];
    if (a_re == 0 && a_im == 0) {
        *c = s[IM] = 0;
        s[RE] = 1;
        a[RE] = b[RE];
        a[IM] = b[IM];
        return;
    }
    if (b_re == 0 && b_im == 0) {
        *c = 1;
        s[RE] = s[IM] = 0;
        return;
    }
    double own = safe_factor(larger_of(a_re, a_im)), a_length = length_of(a_re * own, a_im * own);
    double phase_re = a_re * own / a_length, phase_im = a_im * own / a_length;
    double factor = safe_factor(larger_of(larger_of(a_re, a_im), larger_of(b_re, b_im)));
    double length = length_of(a_length * (factor / own), length_of(b_re * factor, b_im * factor));
    double u = share_of(b_re, factor, length), v = share_of(b_im, factor, length);
    *c = (real)(own == factor ? a_length / length : a_length / length / own * factor);
    s[RE] = (real)fma(phase_re, u, phase_im * v);
    s[IM] = (real)fma(phase_im, u, -(phase_re * v));
    a[RE] = (real)(phase_re * length / factor);
    a[IM] = (real)(phase_im * length / factor);
}

#else

/* r takes the sign of the larger input. b becomes BLAS's z, from which c and s can be rebuilt. */
VB_FN void rotg(real *a, real *b, real *c, real *s)
{
    const double x = (double)*a, y = (double)*b;
    if (y == 0) {
        *c = 1;
        *s = *b = 0;
        return;
    }
    if (x == 0) {
        *a = *b;
        *c = 0;
        *s = *b = 1;
        return;
    }
    bool a_larger = fabs(x) > fabs(y);
    double factor = safe_factor(larger_of(x, y));
    double r = copysign(length_of(x * factor, y * factor), a_larger ? x : y);
    *c = (real)share_of(x, factor, r);
    *s = (real)share_of(y, factor, r);
    *a = (real)(r / factor);
    *b = a_larger ? *s : *c != 0 ? 1 / *c : 1;
}

/* A product or quotient of several numbers, with the exponent kept apart so that nothing overflows on the way. */
typedef struct {
    double fraction;
    int exponent;
} split;

VB_FN split split_of(double x)
{
    split s = {x, 0};
    if (is_finite(x))
        s.fraction = frexp(x, &s.exponent);
    return s;
}

VB_FN split split_times(split a, split b)
{
    split s = {a.fraction * b.fraction, a.exponent + b.exponent};
    return s;
}

VB_FN split split_over(split a, split b)
{
    split s = {a.fraction / b.fraction, a.exponent - b.exponent};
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
VB_FN double joined(split s, int shift)
{
    int exponent = s.exponent + shift;
    exponent = exponent < -1200 ? -1200 : exponent > 1200 ? 1200 : exponent;
    return s.fraction * power_of_two(exponent / 2) * power_of_two(exponent - exponent / 2);
}

/* The number of times that a weight must be divided by 4096^2 (multiplied, if negative) to lie within 4096^±2. */
VB_FN int rescalings(split weight)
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
VB_FN void rotmg(real *d1, real *d2, real *x1, real y1, real *param)
{
    if (!(*d1 < 0) && (*d2 == 0 || y1 == 0)) {
        param[0] = -2;
        return;
    }
    const split w1 = split_of((double)*d1), w2 = split_of((double)*d2);
    const split x = split_of((double)*x1), y = split_of((double)y1), one = {1, 0}, minus_one = {-1, 0};
    const split p1 = split_times(w1, x), p2 = split_times(w2, y), q1 = split_times(p1, x), q2 = split_times(p2, y);
    const bool x_dominates = fabs(joined(split_over(q1, q2), 0)) > 1;
    const double u = 1 + joined(x_dominates ? split_over(q2, q1) : split_over(q1, q2), 0);
    if (*d1 < 0 || (x_dominates ? u <= 0 : *d2 < 0)) { /* no real transformation exists */
        param[0] = -1;
        param[1] = param[2] = param[3] = param[4] = *d1 = *d2 = *x1 = 0;
        return;
    }

    const split growth = {u, 0};
    const split h11 = x_dominates ? one : split_over(p1, p2), h12 = x_dominates ? split_over(p2, p1) : one;
    const split h21 = x_dominates ? split_times(minus_one, split_over(y, x)) : minus_one;
    const split h22 = x_dominates ? one : split_over(x, y);
    const split new1 = split_over(x_dominates ? w1 : w2, growth), new2 = split_over(x_dominates ? w2 : w1, growth);
    const int top = rescalings(new1), bottom = rescalings(new2);
    const bool rescaled = top != 0 || bottom != 0;

    *d1 = (real)joined(new1, -24 * top);
    *d2 = (real)joined(new2, -24 * bottom);
    *x1 = (real)joined(split_times(x_dominates ? x : y, growth), 12 * top);
    param[0] = (real)(rescaled ? -1 : x_dominates ? 0 : 1);
    if (rescaled || !x_dominates) {
        param[1] = (real)joined(h11, 12 * top);
        param[4] = (real)joined(h22, 12 * bottom);
    }
    if (rescaled || x_dominates) {
        param[2] = (real)joined(h21, 12 * bottom);
        param[3] = (real)joined(h12, 12 * top);
    }
}

#endif

VB_FN void givens_kernel(vb_op op, const vb_plan *p, vb_thread t)
{
    real *const *arg = (real *const *)p->givens;
    VB_EACH_THREAD(t) {
        if (vb_lane(t) == 0 && op == VB_OP_rotg)
            rotg(arg[0], arg[1], arg[2], arg[3]);
#if !VB_COMPLEX
        if (vb_lane(t) == 0 && op == VB_OP_rotmg)
            rotmg(arg[0], arg[1], arg[2], *arg[3], arg[4]);
#endif
    }
}

#endif
