/* What the functions share. They use only IEEE 754's own operations, so every machine gives the same bits. Their
 * choices are between values, not ways, so a CPU can take several elements at once. */
#ifndef VB_FUNCTIONS_TOOLS_H
#define VB_FUNCTIONS_TOOLS_H

#include "sums/accumulator.h"

#include "functions/coefficients.h"

enum {
    FRACTION_BITS = VB_DOUBLE ? 52 : 23,
    EXPONENT_BIAS = VB_DOUBLE ? 1023 : 127,
    SIGN_BIT = 8 * sizeof(real) - 1,
};

#define BY_TYPE(in_float, in_double) ((real)(VB_DOUBLE ? (in_double) : (in_float)))
#define NOT_A_NUMBER real_from(~(real_bits)0 >> 1)

/* Added to a number, it rounds that to an integer, which is then in the sum's low bits. */
#define ROUNDER BY_TYPE(0x1.8p23, 0x1.8p52)

/* A number to about twice the precision. */
typedef struct {
    real high, low;
} twin;

VB_FN twin twin_of(real high, real low)
{
    const twin x = {high, low};
    return x;
}

/* Exact, if `larger` is 0 or has at least the other's exponent. */
VB_FN twin ordered_sum(real larger, real smaller)
{
    const real sum = larger + smaller;
    return twin_of(sum, (larger - sum) + smaller);
}

VB_FN twin exact_sum(real a, real b)
{
    const real sum = a + b, b_taken = sum - a;
    return twin_of(sum, (a - (sum - b_taken)) + (b - b_taken));
}

VB_FN twin exact_product(real a, real b) { return twin_of(a * b, fma(a, b, -(a * b))); }

VB_FN twin times_twin(real a, twin b)
{
    const twin product = exact_product(a, b.high);
    return twin_of(product.high, fma(a, b.low, product.low));
}

/* 1 / x to about the last place, if x is far from underflow and overflow. A division has a branch on a GPU, which
 * would keep a thread's elements from overlapping. Negating the bits comes within 5.1%, and each step cubes or squares
 * that error. */
VB_FN real inverse_of(real x)
{
    real inverse = real_from(bits_of(1) + bits_of((real)0.9494) - bits_of(x));
    VB_UNROLL
    for (int i = 0; i <= VB_DOUBLE; i++) {
        const real error = fma(-x, inverse, (real)1);
        inverse = fma(inverse, fma(error, error, error), inverse);
    }
    return fma(inverse, fma(-x, inverse, (real)1), inverse);
}

/* NaN passes through. */
VB_FN real at_least(real least, real x) { return x < least ? least : x; }
VB_FN real at_most(real most, real x) { return x > most ? most : x; }

VB_FN real sum_terms(const real *terms, int count, real x)
{
    real sum = terms[0];
    VB_LONG_UNROLL
    for (int i = 1; i < count; i++)
        sum = fma(sum, x, terms[i]);
    return sum;
}

/* Defines the polynomial `name`. */
#define POLYNOMIAL(name, ...) \
    VB_FN real name(real x) \
    { \
        const real terms[] = {__VA_ARGS__}; \
        return sum_terms(terms, sizeof terms / sizeof *terms, x); \
    }

#endif
