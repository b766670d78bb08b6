/* The interpreter's registers, which lie in shared memory, and the ways between them and the vectors. */
#ifndef VB_FORMULA_REGISTERS_H
#define VB_FORMULA_REGISTERS_H

#include "formula/code.h"
#include "formula/portion.h"
#include "formula/view.h"
#include "types/convert.h"

enum { DEPTH_PITCH = VB_WARP * VB_PACK_BYTES };

/* A vector value, for a whole portion. */
typedef struct {
    real at[MOST_REALS];
} values;

/* One thread's, at one portion. */
typedef struct {
    int depth;
    bool plain; /* every vector is packed and of the arithmetic's type, no step is heavy, no sum is exact,
                 * and a team has one round */
    const vb_code_head *code;
    const vb_formula_vector *vectors;
    const vb_view *view; /* or NULL, as it always is at a depth above 1 */
    uint32_t member;
    char *registers;
    uint32_t register_bytes;
    const real *scalars;
    portion p;
} interpreter;

/* NOLINTBEGIN(bugprone-macro-parentheses): d and i are being declared. With the depth as their bound, some
 * architectures would keep the values in local memory. */
#define EACH_PACK(d, in) \
    VB_GPU_UNROLL \
    for (int d = 0; (d) < VB_LANE_PACKS; (d)++) \
        if ((d) < (in)->depth)

#define EACH_REAL(i, in) \
    VB_GPU_UNROLL \
    for (int i = 0; (i) < MOST_REALS; (i)++) \
        if ((i) < (in)->depth * PACK)
/* NOLINTEND(bugprone-macro-parentheses) */

VB_FN char *register_of(const interpreter *in, unsigned r, int d)
{
    return in->registers + ((size_t)r * in->register_bytes - in->register_bytes) + d * DEPTH_PITCH;
}

VB_FN void read_register(const interpreter *in, unsigned r, values *to)
{
    EACH_PACK(d, in)
    {
        const vb_bits128 bits = *(const vb_bits128 *)register_of(in, r, d);
        memcpy(&to->at[d * PACK], &bits, sizeof bits);
    }
}

VB_FN void write_register(const interpreter *in, unsigned r, const values *from)
{
    EACH_PACK(d, in)
    {
        vb_bits128 bits;
        memcpy(&bits, &from->at[d * PACK], sizeof bits);
        *(vb_bits128 *)register_of(in, r, d) = bits;
    }
}

VB_FN vb_format format_of(const interpreter *in, int v)
{
    return in->plain ? REAL_FORMAT : (vb_format)in->code->formats[v];
}

/* Element i of the portion, where a walker that knows no views has come to `c`. */
VB_FN char *element_in(const interpreter *in, int v, portion p, int i, walker c)
{
    return in->view ? address_in_view(in->vectors[v].first, in->view, v, in->member, p.first + offset_of(p, i))
                    : (char *)c.at;
}

VB_FN void fetch_vector(const interpreter *in, int bytes, int v, unsigned r)
{
    const vb_formula_vector x = of_member(in->vectors[v], in->member);
    if (moves_packs(in->p)) {
        EACH_PACK(d, in) { vb_fetch(register_of(in, r, d), pack_in_vector(x, in->p, d, bytes), PACK * bytes); }
        return;
    }
    const portion p = opaque_portion(in->p);
    walker c = walker_in(x, p);
    VB_NO_UNROLL
    for (int d = 0; d < in->depth; d++) {
        VB_UNROLL
        for (int e = 0; e < PACK; e++) {
            if (exists(p, d * PACK + e))
                vb_fetch(register_of(in, r, d) + e * bytes, element_in(in, v, p, d * PACK + e, c), bytes);
            move_on(&c, e);
        }
    }
}

/* Starts the loads, and waits for none. */
VB_FN void fetch_inputs(const interpreter *in, uint64_t inputs)
{
    VB_NO_UNROLL
    for (unsigned r = 1; inputs; inputs &= inputs - 1, r++) {
        const int v = vb_lowest_bit(inputs), bytes = vb_format_bytes(format_of(in, v));
        if (bytes == sizeof(real))
            fetch_vector(in, sizeof(real), v, r);
        else if (bytes == sizeof(uint16_t))
            fetch_vector(in, sizeof(uint16_t), v, r);
        else if (bytes == sizeof(uint8_t))
            fetch_vector(in, sizeof(uint8_t), v, r);
        else if (VB_DOUBLE)
            fetch_vector(in, sizeof(float), v, r);
    }
}

VB_FN void widen_register(const interpreter *in, vb_format format, unsigned r)
{
    const int bytes = vb_format_bytes(format);
    values x = {{0}};
    EACH_REAL(i, in) { x.at[i] = decode(format, load_bits(register_of(in, r, i / PACK) + i % PACK * bytes, bytes)); }
    write_register(in, r, &x);
}

VB_FN void receive_inputs(const interpreter *in, uint64_t inputs)
{
    vb_await_fetches();
    VB_NO_UNROLL
    for (unsigned r = 1; !in->plain && inputs; inputs &= inputs - 1, r++) {
        const vb_format format = format_of(in, vb_lowest_bit(inputs));
        if (format == REAL_FORMAT || vb_format_bytes(format) > (int)sizeof(real))
            continue;
        switch (format) {
        case VB_AS_HALF: widen_register(in, VB_AS_HALF, r); break;
        case VB_AS_BFLOAT16: widen_register(in, VB_AS_BFLOAT16, r); break;
        case VB_AS_FLOAT: widen_register(in, VB_AS_FLOAT, r); break;
        case VB_AS_BOOL: widen_register(in, VB_AS_BOOL, r); break;
        case VB_AS_UINT8: widen_register(in, VB_AS_UINT8, r); break;
        case VB_AS_INT32: widen_register(in, VB_AS_INT32, r); break;
        case VB_AS_INT64: widen_register(in, VB_AS_INT64, r); break;
        case VB_AS_DOUBLE: break;
        }
    }
}

VB_FN void store_as(const interpreter *in, vb_format format, int v, const values *from)
{
    const vb_formula_vector x = of_member(in->vectors[v], in->member);
    const int bytes = vb_format_bytes(format);
    if (moves_packs(in->p)) {
        EACH_PACK(d, in) { store_reals(pack_in_vector(x, in->p, d, bytes), format, &from->at[d * PACK]); }
        return;
    }
    const portion p = opaque_portion(in->p);
    walker c = walker_in(x, p);
    EACH_REAL(i, in)
    {
        if (exists(p, i))
            store_bits(element_in(in, v, p, i, c), bytes, encode(format, from->at[i]));
        move_on(&c, i);
    }
}

VB_FN void store_vector(const interpreter *in, int v, const values *x)
{
    switch (format_of(in, v)) {
    case VB_AS_HALF: store_as(in, VB_AS_HALF, v, x); break;
    case VB_AS_BFLOAT16: store_as(in, VB_AS_BFLOAT16, v, x); break;
    case VB_AS_FLOAT: store_as(in, VB_AS_FLOAT, v, x); break;
    case VB_AS_DOUBLE:
        if (VB_DOUBLE)
            store_as(in, VB_AS_DOUBLE, v, x);
        break;
    case VB_AS_BOOL: store_as(in, VB_AS_BOOL, v, x); break;
    case VB_AS_UINT8: /* these are only read */
    case VB_AS_INT32:
    case VB_AS_INT64: break;
    }
}

#endif
