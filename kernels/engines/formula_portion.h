/* A thread's portion of a formula's vectors: `depth` packs of each, on their way from memory to its registers, and from
 * its registers back. A pack here has as many elements as one of the arithmetic's type. */
#ifndef VB_ENGINES_FORMULA_PORTION_H
#define VB_ENGINES_FORMULA_PORTION_H

#include "steps.h"
#include "sync.h"
#include "types/convert.h"
#include "types/pack.h"

enum { MOST_REALS = VB_LANE_PACKS * PACK, DEPTH_PITCH = VB_WARP * VB_PACK_BYTES };

typedef struct {
    real at[MOST_REALS];
} values;

/* Element e of pack d is `d * pack_step + e * element_step` on from `first`, and exists if that is below `left`. */
typedef struct {
    int depth;
    bool plain; /* every vector is contiguous, aligned, and of the arithmetic's type */
    int64_t first;
    int pack_step, element_step, left;
    char *column; /* its first register */
    uint32_t register_bytes;
} portion;

VB_FN int offset_in(const portion *s, int d, int e) { return d * s->pack_step + e * s->element_step; }
VB_FN bool is_whole(const portion *s) { return offset_in(s, s->depth - 1, PACK - 1) < s->left; }
VB_FN char *register_of(const portion *s, unsigned r, int d)
{
    return s->column + (size_t)r * s->register_bytes - s->register_bytes + d * DEPTH_PITCH;
}

/* NOLINTBEGIN(bugprone-macro-parentheses): d and i are being declared */
#define EACH_PACK(d, s) \
    VB_GPU_UNROLL \
    for (int d = 0; (d) < VB_LANE_PACKS; (d)++) \
        if ((d) < (s)->depth)

#define EACH_REAL(i, s) \
    VB_GPU_UNROLL \
    for (int i = 0; (i) < MOST_REALS; (i)++) \
        if ((i) < (s)->depth * PACK)
/* NOLINTEND(bugprone-macro-parentheses) */

VB_FN void read_register(const portion *s, unsigned r, values *to)
{
    EACH_PACK(d, s)
    {
        const vb_bits128 bits = *(const vb_bits128 *)register_of(s, r, d);
        memcpy(&to->at[d * PACK], &bits, sizeof bits);
    }
}

VB_FN void write_register(const portion *s, unsigned r, const values *from)
{
    EACH_PACK(d, s)
    {
        vb_bits128 bits;
        memcpy(&bits, &from->at[d * PACK], sizeof bits);
        *(vb_bits128 *)register_of(s, r, d) = bits;
    }
}

VB_FN void fetch_packs(const portion *s, int bytes, vb_vector x, unsigned r)
{
    EACH_PACK(d, s)
    {
        vb_fetch(register_of(s, r, d), x.first + s->first * bytes + d * s->pack_step * bytes, PACK * bytes);
    }
}

VB_FN void fetch_vector(const portion *s, int bytes, bool packed, vb_vector x, unsigned r)
{
    const int64_t inc = s->plain ? 1 : x.inc;
    if (packed) {
        fetch_packs(s, bytes, x, r);
        return;
    }
    VB_NO_UNROLL
    for (int d = 0; d < s->depth; d++) {
        VB_UNROLL
        for (int e = 0; e < PACK; e++)
            if (offset_in(s, d, e) < s->left)
                vb_fetch(register_of(s, r, d) + e * bytes, x.first + (s->first + offset_in(s, d, e)) * inc * bytes,
                         bytes);
    }
}

VB_FN vb_format format_of(const vb_formula_arg *a, const portion *s, unsigned v)
{
    return s->plain ? REAL_FORMAT : (vb_format)a->formats[v];
}

VB_FN bool is_packed(const vb_formula_arg *a, const portion *s, unsigned v)
{
    return is_whole(s) && (s->plain || (a->packed >> v & 1));
}

VB_FN void fetch_inputs(const vb_formula_arg *a, const portion *s)
{
    if (s->plain && is_whole(s)) {
        VB_NO_UNROLL
        for (unsigned v = 0; v < a->inputs; v++)
            fetch_packs(s, sizeof(real), a->v[v], v + 1);
        return;
    }
    VB_NO_UNROLL
    for (unsigned v = 0; v < a->inputs && s->left > 0; v++) {
        const vb_format format = format_of(a, s, v);
        if (format == REAL_FORMAT)
            fetch_vector(s, sizeof(real), is_packed(a, s, v), a->v[v], v + 1);
        else if (VB_DOUBLE && format == VB_AS_FLOAT)
            fetch_vector(s, sizeof(float), is_packed(a, s, v), a->v[v], v + 1);
        else
            fetch_vector(s, sizeof(uint16_t), is_packed(a, s, v), a->v[v], v + 1);
    }
}

/* A narrow pack fills at most half of 16 bytes. */
VB_FN void widen_register(const portion *s, vb_format format, unsigned r)
{
    values x = {{0}};
    EACH_PACK(d, s)
    {
        const uint64_t bits = *(const uint64_t *)register_of(s, r, d);
        VB_UNROLL
        for (int e = 0; e < PACK; e++)
            x.at[d * PACK + e] = decode(format, (real_bits)(bits >> 8 * e * vb_format_bytes(format)));
    }
    write_register(s, r, &x);
}

VB_FN void receive_inputs(const vb_formula_arg *a, const portion *s)
{
    vb_await_fetches();
    VB_NO_UNROLL
    for (unsigned v = 0; !s->plain && a->widens && v < a->inputs; v++) {
        const vb_format format = format_of(a, s, v);
        if (format == VB_AS_HALF)
            widen_register(s, VB_AS_HALF, v + 1);
        else if (format == VB_AS_BFLOAT16)
            widen_register(s, VB_AS_BFLOAT16, v + 1);
        else if (VB_DOUBLE && format == VB_AS_FLOAT)
            widen_register(s, VB_AS_FLOAT, v + 1);
    }
}

VB_FN void store_packs(const portion *s, vb_format format, vb_vector y, const values *x)
{
    const int bytes = vb_format_bytes(format);
    EACH_PACK(d, s) { store_reals(y.first + s->first * bytes + d * s->pack_step * bytes, format, &x->at[d * PACK]); }
}

VB_FN void store_as(const portion *s, vb_format format, bool packed, vb_vector y, const values *x)
{
    const int bytes = vb_format_bytes(format), left = (int)vb_opaque(s->left), pack_step = (int)vb_opaque(s->pack_step);
    const int64_t inc = s->plain ? bytes : y.inc * bytes;
    if (packed) {
        store_packs(s, format, y, x);
        return;
    }
    EACH_REAL(i, s)
    {
        const int offset = i / PACK * pack_step + i % PACK * s->element_step;
        if (offset < left)
            store_bits(y.first + s->first * inc + offset * inc, bytes, encode(format, x->at[i]));
    }
}

VB_FN void store_vector(const vb_formula_arg *a, const portion *s, unsigned v, const values *x)
{
    const vb_format format = format_of(a, s, v);
    if (format == REAL_FORMAT)
        store_as(s, REAL_FORMAT, is_packed(a, s, v), a->v[v], x);
    else if (VB_DOUBLE && format == VB_AS_FLOAT)
        store_as(s, VB_AS_FLOAT, is_packed(a, s, v), a->v[v], x);
    else if (format == VB_AS_HALF)
        store_as(s, VB_AS_HALF, is_packed(a, s, v), a->v[v], x);
    else
        store_as(s, VB_AS_BFLOAT16, is_packed(a, s, v), a->v[v], x);
}

#endif
