/* A formula's vector steps on a CPU. Each is a loop over a piece of the vectors, short enough that its registers stay
 * in the nearest cache. */
#ifndef VB_HOST_ENGINES_FORMULA_PIECE_H
#define VB_HOST_ENGINES_FORMULA_PIECE_H

#include "host/engines/exact.h"
#include "host/engines/formula_heavy.h"
#include "host/engines/reduce.h"
#include "ops/dot.h"
#include "ops/formula_reductions.h"
#include "ops/nrm2.h"
#include "ops/sum.h"

/* One worker's, on one member. */
typedef struct {
    const vb_formula_shape *shape;
    const vb_code_head *code;
    const vb_pass_code *pass;
    const vb_formula_vector *vectors;
    const vb_view *view; /* or NULL */
    int64_t member;
    real *scalars;
    vb_host_memory *memory;
    int64_t piece;     /* in elements */
    uint64_t in_place; /* the inputs that steps read where they lie */
    bool is_far;
} host_pass;

enum { SPARE_REGISTERS = 3 }; /* after the last, for copies of scalars */
enum { SUM_WORDS = VB_SUM_WORDS(VB_ALL_KINDS, VB_DOUBLE) };

VB_FN real *own_register(const host_pass *h, unsigned r) { return (real *)h->memory->registers + r * h->piece; }
VB_FN double *lanes_for(const host_pass *h, int r) { return h->memory->lanes[r * SUM_WORDS]; }

/* Such a reduction has a long sum in the place of its lanes, for all the parts of a worker. */
VB_FN bool is_long(const host_pass *h, int r) { return h->shape->exact && vb_rounds(vb_kind_of(h->pass->sums, r)); }

VB_FN char *element_of(const host_pass *h, int v, int64_t i)
{
    if (h->view)
        return address_in_view(h->vectors[v].first, h->view, v, h->member, i);
    return h->vectors[v].first + (h->member * h->vectors[v].distance + i * h->vectors[v].stride);
}

/* The elements from i on that one stride walks. */
VB_FN int64_t left_in_row(const host_pass *h, int64_t i)
{
    if (!h->view || !h->view->element_jumps)
        return INT64_MAX;
    return (int64_t)((divided(i, h->view->divisors) + 1) * h->view->divisors->by) - i;
}

VB_FN void move_reals(bool storing, vb_format format, char *at, int64_t stride, real *x, int64_t count)
{
    const int bytes = vb_format_bytes(format);
    INDEPENDENT
    for (int64_t i = 0; i < count; i++) {
        if (storing)
            store_bits(at + i * stride, bytes, encode(format, x[i]));
        else
            x[i] = decode(format, load_bits(at + i * stride, bytes));
    }
}

VB_FN void move_as(bool storing, vb_format format, char *at, int64_t stride, real *x, int64_t count)
{
    if (stride == vb_format_bytes(format))
        move_reals(storing, format, at, vb_format_bytes(format), x, count);
    else
        move_reals(storing, format, at, stride, x, count);
}

VB_FN void move_row(bool storing, const host_pass *h, int v, int64_t first, real *x, int64_t count)
{
    char *at = element_of(h, v, first);
    const int64_t stride = h->vectors[v].stride;
    switch ((vb_format)h->code->formats[v]) {
    case VB_AS_HALF: move_as(storing, VB_AS_HALF, at, stride, x, count); break;
    case VB_AS_BFLOAT16: move_as(storing, VB_AS_BFLOAT16, at, stride, x, count); break;
    case VB_AS_FLOAT: move_as(storing, VB_AS_FLOAT, at, stride, x, count); break;
    case VB_AS_DOUBLE:
        if (VB_DOUBLE)
            move_as(storing, VB_AS_DOUBLE, at, stride, x, count);
        break;
    case VB_AS_BOOL: move_as(storing, VB_AS_BOOL, at, stride, x, count); break;
    case VB_AS_UINT8: move_as(false, VB_AS_UINT8, at, stride, x, count); break;
    case VB_AS_INT32:
        if (VB_DOUBLE)
            move_as(false, VB_AS_INT32, at, stride, x, count);
        break;
    case VB_AS_INT64:
        if (VB_DOUBLE)
            move_as(false, VB_AS_INT64, at, stride, x, count);
        break;
    }
}

VB_FN void move_piece(bool storing, const host_pass *h, int v, int64_t first, real *x, int64_t count)
{
    for (int64_t done = 0, in_row; done < count; done += in_row) {
        in_row = vb_min(count - done, left_in_row(h, first + done));
        move_row(storing, h, v, first + done, x + done, in_row);
    }
}

VB_FN void compute_piece(unsigned code, vb_step step, const host_pass *h, const real *a, real *out, int64_t count)
{
    const unsigned op = code >> VB_CODE_SHIFT;
    const bool b_is_vector = operands_of(op) > 1 && !(code & VB_B_IS_SCALAR);
    const bool c_is_vector = operands_of(op) > 2 && !(code & VB_C_IS_SCALAR);
    const real *b = b_is_vector ? h->memory->in_register[step.b] : NULL;
    const real *c = c_is_vector ? h->memory->in_register[step.c] : NULL;
    const real one_b = code & VB_B_IS_SCALAR ? h->scalars[step.b] : 0;
    const real one_c = code & VB_C_IS_SCALAR ? h->scalars[step.c] : 0;
    INDEPENDENT
    for (int64_t i = 0; i < count; i++)
        out[i] = compute(op, a[i], b_is_vector ? b[i] : one_b, c_is_vector ? c[i] : one_c);
}

VB_FN const real *piece_of(const host_pass *h, bool is_scalar, unsigned at, unsigned room, int64_t count)
{
    if (!is_scalar)
        return h->memory->in_register[at];
    real *copies = own_register(h, room);
    const real x = h->scalars[at];
    for (int64_t i = 0; i < count; i++)
        copies[i] = x;
    return copies;
}

/* For a reduction or a heavy step. The first operand, `a`, stands in for those that it lacks. Gives its last
 * instruction. */
static const vb_instruction *find_operands(const host_pass *h, const vb_instruction *at, const real *a, int64_t count,
                                           const real **x)
{
    const vb_step step = vb_decode_step(at[0]), second = vb_decode_step(at[1]);
    const unsigned spare = h->pass->registers + 1U;
    x[0] = x[1] = x[2] = x[3] = a;
    if (step.b || (step.code & VB_B_IS_SCALAR))
        x[1] = piece_of(h, step.code & VB_B_IS_SCALAR, step.b, spare, count);
    if (!vb_has_four_operands(step.code >> VB_CODE_SHIFT))
        return at;
    x[2] = piece_of(h, step.code & VB_C_IS_SCALAR, step.c, spare + 1, count);
    x[3] = piece_of(h, second.code & VB_B_IS_SCALAR, second.b, spare + 2, count);
    return at + 1;
}

/* As keep_highest would find it. Compilers vectorise the highest of integers, so these keep the reals' order. */
static real highest_of(const real *a, int64_t count)
{
    real_bits top = 0;
    for (int64_t i = 0; i < count; i++) {
        const real_bits sign = (real_bits)1 << SIGN_BIT, bits = bits_of(a[i]);
        const real_bits key = (bits ^ (-(bits >> SIGN_BIT) | sign)) | -(real_bits)((bits & ~sign) > bits_of(INFINITY));
        top = key > top ? key : top;
    }
    return real_from(top >> SIGN_BIT ? top << 1 >> 1 : ~top);
}

/* Order does not matter to these two, so one lane takes all the terms. */
static void take_maxval(table lanes, const real *a, int64_t count)
{
    vb_partial best = get_partial(highest(), lanes, 0);
    keep_highest(&best, highest_of(a, count));
    put_partial(highest(), lanes, 0, best);
}

static void take_argmax(table lanes, const real *a, int64_t first, int64_t count)
{
    const vb_partial best = get_partial(first_highest(), lanes, 0);
    const real top = highest_of(a, count);
    if (place_in(&best) >= 0 && !is_above(top, real_in(&best)))
        return;
    int64_t at = 0;
    while (is_above(top, a[at]))
        at++;
    put_partial(first_highest(), lanes, 0, argmax_of(top, first + at));
}

/* Only products have a `b`. */
static void take_piece(const host_pass *h, int r, const real *a, const real *b, int64_t first, int64_t count,
                       const stored *const *soon)
{
    const vb_sum_kind kind = vb_kind_of(h->pass->sums, r);
    const table lanes = block_table(lanes_for(h, r) + (first / PACK & (h->shape->lanes - 1)));
    const stored *from[VB_MAX_VECTORS] = {(const stored *)a, (const stored *)b};
    if (is_long(h, r)) {
        take_stretch(long_sum_at(lanes_for(h, r)), a, kind == VB_KIND_NORM ? a : b, (int)count);
        return;
    }
    switch (kind) {
    case VB_KIND_NORM: take_in_lanes(nrm2_op(&nrm2_info), lanes, from, count, soon); break;
    case VB_KIND_HIGHEST: take_maxval(block_table(lanes_for(h, r)), a, count); break;
    case VB_KIND_ARGMAX: take_argmax(block_table(lanes_for(h, r)), a, first, count); break;
    case VB_KIND_COUNT:
    case VB_KIND_SUM:
        if (b)
            take_in_lanes(dot_op(&dot_info), lanes, from, count, soon);
        else
            take_in_lanes(sum_op(&sum_info), lanes, from, count, soon);
        break;
    }
}

/* Asks for a piece of input v, which has register r. If a sum follows, it leaves that to the sum, which asks while it
 * computes. */
VB_FN void look_ahead(const host_pass *h, int v, unsigned r, int64_t first, int64_t count, const stored **soon)
{
    const int bytes = vb_format_bytes((vb_format)h->code->formats[v]);
    if (!h->is_far || h->vectors[v].stride != bytes || first + count > h->shape->n)
        return;
    if (h->pass->sums.count && !h->shape->exact && r <= VB_MAX_VECTORS && bytes == sizeof(stored))
        soon[r - 1] = (const stored *)element_of(h, v, first);
    else
        fetch_ahead(element_of(h, v, first), count * bytes, false);
}

VB_FN void load_piece(const host_pass *h, int64_t first, int64_t count, int64_t ahead, const stored **soon)
{
    const uint64_t in_place = left_in_row(h, first) >= count ? h->in_place : 0;
    unsigned r = 1;
    for (uint64_t left = h->pass->inputs; left; left &= left - 1, r++) {
        const int v = vb_lowest_bit(left);
        look_ahead(h, v, r, first + ahead, count, soon);
        h->memory->in_register[r] = in_place >> v & 1 ? (real *)element_of(h, v, first) : own_register(h, r);
        if (!(in_place >> v & 1))
            move_piece(false, h, v, first, own_register(h, r), count);
    }
}

#define COMPUTE_PIECE(code) \
    case code: \
        compute_piece(code, step, h, a, out, count); \
        break;
#define COMPUTE_PIECE_CODES(name, operands, ...) VB_CODES_##operands(COMPUTE_PIECE, name)

/* Register 0 takes the values that only the accumulator needs. A piece has at most a pack for each lane, so a pair's
 * halves can simply follow each other. */
static void run_piece(const host_pass *h, int64_t first, int64_t count, int64_t ahead)
{
    const stored *soon[VB_MAX_VECTORS] = {NULL};
    load_piece(h, first, count, ahead, soon);
    const real *a = own_register(h, 0), *x[4];
    for (const vb_instruction *at = (const vb_instruction *)(h->code + 1) + h->pass->vector_steps;; at++) {
        const vb_step step = vb_decode_step(*at);
        const vb_opcode op = (vb_opcode)(step.code >> VB_CODE_SHIFT);
        const int r = (int)step.to;
        if (step.a)
            a = h->memory->in_register[step.a];
        real *out = op == VB_DO_STORE ? (real *)a : own_register(h, step.to);
        switch (step.code) {
            VB_ARITHMETIC(COMPUTE_PIECE_CODES)
        case VB_CODE(END, 0): return;
        case VB_CODE(STORE, 0): break;
        case VB_CODE(SUM, 0):
        case VB_CODE(NRM2, 0):
        case VB_CODE(ARGMAX, 0):
        case VB_CODE(COUNT, 0):
        case VB_CODE(MAXVAL, 0): take_piece(h, r, a, NULL, first, count, soon); continue;
        default:
            at = find_operands(h, at, a, count, x);
            if (op == VB_DO_NRM2_PAIR) {
                take_piece(h, r, x[0], NULL, first, count, soon);
                take_piece(h, r, x[1], NULL, first, count, soon);
                continue;
            }
            if (op == VB_DO_SUM_OF_SQUARES || op == VB_DO_DOT || op == VB_DO_DOT_PAIR) {
                for (int i = 0; i < (op == VB_DO_DOT_PAIR ? 4 : 2); i += 2)
                    take_piece(h, r, x[i], x[i + 1], first, count, soon);
                continue;
            }
            compute_heavy_piece(op, step.c, x, out, first, count);
        }
        h->memory->in_register[step.to] = a = out;
        if (step.stores)
            move_piece(true, h, (int)step.stores - 1, first, out, count);
    }
}

#endif
