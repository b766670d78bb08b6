/* Checks every output of a formula over a batch, as verify.h does a routine's: from the data's hash, and in C that
 * also compiles for the GPU. */
#ifndef VERIFY_BATCHES_H
#define VERIFY_BATCHES_H

#include "verify.h"

typedef enum { BATCH_AXPY, BATCH_STANDARDISE, BATCH_SOFTMAX } batch_kind;

/* The vectors that fill_data was told. */
enum { DATA_OF_X, DATA_OF_Y, DATA_OF_A };

/* Of a member's x. */
typedef struct {
    double plain, squares, exponentials;
} member_sums;

/* The members fill an array with no gaps, as rows or side by side. */
typedef struct {
    batch_kind kind;
    real_format format;
    int64_t n, count, inc, dist;
    const void *y;
    member_sums *sums; /* zeros at first; not for BATCH_AXPY */
    int *mistakes;     /* set to 1 on the first */
} batch_problem;

/* Over the elements from `first` on that are `stride` apart. */
VERIFY_FN member_sums sums_of_share(const batch_problem *p, int64_t member, int64_t first, int64_t stride)
{
    member_sums sums = {0, 0, 0};
    for (int64_t i = first; i < p->n; i += stride) {
        const double x = data_at(DATA_OF_X, member * p->dist + i * p->inc);
        sums.plain += x;
        sums.squares += x * x;
        sums.exponentials += exp(x);
    }
    return sums;
}

/* `at` is a place in the array. */
VERIFY_FN void check_batch_element(const batch_problem *p, int64_t at)
{
    const int64_t member = at / p->dist % p->count;
    const double x = data_at(DATA_OF_X, at), n = (double)p->n;
    double wanted = NAN, scale = 0; /* of the rounding errors */
    switch (p->kind) {
    case BATCH_AXPY:
        wanted = data_at(DATA_OF_Y, at) + data_at(DATA_OF_A, member) * x;
        scale = 1;
        break;
    case BATCH_STANDARDISE: {
        const double mean = p->sums[member].plain / n, variance = p->sums[member].squares / n - mean * mean;
        wanted = (x - mean) / sqrt(variance);
        scale = (1 + fabs(wanted)) / variance;
        break;
    }
    case BATCH_SOFTMAX:
        wanted = exp(x) / p->sums[member].exponentials;
        scale = wanted;
        break;
    }
    if (!(fabs(real_at(p->format, p->y, at) - wanted) <= (8 * rounding(p->format) + 1e-11) * scale))
        *p->mistakes = 1;
}

#ifdef __cplusplus
extern "C" {
#endif
/* gpu.cu */
int gpu_verify_batch(struct CUstream_st *stream, const batch_problem *p);
#ifdef __cplusplus
}
#endif
#endif
