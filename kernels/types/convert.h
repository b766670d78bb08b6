/* A real, to and from the bits of any format that is no wider. */
#ifndef VB_TYPES_CONVERT_H
#define VB_TYPES_CONVERT_H

#include "types/formats.h"
#include "types/pack.h"
#include "types/sixteen.h"

#define REAL_FORMAT (VB_DOUBLE ? VB_AS_DOUBLE : VB_AS_FLOAT)

/* Bits above the format's own are ignored. */
VB_FN real decode(vb_format format, real_bits bits)
{
    real x;
    if (format == VB_AS_HALF)
        return (real)from_half((uint16_t)bits);
    if (format == VB_AS_BFLOAT16)
        return (real)from_bfloat16((uint16_t)bits);
    if (VB_DOUBLE && format == VB_AS_FLOAT)
        return (real)float_from((uint32_t)bits);
    memcpy(&x, &bits, sizeof x);
    return x;
}

VB_FN real_bits encode(vb_format format, real x)
{
    real_bits bits;
    if (format <= VB_AS_BFLOAT16) {
        const float single = VB_DOUBLE ? to_odd_float((double)x) : (float)x;
        return format == VB_AS_HALF ? to_half(single) : to_bfloat16(single);
    }
    if (VB_DOUBLE && format == VB_AS_FLOAT)
        return float_bits((float)x);
    memcpy(&bits, &x, sizeof bits);
    return bits;
}

VB_FN real_bits load_bits(const void *from, int bytes)
{
    return bytes == 2 ? *(const uint16_t *)from : bytes == 4 ? *(const uint32_t *)from : *(const real_bits *)from;
}

VB_FN void store_bits(void *to, int bytes, real_bits bits)
{
    if (bytes == 2)
        *(uint16_t *)to = (uint16_t)bits;
    else if (bytes == 4)
        *(uint32_t *)to = (uint32_t)bits;
    else
        *(real_bits *)to = bits;
}

/* A pack's worth of reals, in one access. */
VB_FN void store_reals(char *to, vb_format format, const real *x)
{
    const int bytes = vb_format_bytes(format);
    vb_bits128 whole;
    uint64_t narrowed = 0;
    memcpy(&whole, x, sizeof whole);
    VB_UNROLL
    for (int e = 0; e < PACK; e++)
        if (format != REAL_FORMAT)
            narrowed |= (uint64_t)encode(format, x[e]) << 8 * e * bytes;
    if (format == REAL_FORMAT)
        *(vb_bits128 *)to = whole;
    else if (PACK * bytes == sizeof narrowed)
        *(uint64_t *)to = narrowed;
    else
        *(uint32_t *)to = (uint32_t)narrowed;
}

#endif
