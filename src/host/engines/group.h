/* The packs of a group of neighbouring lanes, arranged so that a vector register can take one number from each. */
#ifndef VB_HOST_ENGINES_GROUP_H
#define VB_HOST_ENGINES_GROUP_H

#include "types/pack.h"

/* For AVX2, gcc would shuffle across a register's halves, which halves the speed of float sums on an EPYC. */
#if defined(__AVX2__) && !defined(__AVX512F__)
#define SHUFFLES_BY_HAND 1
#else
#define SHUFFLES_BY_HAND 0
#endif

/* Lanes enough to fill a register, and at least 8. On an EPYC with AVX2, 4 cost ddot 8% in the cache, and 16 cost a
 * long cdotc 7%. */
enum { GROUP = VB_DOUBLE ? 8 : (SHUFFLES_BY_HAND ? 32 : 64) / sizeof(stored_real) };

/* Row i has real i of each pack. In 16-bit data, two numbers take a real's place. */
typedef struct {
    _Alignas(32) real rows[VB_PACK_BYTES / sizeof(real)][GROUP];
} group_room;

#if SHUFFLES_BY_HAND
#include <immintrin.h>

VB_FN __m256 two_packs(const stored *packs, int64_t low, int64_t high)
{
    const __m256 in_low_half = _mm256_castps128_ps256(_mm_loadu_ps((const float *)(packs + low * PACK)));
    const __m256 in_both_halves = _mm256_broadcast_ps((const void *)(packs + high * PACK));
    return _mm256_blend_ps(in_low_half, in_both_halves, 0xf0);
}

VB_FN const stored_real *arrange_group(const stored *packs, group_room *room)
{
    VB_UNROLL
    for (int i = 0; i < GROUP; i += sizeof(__m256) / sizeof(real)) {
#if VB_DOUBLE
        const __m256d a = _mm256_castps_pd(two_packs(packs, i, i + 2));
        const __m256d b = _mm256_castps_pd(two_packs(packs, i + 1, i + 3));
        _mm256_store_pd(&room->rows[0][i], _mm256_unpacklo_pd(a, b));
        _mm256_store_pd(&room->rows[1][i], _mm256_unpackhi_pd(a, b));
#else
        const __m256 a = two_packs(packs, i, i + 4), b = two_packs(packs, i + 1, i + 5);
        const __m256 c = two_packs(packs, i + 2, i + 6), d = two_packs(packs, i + 3, i + 7);
        const __m256 ab_low = _mm256_unpacklo_ps(a, b), ab_high = _mm256_unpackhi_ps(a, b);
        const __m256 cd_low = _mm256_unpacklo_ps(c, d), cd_high = _mm256_unpackhi_ps(c, d);
        _mm256_store_ps(&room->rows[0][i], _mm256_shuffle_ps(ab_low, cd_low, _MM_SHUFFLE(1, 0, 1, 0)));
        _mm256_store_ps(&room->rows[1][i], _mm256_shuffle_ps(ab_low, cd_low, _MM_SHUFFLE(3, 2, 3, 2)));
        _mm256_store_ps(&room->rows[2][i], _mm256_shuffle_ps(ab_high, cd_high, _MM_SHUFFLE(1, 0, 1, 0)));
        _mm256_store_ps(&room->rows[3][i], _mm256_shuffle_ps(ab_high, cd_high, _MM_SHUFFLE(3, 2, 3, 2)));
#endif
    }
    return (const stored_real *)room->rows;
}

/* Where number i of a lane's pack then is. */
VB_FN int64_t place_in_group(int64_t lane, int i)
{
    enum { IN_REAL = sizeof(real) / sizeof(stored_real) }; /* NOLINT(bugprone-sizeof-expression): often 1 */
    return (i / IN_REAL * GROUP + lane) * IN_REAL + i % IN_REAL;
}

#else /* the packs stay where they are */

VB_FN const stored_real *arrange_group(const stored *packs, group_room *room) { return (const stored_real *)packs; }
VB_FN int64_t place_in_group(int64_t lane, int i) { return lane * PACK * COMPONENTS + i; }

#endif

/* On malloc's memory, each 64-byte load crosses a cache line. On an EPYC that halves the speed of a long ddot. Loading
 * each pack by itself mends that, but in the cache it costs a quarter. Float sums do not suffer. */
#if defined(__AVX512F__) && VB_DOUBLE
#include <immintrin.h>

VB_FN bool crosses_lines(const stored *packs) { return (uintptr_t)packs % sizeof(__m512d) != 0; }

VB_FN const stored_real *arrange_by_packs(const stored *packs, group_room *room)
{
    VB_UNROLL
    for (int64_t half = 0; half < 2; half++) {
        const double *from = (const double *)packs + half * GROUP;
        __m512d four = _mm512_castpd128_pd512(_mm_loadu_pd(from));
        four = _mm512_mask_broadcast_f64x2(four, 0x0c, _mm_loadu_pd(from + 2));
        four = _mm512_mask_broadcast_f64x2(four, 0x30, _mm_loadu_pd(from + 4));
        four = _mm512_mask_broadcast_f64x2(four, 0xc0, _mm_loadu_pd(from + 6));
        _mm512_storeu_pd(room->rows[half], four);
    }
    return (const stored_real *)room->rows;
}

#else

VB_FN bool crosses_lines(const stored *packs) { return false; }
VB_FN const stored_real *arrange_by_packs(const stored *packs, group_room *room) { return arrange_group(packs, room); }

#endif
#endif
