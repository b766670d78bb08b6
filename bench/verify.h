/* Checks every output of a call, in C that also compiles for the GPU, where a gigabyte takes milliseconds. The
 * data is a hash of its position, so the check needs no copy of it. It shares no code with the library. */
#ifndef VERIFY_H
#define VERIFY_H

#include "routines.h"

#include <math.h>

#ifdef __CUDACC__
#define VERIFY_FN static __device__ inline
#else
#define VERIFY_FN static inline
#endif

typedef struct {
    double re, im;
} value;

/* The sums that a reduction's result is checked against, for one member. */
typedef struct {
    double re, im, mass;
} totals;

typedef struct {
    routine_kind kind;
    real_format formats[3]; /* of the vectors */
    int parts;
    unsigned writes;
    arguments a;   /* all in the back end's memory; batch is 1 at least */
    value k[2];    /* for rotm: c and s of the rotation that param holds */
    totals *sums;  /* zeros at first */
    int *mistakes; /* set to 1 on the first */
} problem;

/* From 1/8 to 1 in size, and exact as a float. */
VERIFY_FN double data_at(int vector, int64_t real)
{
    uint64_t h = ((uint64_t)real * 3 + (uint64_t)vector + 1) * 0x9e3779b97f4a7c15;
    h = (h ^ h >> 29) * 0xbf58476d1ce4e5b9;
    const double size = (double)((1 << 21) + (uint32_t)(h >> 32) % (7 << 21)) / (1 << 24);
    return h >> 31 & 1 ? -size : size;
}

/* The same, cut to 7 bits for a 16-bit format. */
VERIFY_FN double data_as(real_format format, int vector, int64_t real)
{
    return format >= FLOAT ? data_at(vector, real) : trunc(data_at(vector, real) * 128) / 128;
}

/* A bfloat16 is the top of a float. So is a half that is normal, but with its exponent 112 lower, and 3 bits further
 * up. */
typedef union {
    float value;
    uint32_t bits;
} float_bits;

VERIFY_FN void fill_real(real_format format, int vector, void *data, int64_t i)
{
    const double x = data_as(format, vector, i);
    const float_bits single = {format == HALF ? (float)x * 0x1p-112F : (float)x};
    if (format == DOUBLE)
        ((double *)data)[i] = x;
    else if (format == FLOAT)
        ((float *)data)[i] = single.value;
    else
        ((uint16_t *)data)[i] = (uint16_t)(format == HALF ? (single.bits >> 16 & 0x8000) | (single.bits >> 13 & 0x7fff)
                                                          : single.bits >> 16);
}

VERIFY_FN double real_at(real_format format, const void *data, int64_t i)
{
    if (format >= FLOAT)
        return format == FLOAT ? ((const float *)data)[i] : ((const double *)data)[i];
    const uint32_t bits = ((const uint16_t *)data)[i];
    float_bits single;
    single.bits = format == HALF ? (bits & 0x8000) << 16 | (bits & 0x7fff) << 13 : bits << 16;
    return format == HALF ? single.value * 0x1p112 : single.value;
}

VERIFY_FN value make(double re, double im)
{
    value v = {re, im};
    return v;
}

VERIFY_FN value plus(value a, value b) { return make(a.re + b.re, a.im + b.im); }
VERIFY_FN value by(value a, value b) { return make(a.re * b.re - a.im * b.im, a.re * b.im + a.im * b.re); }
VERIFY_FN value conjugated(value a) { return make(a.re, -a.im); }
VERIFY_FN value inverse(value a) { return by(conjugated(a), make(1 / (a.re * a.re + a.im * a.im), 0)); }
VERIFY_FN real_format result_format(const problem *p) { return p->formats[0] == DOUBLE ? DOUBLE : FLOAT; }
VERIFY_FN double rounding(real_format f)
{
    return f == DOUBLE ? 2.3e-16 : f == FLOAT ? 1.2e-7 : f == HALF ? 1e-3 : 8e-3;
}

VERIFY_FN double size_in(const problem *p, value a)
{
    return result_format(p) == FLOAT ? (double)(float)(fabs(a.re) + fabs(a.im)) : fabs(a.re) + fabs(a.im);
}

VERIFY_FN int64_t slot(const problem *p, int v, int64_t member, int64_t i)
{
    const int64_t inc = p->a.inc[v];
    return (member * p->a.dist[v] + (inc < 0 ? i - (p->a.n - 1) : i) * inc) * p->parts;
}

VERIFY_FN value before(const problem *p, int v, int64_t member, int64_t i)
{
    const int64_t at = slot(p, v, member, i);
    return make(data_as(p->formats[v], v, at), p->parts == 2 ? data_at(v, at + 1) : 0);
}

VERIFY_FN value stored(real_format format, const void *array, int64_t at, int parts)
{
    return make(real_at(format, array, at), parts == 2 ? real_at(format, array, at + 1) : 0);
}

VERIFY_FN void expect(const problem *p, value got, value wanted, double slack)
{
    if (!(fabs(got.re - wanted.re) + fabs(got.im - wanted.im) <= slack))
        *p->mistakes = 1;
}

VERIFY_FN void step(const problem *p, value *v)
{
    const value x = v[0], y = v[1], alpha = p->k[0], beta = p->k[1];
    switch (p->kind) {
    case SWAP:
        v[0] = y;
        v[1] = x;
        break;
    case COPY: v[1] = x; break;
    case SCAL: v[0] = by(alpha, x); break;
    case AXPY:
    case AXPY_DOT: v[1] = plus(by(alpha, x), y); break;
    case ROT:
    case ROTM:
        v[0] = plus(by(alpha, x), by(beta, y));
        v[1] = plus(by(alpha, y), by(make(-beta.re, beta.im), x));
        break;
    case DIV:
    case SATURATE:
    case THRESHOLD: v[0] = by(x, inverse(alpha)); break;
    case FILL: v[0] = alpha; break;
    case AXPBY:
    case WAXPBY: v[p->kind == AXPBY ? 1 : 2] = plus(by(alpha, x), by(beta, y)); break;
    case VMUL: v[2] = by(x, y); break;
    case VDIV: v[2] = by(x, inverse(y)); break;
    default: break;
    }
}

VERIFY_FN bool is_fixed_output(const problem *p, int v) { return (p->writes >> v & 1) && p->a.inc[v] == 0; }

/* An output of stride zero needs the loop run in order, unless it only passes elements on. */
VERIFY_FN bool is_chain(const problem *p)
{
    return (is_fixed_output(p, 0) || is_fixed_output(p, 1)) && p->kind != COPY &&
           (p->kind != SWAP || p->a.inc[0] == p->a.inc[1]);
}

VERIFY_FN void add_term(const problem *p, int64_t member, int64_t i, const value *v, totals *sum)
{
    value term = v[0];
    if (p->kind == IAMAX || p->kind == IAMIN || p->kind == AMAX) {
        const int64_t at = p->kind == AMAX ? 0 : ((const int64_t *)p->a.result)[member] - 1;
        const double size = size_in(p, v[0]);
        const double best = p->kind == AMAX ? stored(result_format(p), p->a.result, member, 1).re
                                            : size_in(p, before(p, 0, member, at));
        if ((p->kind == IAMIN ? size < best : size > best) || (size == best && i < at) || at < 0 || at >= p->a.n)
            *p->mistakes = 1;
        term = make(size == best, 0);
    } else if (p->kind == NRM2 || p->kind == ASUM) {
        term = p->kind == NRM2 ? by(conjugated(v[0]), v[0]) : make(fabs(v[0].re) + fabs(v[0].im), 0);
    } else if (p->kind == AXPY_DOT) {
        term = by(conjugated(v[2]), stored(p->formats[1], p->a.v[1], slot(p, 1, member, i), p->parts));
    } else if (p->kind != SUM) {
        term = by(p->kind == DOTC ? conjugated(v[0]) : v[0], v[1]);
    }
    sum->re += term.re;
    sum->im += term.im;
    sum->mass += fabs(term.re) + fabs(term.im);
}

/* `v` carries a chain's fixed elements from one call to the next. */
VERIFY_FN void check_element(const problem *p, int64_t member, int64_t i, value *v, totals *sum)
{
    const bool chain = is_chain(p);
    for (int j = 0; j < 3; j++)
        if (!is_fixed_output(p, j) || i == 0)
            v[j] = before(p, j, member, i);
        else if (!chain)
            v[j] = before(p, !j, member, i - 1);
    step(p, v);
    for (int j = 0; j < 3; j++)
        if ((p->writes >> j & 1) && (p->a.inc[j] != 0 || i == p->a.n - 1))
            expect(p, stored(p->formats[j], p->a.v[j], slot(p, j, member, i), p->parts), v[j],
                   rounding(p->formats[j]) * (p->kind <= COPY && p->formats[0] == p->formats[1] ? 0
                                              : chain                 ? (64 + size_in(p, v[j])) * ((double)i + 1)
                                              : p->formats[j] < FLOAT ? 2
                                                                      : 128));
    if (p->kind >= DOT)
        add_term(p, member, i, v, sum);
}

VERIFY_FN void check_result(const problem *p, int64_t member)
{
    const totals sum = p->sums[member];
    const int parts = p->kind == NRM2 || p->kind == ASUM ? 1 : p->parts;
    const value wanted = p->kind == NRM2 ? make(sqrt(sum.re), 0) : make(sum.re, sum.im);
    if (p->kind == IAMAX || p->kind == IAMIN || p->kind == AMAX)
        expect(p, make(sum.re >= 1, 0), make(1, 0), 0);
    else
        expect(p, stored(result_format(p), p->a.result, member * parts, parts), wanted,
               rounding(result_format(p)) * (fabs(wanted.re) + fabs(wanted.im)) +
                   1e-11 * (p->kind == NRM2 ? wanted.re : sum.mass));
}

#ifdef __cplusplus
extern "C" {
#endif
/* gpu.cu */
int gpu_fill(struct CUstream_st *stream, real_format format, int vector, void *data, int64_t reals);
int gpu_verify(struct CUstream_st *stream, const problem *p);
int gpu_cub_sum(struct CUstream_st *stream, const float *x, int64_t n, float *result, void *scratch, size_t bytes);
#ifdef __cplusplus
}
#endif
#endif
