/* What each reduction keeps, and how it takes in an element, merges with another and ends. Merging with
 * empty() changes no bit, which lets the engine lay one order of operations over different grids.
 *
 *   dot, dotc, axpy_dot, sum   a wide number for each part
 *   asum                       a wide number
 *   nrm2                       a wide sum of squares; for double data, then the factor that elements get first
 *   iamax, iamin               the best size, NaN if there is none yet; then the bits of its 1-based index
 *   amax                       the largest size
 */
#ifndef VB_REDUCE_OPS_H
#define VB_REDUCE_OPS_H

#include "wide.h"

enum { FACTOR = 2, SIZE = 0, INDEX = 1 };

/* Double data is scaled by 2^600, 1 or 2^-600: the largest that keeps every element so far below 2^300, if one
 * does. The largest square then has room above it for any n, and below it for twice the precision. */
#define NRM2_STEP 0x1p600
#define NRM2_LIMIT 0x1p300

VB_FN bool finds_index(vb_op op) { return op == VB_OP_iamax || op == VB_OP_iamin; }

VB_FN int partial_words(vb_op op)
{
    switch (op) {
    case VB_OP_iamax:
    case VB_OP_iamin: return 2;
    case VB_OP_amax: return 1;
    case VB_OP_asum: return WIDE;
    case VB_OP_nrm2: return WIDE + VB_DOUBLE;
    default: return WIDE * PARTS;
    }
}

VB_FN uint64_t word_of(const vb_partial *a, int word)
{
    uint64_t bits;
    memcpy(&bits, &a->w[word], sizeof bits);
    return bits;
}

VB_FN void set_word(vb_partial *a, int word, uint64_t bits) { memcpy(&a->w[word], &bits, sizeof bits); }
VB_FN int64_t index_of(const vb_partial *a) { return (int64_t)word_of(a, INDEX); }
VB_FN void set_index(vb_partial *a, int64_t index) { set_word(a, INDEX, (uint64_t)index); }

/* A size keeps its own precision: converting every element would cost more than comparing it. */
VB_FN real size_in(const vb_partial *a)
{
    const real_bits bits = (real_bits)word_of(a, SIZE);
    real size;
    memcpy(&size, &bits, sizeof size);
    return size;
}

VB_FN void set_size(vb_partial *a, real size)
{
    real_bits bits;
    memcpy(&bits, &size, sizeof bits);
    set_word(a, SIZE, bits);
}

VB_FN vb_partial empty(vb_op op)
{
    vb_partial a = {{0}};
    if (finds_index(op))
        set_size(&a, (real)NAN);
    if (op == VB_OP_nrm2 && VB_DOUBLE)
        a.w[FACTOR] = NRM2_STEP;
    return a;
}

VB_FN void step_down(vb_partial *a)
{
    a->w[0] = a->w[0] * (1 / NRM2_STEP) * (1 / NRM2_STEP);
    a->w[1] = a->w[1] * (1 / NRM2_STEP) * (1 / NRM2_STEP);
    a->w[FACTOR] *= 1 / NRM2_STEP;
}

VB_FN void add_square(vb_partial *a, real x)
{
#if VB_DOUBLE
    VB_NO_UNROLL
    while (fabs(x * a->w[FACTOR]) > NRM2_LIMIT && a->w[FACTOR] >= 1)
        step_down(a);
    x *= a->w[FACTOR];
#endif
    wide_add_product(a->w, x, x);
}

VB_FN void add_product(vb_partial *a, element x, element y)
{
    wide_add_product(a->w, x.part[RE], y.part[RE]);
#if VB_COMPLEX
    wide_add_product(a->w, -x.part[IM], y.part[IM]);
    wide_add_product(a->w + WIDE, x.part[RE], y.part[IM]);
    wide_add_product(a->w + WIDE, x.part[IM], y.part[RE]);
#endif
}

/* NaN beats nothing, and anything else beats NaN. */
VB_FN bool beats(vb_op op, real size, real best)
{
    return !isnan(size) && !(op == VB_OP_iamax ? size <= best : size >= best);
}

/* Sizes are in the order of their bits, where NaN comes last. */
VB_FN real larger_or_nan(real a, real b)
{
    real_bits of_a, of_b;
    memcpy(&of_a, &a, sizeof a);
    memcpy(&of_b, &b, sizeof b);
    of_a = of_b > of_a ? of_b : of_a;
    memcpy(&a, &of_a, sizeof a);
    return a;
}

/* Takes in element i, which comes after all that `a` has seen. */
VB_FN void take(vb_op op, vb_partial *a, int64_t i, element x, element y, element w)
{
    switch (op) {
    case VB_OP_dot: add_product(a, x, y); break;
    case VB_OP_dotc: add_product(a, conjugate(x), y); break;
    case VB_OP_axpy_dot: add_product(a, conjugate(w), y); break;
    case VB_OP_amax: set_size(a, larger_or_nan(size_in(a), size_of(x))); break;
    case VB_OP_iamax:
    case VB_OP_iamin:
        if (beats(op, size_of(x), size_in(a))) {
            set_size(a, size_of(x));
            set_index(a, i + 1);
        }
        break;
    default:
        VB_UNROLL
        for (int part = 0; part < PARTS; part++) {
            if (op == VB_OP_nrm2)
                add_square(a, x.part[part]);
            else if (op == VB_OP_asum)
                wide_add(a->w, fabs(x.part[part]));
            else
                wide_add(&a->w[part * WIDE], x.part[part]);
        }
    }
}

VB_FN vb_partial merge(vb_op op, vb_partial a, vb_partial b)
{
    if (finds_index(op)) {
        const bool tied = size_in(&b) == size_in(&a);
        const bool b_wins = beats(op, size_in(&b), size_in(&a)) || (tied && index_of(&b) < index_of(&a));
        a.w[SIZE] = b_wins ? b.w[SIZE] : a.w[SIZE];
        a.w[INDEX] = b_wins ? b.w[INDEX] : a.w[INDEX];
        return a;
    }
    if (op == VB_OP_amax) {
        set_size(&a, larger_or_nan(size_in(&a), size_in(&b)));
        return a;
    }
    if (op == VB_OP_nrm2 && VB_DOUBLE) {
        VB_NO_UNROLL
        while (a.w[FACTOR] != b.w[FACTOR]) {
            if (a.w[FACTOR] > b.w[FACTOR])
                step_down(&a);
            else
                step_down(&b);
        }
    }
    wide_merge(a.w, b.w);
    if (VB_COMPLEX && vb_ops[op].result == VB_ELEMENT)
        wide_merge(a.w + WIDE, b.w + WIDE);
    return a;
}

/* Returns the result's bytes, at the start of a vb_partial. */
VB_FN vb_partial finish(vb_op op, vb_partial a, bool any_elements)
{
    vb_partial bytes = {{0}};
    if (finds_index(op)) {
        int64_t index = vb_max(index_of(&a), any_elements);
        memcpy(&bytes, &index, sizeof index);
        return bytes;
    }
    element result = from_real(op == VB_OP_amax ? size_in(&a) : wide_round(a.w));
    if (op == VB_OP_nrm2) {
        double unscale = !VB_DOUBLE || a.w[FACTOR] == 1 ? 1 : a.w[FACTOR] > 1 ? 1 / NRM2_STEP : NRM2_STEP;
        result.part[RE] = wide_sqrt(a.w) * (real)unscale;
    }
    if (VB_COMPLEX && vb_ops[op].result == VB_ELEMENT)
        result.part[PARTS - 1] = wide_round(a.w + WIDE);
    memcpy(&bytes, &result, sizeof result);
    return bytes;
}

#endif
