/* Finds the rotation that takes (a, b) to (r, 0). */
#ifndef VB_OPS_ROTG_H
#define VB_OPS_ROTG_H

#include "operation.h"

#define VB_TYPES_rotg VB_ALL_TYPES
#define VB_PATHS_rotg(P, op) P(op, scalar)
VB_CONSTANT vb_op_info rotg_info = {{NULL}}; /* its operands are of their own kinds */

#ifdef VB_TYPE
#include "types/pack.h"

/* A power of two that brings `size`, and anything not negligible beside it, to where a square is safe. */
VB_FN double safe_factor(double size) { return size > 0x1p400 ? 0x1p-600 : size < 0x1p-400 ? 0x1p600 : 1; }
VB_FN double larger_of(double a, double b) { return fabs(a) > fabs(b) ? fabs(a) : fabs(b); }
VB_FN double length_of(double a, double b) { return sqrt(fma(a, a, b * b)); }

/* x * factor / length, in the order that cannot underflow before the answer does. */
VB_FN double share_of(double x, double factor, double length)
{
    return factor < 1 ? x / length * factor : x * factor / length;
}

/* x / factor. One that rounding alone may have pushed past the largest number stays finite. */
VB_FN double unscaled(double x, double factor)
{
    const bool barely = !is_finite(x / factor) && is_finite(x * (1 - 4 * DBL_EPSILON) / factor);
    return barely ? copysign(DBL_MAX, x) : x / factor;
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
    a[RE] = (real)unscaled(phase_re * length, factor);
    a[IM] = (real)unscaled(phase_im * length, factor);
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
    *a = (real)unscaled(r, factor);
    *b = a_larger ? *s : *c != 0 ? 1 / *c : 1;
}

#endif

/* The operands may share memory. As in cuBLAS, both inputs are read first, and the writes come in order. */
VB_FN void rotg_kernel(const vb_scalar_arg *arg)
{
    element a = widen(load((const char *)arg->at[0], true)), b = widen(load((const char *)arg->at[1], true)), s;
    real c;
    rotg(a.component, b.component, &c, s.component);
    store((char *)arg->at[0], true, narrow(a));
    if (!VB_COMPLEX)
        store((char *)arg->at[1], true, narrow(b));
    *(stored_real *)arg->at[2] = narrow_real(c);
    store((char *)arg->at[3], true, narrow(s));
}
#endif

#endif
