/* e^|x| = 2^k (cosh r + sinh r) and e^-|x| = 2^-k (cosh r - sinh r), in the terms of exp.h. */
#ifndef VB_FUNCTIONS_HYPERBOLIC_H
#define VB_FUNCTIONS_HYPERBOLIC_H

#include "functions/expm1.h"

POLYNOMIAL(sinh_polynomial, SINH_TERMS)
POLYNOMIAL(cosh_polynomial, COSH_TERMS)

typedef struct {
    real r, odd, even; /* sinh r = r + odd, and cosh r = 1 + even */
    real ratio;        /* 2^-k over 2^k */
    real scale[2];     /* their product is 2^k / 2 */
} hyperbolic;

VB_FN hyperbolic hyperbolic_of(real x)
{
    const exp_split split = split_for_exp(twin_of(at_most(EXP_RANGE, fabs(x)), 0));
    const exponential e = exponential_of_split(split);
    const real near = split.r.high + split.r.low, square = near * near;
    const real odd = fma(square * near, sinh_polynomial(square), split.r.low), even = square * cosh_polynomial(square);
    const hyperbolic h = {e.r, odd, even, inverse_scale(e) * inverse_scale(e), {e.scale[0], e.scale[1] / 2}};
    return h;
}

#endif
