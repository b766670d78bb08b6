/* Rounding a folded long sum, or its root, once. */
#ifndef VB_SUMS_LONG_ROUND_H
#define VB_SUMS_LONG_ROUND_H

#include "sums/long_sum.h"

/* Digits from `low` to before `high`, each below 2^32. The others are zero. */
typedef struct {
    long_sum sum;
    int low, high;
    int first_bit, last_bit; /* the lowest and the highest that are set, or -1 */
    bool negative;
} magnitude_digits;

VB_FN magnitude_digits carry_through(long_sum sum)
{
    const uint32_t *span = sum.cells + SPAN * sum.pitch;
    magnitude_digits d = {sum, DIGITS - (int)span[0], (int)span[1], -1, -1, false};
    int64_t carry = 0;
    VB_NO_UNROLL
    for (int i = d.low; i < d.high; i++)
        carry = (carry + *word_at(sum, i)) >> 32;
    d.negative = carry < 0;
    carry = 0;
    int i = d.low;
    VB_NO_UNROLL
    for (; i < d.high || (carry && i < DIGITS); i++, carry >>= 32) {
        carry += d.negative ? -*word_at(sum, i) : *word_at(sum, i);
        const uint32_t digit = (uint32_t)carry;
        *word_at(sum, i) = digit;
        if (digit) {
            d.first_bit = d.first_bit < 0 ? 32 * i + 31 - vb_leading_zeros(digit & -digit) : d.first_bit;
            d.last_bit = 32 * i + 31 - vb_leading_zeros(digit);
        }
    }
    d.high = i;
    return d;
}

VB_FN uint64_t digit_at(const magnitude_digits *d, int i)
{
    return i >= d->low && i < d->high ? (uint64_t)*word_at(d->sum, i) : 0;
}

/* The 64 from `bit` up, which may be below zero. */
VB_FN uint64_t bits_from(const magnitude_digits *d, int bit)
{
    const int i = bit >> 5, shift = bit & 31;
    return (digit_at(d, i) | digit_at(d, i + 1) << 32) >> shift | digit_at(d, i + 2) << 32 << (32 - shift);
}

/* bits 2^exponent. The top bit is set, and the lowest is if any below it would be. */
typedef struct {
    uint64_t bits;
    int exponent;
} unrounded;

VB_FN unrounded top_of(const magnitude_digits *d)
{
    const int from = d->last_bit - 63;
    const unrounded x = {bits_from(d, from) | (d->first_bit < from), from + LOWEST_BIT};
    return x;
}

/* The whole root of the top 107 or 108 bits has 54. A double's is within a few of it, so the remainder fits a word. */
VB_FN unrounded root_of(const magnitude_digits *d)
{
    static_assert(LOWEST_BIT % 2 == 0, "an even place has an even exponent");
    const int from = (d->last_bit - 106) & ~1;
    uint64_t root = (uint64_t)(sqrt((double)bits_from(d, from + 44)) * 0x1p22);
    int64_t remainder = (int64_t)(bits_from(d, from) - root * root);
    VB_NO_UNROLL
    for (; remainder < 0; root--)
        remainder += (int64_t)(2 * root - 1);
    VB_NO_UNROLL
    for (; remainder > (int64_t)(2 * root); root++)
        remainder -= (int64_t)(2 * root + 1);
    const unrounded x = {root << 10 | (remainder || d->first_bit < from), (from + LOWEST_BIT) / 2 - 10};
    return x;
}

VB_FN int fraction_bits(vb_format format)
{
    return format == VB_AS_DOUBLE ? 52 : format == VB_AS_FLOAT ? 23 : format == VB_AS_HALF ? 10 : 7;
}

/* The result's bits in `format`. It uses the sum up. */
VB_FN uint64_t round_long_sum(long_sum sum, bool takes_root, vb_format format)
{
    const int fraction = fraction_bits(format), sign_bit = 8 * vb_format_bytes(format) - 1;
    const int top_field = (1 << (sign_bit - fraction)) - 1;
    const uint64_t infinity = (uint64_t)top_field << fraction;
    const bool plus = *word_at(sum, PLUS_INFINITY), minus = *word_at(sum, MINUS_INFINITY);
    if (plus || minus)
        return infinity | (uint64_t)minus << (plus ? fraction - 1 : sign_bit);
    const magnitude_digits d = carry_through(sum);
    if (d.last_bit < 0)
        return 0;

    const unrounded x = takes_root ? root_of(&d) : top_of(&d);
    const int field = x.exponent + 63 + top_field / 2, dropped = 63 - fraction + (field < 1 ? 1 - field : 0);
    const uint64_t kept = dropped < 64 ? x.bits >> dropped : 0, lost = dropped <= 64 ? x.bits << (64 - dropped) : 0;
    const uint64_t size =
        (field > 1 ? (uint64_t)(field - 1) << fraction : 0) + kept + ((lost | (kept & 1)) > UINT64_C(1) << 63);
    return (uint64_t)d.negative << sign_bit | (field < top_field ? size : infinity);
}

#endif
