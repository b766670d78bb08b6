/* The interpreter, for one pass of a formula. Blocks take tiles in turn, and each is a part of the pass's reductions.
 * A block keeps the scalar registers in shared memory. */
#ifndef VB_ENGINES_FORMULA_H
#define VB_ENGINES_FORMULA_H

#include "engines/formula_steps.h"

typedef struct {
    formula_pass p;
    const vb_instruction *instructions;
    real *scalar_registers;
    bool has_heavy; /* steps: see vb_is_heavy */
} interpreter;

/* The constants go to the last threads, so that the first warp need not wait for them. */
VB_FN void take_arguments(const interpreter *in, vb_thread t)
{
    const vb_pass_facts *f = in->p.facts;
    const unsigned lane = t.thread_at.x;
    if (lane < VB_FORMULA_SCALARS && (f->read >> lane & 1))
        in->scalar_registers[lane] = scalar_argument(&in->p, lane);
    if (in->has_heavy && lane == 0 && takes_length(f))
        in->scalar_registers[f->arguments] = (real)in->p.a->n;
    VB_NO_UNROLL
    for (unsigned i = t.block.x - 1 - lane; f->constants + i < f->steps; i += t.block.x)
        in->scalar_registers[f->constants + i] = real_from((real_bits)in->instructions[f->end + i]);
}

VB_FN void take_given(const interpreter *in, unsigned i)
{
    in->scalar_registers[in->p.facts->stage + i] = real_from((real_bits)in->p.a->given[i]);
}

VB_FN void take_scalars_left(const interpreter *in, vb_thread t)
{
    VB_NO_UNROLL
    for (unsigned i = t.thread_at.x; i < scalars_left(&in->p); i += t.block.x)
        vb_fetch(&in->scalar_registers[i], &handed_on(&in->p)[i], sizeof(real));
    if (in->p.is_across_ranks && t.thread_at.x < in->p.facts->reductions_before)
        take_given(in, t.thread_at.x);
}

VB_FN void run_on_scalars(const interpreter *in, unsigned from, unsigned to, vb_thread t)
{
    if (from == to)
        return;
    VB_EACH_THREAD(t) {
        if (vb_lane(t) == 0)
            run_scalar_steps(in->has_heavy, in->instructions, from, to, in->scalar_registers);
    }
    vb_barrier();
}

VB_FN void start_pass(const interpreter *in, vb_thread t)
{
    const formula_pass *p = &in->p;
    const vb_pass_facts *f = p->facts;
    VB_EACH_THREAD(t) {
        empty_lane(f->own, f->reductions, lanes_of(p), t.thread_at.x);
        if (f->is_first)
            take_arguments(in, t);
        else
            take_scalars_left(in, t);
    }
    if (p->a->totals_left)
        merge_totals_left(p, in->scalar_registers + f->stage, t);
    vb_await_fetches();
    vb_barrier();
    run_on_scalars(in, 0, f->body, t);
    if (t.block_at.x > 0 || !has_next_launch(p))
        return;
    VB_EACH_THREAD(t) {
        VB_NO_UNROLL
        for (unsigned i = scalars_left(p) + t.thread_at.x; i < f->stage_end; i += t.block.x)
            handed_on(p)[i] = in->scalar_registers[i];
    }
}

VB_FN void deliver_assigned(const interpreter *in, unsigned i)
{
    deliver_scalar(&in->p, i, in->scalar_registers[in->p.facts->results[i]], false);
}

VB_FN void deliver_at_once(const interpreter *in, uint32_t set, vb_thread t)
{
    VB_EACH_THREAD(t) {
        if (vb_lane(t) < VB_FORMULA_SCALARS && (set >> vb_lane(t) & 1))
            deliver_assigned(in, t.thread_at.x);
    }
}

/* Of the packs from `at` on. Where there are fewer columns than lanes, each does several in turn. */
VB_FN portion portion_at(const formula_pass *p, int depth, bool plain, int64_t at, vb_thread t)
{
    const vb_formula_arg *a = p->a;
    const unsigned column = t.thread_at.x;
    portion s = {a, p->facts, depth, plain};
    place_registers(&s, p->shared, column);
    place_portion(&s, at, column, a->lanes, column >= a->columns, !plain && a->spread);
    s.packed = is_whole(&s) ? a->packed : 0;
    return s;
}

/* Only a kernel for vectors that are not `plain` has exact sums. */
VB_FN void formula_kernel(int depth, bool plain, bool has_heavy, const vb_formula_arg *a, const vb_loan *loan,
                          const vb_pass_facts *facts, const vb_instruction *instructions, vb_thread t)
{
    char *const shared = vb_kept_shared(vb_sized_shared(t));
    const interpreter in = {{a, loan, facts, !plain && a->exact, a->across_ranks, shared},
                            instructions,
                            (real *)vb_kept_shared(shared + a->scalars_at),
                            has_heavy};
    int64_t at = (int64_t)t.block_at.x * a->tile;
    unsigned done = 0;
    bool has_started = false;
    VB_NO_UNROLL
    do {
        VB_EACH_THREAD(t) {
            const portion s = portion_at(&in.p, depth, plain, at, t);
            if (s.left > 0)
                fetch_inputs(&s);
        }
        if (!has_started) /* while the first fetches are under way */
            start_pass(&in, t);
        has_started = true;
        VB_EACH_THREAD(t) {
            const portion s = portion_at(&in.p, depth, plain, at, t);
            const unsigned lane = t.thread_at.x + (plain || depth > 1 ? 0 : done & (a->lanes - 1));
            if (s.left > 0) {
                receive_inputs(&s);
                run_vector_steps(&in.p, has_heavy, instructions, &s, in.scalar_registers, lane);
            }
        }
        at += depth * a->columns;
        done += depth * a->columns;
        if (done == a->tile) {
            at += (int64_t)(t.grid.x - 1) * a->tile;
            done = 0;
        }
    } while (at * PACK < a->n && vb_has_vector_steps(facts));

    if (!end_pass(&in.p, in.scalar_registers + facts->stage_end, t))
        return;
    run_on_scalars(&in, facts->tail, facts->end, t);
    deliver_at_once(&in, facts->assigned & a->on_device, t);
    if (!assigned_on_host(&in.p))
        return;
    vb_barrier();
    deliver_at_once(&in, assigned_on_host(&in.p), t);
}

#endif
