/* Sums in twice the working precision. A twofold number is a double for float data, and for double data a pair:
 * the rounded sum, then the rounding errors that it has shed. */
#ifndef VB_SUMS_TWOFOLD_H
#define VB_SUMS_TWOFOLD_H

#include "sums/accumulator.h"

enum { TWOFOLD = 1 + VB_DOUBLE };

#if VB_DOUBLE

/* Ordering the terms costs no more than the six-addition form, which can overflow when the sum does not. */
VB_FN double add_exactly(double *sum, double x)
{
    bool x_larger = fabs(x) > fabs(*sum);
    double large = x_larger ? x : *sum, small = x_larger ? *sum : x;
    *sum += x;
    return small - (*sum - large);
}

VB_FN void twofold_add(double *sum, real x) { sum[1] += add_exactly(sum, x); }
VB_FN void twofold_merge(double *sum, const double *other) { sum[1] += add_exactly(sum, other[0]) + other[1]; }

VB_FN void twofold_add_product(double *sum, real x, real y)
{
    const double product[2] = {x * y, fma(x, y, -(x * y))};
    twofold_merge(sum, product);
}

/* Once the sum is infinite its errors are NaN, and mean nothing. */
VB_FN real twofold_round(const double *sum) { return is_finite(sum[0]) ? sum[0] + sum[1] : sum[0]; }

/* One Newton step brings in the second word. */
VB_FN real twofold_sqrt(const double *sum)
{
    double root = sqrt(twofold_round(sum));
    return root > 0 && is_finite(root) ? root + (fma(-root, root, sum[0]) + sum[1]) / (2 * root) : root;
}

#else

VB_FN void twofold_add(double *sum, real x) { *sum += (double)x; }
VB_FN void twofold_merge(double *sum, const double *other) { *sum += *other; }
VB_FN void twofold_add_product(double *sum, real x, real y) { *sum = fma((double)x, (double)y, *sum); }
VB_FN real twofold_round(const double *sum) { return (real)*sum; }
VB_FN real twofold_sqrt(const double *sum) { return (real)sqrt(*sum); }

#endif
#endif
