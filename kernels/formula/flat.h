/* A batch with no reduction, whose elements are all under one flat index. Neighbouring threads have neighbouring
 * elements, however short a member is, so each element reads its member's scalars for itself.
 *
 * Memory is lines of cells. A line is a member; or if they lie side by side, the same element of each member in a
 * strip. A grid has a row for each strip. */
#ifndef VB_FORMULA_FLAT_H
#define VB_FORMULA_FLAT_H

#include "formula/block.h"

typedef struct {
    uint32_t line, cell;
} flat_walk;

/* One that does not exist is the first element, so that with no branch, all the loads are in flight together. */
typedef struct {
    uint32_t member, element;
    bool exists;
} flat_place;

VB_FN flat_walk start_walk(const vb_formula_shape *s, int depth)
{
    const uint64_t first = (uint64_t)vb_this_thread().block_at.x * (depth * VB_BLOCK) + thread_number();
    const flat_walk w = {(uint32_t)(first / s->cells), (uint32_t)(first % s->cells)};
    return w;
}

/* Gives the walk's place, and moves it on by VB_BLOCK cells. */
VB_FN flat_place next_place(const vb_formula_shape *s, flat_walk *w)
{
    const uint32_t cell = vb_this_thread().block_at.y * s->cells + w->cell;
    const uint32_t member = s->across ? cell : w->line, element = s->across ? w->line : cell;
    const bool exists = member < s->count && element < (uint32_t)s->n, wraps = w->cell + s->step >= s->cells;
    const flat_place at = {exists ? member : 0, exists ? element : 0, exists};
    w->line += s->leap + wraps;
    w->cell += s->step - (wraps ? s->cells : 0);
    return at;
}

VB_FN char *element_of(vb_formula_vector v, flat_place at)
{
    return v.first + at.member * v.distance + at.element * v.stride;
}

#endif
