/* The `element` that arithmetic is done on, chosen by VB_DOUBLE and VB_COMPLEX. Contraction is off in both
 * compilers, so every fused operation is an fma written here. */
#ifndef VB_TYPES_ARITHMETIC_H
#define VB_TYPES_ARITHMETIC_H

#include "portable.h"

#if !defined(__CUDACC__)
#include <tgmath.h>
#elif !defined(__CUDACC_RTC__)
#include <math.h>
#endif

#if defined(__FAST_MATH__) || \
    (!defined(__CUDACC__) && (FLT_EVAL_METHOD == 2 || (defined(__GCC_IEC_559) && !__GCC_IEC_559)))
#error \
    "vecblas needs IEEE 754 arithmetic: a compiler flag, such as -mfpmath=387 or -ffast-math, would spoil its results"
#endif

#if !defined(VB_DOUBLE) || !defined(VB_COMPLEX)
#error "a type's file must choose its arithmetic first"
#elif VB_DOUBLE
typedef double real;
typedef uint64_t real_bits;
#define REAL_MAX DBL_MAX
#define REAL_MIN DBL_MIN
#define REAL_EPSILON DBL_EPSILON
#else
typedef float real;
typedef uint32_t real_bits;
#define REAL_MAX FLT_MAX
#define REAL_MIN FLT_MIN
#define REAL_EPSILON FLT_EPSILON
#endif

enum { RE, IM, COMPONENTS = 1 + VB_COMPLEX };

typedef struct {
    real component[COMPONENTS];
} element;

VB_FN element element_at(const real *components)
{
    element x;
    VB_UNROLL
    for (int i = 0; i < COMPONENTS; i++)
        x.component[i] = components[i];
    return x;
}

VB_FN element from_real(real re)
{
    element x = {{re}};
    return x;
}

VB_FN bool is_finite(double x) { return fabs(x) <= DBL_MAX; }

VB_FN element times_real(real a, element x)
{
    VB_UNROLL
    for (int i = 0; i < COMPONENTS; i++)
        x.component[i] *= a;
    return x;
}

VB_FN element over_real(element x, real a)
{
    VB_UNROLL
    for (int i = 0; i < COMPONENTS; i++)
        x.component[i] /= a;
    return x;
}

VB_FN element plus(element x, element y)
{
    VB_UNROLL
    for (int i = 0; i < COMPONENTS; i++)
        x.component[i] += y.component[i];
    return x;
}

/* a x + y */
VB_FN element times_real_plus(real a, element x, element y)
{
    VB_UNROLL
    for (int i = 0; i < COMPONENTS; i++)
        y.component[i] = fma(a, x.component[i], y.component[i]);
    return y;
}

#if VB_COMPLEX

VB_FN element make_complex(real re, real im)
{
    element x = {{re, im}};
    return x;
}

VB_FN element conjugate(element x) { return make_complex(x.component[RE], -x.component[IM]); }
VB_FN real magnitude(element x) { return fabs(x.component[RE]) + fabs(x.component[IM]); }
VB_FN real larger_component(element x)
{
    return fabs(x.component[RE]) > fabs(x.component[IM]) ? fabs(x.component[RE]) : fabs(x.component[IM]);
}

VB_FN element times(element a, element x)
{
    return make_complex(fma(a.component[RE], x.component[RE], -(a.component[IM] * x.component[IM])),
                        fma(a.component[RE], x.component[IM], a.component[IM] * x.component[RE]));
}

VB_FN element times_plus(element a, element x, element y)
{
    y = times_real_plus(a.component[RE], x, y);
    return times_real_plus(a.component[IM], make_complex(-x.component[IM], x.component[RE]), y);
}

/* A power of two that takes x far enough from both ends of the exponent range for `over`. */
VB_FN real range_factor(element x, real *inverse)
{
    const real up = 1 / (REAL_EPSILON * REAL_EPSILON);
    real size = larger_component(x);
    bool large = size > REAL_MAX / 4, small = size < REAL_MIN / REAL_EPSILON;
    *inverse = large ? 4 : small ? 1 / up : 1;
    return large ? (real)0.25 : small ? up : 1;
}

/* top / bottom * scale. A quotient that rounding alone may have pushed past the largest number stays finite. */
VB_FN real scaled_quotient(real top, real bottom, real scale)
{
    real q = top / bottom * scale;
    if (fabs(q) > REAL_MAX && fabs(top * (1 - 4 * REAL_EPSILON) / bottom * scale) <= REAL_MAX)
        return copysign((real)REAL_MAX, q);
    return q;
}

/* Smith's division: it never squares the divisor, and one with no imaginary part divides as a real would. */
VB_FN element over(element x, element y)
{
    real x_back, y_back;
    real x_factor = range_factor(x, &x_back), y_factor = range_factor(y, &y_back);
    x = times_real(x_factor, x);
    y = times_real(y_factor, y);
    if (fabs(y.component[RE]) < fabs(y.component[IM])) { /* multiply both by -i */
        x = make_complex(x.component[IM], -x.component[RE]);
        y = make_complex(y.component[IM], -y.component[RE]);
    }
    real c = y.component[RE], d = y.component[IM];
    if (d != 0) {
        real ratio = d == c ? 1 : d == -c ? -1 : d / c; /* Inf / Inf would be NaN */
        x = make_complex(fma(x.component[IM], ratio, x.component[RE]), fma(-x.component[RE], ratio, x.component[IM]));
        c = fma(d, ratio, c);
    }
    real scale = x_back * y_factor;
    return make_complex(scaled_quotient(x.component[RE], c, scale), scaled_quotient(x.component[IM], c, scale));
}

#else

VB_FN element conjugate(element x) { return x; }
VB_FN real magnitude(element x) { return fabs(x.component[RE]); }
VB_FN element times(element a, element x) { return times_real(a.component[RE], x); }
VB_FN element times_plus(element a, element x, element y) { return times_real_plus(a.component[RE], x, y); }
VB_FN element over(element x, element y) { return over_real(x, y.component[RE]); }

#endif
#endif
