/* Copying reals from one format to another. Its kernels are those of the wider one's type, or of float. */
#ifndef VB_ENGINES_CONVERT_H
#define VB_ENGINES_CONVERT_H

#include "sync.h"
#include "types/convert.h"
#include "types/pack.h"

/* As many reals as a pack of the arithmetic's type has, in any format. */
typedef struct {
    real_bits at[PACK];
} unit;

VB_FN unit load_unit_of(int bytes, const char *from)
{
    unit x;
    if (bytes == sizeof(real)) {
        const vb_bits128 whole = *(const vb_bits128 *)from;
        memcpy(&x, &whole, sizeof x);
        return x;
    }
    const uint64_t bits = PACK * bytes == sizeof(uint64_t) ? *(const uint64_t *)from : *(const uint32_t *)from;
    VB_UNROLL
    for (int e = 0; e < PACK; e++)
        x.at[e] = (real_bits)(bits >> 8 * e * bytes);
    return x;
}

VB_FN void convert_element(vb_format from, vb_format to, real_bits bits, char *at)
{
    store_bits(at, vb_format_bytes(to), encode(to, decode(from, bits)));
}

VB_FN void convert_packed(vb_format from, vb_format to, const vb_convert_arg *a, int64_t begin, int lane)
{
    enum { MOST = 2 };
    const int bytes = vb_format_bytes(from), depth = vb_converted_at_once(from, to) / PACK;
    const int64_t first = begin + lane * PACK;
    unit data[MOST];
    VB_UNROLL
    for (int d = 0; d < MOST; d++)
        if (d < depth)
            data[d] = load_unit_of(bytes, a->x.first + (first + d * VB_BLOCK * PACK) * bytes);
    VB_UNROLL
    for (int d = 0; d < MOST; d++) {
        real x[PACK];
        VB_UNROLL
        for (int e = 0; e < PACK; e++)
            x[e] = d < depth ? decode(from, data[d].at[e]) : 0;
        if (d < depth)
            store_reals(a->y.first + (first + d * VB_BLOCK * PACK) * vb_format_bytes(to), to, x);
    }
}

VB_FN char *real_at(const vb_convert_arg *a, vb_vector v, vb_format format, int64_t i)
{
    return v.first + ((i >> a->is_complex) * v.inc + (i & a->is_complex)) * vb_format_bytes(format);
}

VB_FN void convert_strided(vb_format from, vb_format to, const vb_convert_arg *a, int64_t begin, int lane)
{
    const int left = (int)vb_min(a->n - begin, a->tile) - lane;
    real_bits data[VB_CONVERT_DEPTH];
    VB_GPU_UNROLL
    for (int d = 0; d < VB_CONVERT_DEPTH; d++)
        data[d] = d * VB_BLOCK < left
                      ? load_bits(real_at(a, a->x, from, begin + lane + d * VB_BLOCK), vb_format_bytes(from))
                      : 0;
    VB_GPU_UNROLL
    for (int d = 0; d < VB_CONVERT_DEPTH; d++)
        if (d * VB_BLOCK < left)
            convert_element(from, to, data[d], real_at(a, a->y, to, begin + lane + d * VB_BLOCK));
}

VB_FN void convert_brief(vb_format from, vb_format to, const vb_convert_arg *a, int64_t i)
{
    if (i < a->n)
        convert_element(from, to, load_bits(real_at(a, a->x, from, i), vb_format_bytes(from)), real_at(a, a->y, to, i));
}

VB_FN void convert_tiles(vb_path path, vb_format from, vb_format to, const vb_convert_arg *a, vb_thread t)
{
    VB_NO_UNROLL
    for (int64_t begin = (int64_t)t.block_at.x * a->tile; begin < a->n; begin += (int64_t)t.grid.x * a->tile) {
        VB_EACH_THREAD(t) {
            if (path == VB_PATH_convert_strided) {
                convert_strided(from, to, a, begin, vb_lane(t));
            } else if (path == VB_PATH_convert_packed && a->n - begin >= a->tile) {
                convert_packed(from, to, a, begin, vb_lane(t));
            } else {
                VB_NO_UNROLL
                for (int i = vb_lane(t); i < a->tile; i += VB_BLOCK)
                    convert_brief(from, to, a, begin + i);
            }
        }
    }
}

/* Does the statement with `from` and `to` as constants, so that each pair of formats has code of its own. */
#define IF_FORMATS(a, one, other, ...) \
    if ((a)->from == (one) && (a)->to == (other)) { \
        const vb_format from = one, to = other; \
        __VA_ARGS__; \
    }
#define BOTH_WAYS(a, one, other, ...) IF_FORMATS(a, one, other, __VA_ARGS__) IF_FORMATS(a, other, one, __VA_ARGS__)
#define WITH_FORMATS(a, ...) \
    BOTH_WAYS(a, REAL_FORMAT, VB_AS_HALF, __VA_ARGS__) \
    BOTH_WAYS(a, REAL_FORMAT, VB_AS_BFLOAT16, __VA_ARGS__) \
    BOTH_WAYS(a, VB_DOUBLE ? VB_AS_DOUBLE : VB_AS_HALF, VB_DOUBLE ? VB_AS_FLOAT : VB_AS_BFLOAT16, __VA_ARGS__)

VB_FN void convert_kernel(vb_path path, const vb_convert_arg *a, vb_thread t)
{
    WITH_FORMATS(a, convert_tiles(path, from, to, a, t));
}

#endif
