/* What an engine needs of an accumulator. Merging with an empty one must change no bit, which lets an engine lay
 * one order of operations over different grids. `merge` must end for any bits, since racing launches mix their
 * partials up. Each accumulator also has its own ways to take a term in, for operations to call. */
#ifndef VB_SUMS_ACCUMULATOR_H
#define VB_SUMS_ACCUMULATOR_H

#include "types/pack.h"

typedef struct {
    int words; /* of a vb_partial that it uses */
    vb_partial (*empty)(void);
    vb_partial (*merge)(vb_partial a, vb_partial b);
    vb_partial (*after)(vb_partial a, int64_t elements);   /* `a`, had that many elements come before its own */
    vb_partial (*finish)(vb_partial a, bool any_elements); /* the result's bytes, from the start */
} accumulator;

VB_FN vb_partial all_zeros(void)
{
    const vb_partial a = {{0}};
    return a;
}

VB_FN vb_partial ignore_offset(vb_partial a, int64_t elements) { return a; }

VB_FN uint64_t word_of(const vb_partial *a, int word)
{
    uint64_t bits;
    memcpy(&bits, &a->w[word], sizeof bits);
    return bits;
}

VB_FN void set_word(vb_partial *a, int word, uint64_t bits) { memcpy(&a->w[word], &bits, sizeof bits); }

VB_FN vb_partial result_bytes(const void *result, size_t bytes)
{
    vb_partial a = all_zeros();
    uint32_t half_word;
    memcpy(&half_word, result, sizeof half_word);
    if (bytes == sizeof half_word) /* copying into half of a double would go through a GPU's local memory */
        set_word(&a, 0, half_word);
    else
        memcpy(&a, result, bytes);
    return a;
}

VB_FN real real_from(real_bits bits)
{
    real x;
    memcpy(&x, &bits, sizeof x);
    return x;
}

/* A real in word 0, in its own precision: converting every element would cost more than comparing it. */
VB_FN real real_in(const vb_partial *a) { return real_from((real_bits)word_of(a, 0)); }

VB_FN real_bits bits_of(real x)
{
    real_bits bits;
    memcpy(&bits, &x, sizeof bits);
    return bits;
}

#endif
