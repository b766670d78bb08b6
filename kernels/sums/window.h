/* The quick way into a long sum, for terms within about 2^44 of the largest.
 *
 * Adding 1.5 times a power of two rounds a term to a fixed place, and leaves that many units in the double's low bits,
 * which are then added as an integer. What is left over goes to the next level, 52 places down. A term that the levels
 * would not hold whole is missed, and the caller gives it to add_term. */
#ifndef VB_SUMS_WINDOW_H
#define VB_SUMS_WINDOW_H

#include "sums/accumulator.h"
#include "sums/long_sum.h"

enum {
    LEVEL_BITS = 52,
    HIGHEST_TERM = 50,   /* its exponent, above the first level's unit */
    WINDOW_ROOM = 2048,  /* terms, before a level could overflow */
    HEADROOM = 6,        /* so that the next large term need not move the window again */
    MISS_COST = 128,     /* of the room, so that a window that is too high soon comes down */
    FARTHEST_UNIT = 970, /* keeps the biases finite, and a product's error above the subnormals' last place */
};

typedef struct {
    uint64_t level[3];
    int unit; /* the first level's exponent */
    int room;
} window;

/* A product of doubles comes with its error, which starts at the second level. */
VB_FN int levels_for(bool are_products) { return VB_DOUBLE && are_products ? 3 : 2; }

VB_FN double double_with_top(uint32_t top)
{
    const uint64_t bits = (uint64_t)top << 32;
    double x;
    memcpy(&x, &bits, sizeof x);
    return x;
}

VB_FN uint32_t top_of_power(int exponent) { return (uint32_t)(exponent + 1023) << 20; }

VB_FN double bias_of(const window *w, int level)
{
    return double_with_top(top_of_power(w->unit + 52 - level * LEVEL_BITS) | 1U << 19);
}

/* Grows with a term's exponent. It needs no product, which a GPU would keep in registers until the term is added. */
VB_FN uint32_t height_of(bool is_product, factor_pair f)
{
    const uint32_t mask = VB_DOUBLE ? 0x7ff00000 : 0x7f800000;
    const int shift = VB_DOUBLE ? 32 : 0;
    return ((uint32_t)(bits_of(f.x) >> shift) & mask) + (is_product ? (uint32_t)(bits_of(f.y) >> shift) & mask : 0);
}

VB_FN void empty_window(window *w, long_sum sum, bool are_products)
{
    VB_NO_UNROLL
    for (int level = 0; level < levels_for(are_products); level++) {
        const uint64_t units = level == 0 ? w->level[0] : level == 1 ? w->level[1] : w->level[2];
        if (units)
            deposit(sum, (int64_t)units, w->unit - level * LEVEL_BITS);
    }
    w->level[0] = w->level[1] = w->level[2] = 0;
}

/* Exactly `count` terms must follow, since their biases are taken off here. With none, it only empties the window. */
VB_FN void open_window(window *w, long_sum sum, bool are_products, uint32_t height, int count)
{
    const int bias = VB_DOUBLE ? 1023 : 127;
    const int exponent = (int)(height >> (VB_DOUBLE ? 20 : 23)) - (are_products ? 2 * bias - 1 : bias);
    const int needed = exponent - HIGHEST_TERM;
    if (count == 0 || w->room < count || (needed > w->unit && w->unit < FARTHEST_UNIT)) {
        const int wanted = needed + HEADROOM;
        empty_window(w, sum, are_products);
        w->unit = wanted < -FARTHEST_UNIT ? -FARTHEST_UNIT : wanted > FARTHEST_UNIT ? FARTHEST_UNIT : wanted;
        w->room = WINDOW_ROOM;
    }
    w->room -= count;
    VB_UNROLL
    for (int level = 0; level < levels_for(are_products); level++)
        w->level[level] -=
            double_bits(bias_of(w, level)) * (uint64_t)(level == 1 ? (levels_for(are_products) - 1) * count : count);
}

VB_FN bool fits_window(const window *w, bool is_product, double term)
{
    const int bits = (VB_DOUBLE ? 53 : 24) * (1 + is_product);
    const int lowest = bits - 1 - (levels_for(is_product) - 1) * LEVEL_BITS;
    const uint32_t least = top_of_power(w->unit + lowest), span = (uint32_t)(HIGHEST_TERM + 1 - lowest) << 20;
    if (VB_ON_GPU) /* where integers take fewer registers */
        return ((uint32_t)(double_bits(term) >> 32) & 0x7fffffff) - least < span;
    return (int)(fabs(term) >= double_with_top(least)) & (fabs(term) < double_with_top(least + span));
}

VB_FN double rounded_term(bool is_product, factor_pair f)
{
    return is_product ? (double)f.x * (double)f.y : (double)f.x;
}

/* A product that has underflowed to zero is missed too. */
VB_FN bool is_missed(const window *w, bool is_product, factor_pair f)
{
    const double term = rounded_term(is_product, f);
    const bool counts = (term != 0) | (VB_DOUBLE && is_product ? (f.x != 0) & (f.y != 0) : 0);
    return counts & !fits_window(w, is_product, term);
}

/* In the units of a level and of the next, with their biases. */
typedef struct {
    uint64_t high, low;
} biased_units;

VB_FN biased_units units_at(const window *w, int level, double x)
{
    const double high = x + bias_of(w, level), low = x - (high - bias_of(w, level)) + bias_of(w, level + 1);
    const biased_units units = {double_bits(high), double_bits(low)};
    return units;
}

/* It has no branch and adds to each level once, so a CPU can take several terms at once. */
VB_FN void add_to_window(window *w, bool is_product, factor_pair f)
{
    const double term = rounded_term(is_product, f);
    const bool fits = fits_window(w, is_product, term);
    const double error = fma((double)f.x, (double)f.y, -term);
    const biased_units none = {0, 0}, upper = units_at(w, 0, fits ? term : 0);
    const biased_units lower = levels_for(is_product) > 2 ? units_at(w, 1, fits ? error : 0) : none;
    w->level[0] += upper.high;
    w->level[1] += upper.low + lower.high;
    w->level[2] += lower.low;
}

#endif
