/* How a generated kernel finds a whole portion of a view.
 *
 * Whoever includes this has said in OFFSET_BITS how wide a place or an offset may be. With 64, the arithmetic takes
 * longer than a float's way from memory. */
#ifndef VB_FORMULA_OFFSETS_H
#define VB_FORMULA_OFFSETS_H

#include "formula/portion.h"
#include "formula/scalars.h"

#if OFFSET_BITS == 32
typedef uint32_t offset;
typedef int32_t signed_offset;
#else
typedef uint64_t offset;
typedef int64_t signed_offset;
#endif

enum { NO_MEMBER = -1 }; /* in a kernel for one vector */

/* In elements. They serve every operand that has this layout, as a stencil's vectors all do. */
typedef struct {
    int layout;
    offset at[MOST_REALS];
} offsets;

VB_FN offsets no_offsets(void)
{
    const offsets none = {-1};
    return none;
}

VB_FN offset offset_divided(offset x, const vb_divisor *d)
{
    return OFFSET_BITS == 32 ? short_divided((uint32_t)x, d) : (offset)divided((int64_t)x, d);
}

/* An operand's elements have 2^size_bits bytes. */
VB_FN offset in_elements(uint64_t bytes, int size_bits) { return (offset)((int64_t)bytes >> size_bits); }

/* For a portion that is not empty. An element that does not exist gets the place of the last that does, so that with no
 * test, all the loads are in flight together. */
VB_FN void find_offsets(offsets *o, const vb_view *view, int operand, int size_bits, int64_t member, portion p,
                        int count)
{
    if (o->layout == view->layouts[operand])
        return;
    o->layout = view->layouts[operand];
    const uint64_t *layout = layout_of(view, operand);
    offset places[MOST_REALS];
    const offset start = member == NO_MEMBER ? 0 : in_elements(offset_in_view(view, operand, member, 0), size_bits);
    VB_GPU_UNROLL
    for (int i = 0; i < count; i++) {
        places[i] = (offset)p.first + (offset)(offset_of(p, i) < p.left - 1 ? offset_of(p, i) : p.left - 1);
        o->at[i] = start + places[i] * in_elements(layout[VB_STRIDE], size_bits);
    }
    VB_NO_UNROLL
    for (int k = 0; k < view->element_jumps; k++) {
        VB_GPU_UNROLL
        for (int i = 0; i < count; i++)
            o->at[i] += offset_divided(places[i], &view->divisors[k]) * in_elements(layout[VB_JUMPS + k], size_bits);
    }
}

VB_FN char *address_of(char *first, const offsets *o, int i, int size_bits)
{
    return first + (int64_t)(signed_offset)o->at[i] * (1 << size_bits);
}

/* For a thread that takes one portion, in no order. If the planner says so, that is the same column of `count` rows,
 * so that a stencil finds most of its neighbours in the nearest cache. */
VB_FN portion only_portion(const block *b, share s, const vb_view *view, int count)
{
    if (!b->shape->takes_columns)
        return portion_by_elements(b, s, false);
    const int columns = (int)view->divisors->by;
    const int64_t thread = (int64_t)b->number * VB_BLOCK + s.lane;
    portion p = {thread + (int64_t)offset_divided((offset)thread, view->divisors) * ((count - 1) * columns),
                 PACK * columns, columns};
    p.left = (int)vb_min(b->shape->n - p.first, INT32_MAX);
    return p;
}

/* The rest is for a launch that takes a whole batch as one vector. Each element has its member's scalars. */
VB_FN void read_scalars(real *to, offsets *o, const vb_formula_shape *s, const vb_formula_scalar *given,
                        const vb_view *view, int which, vb_format format, int size_bits, portion p, int count)
{
    const bool on_device = s->on_device >> which & 1;
    if (on_device)
        find_offsets(o, view, VB_VECTOR_COMPONENTS + which, size_bits, NO_MEMBER, p, count);
    VB_GPU_UNROLL
    for (int i = 0; i < count; i++) {
        real_bits bits = (real_bits)given[which].bits;
        if (on_device)
            bits = load_bits(address_of(given[which].at, o, i, size_bits), vb_format_bytes(format));
        to[i] = decode(format, bits);
    }
}

VB_FN void find_indices(real *to, offsets *o, const vb_view *view, portion p, int count)
{
    find_offsets(o, view, VB_INDEX_OPERAND, 0, NO_MEMBER, p, count);
    VB_GPU_UNROLL
    for (int i = 0; i < count; i++)
        to[i] = (real)(signed_offset)o->at[i];
}

/* Where members lie side by side, the vector is several lines that have the same scalars. Neighbouring blocks then take
 * the same stretch of each line, so that those stay in the cache. */
VB_FN share share_of_lines(const block *b, int depth)
{
    const uint32_t lines = b->shape->lines;
    share own = share_of_elements(b, depth);
    if (lines > 1)
        own.at = (int64_t)(b->number % lines * (b->count / lines) + b->number / lines) * (depth * VB_BLOCK);
    return own;
}

#endif
