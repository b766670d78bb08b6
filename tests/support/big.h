/* Sums of products in big integers, and whether a result is such a sum's nearest. It does not round: it compares the
 * sum with the points half-way to the result's neighbours. */
#ifndef BIG_H
#define BIG_H

#include "reals.h"

enum { BIG_DIGITS = 140 };

/* Zeros make an empty one. */
typedef struct {
    uint32_t of_sign[2][BIG_DIGITS]; /* the positive terms, and the negative ones */
    double not_finite;               /* the sum of such terms */
} big_sum;

/* Adds x y 2^scale. */
void big_add(big_sum *sum, double x, double y, int scale);

/* Whether `got` is the sum, or with `root` its square root, rounded to nearest even. */
bool big_rounds_to(const big_sum *sum, bool root, real_format format, double got);

/* That rounded value, found by trying an estimate and its neighbours. The format is FLOAT or DOUBLE. */
double big_nearest(const big_sum *sum, bool root, real_format format);

#endif
