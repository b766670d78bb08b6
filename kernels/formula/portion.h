/* A thread's portion of a formula's vectors: a few packs of each. A pack here has as many elements as one of the
 * arithmetic's type. */
#ifndef VB_FORMULA_PORTION_H
#define VB_FORMULA_PORTION_H

#include "formula/block.h"

enum { MOST_REALS = VB_LANE_PACKS * PACK };

/* Element e of pack d is `d * pack_step + e * element_step` on from `first`, and exists if that is below `left`. */
typedef struct {
    int64_t first;
    int pack_step, element_step, left;
    bool moves_packs; /* all its elements exist, and all the vectors allow it */
} portion;

VB_FN int offset_of(portion p, int i) { return i / PACK * p.pack_step + i % PACK * p.element_step; }
VB_FN bool exists(portion p, int i) { return offset_of(p, i) < p.left; }
VB_FN bool moves_packs(portion p) { return __builtin_expect(p.moves_packs, true); }
VB_FN real index_of(portion p, int i) { return (real)(p.first + offset_of(p, i)); }

/* Where packs cannot move and no sum fixes the order, neighbouring elements go to neighbouring threads. */
VB_FN portion portion_by_elements(const block *b, share s, bool keeps_order)
{
    const int own = keeps_order ? s.lane * PACK : s.lane;
    portion p = {s.at * PACK + own, s.lanes * PACK, keeps_order ? 1 : s.lanes};
    p.left = s.has_work ? (int)vb_min(b->shape->n - s.at * PACK, INT32_MAX) - own : 0;
    return p;
}

VB_FN portion portion_of(const block *b, share s, int depth, bool keeps_order)
{
    portion p = portion_by_elements(b, s, keeps_order || b->shape->packed);
    p.moves_packs = b->shape->packed && (depth - 1) * p.pack_step + PACK <= p.left;
    return p;
}

VB_FN portion from_pack(portion p, int d)
{
    p.first += d * p.pack_step;
    p.left -= d * p.pack_step;
    return p;
}

/* For the way by elements, whose work the compiler would otherwise do beforehand, and keep in registers. */
VB_FN portion opaque_portion(portion p)
{
    p.left = (int)vb_opaque((uint32_t)p.left);
    p.pack_step = (int)vb_opaque((uint32_t)p.pack_step);
    return p;
}

VB_FN vb_formula_vector of_member(vb_formula_vector v, int64_t member)
{
    v.first += member * v.distance;
    return v;
}

/* Goes through a portion's elements in one vector, with an addition for each. Past the vector's end, it may wrap. */
typedef struct {
    uintptr_t at, to_next_element, to_next_pack;
} walker;

VB_FN walker walker_in(vb_formula_vector v, portion p)
{
    const uintptr_t stride = (uintptr_t)v.stride;
    const walker c = {(uintptr_t)v.first + p.first * stride, p.element_step * stride,
                      (p.pack_step - (PACK - 1) * p.element_step) * stride};
    return c;
}

/* From element i. The compiler would rather work each address out anew. */
VB_FN void move_on(walker *c, int i)
{
    c->at = vb_opaque_address(c->at + ((i + 1) % PACK ? c->to_next_element : c->to_next_pack));
}

/* Of a contiguous vector, whose elements have so many bytes. */
VB_FN char *pack_in_vector(vb_formula_vector v, portion p, int d, int bytes)
{
    return v.first + p.first * bytes + d * p.pack_step * bytes;
}

#endif
