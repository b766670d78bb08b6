/* The engine of a compiled pass. It walks memory as the interpreter does, but the pass's facts are constants, its steps
 * are straight code, and each thread has its own scalar registers. The text that includes this comes from
 * src/formula/generate.c, and has said how many SCALAR_REGISTERS and VECTORS there are. */
#ifndef VB_ENGINES_FORMULA_COMPILED_H
#define VB_ENGINES_FORMULA_COMPILED_H

#define VB_COMPILED

#include VB_TYPE_FILE

#include "engines/formula_arithmetic.h"
#include "engines/formula_pass.h"

/* An element's place, its value in each vector, and the operands that it gives to each reduction. */
typedef struct {
    real index, vector[VECTORS], term[VB_FORMULA_REDUCTIONS][4];
} element_values;

typedef void (*scalar_steps)(real *scalar);

typedef struct {
    const vb_pass_facts *facts;
    int depth;
    uint64_t written; /* a set of vectors */
    bool is_exact, is_across_ranks;
    scalar_steps set_constants, head;
    void (*body)(const real *scalar, element_values *e);
    scalar_steps tail;
} compiled_pass;

typedef struct {
    vb_bits128 registers[VECTORS][VB_LANE_PACKS];
    vb_partial totals[VB_FORMULA_REDUCTIONS];
} thread_state;

/* A kernel's entry. A CPU's has the form that tests/emulation/ runs. */
#ifdef __CUDACC__
typedef struct {
    uint64_t words[(sizeof(vb_formula_arg) - (VB_VECTOR_COMPONENTS - VECTORS) * sizeof(vb_vector)) / sizeof(uint64_t)];
} short_arg;

#define VB_PASS(name, ...) \
    extern "C" __global__ void __launch_bounds__(VB_BLOCK) \
        name(const __grid_constant__ short_arg a, const __grid_constant__ vb_loan loan) \
    { \
        const compiled_pass c = {__VA_ARGS__}; \
        compiled_kernel(&c, (const vb_formula_arg *)&a, &loan, vb_this_thread()); \
    }
#else
#define VB_PASS(name, ...) \
    void name(const void *a, const void *loan, const void *no_code, vb_thread t) \
    { \
        const compiled_pass c = {__VA_ARGS__}; \
        compiled_kernel(&c, a, loan, t); \
    }
#endif

/* Hidden from NVRTC's optimiser, which takes two like expressions of constants to be equal, even 0 / 0. The assembler
 * still sees the value. */
VB_FN real constant(real_bits bits)
{
    uint64_t hidden = bits;
#ifdef __CUDACC__
    asm("" : "+l"(hidden));
#endif
    return real_from((real_bits)hidden);
}

/* Starts the loads, and waits for none. */
VB_FN void take_scalars(const compiled_pass *c, const formula_pass *p, real *scalar)
{
    const vb_pass_facts *f = p->facts;
    VB_GPU_UNROLL
    for (unsigned i = 0; i < f->steps; i++) {
        const bool is_result = i >= f->stage && !f->is_first;
        if (f->is_first && i < f->arguments && (f->read >> i & 1))
            scalar[i] = scalar_argument(p, i);
        else if (is_result && p->is_across_ranks)
            scalar[i] = real_from((real_bits)p->a->given[i - f->stage]);
        else if (i < scalars_left(p))
            scalar[i] = handed_on(p)[i];
    }
    if (takes_length(f))
        scalar[f->arguments] = (real)p->a->n;
    c->set_constants(scalar);
}

VB_FN void take_results(const real *results, unsigned count, real *to)
{
    VB_GPU_UNROLL
    for (unsigned r = 0; r < count; r++)
        to[r] = results[r];
}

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

VB_FN bool is_long_sum(const formula_pass *p, unsigned r) { return p->is_exact && is_sum(p->facts->own[r].op); }

/* Where a thread is in the vectors. */
typedef struct {
    int64_t at; /* in packs */
    unsigned lane;
    int lanes;
    thread_state *own;
} position;

/* Elements are the rare way, whose work the compiler must not do beforehand. */
VB_FN portion portion_at(const compiled_pass *c, const formula_pass *p, position where, bool by_packs)
{
    const bool reduces = c->facts->reductions;
    const unsigned lane = by_packs ? where.lane : vb_opaque(where.lane);
    portion s = {p->a, c->facts, c->depth, false, by_packs ? ~UINT64_C(0) : 0};
    s.column = (char *)where.own->registers;
    s.register_bytes = sizeof *where.own->registers;
    place_portion(&s, where.at, lane, where.lanes, reduces && (int)lane >= where.lanes,
                  !by_packs && !reduces && vb_opaque(!(p->a->packed & 1)));
    return s;
}

/* All its vectors move as packs, or none does. The usual way then has one test, and no other's instructions. */
VB_FN bool moves_packs(const portion *s) { return (s->a->packed & 1) && is_whole(s); }

VB_FN void load_portion(const compiled_pass *c, const formula_pass *p, position where)
{
    const portion packs = portion_at(c, p, where, true);
    if (__builtin_expect(moves_packs(&packs), true)) {
        fetch_inputs(&packs);
    } else {
        const portion elements = portion_at(c, p, where, false);
        fetch_inputs(&elements);
    }
}

VB_FN void store_outputs(const compiled_pass *c, const portion *s, const values *vectors)
{
    VB_GPU_UNROLL
    for (int v = VECTORS - 1; v >= 0; v--) /* a store over a load that is still under way is slow */
        if (c->written >> v & 1)
            store_vector(s, v, &vectors[v]);
}

VB_FN void take_portion(const formula_pass *p, unsigned r, const portion *s, position where, values *terms)
{
    const vb_reduction own = p->facts->own[r];
    if (is_long_sum(p, r)) {
        take_exactly(own, s, lanes_of(p), where.lane, terms[0], terms[1]);
        if (own.is_pair)
            take_exactly(own, s, lanes_of(p), where.lane, terms[2], terms[3]);
    } else if (own.is_pair) {
        VB_GPU_UNROLL
        for (int i = 0; i < 2 * s->depth; i++) {
            const portion one = one_pack(s, i / 2);
            values a = pack_of(&terms[i % 2 * 2], i / 2);
            take_terms((vb_opcode)own.op, &one, &where.own->totals[r], &a, pack_of(&terms[i % 2 * 2 + 1], i / 2));
        }
    } else {
        take_terms((vb_opcode)own.op, s, &where.own->totals[r], &terms[0], terms[1]);
    }
}

VB_FN void run_portion(const compiled_pass *c, const formula_pass *p, position where, const real *scalar)
{
    const vb_pass_facts *f = p->facts;
    const portion packs = portion_at(c, p, where, true), *s = &packs;
    values vectors[VECTORS] = {{{0}}}, terms[VB_FORMULA_REDUCTIONS][4];
    if (f->reductions && s->left <= 0)
        return;
    portion placed = packs;
    place_portion(&placed, where.at, where.lane, where.lanes, false, !f->reductions && !(p->a->packed & 1));
    receive_inputs(s);
    VB_GPU_UNROLL
    for (unsigned v = 0; v < f->inputs; v++)
        read_register(s, v + 1, &vectors[v]);

    VB_GPU_UNROLL
    for (int i = 0; i < s->depth * PACK; i++) {
        element_values e = {index_of(&placed, i)};
        VB_GPU_UNROLL
        for (int v = 0; v < VECTORS; v++)
            e.vector[v] = vectors[v].at[i];
        c->body(scalar, &e);
        VB_GPU_UNROLL
        for (int v = 0; v < VECTORS; v++)
            vectors[v].at[i] = e.vector[v];
        VB_GPU_UNROLL
        for (unsigned k = 0; k < 4 * f->reductions; k++)
            terms[k / 4][k % 4].at[i] = e.term[k / 4][k % 4];
    }

    if (__builtin_expect(moves_packs(&packs), true)) {
        store_outputs(c, &packs, vectors);
    } else {
        const portion elements = portion_at(c, p, where, false);
        store_outputs(c, &elements, vectors);
    }
    VB_GPU_UNROLL
    for (unsigned r = 0; r < f->reductions; r++)
        take_portion(p, r, s, where, terms[r]);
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

VB_FN void deliver_set(const formula_pass *p, uint32_t set, const real *scalar)
{
    const vb_pass_facts *f = p->facts;
    VB_GPU_UNROLL
    for (unsigned i = 0; i < f->arguments; i++)
        if ((f->assigned >> i & 1) && (set >> i & 1))
            deliver_scalar(p, i, scalar[f->results[i]], true);
}

VB_FN void deliver_scalars(const formula_pass *p, const real *scalar)
{
    deliver_set(p, p->a->on_device, scalar);
    if (!assigned_on_host(p))
        return;
    if (p->loan->mailed)
        vb_fence_system();
    deliver_set(p, ~p->a->on_device, scalar);
}

VB_FN void compiled_kernel(const compiled_pass *c, const vb_formula_arg *a, const vb_loan *loan, vb_thread t)
{
    const vb_pass_facts *f = c->facts;
    const formula_pass p = {a, loan, f, c->is_exact && f->reductions, c->is_across_ranks, vb_sized_shared(t)};
    real *const results = (real *)(p.shared + a->scalars_at), scalar[SCALAR_REGISTERS] = {0};
    thread_state own[VB_ON_GPU ? 1 : VB_BLOCK];
    take_scalars(c, &p, scalar);
    VB_EACH_THREAD(t) {
        VB_GPU_UNROLL
        for (unsigned r = 0; r < f->reductions; r++)
            WITH_SUM(f->own[r].op, own[vb_own(t)].totals[r] = sum.empty());
        if (p.is_exact)
            empty_lane(f->own, f->reductions, lanes_of(&p), t.thread_at.x);
    }
    if (p.is_exact)
        vb_barrier();

    run_tiles(c, &p, results, scalar, own, t);

    VB_EACH_THREAD(t) {
        VB_GPU_UNROLL
        for (unsigned r = 0; r < f->reductions; r++)
            if (!is_long_sum(&p, r))
                WITH_SUM(f->own[r].op, put_partial(sum, from_word(lanes_of(&p), f->own[r].word), vb_lane(t),
                                                   own[vb_own(t)].totals[r]));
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

#endif
