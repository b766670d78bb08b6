/* The interpreter, for the teams of formula_teams.h. A team's first thread runs its member's scalar steps. */
#ifndef VB_ENGINES_FORMULA_BATCH_H
#define VB_ENGINES_FORMULA_BATCH_H

#include "engines/formula_steps.h"
#include "engines/formula_teams.h"

struct team_steps {
    int depth;
    const vb_instruction *instructions;
};

VB_FN void run_lane(const team_steps *steps, const team_pass *tp, seat me, lane_walk w, vb_thread t)
{
    const formula_pass p = pass_of(tp, me);
    const vb_pass_facts *f = p.facts;
    VB_NO_UNROLL
    for (unsigned r = 0; r < f->reductions; r++)
        if (!is_long_sum(&p, r))
            empty_lane(&f->own[r], 1, lanes_of(&p), lane_of(tp, me));

    portion s = {p.a, f, steps->depth};
    place_registers(&s, tp->shared, t.thread_at.x);
    s.batch = p.batch;
    s.member = p.member;
    VB_NO_UNROLL
    for (; is_walking(&p, w); w = walk_on(&p, w, s.depth)) {
        place_portion(&s, w.at, w.lane, p.a->lanes, false, p.a->spread && !f->reductions);
        s.packed = is_whole(&s) && s.element_step == 1 ? p.a->packed : 0;
        if (s.left <= 0)
            return;
        fetch_inputs(&s);
        receive_inputs(&s);
        run_vector_steps(&p, true, steps->instructions, &s, scalars_of(tp, me), lane_of(tp, me));
    }
}

VB_FN void take_member_arguments(const team_steps *steps, const team_pass *tp, vb_thread t)
{
    const vb_pass_facts *f = tp->facts;
    const seat me = seat_of(tp, 0, t);
    const formula_pass p = pass_of(tp, me);
    VB_NO_UNROLL
    for (unsigned i = me.rank; i < f->steps && !me.is_idle; i += team_size(tp)) {
        if (i >= f->constants)
            scalars_of(tp, me)[i] = real_from((real_bits)steps->instructions[f->end + i - f->constants]);
        else if (i == f->arguments)
            scalars_of(tp, me)[i] = (real)p.a->n;
        else if (f->read >> i & 1)
            scalars_of(tp, me)[i] = scalar_argument(&p, i);
    }
}

VB_FN void run_member_scalars(const team_steps *steps, const team_pass *tp, bool is_tail, vb_thread t)
{
    const vb_pass_facts *f = tp->facts;
    vb_barrier();
    VB_EACH_THREAD(t) {
        const seat me = seat_of(tp, 0, t);
        const formula_pass p = pass_of(tp, me);
        const bool leads = !me.is_idle && me.rank == 0;
        if (leads)
            run_scalar_steps(true, steps->instructions, is_tail ? f->tail : 0, is_tail ? f->end : f->body,
                             scalars_of(tp, me));
        if (leads && is_tail)
            deliver_scalars(&p, scalars_of(tp, me));
    }
    vb_barrier();
}

VB_FN void batch_kernel(int depth, const vb_batch_arg *b, const vb_loan *loan, const uint64_t *code, vb_thread t)
{
    char *const shared = vb_kept_shared(vb_sized_shared(t));
    unsigned at = 0;
    VB_NO_UNROLL
    for (int number = 0; number < b->end_pass; number++) {
        const vb_pass_facts *f = (const vb_pass_facts *)(code + at);
        const team_pass tp = {b, loan, f, number, b->first.exact, false, shared};
        const team_steps steps = {depth, (const vb_instruction *)(f + 1)};
        VB_EACH_THREAD(t) {
            if (number == 0)
                take_member_arguments(&steps, &tp, t);
        }
        run_member_scalars(&steps, &tp, false, t);
        run_rounds(&steps, &tp, t);
        if (f->is_last && b->delivers)
            run_member_scalars(&steps, &tp, true, t);
        at += (unsigned)(sizeof *f / sizeof *code) + f->length;
    }
}

#endif
