/* An angle as whole quarter turns and a rest of at most about an eighth of a turn; and the sine of that. */
#ifndef VB_FUNCTIONS_ANGLE_H
#define VB_FUNCTIONS_ANGLE_H

#include "functions/tools.h"

POLYNOMIAL(sin_polynomial, SIN_TERMS)
POLYNOMIAL(cos_polynomial, COS_TERMS)

typedef struct {
    real_bits quarters; /* only the last two bits count */
    twin rest;
} angle;

/* Three pieces of pi / 2 are enough for these. */
VB_FN bool is_modest_angle(real x, real unused) { return fabs(x) < BY_TYPE(0x1p16, 0x1p30); }

VB_FN angle modest_angle(real size)
{
    const real shifted = fma(size, INVERSE_HALF_PI, ROUNDER), k = shifted - ROUNDER;
    const twin second = exact_product(k, HALF_PI_LOW), rest = exact_sum(fma(-k, HALF_PI_HIGH, size), -second.high);
    const angle a = {bits_of(shifted), {rest.high, fma(-k, HALF_PI_LOWEST, rest.low - second.low)}};
    return a;
}

/* 64 bits of 2 / pi, from the one that is worth 2^(63 - at) down. */
VB_FN uint64_t bits_of_two_over_pi(int at)
{
    static const uint64_t words[] = {TWO_OVER_PI_WORDS};
    return words[at / 64] << at % 64 | words[at / 64 + 1] >> 1 >> (63 - at % 64);
}

/* Multiplies by 2 / pi in integers, leaving out the bits that give only whole turns. No double comes within 2^-62 of a
 * quarter turn, so 126 bits after the point leave enough. */
VB_RARE angle huge_angle(double size)
{
    if (!(size <= DBL_MAX)) { /* a GPU's fabs may leave a NaN its sign, which would lead past the table */
        const angle none = {0, {NOT_A_NUMBER, 0}};
        return none;
    }
    uint64_t bits;
    memcpy(&bits, &size, sizeof bits);
    const uint64_t digits = bits << 12 >> 12 | UINT64_C(1) << 52;
    const int at = (int)(bits >> 52) - 1075 + 62;
    const unsigned __int128 turns = ((unsigned __int128)(digits * bits_of_two_over_pi(at)) << 64) +
                                    (unsigned __int128)digits * bits_of_two_over_pi(at + 64) +
                                    ((unsigned __int128)digits * bits_of_two_over_pi(at + 128) >> 64);

    /* The fraction of a quarter turn, from -1/2 to 1/2, in three pieces that doubles hold. */
    const int64_t top = (int64_t)(turns >> 62);
    const double first = (double)(top >> 22) * 0x1p-42,
                 second = (double)((uint64_t)(turns >> 42) << 22 >> 22) * 0x1p-84;
    const double high = first + second, low = first - high + second + (double)((uint64_t)turns << 22 >> 22) * 0x1p-126;
    const double product = high * WIDE_HALF_PI_HIGH;
    const double error = fma(high, WIDE_HALF_PI_HIGH, -product) + fma(high, WIDE_HALF_PI_LOW, low * WIDE_HALF_PI_HIGH);
    const real rest = (real)(product + error);
    const angle a = {(real_bits)(turns >> 126) + (top < 0), {rest, (real)(product - (double)rest + error)}};
    return a;
}

VB_FN angle angle_of(real size) { return is_modest_angle(size, 0) ? modest_angle(size) : huge_angle((double)size); }

/* Of an angle and so many quarter turns more. */
VB_FN real sine(angle a, real_bits more)
{
    const real r = a.rest.high, square = r * r;
    const real_bits quarters = a.quarters + more, is_odd = -(quarters & 1);
    const real sin_of_rest = r + fma(square * r, sin_polynomial(square), a.rest.low);
    const real cos_of_rest = 1 + fma(square, cos_polynomial(square), -r * a.rest.low);
    return real_from(((bits_of(cos_of_rest) & is_odd) | (bits_of(sin_of_rest) & ~is_odd)) ^ quarters >> 1 << SIGN_BIT);
}

#endif
