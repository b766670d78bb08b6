/* What the examples share: stopping at the first failure, making vectors, running formulas, and a clock. */
#ifndef EXAMPLE_H
#define EXAMPLE_H

#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <vecblas/vecblas.h>

static inline void check(vecblas_status status)
{
    if (status != VECBLAS_STATUS_SUCCESS) {
        fprintf(stderr, "%s\n", vecblas_last_error());
        exit(1);
    }
}

/* A copy of n doubles in the back end's memory. */
static inline double *upload(vecblas_handle handle, int64_t n, const double *host)
{
    void *device = NULL;
    check(vecblas_malloc(handle, &device, (size_t)n * sizeof *host));
    check(vecblas_set_vector(handle, n, sizeof *host, host, 1, device, 1));
    return device;
}

static inline double read_scalar(vecblas_handle handle, const double *device)
{
    double x = 0;
    check(vecblas_get_vector(handle, 1, sizeof x, device, 1, &x, 1));
    return x;
}

static inline vecblas_formula compile(const char *text)
{
    vecblas_formula formula = NULL;
    check(vecblas_formula_create(&formula, text));
    return formula;
}

/* A list of operands, as the two arguments that a call takes: their count, and an array. */
#define OPERANDS(...) \
    sizeof((vecblas_operand[]){__VA_ARGS__}) / sizeof(vecblas_operand), ((vecblas_operand[]){__VA_ARGS__})

/* Runs a formula once, which is a batch of one. */
#define RUN(handle, formula, n, ...) check(vecblas_formula_apply(handle, formula, n, 1, OPERANDS(__VA_ARGS__)))

static inline double milliseconds(void)
{
    struct timespec now;
    timespec_get(&now, TIME_UTC);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec * 1e-6;
}

/* The same numbers from -1 to 1 in every run. */
static inline double noise(void)
{
    static uint64_t state = 1;
    state = state * 6364136223846793005U + 1442695040888963407U;
    return (double)(state >> 11) * 0x1p-52 - 1;
}

#endif
