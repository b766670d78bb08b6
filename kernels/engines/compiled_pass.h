/* The engine of one compiled pass. */
#ifndef VB_ENGINES_COMPILED_PASS_H
#define VB_ENGINES_COMPILED_PASS_H

#include "engines/compiled.h"

/* Every kernel has the constants itself. */
VB_FN void hand_on(const formula_pass *p, const real *scalar)
{
    const vb_pass_facts *f = p->facts;
    VB_GPU_UNROLL
    for (unsigned i = f->stage; i < f->stage_end; i++) {
        const bool is_constant = f->is_first && i >= f->constants && i < f->steps;
        if (!is_constant && i >= scalars_left(p))
            handed_on(p)[i] = scalar[i];
    }
}

VB_FN void start_pass(const compiled_pass *c, const formula_pass *p, real *results, real *scalar, vb_thread t)
{
    const vb_pass_facts *f = p->facts;
    if (f->reductions_before && p->a->totals_left) {
        merge_totals_left(p, results, t);
        vb_barrier();
        take_results(results, f->reductions_before, scalar + f->stage);
    }
    c->head(scalar);
    VB_EACH_THREAD(t) {
        if (has_next_launch(p) && t.block_at.x == 0 && vb_lane(t) == 0)
            hand_on(p, scalar);
    }
}

/* With no reduction, a tile is one portion for each thread of a block. */
VB_FN void run_tiles(const compiled_pass *c, const formula_pass *p, real *results, real *scalar, thread_state *own,
                     vb_thread t)
{
    const vb_formula_arg *a = p->a;
    const bool reduces = c->facts->reductions;
    const int split_bits = reduces ? a->split_bits : 0, lanes = reduces ? a->lanes : VB_BLOCK;
    const int tile_depth = reduces ? VB_LANE_PACKS : c->depth;
    const unsigned share = split_bits ? t.block_at.x >> a->part_bits : 0;
    int64_t at = (int64_t)(t.block_at.x - (share << a->part_bits)) * (tile_depth * lanes);
    int done = 0;
    bool has_started = false;
    VB_NO_UNROLL
    do {
        VB_EACH_THREAD(t) {
            const position where = {at, t.thread_at.x << split_bits | share, lanes, &own[vb_own(t)]};
            load_portion(c, p, where);
        }
        if (!has_started) /* while the first loads are under way */
            start_pass(c, p, results, scalar, t);
        has_started = true;
        VB_EACH_THREAD(t) {
            const position where = {at, t.thread_at.x << split_bits | share, lanes, &own[vb_own(t)]};
            run_portion(c, p, where, scalar);
        }
        done = (done + c->depth) % tile_depth;
        at += c->depth * lanes + (done ? 0 : (int64_t)(t.grid.x - 1) * (tile_depth * lanes));
    } while (at * PACK < a->n && (reduces || c->written));
}

VB_FN void pass_kernel(compiled_pass pass, const vb_formula_arg *a, const vb_loan *loan, vb_thread t)
{
    const compiled_pass *c = &pass;
    const vb_pass_facts *f = c->facts;
    const formula_pass p = {a, loan, f, c->is_exact && f->reductions, c->is_across_ranks, vb_sized_shared(t)};
    real *const results = (real *)(p.shared + a->scalars_at), scalar[SCALAR_REGISTERS] = {0};
    thread_state own[VB_ON_GPU ? 1 : VB_BLOCK];
    take_scalars(c, &p, scalar);
    VB_EACH_THREAD(t) {
        empty_totals(f, &own[vb_own(t)]);
        if (p.is_exact)
            empty_lane(f->own, f->reductions, lanes_of(&p), t.thread_at.x);
    }
    if (p.is_exact)
        vb_barrier();

    run_tiles(c, &p, results, scalar, own, t);

    VB_EACH_THREAD(t) {
        put_totals(&p, &own[vb_own(t)], t.thread_at.x);
    }
    if (!end_pass(&p, results, t))
        return;
    take_results(results, f->reductions, scalar + f->stage_end);
    c->tail(scalar);
    VB_EACH_THREAD(t) {
        if (vb_lane(t) == 0)
            deliver_scalars(&p, scalar);
    }
}

#define VB_PASS(name, pass) VB_ENTRY(name, vb_formula_arg, VB_BLOCK, pass_kernel(pass, a, loan, t))

#endif
