/* A compiled formula with no reduction, over a batch whose elements are all under one flat index. Neighbouring threads
 * have neighbouring elements, however short a member is, so each element has scalar registers of its own.
 *
 * Memory is lines of cells. A line is a member; or if they lie side by side, the same element of each member in a
 * strip. A grid has a row for each strip. */
#ifndef VB_ENGINES_COMPILED_FLAT_H
#define VB_ENGINES_COMPILED_FLAT_H

#include "engines/compiled.h"

typedef struct {
    uint32_t line, cell;
} flat_place;

/* The planner has exchanged the strides and the distances, where it had to. */
VB_FN char *address_at(const formula_pass *p, unsigned v, flat_place at)
{
    const unsigned i = p->facts->components[v];
    const int bytes = vb_format_bytes((vb_format)p->facts->formats[v]);
    return p->a->v[i].first + at.line * (p->batch->vector_dists[i] * bytes) + at.cell * (p->a->v[i].inc * bytes);
}

VB_FN void load_element(const formula_pass *p, flat_place at, element_values *e)
{
    e->index = (real)(p->batch->across ? at.line : at.cell);
    VB_GPU_UNROLL
    for (unsigned v = 0; v < p->facts->inputs; v++) {
        const vb_format format = (vb_format)p->facts->formats[v];
        e->vector[v] = decode(format, load_bits(address_at(p, v, at), vb_format_bytes(format)));
    }
}

VB_FN void store_element(const compiled_pass *c, const formula_pass *p, flat_place at, const element_values *e)
{
    VB_GPU_UNROLL
    for (int v = VECTORS - 1; v >= 0; v--) {
        const vb_format format = (vb_format)p->facts->formats[v];
        if (c->written >> v & 1)
            store_bits(address_at(p, v, at), vb_format_bytes(format), encode(format, e->vector[v]));
    }
}

VB_FN void run_flat_thread(const compiled_pass *c, int depth, const vb_batch_arg *b, const vb_loan *loan, vb_thread t)
{
    const uint32_t lines = (uint32_t)(b->across ? b->first.n : b->count);
    const uint32_t strip = t.block_at.y * b->cells, end = (uint32_t)(b->across ? b->count : b->first.n);
    const uint64_t first = (uint64_t)t.block_at.x * (depth * VB_BLOCK) + t.thread_at.x;
    const flat_place origin = {0, 0};
    formula_pass p = {&b->first, loan, c->facts, false, false, NULL, b};
    flat_place next = {(uint32_t)(first / b->cells), (uint32_t)(first % b->cells)}, places[VB_FLAT_DEPTH];
    bool exists[VB_FLAT_DEPTH];
    element_values e[VB_FLAT_DEPTH];
    real scalar[VB_FLAT_DEPTH][SCALAR_REGISTERS];
    VB_GPU_UNROLL
    for (int i = 0; i < depth; i++) {
        const flat_place at = {next.line, strip + next.cell};
        exists[i] = at.line < lines && at.cell < end;
        places[i] = exists[i] ? at : origin; /* with no branch, all the loads are in flight together */
        p.member = b->across ? places[i].cell : places[i].line;
        take_scalars(c, &p, scalar[i]);
        load_element(&p, places[i], &e[i]);
        const bool wraps = next.cell + b->step >= b->cells;
        next.line += b->leap + wraps;
        next.cell += b->step - (wraps ? b->cells : 0);
    }
    VB_GPU_UNROLL
    for (int i = 0; i < depth; i++) {
        c->head(scalar[i]);
        c->body(scalar[i], &e[i]);
        if (exists[i])
            store_element(c, &p, places[i], &e[i]);
    }
}

VB_FN void flat_kernel(compiled_pass pass, int depth, const vb_batch_arg *b, const vb_loan *loan, vb_thread t)
{
    VB_EACH_THREAD(t) {
        run_flat_thread(&pass, depth, b, loan, t);
    }
}

#define VB_FLAT(name, depth) VB_ENTRY(name, vb_batch_arg, VB_BLOCK, flat_kernel(pass_0(), depth, a, loan, t))

#endif
