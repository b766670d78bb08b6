/* What compiled kernels share. They walk memory as the interpreter does, but a pass's facts are constants, its steps
 * are straight code, and each thread has its own scalar registers. The text that includes this comes from
 * src/formula/generate.c, and has said how many SCALAR_REGISTERS and VECTORS there are, and what WITH_SUM needs. */
#ifndef VB_ENGINES_COMPILED_H
#define VB_ENGINES_COMPILED_H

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
    int depth, team_depth;
    uint64_t written;     /* a set of its vectors, as the next two are */
    uint64_t held, final; /* the inputs that earlier passes have, and the outputs that no later one writes */
    bool is_exact, is_across_ranks;
    scalar_steps set_constants, head;
    void (*body)(const real *scalar, element_values *e);
    scalar_steps tail;
    bool holds; /* the kernel keeps its vectors in registers from pass to pass */
} compiled_pass;

typedef struct {
    vb_bits128 registers[VECTORS][VB_LANE_PACKS];
    vb_partial totals[VB_FORMULA_REDUCTIONS];
} thread_state;

/* A kernel's entry, with the pointers `a` and `loan` and the thread `t`. A GPU's argument ends after the formula's own
 * vectors. A CPU's entry has the form that tests/emulation/ runs. */
#ifdef __CUDACC__
#define VB_ENTRY(name, arg, most_threads, ...) \
    typedef struct { \
        uint64_t words[(sizeof(arg) - (VB_VECTOR_COMPONENTS - VECTORS) * sizeof(vb_vector)) / sizeof(uint64_t)]; \
    } name##_arg; \
    extern "C" __global__ void __launch_bounds__(most_threads) \
        name(const __grid_constant__ name##_arg given, const __grid_constant__ vb_loan lent) \
    { \
        const arg *a = (const arg *)&given; \
        const vb_loan *loan = &lent; \
        const vb_thread t = vb_this_thread(); \
        __VA_ARGS__; \
    }
#else
#define VB_ENTRY(name, arg, most_threads, ...) \
    const size_t name##_arg_bytes = sizeof(arg); \
    void name(const arg *a, const vb_loan *loan, const void *no_code, vb_thread t) { __VA_ARGS__; }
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

/* Where a thread is in the vectors. */
typedef struct {
    int64_t at; /* in packs */
    unsigned lane;
    int lanes;
    thread_state *own;
} position;

VB_FN bool may_spread(const compiled_pass *c) { return !c->facts->reductions && !c->holds; }

/* Elements are the rare way, whose work the compiler must not do beforehand. */
VB_FN portion portion_at(const compiled_pass *c, const formula_pass *p, position where, bool by_packs)
{
    const bool reduces = c->facts->reductions;
    const unsigned lane = by_packs || reduces ? where.lane : vb_opaque(where.lane);
    portion s = {p->a, c->facts, c->depth, false, by_packs ? ~UINT64_C(0) : 0};
    s.column = (char *)where.own->registers;
    s.register_bytes = sizeof *where.own->registers;
    s.batch = p->batch;
    s.member = p->member;
    s.held = c->holds ? c->held : 0;
    place_portion(&s, where.at, lane, where.lanes, reduces && (int)lane >= where.lanes,
                  !by_packs && may_spread(c) && vb_opaque(p->a->spread));
    return s;
}

/* All its vectors move as packs, or none does. The usual way then has one test, and no other's instructions. */
VB_FN bool moves_packs(const portion *s) { return s->a->packed && is_whole(s); }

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
        if ((c->holds ? c->final : c->written) >> v & 1)
            store_vector(s, v, &vectors[v]);
}

/* Later passes must see what memory would have kept. */
VB_FN void hold_outputs(const compiled_pass *c, const portion *s, const values *vectors)
{
    VB_GPU_UNROLL
    for (unsigned v = 0; v < VECTORS; v++) {
        values kept = vectors[v];
        if (!(c->written >> v & 1))
            continue;
        EACH_REAL(i, s) { kept.at[i] = decode(format_of(s, v), encode(format_of(s, v), kept.at[i])); }
        write_register(s, v + 1, &kept);
    }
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
    place_portion(&placed, where.at, where.lane, where.lanes, false, may_spread(c) && p->a->spread);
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
    if (c->holds)
        hold_outputs(c, s, vectors);
    VB_GPU_UNROLL
    for (unsigned r = 0; r < f->reductions; r++)
        take_portion(p, r, s, where, terms[r]);
}

VB_FN void empty_totals(const vb_pass_facts *f, thread_state *own)
{
    VB_GPU_UNROLL
    for (unsigned r = 0; r < f->reductions; r++)
        WITH_SUM(f->own[r].op, own->totals[r] = sum.empty());
}

VB_FN void put_totals(const formula_pass *p, const thread_state *own, unsigned lane)
{
    const vb_pass_facts *f = p->facts;
    VB_GPU_UNROLL
    for (unsigned r = 0; r < f->reductions; r++)
        if (!is_long_sum(p, r))
            WITH_SUM(f->own[r].op, put_partial(sum, from_word(lanes_of(p), f->own[r].word), lane, own->totals[r]));
}

#endif
