/* A formula's pass on a CPU. Each step is a loop over a piece of the vectors, short enough that its registers stay in
 * the nearest cache. A pass finishes its own reductions, and the scalar registers wait in scratch for the next. */
#ifndef VB_HOST_ENGINES_FORMULA_H
#define VB_HOST_ENGINES_FORMULA_H

#include "engines/formula.h"
#include "host/engines/exact.h"
#include "host/engines/formula_heavy.h"
#include "host/engines/reduce.h"
#include "ops/dot.h"
#include "ops/maxval.h"
#include "ops/nrm2.h"
#include "ops/sum.h"

enum { PIECE_PACKS = 64 }; /* with 128, a long axpy's bursts of requests cost it 20% on an EPYC with AVX2 */

typedef struct {
    interpreter in;
    vb_host_memory *memory;
    int64_t piece;     /* in elements */
    uint64_t in_place; /* the inputs that steps read where they lie */
    bool is_far;
} host_pass;

VB_FN real *own_register(const host_pass *h, unsigned r) { return (real *)h->memory->registers + r * h->piece; }

/* Such a reduction has a long sum in the place of its lanes, for all the parts of a thread. */
VB_FN bool is_long(const host_pass *h, unsigned op) { return h->in.p.is_exact && is_sum(op); }

VB_FN void move_reals(bool storing, vb_format format, char *at, int64_t inc, real *x, int64_t count)
{
    const int bytes = vb_format_bytes(format);
    INDEPENDENT
    for (int64_t i = 0; i < count; i++) {
        if (storing)
            store_bits(at + i * inc * bytes, bytes, encode(format, x[i]));
        else
            x[i] = decode(format, load_bits(at + i * inc * bytes, bytes));
    }
}

VB_FN void move_as(bool storing, vb_format format, vb_vector v, int64_t first, real *x, int64_t count)
{
    char *at = v.first + first * v.inc * vb_format_bytes(format);
    if (v.inc == 1)
        move_reals(storing, format, at, 1, x, count);
    else
        move_reals(storing, format, at, v.inc, x, count);
}

VB_FN void move_piece(bool storing, const formula_pass *p, unsigned v, int64_t first, real *x, int64_t count)
{
    const vb_formula_arg *a = p->a;
    const vb_format format = (vb_format)p->facts->formats[v];
    if (format == REAL_FORMAT)
        move_as(storing, REAL_FORMAT, a->v[v], first, x, count);
    else if (VB_DOUBLE && format == VB_AS_FLOAT)
        move_as(storing, VB_AS_FLOAT, a->v[v], first, x, count);
    else if (format == VB_AS_HALF)
        move_as(storing, VB_AS_HALF, a->v[v], first, x, count);
    else
        move_as(storing, VB_AS_BFLOAT16, a->v[v], first, x, count);
}

VB_FN void compute_piece(int code, int operands, vb_step step, const host_pass *h, const real *a, real *out,
                         int64_t count)
{
    const bool b_is_scalar = operands > 1 && (code & VB_B_IS_SCALAR),
               c_is_scalar = operands > 2 && (code & VB_C_IS_SCALAR);
    const real *b = operands > 1 && !b_is_scalar ? h->memory->in_register[step.b] : NULL;
    const real *c = operands > 2 && !c_is_scalar ? h->memory->in_register[step.c] : NULL;
    const real one_b = b_is_scalar ? h->in.scalar_registers[step.b] : 0,
               one_c = c_is_scalar ? h->in.scalar_registers[step.c] : 0;
    INDEPENDENT
    for (int64_t i = 0; i < count; i++)
        out[i] = compute((vb_opcode)(code >> VB_CODE_SHIFT), a[i], operands > 1 && !b_is_scalar ? b[i] : one_b,
                         operands > 2 && !c_is_scalar ? c[i] : one_c);
}

static void take_piece(vb_opcode op, double *words, const real *a, const real *b, int64_t count,
                       const stored *const *soon)
{
    const table lanes = block_table(words);
    const stored *from[VB_MAX_VECTORS] = {(const stored *)a, (const stored *)b};
    if (op == VB_STEP_SUM)
        take_in_lanes(sum_op(&sum_info), lanes, from, count, soon);
    else if (op == VB_STEP_NRM2)
        take_in_lanes(nrm2_op(&nrm2_info), lanes, from, count, soon);
    else if (op == VB_STEP_MAXVAL)
        take_in_lanes(maxval_op(&maxval_info), lanes, from, count, soon);
    else
        take_in_lanes(dot_op(&dot_info), lanes, from, count, soon);
}

enum { SPARE_REGISTERS = 3 }; /* after the last, for copies of scalars */

VB_FN const real *piece_of(const host_pass *h, bool is_scalar, unsigned at, real *room, int64_t count)
{
    if (!is_scalar)
        return h->memory->in_register[at];
    for (int64_t i = 0; i < count; i++)
        room[i] = h->in.scalar_registers[at];
    return room;
}

/* For a reduction or a heavy step. The first operand, `a`, stands in for those that it lacks. Gives its last
 * instruction. */
static const vb_instruction *find_operands(const host_pass *h, const vb_instruction *at, const real *a, int64_t count,
                                           const real **x)
{
    const vb_step step = vb_decode_step(at[0]), second = vb_decode_step(at[1]);
    const unsigned spare = h->in.p.facts->registers + 1;
    x[0] = x[1] = x[2] = x[3] = a;
    if (step.b || (step.code & VB_B_IS_SCALAR))
        x[1] = piece_of(h, step.code & VB_B_IS_SCALAR, step.b, own_register(h, spare), count);
    if (!vb_has_four_operands(step.code >> VB_CODE_SHIFT))
        return at;
    x[2] = piece_of(h, step.code & VB_C_IS_SCALAR, step.c, own_register(h, spare + 1), count);
    x[3] = piece_of(h, second.code & VB_B_IS_SCALAR, second.b, own_register(h, spare + 2), count);
    return at + 1;
}

/* A piece has at most a pack for each lane, so a pair's halves can simply follow each other. */
VB_FN void reduce_piece(const host_pass *h, vb_reduction r, const real *const *x, int64_t first, int64_t count,
                        const stored *const *soon)
{
    double *lanes = h->memory->lanes[r.word];
    for (int i = 0; i < (r.is_pair ? 4 : 2); i += 2) {
        if (is_long(h, r.op))
            take_stretch(long_sum_at(lanes), x[i], r.op == VB_STEP_SUM ? NULL : x[i + 1], (int)count);
        else
            take_piece((vb_opcode)r.op, lanes + (first / PACK & (h->in.p.a->lanes - 1)), x[i], x[i + 1], count, soon);
    }
}

/* Asks for a piece of input v. If a sum follows, it leaves that to the sum, which asks while it computes. */
VB_FN void look_ahead(const host_pass *h, unsigned v, int64_t first, int64_t count, const stored **soon)
{
    const formula_pass *p = &h->in.p;
    const int bytes = vb_format_bytes((vb_format)p->facts->formats[v]);
    if (!h->is_far || p->a->v[v].inc != 1 || first + count > p->a->n)
        return;
    const char *at = p->a->v[v].first + first * bytes;
    if (p->facts->reductions && !p->is_exact && v < VB_MAX_VECTORS && bytes == sizeof(stored))
        soon[v] = (const stored *)at;
    else
        fetch_ahead(at, count * bytes, false);
}

#undef COMPUTE
#define COMPUTE(name, operands, is_scalar) \
    case CODE(name, is_scalar): compute_piece(CODE(name, is_scalar), operands, step, h, a, out, count); break;

/* Register 0 takes the values that only the accumulator needs. */
static void run_piece(const host_pass *h, int64_t first, int64_t count, int64_t ahead)
{
    const vb_formula_arg *arg = h->in.p.a;
    const vb_pass_facts *f = h->in.p.facts;
    const void **in_register = h->memory->in_register;
    const stored *soon[VB_MAX_VECTORS] = {NULL};
    for (unsigned v = 0; v < f->inputs; v++) {
        look_ahead(h, v, first + ahead, count, soon);
        in_register[v + 1] = h->in_place >> v & 1 ? (const real *)arg->v[v].first + first : own_register(h, v + 1);
        if (!(h->in_place >> v & 1))
            move_piece(false, &h->in.p, v, first, own_register(h, v + 1), count);
    }
    const real *a = own_register(h, 0);
    const vb_instruction *const end = h->in.instructions + f->tail - 1;
    for (const vb_instruction *at = h->in.instructions + f->body; at < end; at++) {
        const vb_step step = vb_decode_step(*at);
        const vb_opcode op = (vb_opcode)(step.code >> VB_CODE_SHIFT);
        if (step.a)
            a = in_register[step.a];
        const real *operands[4];
        if (op > VB_STEP_STORE) {
            at = find_operands(h, at, a, count, operands);
            reduce_piece(h, vb_reduction_of(op, step.to), operands, first, count, soon);
            continue;
        }
        real *out = op == VB_STEP_STORE ? (real *)a : own_register(h, step.to);
        switch (step.code) {
            VB_ARITHMETIC(COMPUTE_ALL)
        case CODE(STORE, 0): break;
        default:
            at = find_operands(h, at, a, count, operands);
            compute_heavy_piece(op, step.c, operands, out, first, count);
        }
        in_register[step.to] = a = out;
        if (step.stores)
            move_piece(true, &h->in.p, step.stores - 1, first, out, count);
    }
}

/* Inputs that need no widening, and that no store of the pass can change. */
VB_FN uint64_t inputs_in_place(const interpreter *in)
{
    const vb_formula_arg *a = in->p.a;
    const vb_pass_facts *f = in->p.facts;
    uint64_t set = 0;
    for (int v = 0; v < f->inputs && a->n; v++) {
        bool is_stored = false;
        for (unsigned at = f->body; at < f->tail; at++) {
            const unsigned stores = vb_decode_step(in->instructions[at]).stores;
            is_stored |= stores && a->v[stores - 1].first == a->v[v].first;
        }
        set |= (uint64_t)(!is_stored && a->v[v].inc == 1 && (vb_format)f->formats[v] == REAL_FORMAT) << v;
    }
    return set;
}

VB_FN table totals_of(const formula_pass *p, vb_reduction r) { return from_word(totals_on(p, 0, p->a->parts), r.word); }

static void run_part(const host_pass *h, int64_t part)
{
    const vb_formula_arg *a = h->in.p.a;
    const vb_pass_facts *f = h->in.p.facts;
    const int64_t tile = (int64_t)a->tile * PACK;
    for (const vb_reduction *r = f->own; r < f->own + f->reductions; r++)
        if (!is_long(h, r->op))
            WITH_SUM(r->op, empty_lanes(sum, block_table(h->memory->lanes[r->word]), a->lanes));
    for (int64_t begin = part * tile; begin < a->n; begin += a->parts * tile) {
        const int64_t next = begin + a->parts * tile < a->n ? a->parts * tile : (part + 1) * tile - begin;
        for (int64_t i = begin; i < vb_min(begin + tile, a->n); i += h->piece)
            run_piece(h, i, vb_min(a->n - i, h->piece), next);
    }
    for (const vb_reduction *r = f->own; r < f->own + f->reductions; r++) {
        const table lanes = block_table(h->memory->lanes[r->word]);
        if (!is_long(h, r->op))
            WITH_SUM(r->op, put_partial(sum, totals_of(&h->in.p, *r), part, merge_all_lanes(sum, lanes, a->lanes)));
    }
}

VB_FN void start_on_host(const interpreter *in)
{
    const vb_pass_facts *f = in->p.facts;
    vb_thread t = {{1, 1}, {VB_FORMULA_SCALARS, 1}};
    VB_EACH_THREAD(t) {
        if (f->is_first)
            take_arguments(in, t);
    }
    for (unsigned i = 0; in->p.is_across_ranks && i < f->reductions_before; i++)
        take_given(in, i);
    run_scalar_steps(true, in->instructions, 0, f->body, in->scalar_registers);
}

VB_FN void end_reduction(const host_pass *h, int i, int threads)
{
    const formula_pass *p = &h->in.p;
    const vb_reduction r = p->facts->own[i];
    real *result = &h->in.scalar_registers[p->facts->stage_end + i];
    double *lanes = h->memory->lanes[is_long(h, r.op) ? r.word : VB_MOST_WORDS];
    vb_partial total;
    if (is_long(h, r.op))
        fold_on_one_thread(long_sum_at(lanes), threads - 1);
    else
        WITH_SUM(r.op, total = merge_parts(sum, block_table(lanes), totals_of(p, r)));

    if (p->is_across_ranks) {
        const size_t bytes = (size_t)vb_unfinished_words(p->is_exact, VB_DOUBLE) * sizeof(uint64_t);
        char *to = memset((char *)p->loan->result + (size_t)i * bytes, 0, bytes);
        if (is_long(h, r.op))
            memcpy(to, lanes, bytes);
        else
            memcpy(to, &total, sizeof total);
    } else if (is_long(h, r.op)) {
        *result = rounded_sum(long_sum_at(lanes), r.op);
    } else {
        WITH_SUM(r.op, total = sum.finish(total, true));
        *result = real_in(&total);
    }
}

VB_FN void end_on_host(const host_pass *h, int threads)
{
    const vb_pass_facts *f = h->in.p.facts;
    for (int i = 0; i < f->reductions; i++)
        end_reduction(h, i, threads);
    if (has_next_launch(&h->in.p))
        return;
    run_scalar_steps(true, h->in.instructions, f->tail, f->end, h->in.scalar_registers);
    for (unsigned left = f->assigned; left; left &= left - 1)
        deliver_assigned(&h->in, (unsigned)__builtin_ctz(left));
}

VB_RARE void formula_on_host(const vb_formula_arg *a, const vb_long_code *code, const vb_loan *loan,
                             const vb_worker *me)
{
    const vb_pass_facts *f = &code->facts;
    host_pass h = {{{a, loan, f, a->exact, a->across_ranks}, code->instructions, (real *)loan->scratch, true},
                   me->memory};
    h.piece = vb_min(PIECE_PACKS, f->reductions ? a->lanes : VB_BLOCK) * PACK;
    while ((1 + f->registers + SPARE_REGISTERS) * h.piece * (int64_t)sizeof(real) > VB_HOST_REGISTER_BYTES)
        h.piece /= 2;
    h.in_place = inputs_in_place(&h.in);
    h.is_far = a->n > FAR_BYTES / (int64_t)sizeof(real);
    for (const vb_reduction *r = f->own; r < f->own + f->reductions; r++)
        if (is_long(&h, r->op))
            memset(me->memory->lanes[r->word], 0, LONG_ROWS * sizeof(int64_t));
    if (me->index == 0)
        start_on_host(&h.in);
    vb_meet(me);
    const int64_t pieces = vb_has_vector_steps(f) ? vb_ceil_div(a->n, h.piece) : 0;
    const int64_t items = f->reductions ? a->parts : pieces;
    for (int64_t i = vb_share_from(items, me->index, me->count), end = vb_share_from(items, me->index + 1, me->count);
         i < end; i++) {
        if (f->reductions)
            run_part(&h, i);
        else
            run_piece(&h, i * h.piece, vb_min(a->n - i * h.piece, h.piece), 8 * h.piece);
    }
    vb_meet(me);
    if (me->index == 0)
        end_on_host(&h, me->count);
}

#endif
