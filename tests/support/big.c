#include "big.h"

#include <math.h>
#include <stdlib.h>

enum { POINT = 2272 }; /* bits below 1 */

static void add_at(uint32_t *digits, uint64_t x, int place)
{
    unsigned __int128 carry = (unsigned __int128)x << place % 32;
    for (int i = place / 32; carry; i++, carry >>= 32) {
        carry += digits[i];
        digits[i] = (uint32_t)carry;
    }
}

void big_add(big_sum *sum, double x, double y, int scale)
{
    if (!isfinite(x) || !isfinite(y)) {
        sum->not_finite += x * y;
        return;
    }
    int ex, ey;
    const uint64_t a = (uint64_t)(fabs(frexp(x, &ex)) * 0x1p53), b = (uint64_t)(fabs(frexp(y, &ey)) * 0x1p53);
    const unsigned __int128 product = (unsigned __int128)a * b;
    const int place = POINT + ex + ey - 106 + scale;
    add_at(sum->of_sign[(x < 0) != (y < 0)], (uint64_t)product, place);
    add_at(sum->of_sign[(x < 0) != (y < 0)], (uint64_t)(product >> 64), place + 64);
}

/* The sign of the sum less x + gap / 2, or less the square of that. */
static int compare(big_sum sum, bool squared, double x, double gap)
{
    big_add(&sum, -x, squared ? x : 1, 0);
    big_add(&sum, -gap, squared ? x : 0.5, 0);
    big_add(&sum, -gap, squared ? gap : 0, -2);
    for (int i = BIG_DIGITS - 1; i >= 0; i--)
        if (sum.of_sign[0][i] != sum.of_sign[1][i])
            return sum.of_sign[0][i] > sum.of_sign[1][i] ? 1 : -1;
    return 0;
}

bool big_rounds_to(const big_sum *sum, bool root, real_format format, double got)
{
    if (sum->not_finite != 0 || isnan(got))
        return sum->not_finite != 0 && same_real(got, sum->not_finite);
    if ((compare(*sum, false, 0, 0) < 0) != (signbit(got) != 0))
        return false;

    /* Neighbours have neighbouring bits. An infinity stands a gap past the largest, and counts as even. */
    uint64_t bits = 0;
    write_real(format, &bits, 0, fabs(got));
    const double sign = copysign(1, got), size = fabs(got),
                 below = size ? read_real(format, &(uint64_t){bits - 1}, 0) : 0;
    const int tie = (int)(bits & 1); /* an odd one loses it */
    if (isinf(got))
        return sign * compare(*sum, root, sign * below, sign * (below - read_real(format, &(uint64_t){bits - 2}, 0))) >=
               0;
    const double above = read_real(format, &(uint64_t){bits + 1}, 0), gap = isinf(above) ? size - below : above - size;
    return (size == 0 || sign * compare(*sum, root, got, sign * (below - size)) >= tie) &&
           sign * compare(*sum, root, got, sign * gap) <= -tie;
}

static double next_toward(real_format format, double x, float end)
{
    return format == FLOAT ? nextafterf((float)x, end) : nextafter(x, end);
}

double big_nearest(const big_sum *sum, bool root, real_format format)
{
    if (sum->not_finite != 0)
        return sum->not_finite;
    long double estimate = 0; /* from the top down, so that digits cancel before any is rounded */
    for (int i = BIG_DIGITS - 1; i >= 0; i--)
        estimate = estimate * 0x1p32 + (long double)((int64_t)sum->of_sign[0][i] - sum->of_sign[1][i]);
    estimate = ldexpl(estimate, -POINT);
    const double near = rounded_to(format, (double)(root ? sqrtl(estimate) : estimate));
    const double tries[] = {near, next_toward(format, near, INFINITY), next_toward(format, near, -INFINITY)};
    for (int i = 0; i < 3; i++)
        if (big_rounds_to(sum, root, format, tries[i]))
            return tries[i];
    abort();
}
