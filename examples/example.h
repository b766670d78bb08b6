/* What the examples share: stopping at the first failure, and making vectors. */
#ifndef EXAMPLE_H
#define EXAMPLE_H

#include <stdio.h>
#include <stdlib.h>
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

/* The same numbers from -1 to 1 in every run. */
static inline double noise(void)
{
    static uint64_t state = 1;
    state = state * 6364136223846793005U + 1442695040888963407U;
    return (double)(state >> 11) * 0x1p-52 - 1;
}

#endif
