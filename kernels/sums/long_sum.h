/* A sum with no rounding at all: a fixed-point number that spans every product of two reals, and 2^63 of them.
 *
 * It has a row for each digit, and threads add to one of several columns, so that they seldom meet. A cell is a signed
 * digit of 32 bits. Folding leaves each row's total in its first two cells, as one word of 64. */
#ifndef VB_SUMS_LONG_SUM_H
#define VB_SUMS_LONG_SUM_H

#include "sums/terms.h"
#include "sync.h"

enum {
    LOWEST_BIT = VB_DOUBLE ? -2 * 1074 : -2 * 149 - 54, /* a product of floats comes as a double, with zeros below it */
    LONG_WORDS = VB_EXACT_WORDS(VB_DOUBLE),
    DIGITS = LONG_WORDS - 2,
    PLUS_INFINITY = DIGITS, /* these two rows are not zero if there was such a term. NaN counts as both */
    MINUS_INFINITY,
    SPAN, /* see keep_word() */
    LONG_ROWS,
};
static_assert(LOWEST_BIT + 32 * DIGITS > 2 * (VB_DOUBLE ? 1024 : 128) + 64, "no carry passes the last digit");

typedef struct {
    uint32_t *cells;
    int pitch; /* from a row to the next */
} long_sum;

VB_FN long_sum from_column(long_sum sum, int column)
{
    sum.cells += column;
    return sum;
}

VB_FN int64_t *word_at(long_sum sum, int row) { return (int64_t *)(sum.cells + row * sum.pitch); }

/* Adds x 2^exponent. What a cell held tells whether it has wrapped round, and that is carried on. */
VB_FN void deposit(long_sum sum, int64_t x, int exponent)
{
    const unsigned place = (unsigned)(exponent - LOWEST_BIT);
    uint32_t *cell = sum.cells + place / 32 * sum.pitch, digit = (uint32_t)x << place % 32;
    int64_t rest = x >> (32 - place % 32);
    VB_NO_UNROLL
    for (;; cell += sum.pitch, digit = (uint32_t)rest, rest >>= 32) {
        /* With its top bit flipped a cell is unsigned, as the digit is. */
        const uint32_t before = vb_add_in_block(cell, digit) ^ 1U << 31;
        rest += before + digit < before;
        if (rest == 0)
            return;
    }
}

VB_FN uint64_t double_bits(double x)
{
    uint64_t bits;
    memcpy(&bits, &x, sizeof bits);
    return bits;
}

VB_FN int exponent_field(double x) { return (int)(double_bits(x) >> 52 & 0x7ff); }
VB_FN int last_place(double x) { return (exponent_field(x) ? exponent_field(x) : 1) - 1075; }
VB_FN int64_t with_sign(bool negative, uint64_t size) { return negative ? -(int64_t)size : (int64_t)size; }

VB_FN uint64_t significand_of(double x)
{
    return (double_bits(x) & ((UINT64_C(1) << 52) - 1)) | (uint64_t)(exponent_field(x) != 0) << 52;
}

/* Takes any term, by integer arithmetic. */
VB_FN void add_term(long_sum sum, bool is_product, factor_pair f)
{
    const bool is_wide = is_product && VB_DOUBLE;
    const double rounded = is_product ? (double)f.x * (double)f.y : (double)f.x;
    const double x = is_wide ? (double)f.x : rounded, y = is_wide ? (double)f.y : 1;
    const bool negative = double_bits(rounded) >> 63;
    if (exponent_field(x) == 0x7ff || exponent_field(y) == 0x7ff) {
        if (!(rounded < 0))
            vb_exchange(sum.cells + PLUS_INFINITY * sum.pitch, 1);
        if (!(rounded > 0))
            vb_exchange(sum.cells + MINUS_INFINITY * sum.pitch, 1);
    } else if (is_wide) {
        const unsigned __int128 product = (unsigned __int128)significand_of(x) * significand_of(y);
        deposit(sum, with_sign(negative, (uint64_t)product << 11 >> 11), last_place(x) + last_place(y));
        deposit(sum, with_sign(negative, (uint64_t)(product >> 53)), last_place(x) + last_place(y) + 53);
    } else if (x != 0) {
        deposit(sum, with_sign(negative, significand_of(x)), last_place(x));
    }
}

/* A row's total. Neighbouring rows start at different columns, and so in different banks. */
VB_FN int64_t fold_row(long_sum sum, int row, int columns)
{
    int64_t total = 0;
    VB_UNROLL_BY_8
    for (int i = 0; i < columns; i++)
        total += (int32_t)sum.cells[row * sum.pitch + ((row + i) & (columns - 1))];
    return total;
}

/* The last row learns how far from each end the digits that are not zero reach, so that rounding need see no others. */
VB_FN void keep_word(long_sum sum, int row, int64_t total)
{
    *word_at(sum, row) = total;
    if (total && row < DIGITS) {
        vb_max_in_block(sum.cells + SPAN * sum.pitch, (uint32_t)(DIGITS - row));
        vb_max_in_block(sum.cells + SPAN * sum.pitch + 1, (uint32_t)row + 1);
    }
}

#endif
