/* The few spellings on which the C compiler and CUDA's compilers differ. */
#ifndef VB_PORTABLE_H
#define VB_PORTABLE_H

#ifdef __CUDACC_RTC__
#include "no_libc.h"
#else
#include <assert.h>
#include <float.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>
#endif

/* VB_FN functions are always inlined: the operation and the path reach them as constants and fold away.
 * VB_RARE ones never are. */
#ifdef __CUDACC__
#define VB_FN static __device__ __forceinline__
#define VB_RARE static __device__ __noinline__
#define VB_CONSTANT static constexpr __attribute__((unused))
#define VB_ON_GPU true
#define VB_UNROLL _Pragma("unroll")
#define VB_LONG_UNROLL _Pragma("unroll")
#define VB_GPU_UNROLL _Pragma("unroll") /* to get many loads in flight, which a CPU does by itself */
#define VB_UNROLL_BY_8 _Pragma("unroll 8")
#define VB_NO_UNROLL _Pragma("unroll 1")
#define VB_CPU_UNROLL VB_NO_UNROLL
#define vb_read_once __ldcs /* which the caches evict first */
#define vb_count_bits __popc
#define vb_leading_zeros __clz
#define vb_reverse_bits __brev
#define vb_lowest_bit(x) (__ffsll((long long)(x)) - 1)
#else
#if defined(__OPTIMIZE__) && !defined(VB_PLAIN) && !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__)
#define VB_FN static inline __attribute__((always_inline))
#define VB_UNROLL _Pragma("GCC unroll 16")
#define VB_LONG_UNROLL _Pragma("GCC unroll 32")
#else /* where speed is not the point, neither is a long compile */
#define VB_FN static inline
#define VB_UNROLL
#define VB_LONG_UNROLL
#endif
#define VB_RARE static __attribute__((noinline, unused))
#define VB_CONSTANT static const __attribute__((unused))
#define VB_ON_GPU false
#define VB_GPU_UNROLL
#define VB_UNROLL_BY_8
#define VB_NO_UNROLL
#define VB_CPU_UNROLL VB_UNROLL
#define vb_read_once(at) (*(at))
#define vb_count_bits __builtin_popcount
#define vb_leading_zeros __builtin_clz
#define vb_lowest_bit __builtin_ctzll
#endif

#ifdef __CUDACC__
typedef uint4 vb_bits128;
typedef uint2 vb_bits64;
#elif defined(__SANITIZE_ADDRESS__) /* aligned as on a GPU, so that UBSan reports what would be a fault there */
typedef uint32_t vb_bits128 __attribute__((vector_size(16)));
#else /* gcc may merge an aligned access with the unaligned one in another branch, and keep the alignment */
typedef uint32_t vb_bits128 __attribute__((vector_size(16), aligned(4)));
#endif

#ifndef __CUDACC__
typedef struct {
    _Alignas(8) uint32_t x;
    uint32_t y;
} vb_bits64;
#endif

/* VB_WHEN(flag, code) is `code` if `flag` is defined as VB_YES, and nothing if it is not defined. */
#define VB_YES ~, VB_KEEP_
#define VB_KEEP_(...) __VA_ARGS__
#define VB_DROP_(...)
#define VB_SECOND_(first, second, ...) second
#define VB_PICK_(...) VB_SECOND_(__VA_ARGS__)
#define VB_WHEN(flag, ...) VB_PICK_(flag, VB_DROP_, ~)(__VA_ARGS__)

#define VB_JOIN_(a, b) a##b
#define VB_JOIN(a, b) VB_JOIN_(a, b)

/* x, but the compiler can neither use it sooner than here nor look into where it came from. */
VB_FN uint32_t vb_opaque(uint32_t x)
{
#ifdef __CUDACC__
    asm volatile("" : "+r"(x));
#endif
    return x;
}

VB_FN uintptr_t vb_opaque_address(uintptr_t x)
{
#ifdef __CUDACC__
    asm volatile("" : "+l"(x));
#endif
    return x;
}

#ifndef __CUDACC__
VB_FN uint32_t vb_reverse_bits(uint32_t x)
{
    uint32_t reversed = 0;
    for (int i = 0; i < 32; i++)
        reversed = reversed << 1 | (x >> i & 1);
    return reversed;
}
#endif

VB_FN int64_t vb_min(int64_t a, int64_t b) { return a < b ? a : b; }
VB_FN int64_t vb_max(int64_t a, int64_t b) { return a > b ? a : b; }
VB_FN int64_t vb_ceil_div(int64_t a, int64_t b) { return a / b + (a % b != 0); }

#endif
