/* The bytes that an operand occupies, and whether two operands share any. Their n and rows are positive. */
#ifndef VB_CORE_OVERLAP_H
#define VB_CORE_OVERLAP_H

#include "core/call.h"

/* An operand's first byte, and the one after its last. */
typedef struct {
    uintptr_t low, high;
} vb_span;

VB_FN uint64_t vb_size_of(int64_t x) { return x < 0 ? -(uint64_t)x : (uint64_t)x; }

VB_FN int64_t vb_stride_along(const vb_operand *x, int dim) { return x->strides[x->dims[dim].axis]; }

/* False if its extent does not fit in 63 bits, or leaves the address space. The rest of this file needs that it does.
 */
VB_FN bool vb_fits(const vb_operand *x)
{
    int64_t along, across, bytes;
    uintptr_t low, high;
    if (__builtin_mul_overflow(vb_size_of(x->inc), (uint64_t)x->n - 1, &along))
        return false;
    for (int k = 0; k < x->dim_count; k++)
        if (__builtin_mul_overflow(vb_size_of(vb_stride_along(x, k)), x->dims[k].extent - 1, &across) ||
            __builtin_add_overflow(along, across, &along))
            return false;
    return !__builtin_mul_overflow(vb_size_of(x->dist), (uint64_t)x->rows - 1, &across) &&
           !__builtin_mul_overflow((uint64_t)along + (uint64_t)across + 1, x->size, &bytes) &&
           !__builtin_sub_overflow((uintptr_t)x->data, x->dist < 0 ? (uint64_t)across * x->size : 0, &low) &&
           !__builtin_add_overflow(low, (uint64_t)bytes, &high);
}

VB_FN vb_span vb_span_of(const vb_operand *x)
{
    uint64_t along = vb_size_of(x->inc) * ((uint64_t)x->n - 1);
    for (int k = 0; k < x->dim_count; k++)
        along += vb_size_of(vb_stride_along(x, k)) * ((uint64_t)x->dims[k].extent - 1);
    const uint64_t across = vb_size_of(x->dist) * ((uint64_t)x->rows - 1);
    const uintptr_t low = (uintptr_t)x->data - (x->dist < 0 ? across * x->size : 0);
    return (vb_span){low, low + (along + across + 1) * x->size};
}

VB_FN bool vb_spans_meet(vb_span a, vb_span b) { return a.high > b.low && b.high > a.low; }

/* Element for element, for two of one call. */
bool vb_are_same(const vb_operand *a, const vb_operand *b);

typedef enum { VB_APART, VB_SHARED, VB_UNDECIDED } vb_overlap;

/* Only large arrays, whose strides are unrelated, can leave it undecided. */
vb_overlap vb_overlap_of(const vb_operand *a, const vb_operand *b);

/* Whether two of its own elements are one. */
vb_overlap vb_overlap_within(const vb_operand *x);

#endif
