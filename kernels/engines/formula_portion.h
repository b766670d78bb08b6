/* A thread's portion of a formula's vectors: `depth` packs of each, on their way from memory to its registers, and from
 * its registers back. A pack here has as many elements as one of the arithmetic's type. The interpreter's registers
 * are in shared memory, and a compiled kernel's are the GPU's own. */
#ifndef VB_ENGINES_FORMULA_PORTION_H
#define VB_ENGINES_FORMULA_PORTION_H

#include "steps.h"
#include "sync.h"
#include "types/convert.h"
#include "types/pack.h"

/* For a loop whose bounds follow from the formula. */
#ifdef VB_COMPILED
#define IS_COMPILED true
#define UNROLL_IF_COMPILED VB_GPU_UNROLL
#else
#define IS_COMPILED false
#define UNROLL_IF_COMPILED VB_NO_UNROLL
#endif

enum { MOST_REALS = VB_LANE_PACKS * PACK, DEPTH_PITCH = IS_COMPILED ? VB_PACK_BYTES : VB_WARP * VB_PACK_BYTES };

typedef struct {
    real at[MOST_REALS];
} values;

/* Element e of pack d is `d * pack_step + e * element_step` on from `first`, and exists if that is below `left`. */
typedef struct {
    const vb_formula_arg *a;
    const vb_pass_facts *facts;
    int depth;
    bool plain;      /* every vector is contiguous, aligned, and of the arithmetic's type */
    uint64_t packed; /* the vectors that move a pack at a time, which only a whole portion's can */
    int64_t first;
    int pack_step, element_step, left;
    char *column; /* its first register */
    uint32_t register_bytes;
    const vb_batch_arg *batch; /* or NULL */
    int64_t member;
    uint64_t held; /* the inputs that are in its registers already */
} portion;

/* A batch's argument has the whole formula's vectors, and any other has only the pass's. */
VB_FN unsigned number_of(const portion *s, unsigned v) { return s->batch ? s->facts->components[v] : v; }
VB_FN int64_t inc_of(const portion *s, unsigned v) { return s->a->v[number_of(s, v)].inc; }

VB_FN char *start_of(const portion *s, unsigned v, int bytes)
{
    const unsigned i = number_of(s, v);
    return s->a->v[i].first + (s->batch ? s->member * s->batch->vector_dists[i] * bytes : 0);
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

/* Gives `s` one lane's share of the packs from `at` on, or if it is idle, none. */
VB_FN void place_portion(portion *s, int64_t at, unsigned lane, int lanes, bool is_idle, bool spread)
{
    const int own = (int)(spread ? lane : lane * PACK);
    s->first = at * PACK + own;
    s->pack_step = lanes * PACK;
    s->element_step = spread ? lanes : 1;
    s->left = is_idle ? 0 : (int)vb_min(s->a->n - at * PACK, INT32_MAX) - own;
}

VB_FN int offset_in(const portion *s, int i) { return i / PACK * s->pack_step + i % PACK * s->element_step; }
VB_FN bool exists(const portion *s, int i) { return offset_in(s, i) < s->left; }
VB_FN bool is_whole(const portion *s) { return exists(s, s->depth * PACK - 1); }

VB_FN real index_of(const portion *s, int i) { return (real)(s->first + offset_in(s, i)); }

VB_FN portion one_pack(const portion *s, int d)
{
    portion one = *s;
    one.depth = 1;
    one.first += d * s->pack_step;
    one.left -= d * s->pack_step;
    one.column += d * DEPTH_PITCH;
    return one;
}

VB_FN values pack_of(const values *x, int d)
{
    values one = {{0}};
    memcpy(one.at, &x->at[d * PACK], VB_PACK_BYTES);
    return one;
}

/* For a rare path, whose work the compiler would otherwise do beforehand, and keep in registers. */
VB_FN portion opaque_portion(const portion *s)
{
    portion same = *s;
    same.left = (int)vb_opaque(s->left);
    same.pack_step = (int)vb_opaque(s->pack_step);
    return same;
}

/* A GPU's registers have no index, so a loop that is not unrolled takes the first value each time. */
VB_FN void shift_down(const portion *s, values *x)
{
    EACH_REAL(i, s) { x->at[i] = x->at[(i + 1) % MOST_REALS]; }
}

/* A compiled kernel has registers only for the vectors, and in a batch each keeps its own from pass to pass. */
VB_FN char *register_of(const portion *s, unsigned r, int d)
{
    r = IS_COMPILED ? number_of(s, r - 1) + 1 : r;
    return s->column + ((size_t)r * s->register_bytes - s->register_bytes) + d * DEPTH_PITCH;
}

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

VB_FN vb_format format_of(const portion *s, unsigned v)
{
    return s->plain ? REAL_FORMAT : (vb_format)s->facts->formats[v];
}

VB_FN bool is_packed(const portion *s, unsigned v) { return s->plain ? is_whole(s) : s->packed >> number_of(s, v) & 1; }

VB_FN void fetch(char *to, const char *from, int bytes)
{
    if (IS_COMPILED)
        vb_copy_aligned(to, from, bytes);
    else
        vb_fetch(to, from, bytes);
}

VB_FN void fetch_packs(const portion *s, int bytes, unsigned v)
{
    const char *first = start_of(s, v, bytes) + s->first * bytes;
    EACH_PACK(d, s) { fetch(register_of(s, v + 1, d), first + d * s->pack_step * bytes, PACK * bytes); }
}

/* Only a compiled kernel moves a complex vector's packs, since only its registers can be rearranged for nothing. */
VB_FN bool starts_pair(const portion *s, unsigned v) { return IS_COMPILED && (s->facts->pairs >> v & 1); }
VB_FN bool ends_pair(const portion *s, unsigned v) { return v > 0 && starts_pair(s, v - 1); }

VB_FN void fetch_complex_packs(const portion *s, int bytes, unsigned v)
{
    const char *first = start_of(s, v, bytes) + s->first * 2 * bytes;
    EACH_PACK(d, s)
    {
        vb_bits128 both[2];
        VB_UNROLL
        for (int i = 0; i < 2 * PACK * bytes / VB_PACK_BYTES; i++)
            both[i] = ((const vb_bits128 *)(first + d * s->pack_step * 2 * bytes))[i];
        VB_UNROLL
        for (int i = 0; i < 2 * PACK; i++)
            vb_copy_aligned(register_of(s, v + 1 + i % 2, d) + i / 2 * bytes, (char *)both + i * bytes, bytes);
    }
}

/* Each element is a value of its own until all have come. CUDA 13.0's assembler can lose one half of a 64-bit register
 * whose other half is loaded under a condition. */
VB_FN void load_elements(const portion *s, int bytes, unsigned v)
{
    const int64_t inc = inc_of(s, v) * bytes;
    const char *first = start_of(s, v, bytes) + s->first * inc;
    const portion own = opaque_portion(s);
    const values zeros = {{0}};
    real_bits loaded[MOST_REALS] = {0};
    EACH_REAL(i, s)
    {
        if (exists(&own, i))
            loaded[i] = load_bits(first + offset_in(&own, i) * inc, bytes);
    }
    write_register(s, v + 1, &zeros); /* or a register would have to last from one portion to the next */
    EACH_REAL(i, s) { store_bits(register_of(s, v + 1, i / PACK) + i % PACK * bytes, bytes, loaded[i]); }
}

VB_FN void fetch_elements(const portion *s, int bytes, unsigned v)
{
    const int64_t inc = s->plain ? bytes : inc_of(s, v) * bytes;
    const char *first = start_of(s, v, bytes) + s->first * inc;
    const portion own = opaque_portion(s);
    VB_NO_UNROLL
    for (int d = 0; d < s->depth; d++) {
        VB_UNROLL
        for (int e = 0; e < PACK; e++)
            if (exists(&own, d * PACK + e))
                vb_fetch(register_of(s, v + 1, d) + e * bytes, first + offset_in(&own, d * PACK + e) * inc, bytes);
    }
}

VB_FN void fetch_vector(const portion *s, int bytes, unsigned v)
{
    if (!is_packed(s, v) && IS_COMPILED)
        load_elements(s, bytes, v);
    else if (!is_packed(s, v))
        fetch_elements(s, bytes, v);
    else if (starts_pair(s, v))
        fetch_complex_packs(s, bytes, v);
    else if (!ends_pair(s, v))
        fetch_packs(s, bytes, v);
}

VB_FN void fetch_inputs(const portion *s)
{
    if (s->plain && is_whole(s)) {
        VB_NO_UNROLL
        for (unsigned v = 0; v < s->facts->inputs; v++)
            fetch_packs(s, sizeof(real), v);
        return;
    }
    UNROLL_IF_COMPILED
    for (unsigned v = 0; v < s->facts->inputs; v++) {
        const vb_format format = format_of(s, v);
        if (s->held >> v & 1)
            continue;
        if (format == REAL_FORMAT)
            fetch_vector(s, sizeof(real), v);
        else if (VB_DOUBLE && format == VB_AS_FLOAT)
            fetch_vector(s, sizeof(float), v);
        else
            fetch_vector(s, sizeof(uint16_t), v);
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

VB_FN void receive_inputs(const portion *s)
{
    if (!IS_COMPILED)
        vb_await_fetches();
    UNROLL_IF_COMPILED
    for (unsigned v = 0; !s->plain && v < s->facts->inputs; v++) {
        const vb_format format = format_of(s, v);
        if (s->held >> v & 1)
            continue;
        if (format == VB_AS_HALF)
            widen_register(s, VB_AS_HALF, v + 1);
        else if (format == VB_AS_BFLOAT16)
            widen_register(s, VB_AS_BFLOAT16, v + 1);
        else if (VB_DOUBLE && format == VB_AS_FLOAT)
            widen_register(s, VB_AS_FLOAT, v + 1);
    }
}

VB_FN void store_packs(const portion *s, vb_format format, unsigned v, const values *x)
{
    const int bytes = vb_format_bytes(format);
    char *first = start_of(s, v, bytes) + s->first * bytes;
    EACH_PACK(d, s) { store_reals(first + d * s->pack_step * bytes, format, &x->at[d * PACK]); }
}

/* `x` has both components. */
VB_FN void store_complex_packs(const portion *s, vb_format format, unsigned v, const values *x)
{
    const int bytes = vb_format_bytes(format);
    char *first = start_of(s, v, bytes) + s->first * 2 * bytes;
    EACH_PACK(d, s)
    {
        real both[2 * PACK];
        VB_UNROLL
        for (int i = 0; i < 2 * PACK; i++)
            both[i] = x[i % 2].at[d * PACK + i / 2];
        store_reals(first + d * s->pack_step * 2 * bytes, format, both);
        store_reals(first + (d * s->pack_step * 2 + PACK) * bytes, format, both + PACK);
    }
}

VB_FN void store_elements(const portion *s, vb_format format, unsigned v, const values *x)
{
    const int bytes = vb_format_bytes(format);
    const int64_t inc = s->plain ? bytes : inc_of(s, v) * bytes;
    char *first = start_of(s, v, bytes) + s->first * inc;
    const portion own = opaque_portion(s);
    EACH_REAL(i, s)
    {
        if (exists(&own, i))
            store_bits(first + offset_in(&own, i) * inc, bytes, encode(format, x->at[i]));
    }
}

VB_FN void store_as(const portion *s, vb_format format, unsigned v, const values *x)
{
    if (!is_packed(s, v))
        store_elements(s, format, v, x);
    else if (starts_pair(s, v))
        store_complex_packs(s, format, v, x);
    else if (!ends_pair(s, v))
        store_packs(s, format, v, x);
}

VB_FN void store_vector(const portion *s, unsigned v, const values *x)
{
    const vb_format format = format_of(s, v);
    if (format == REAL_FORMAT)
        store_as(s, REAL_FORMAT, v, x);
    else if (VB_DOUBLE && format == VB_AS_FLOAT)
        store_as(s, VB_AS_FLOAT, v, x);
    else if (format == VB_AS_HALF)
        store_as(s, VB_AS_HALF, v, x);
    else
        store_as(s, VB_AS_BFLOAT16, v, x);
}

#endif
