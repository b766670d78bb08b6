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

#include "types/quotient.h"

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

VB_FN element over(element x, element y)
{
    const quotient q = quotient_of(x.component[RE], x.component[IM], y.component[RE], y.component[IM]);
    return make_complex(q.re, q.im);
}

#else

VB_FN element conjugate(element x) { return x; }
VB_FN real magnitude(element x) { return fabs(x.component[RE]); }
VB_FN element times(element a, element x) { return times_real(a.component[RE], x); }
VB_FN element times_plus(element a, element x, element y) { return times_real_plus(a.component[RE], x, y); }
VB_FN element over(element x, element y) { return over_real(x, y.component[RE]); }

#endif
#endif
