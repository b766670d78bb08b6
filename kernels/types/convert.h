/* A real, to and from the bits of any format that is no wider. */
#ifndef VB_TYPES_CONVERT_H
#define VB_TYPES_CONVERT_H

#include "types/formats.h"
#include "types/pack.h"
#include "types/sixteen.h"

#define REAL_FORMAT (VB_DOUBLE ? VB_AS_DOUBLE : VB_AS_FLOAT)

VB_FN uint16_t half_of(real x) { return to_half(VB_DOUBLE ? to_odd_float((double)x) : (float)x); }

/* A float that fits is kept to the bit, even a NaN, so a formula can copy any 16 bits. */
VB_FN uint16_t bfloat16_of(real x)
{
    if (VB_DOUBLE)
        return to_bfloat16(to_odd_float((double)x));
    const uint32_t bits = float_bits((float)x);
    return bits << 16 ? to_bfloat16((float)x) : (uint16_t)(bits >> 16);
}

/* Bits above the format's own are ignored. */
VB_FN real decode(vb_format format, real_bits bits)
{
    switch (format) {
    case VB_AS_HALF: return (real)from_half((uint16_t)bits);
    case VB_AS_BFLOAT16: return (real)from_bfloat16((uint16_t)bits);
    case VB_AS_FLOAT: return (real)float_from((uint32_t)bits);
    case VB_AS_BOOL: return (uint8_t)bits ? 1 : 0;
    case VB_AS_UINT8: return (real)(uint8_t)bits;
    case VB_AS_INT32: return (real)(int32_t)bits;
    case VB_AS_INT64: return (real)(int64_t)bits;
    case VB_AS_DOUBLE: break;
    }
    real x;
    memcpy(&x, &bits, sizeof x);
    return x;
}

VB_FN real_bits encode(vb_format format, real x)
{
    switch (format) {
    case VB_AS_HALF: return half_of(x);
    case VB_AS_BFLOAT16: return bfloat16_of(x);
    case VB_AS_FLOAT: return float_bits((float)x);
    case VB_AS_BOOL: return x != 0;
    case VB_AS_UINT8: /* no real is stored in an integer */
    case VB_AS_INT32:
    case VB_AS_INT64:
    case VB_AS_DOUBLE: break;
    }
    real_bits bits;
    memcpy(&bits, &x, sizeof bits);
    return bits;
}

VB_FN real_bits load_bits(const void *from, int bytes)
{
    if (bytes == 1)
        return *(const uint8_t *)from;
    return bytes == 2 ? *(const uint16_t *)from : bytes == 4 ? *(const uint32_t *)from : *(const real_bits *)from;
}

VB_FN void store_bits(void *to, int bytes, real_bits bits)
{
    if (bytes == 1)
        *(uint8_t *)to = (uint8_t)bits;
    else if (bytes == 2)
        *(uint16_t *)to = (uint16_t)bits;
    else if (bytes == 4)
        *(uint32_t *)to = (uint32_t)bits;
    else
        *(real_bits *)to = bits;
}

/* A word of a narrower format: one float, two 16-bit values, or a pack of bools. */
VB_FN uint32_t narrow_word(vb_format format, const real *x, int word)
{
    uint32_t bools = 0;
    VB_UNROLL
    for (int i = 0; i < PACK; i++)
        bools |= (uint32_t)(x[i] != 0) << 8 * i;
    if (format == VB_AS_BOOL)
        return bools;
    if (format == VB_AS_FLOAT)
        return float_bits((float)x[word]);
    return pair_of((uint16_t)encode(format, x[2 * word]), (uint16_t)encode(format, x[2 * word + 1]));
}

/* A pack's worth of reals, in one access. Narrow values never meet in a 64-bit integer, where CUDA's assembler has
 * twice lost them. */
VB_FN void store_reals(char *to, vb_format format, const real *x)
{
    if (format == REAL_FORMAT) {
        vb_bits128 whole;
        memcpy(&whole, x, sizeof whole);
        *(vb_bits128 *)to = whole;
    } else if (PACK * vb_format_bytes(format) == sizeof(vb_bits64)) {
        const vb_bits64 words = {narrow_word(format, x, 0), narrow_word(format, x, 1)};
        *(vb_bits64 *)to = words;
    } else {
        store_bits(to, PACK * vb_format_bytes(format), narrow_word(format, x, 0));
    }
}

#endif
