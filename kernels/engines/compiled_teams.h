/* A compiled formula, for the teams of formula_teams.h. Where a member is one round long, its team can hold it in
 * registers: each vector is then loaded at most once, at the start, and stored at most once. */
#ifndef VB_ENGINES_COMPILED_TEAMS_H
#define VB_ENGINES_COMPILED_TEAMS_H

#include "engines/compiled.h"
#include "engines/formula_teams.h"

typedef struct {
    thread_state vectors;
    real scalar[SCALAR_REGISTERS];
} member_state;

struct team_steps {
    compiled_pass pass;
    member_state *states; /* by vb_own */
};

VB_FN void run_lane(const team_steps *steps, const team_pass *tp, seat me, lane_walk w, vb_thread t)
{
    const compiled_pass *c = &steps->pass;
    const formula_pass p = pass_of(tp, me);
    member_state *own = &steps->states[vb_own(t)];
    empty_totals(p.facts, &own->vectors);
    VB_NO_UNROLL
    do {
        const position where = {w.at, w.lane, p.a->lanes, &own->vectors};
        if (!c->holds)
            load_portion(c, &p, where);
        run_portion(c, &p, where, own->scalar);
        w = walk_on(&p, w, c->depth);
    } while (!c->holds && is_walking(&p, w));
    put_totals(&p, &own->vectors, lane_of(tp, me));
}

/* Starts the loads that need not wait for the pass's turn. */
VB_FN void load_ahead(const team_steps *steps, const team_pass *tp, vb_thread t)
{
    VB_EACH_THREAD(t) {
        const seat me = seat_of(tp, 0, t);
        const formula_pass p = pass_of(tp, me);
        member_state *own = &steps->states[vb_own(t)];
        const position where = {0, me.rank, p.a->lanes, &own->vectors};
        if (!me.is_idle && steps->pass.holds)
            load_portion(&steps->pass, &p, where);
        if (!me.is_idle && tp->number == 0)
            take_scalars(&steps->pass, &p, own->scalar);
    }
}

VB_FN void run_team_pass(const team_steps *steps, const team_pass *tp, vb_thread t)
{
    const vb_pass_facts *f = tp->facts;
    if (!tp->is_one_round && tp->number >= tp->b->end_pass)
        return;
    VB_EACH_THREAD(t) {
        const seat me = seat_of(tp, 0, t);
        real *scalar = steps->states[vb_own(t)].scalar;
        if (!me.is_idle)
            take_results(results_of(tp, me), f->reductions_before, scalar + f->stage);
        steps->pass.head(scalar);
    }
    run_rounds(steps, tp, t);
    if (!f->assigned || !tp->b->delivers)
        return;
    if (!f->reductions) /* the whole team must have read the scalars, and written the vectors */
        vb_barrier();
    VB_EACH_THREAD(t) {
        const seat me = seat_of(tp, 0, t);
        const formula_pass p = pass_of(tp, me);
        real *scalar = steps->states[vb_own(t)].scalar;
        if (!me.is_idle && me.rank == 0 && me.turn == 0) {
            take_results(results_of(tp, me), f->reductions, scalar + f->stage_end);
            steps->pass.tail(scalar);
            deliver_scalars(&p, scalar);
        }
    }
}

typedef struct {
    bool holds;
    member_state *states;
} team_kernel;

VB_FN team_steps steps_of(team_kernel k, compiled_pass pass)
{
    pass.holds = k.holds;
    pass.depth = k.holds ? VB_LANE_PACKS : pass.team_depth;
    const team_steps steps = {pass, k.states};
    return steps;
}

#ifdef __CUDACC__
#define MEMBER_STATES(name) member_state name[1] = {}
#else /* too much for a stack */
#define MEMBER_STATES(name) static _Thread_local member_state name[VB_LARGEST_BLOCK]
#endif

/* The text has EACH_PASS. It is no loop, since only a call that is known from the start is inlined. */
#define VISIT(function, number) \
    { \
        const team_steps steps = steps_of(k, pass_##number()); \
        const team_pass tp = {a, loan, steps.pass.facts, number, steps.pass.is_exact, k.holds, vb_sized_shared(t)}; \
        function(&steps, &tp, t); \
    }
#define LOAD_AHEAD(number) VISIT(load_ahead, number)
#define RUN_PASS(number) VISIT(run_team_pass, number)
#define VB_TEAMS(name, holds, most_threads) \
    VB_ENTRY(name, vb_batch_arg, most_threads, MEMBER_STATES(states); const team_kernel k = {holds, states}; \
             EACH_PASS(LOAD_AHEAD) EACH_PASS(RUN_PASS))

#endif
