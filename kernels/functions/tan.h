/* The tangent of an angle's rest; or after an odd number of quarter turns, -1 over that. */
#ifndef VB_FUNCTIONS_TAN_H
#define VB_FUNCTIONS_TAN_H

#include "functions/angle.h"

POLYNOMIAL(tan_polynomial, TAN_TERMS)

/* `a` is the angle of |x|. */
VB_FN real tangent(angle a, real x)
{
    const real r = a.rest.high, square = r * r;
    const twin t = ordered_sum(r, fma(square * r, tan_polynomial(square), fma(square, a.rest.low, a.rest.low)));
    const real inverse = inverse_of(t.high), error = fma(-t.low, inverse, fma(-t.high, inverse, (real)1));
    const real_bits if_odd = bits_of(fma(-inverse, error, -inverse)), is_odd = -(a.quarters & 1);
    return real_from(((if_odd & is_odd) | (bits_of(t.high) & ~is_odd)) ^ bits_of(x) >> SIGN_BIT << SIGN_BIT);
}

VB_FN real tan_of_modest(real x) { return tangent(modest_angle(fabs(x)), x); }
VB_FN real tan_of(real x) { return tangent(angle_of(fabs(x)), x); }

#endif
