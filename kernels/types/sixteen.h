/* Conversions of the two 16-bit formats. They round to nearest even, and keep subnormals. */
#ifndef VB_TYPES_SIXTEEN_H
#define VB_TYPES_SIXTEEN_H

#include "types/arithmetic.h"

VB_FN uint32_t float_bits(float x)
{
    uint32_t bits;
    memcpy(&bits, &x, sizeof bits);
    return bits;
}

VB_FN float float_from(uint32_t bits)
{
    float x;
    memcpy(&x, &bits, sizeof x);
    return x;
}

#ifdef __CUDACC__

VB_FN float from_half(uint16_t bits)
{
    float x;
    asm("cvt.f32.f16 %0, %1;" : "=f"(x) : "h"(bits));
    return x;
}

VB_FN uint16_t to_half(float x)
{
    uint16_t bits;
    asm("cvt.rn.f16.f32 %0, %1;" : "=h"(bits) : "f"(x));
    return bits;
}

VB_FN uint32_t pair_of(uint16_t low, uint16_t high)
{
    uint32_t both;
    asm("mov.b32 %0, {%1, %2};" : "=r"(both) : "h"(low), "h"(high));
    return both;
}

#else

VB_FN uint32_t pair_of(uint16_t low, uint16_t high) { return (uint32_t)high << 16 | low; }

/* A half's bits, put in a float's places, are its value over 2^112, subnormals included. */
VB_FN float from_half(uint16_t bits)
{
    const uint32_t sign = (uint32_t)(bits >> 15) << 31, size = (uint32_t)(bits & 0x7fff) << 13;
    return float_from(sign | (size >= 0x7c00 << 13 ? size | 0x7f800000 : float_bits(float_from(size) * 0x1p112F)));
}

VB_FN uint16_t to_half(float x)
{
    const uint32_t size = float_bits(fabs(x));
    const uint32_t normal = (size - (112U << 23) + 0xfff + (size >> 13 & 1)) >> 13;
    const uint32_t subnormal = float_bits(fabs(x) + 0.5F) - float_bits(0.5F); /* 0.5's last place is 2^-24 */
    const uint32_t rounded = isnan(x) ? 0x7fff : fabs(x) >= 0x1p16F ? 0x7c00 : fabs(x) < 0x1p-14F ? subnormal : normal;
    return (uint16_t)(float_bits(x) >> 31 << 15 | rounded);
}

#endif

VB_FN float from_bfloat16(uint16_t bits) { return float_from((uint32_t)bits << 16); }

VB_FN uint16_t to_bfloat16(float x)
{
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 800
    uint16_t bits;
    asm("cvt.rn.bf16.f32 %0, %1;" : "=h"(bits) : "f"(x));
    return bits;
#else
    return isnan(x) ? 0x7fff : (uint16_t)((float_bits(x) + 0x7fff + (float_bits(x) >> 16 & 1)) >> 16);
#endif
}

/* Rounds to the odd neighbour, after which rounding to 16 bits gives what rounding x itself would. */
VB_FN float to_odd_float(double x)
{
    const float near = (float)x;
    if ((double)near == x || isnan(x))
        return near;
    return float_from((float_bits(near) - (fabs((double)near) > fabs(x))) | 1);
}

#endif
