/* A libblas.so.3 for Netlib's level-1 testers, which passes every call to vecblas on either back end. */
#include <complex.h>
#include <stdlib.h>
#include <vecblas/vecblas.h>

#pragma GCC diagnostic ignored "-Wmissing-prototypes" /* the callers are Fortran */

static vecblas_handle handle;

static void check(vecblas_status status)
{
    if (status != VECBLAS_STATUS_SUCCESS) {
        fprintf(stderr, "%s\n", vecblas_last_error());
        exit(1);
    }
}

__attribute__((constructor)) static void start(void) { check(vecblas_create(&handle, VECBLAS_BACKEND_AUTO)); }

/* The vectors of the call in progress. They go and come back whole, so that a write to a gap would show. */
static struct {
    void *host, *device;
    size_t bytes;
} lent[2];
static int lent_count;

static void *lend(void *host, int n, int inc, size_t size)
{
    if (n <= 0)
        return NULL;
    lent[lent_count].host = host;
    const size_t bytes = lent[lent_count].bytes = ((size_t)(n - 1) * abs(inc) + 1) * size;
    check(vecblas_malloc(handle, &lent[lent_count].device, bytes));
    check(vecblas_set_vector(handle, 1, bytes, host, 1, lent[lent_count].device, 1));
    return lent[lent_count++].device;
}

static void finish(vecblas_status status)
{
    check(status);
    while (lent_count > 0) {
        lent_count--;
        check(vecblas_get_vector(handle, 1, lent[lent_count].bytes, lent[lent_count].device, 1, lent[lent_count].host,
                                 1));
        check(vecblas_free(handle, lent[lent_count].device));
    }
}

#define X lend(x, *n, *incx, sizeof *x), *incx
#define Y lend(y, *n, *incy, sizeof *y), *incy

#define PAIR(name, T) \
    void name##_(int *n, T *x, int *incx, T *y, int *incy) { finish(vecblas_##name(handle, *n, X, Y)); }

#define SCAL(name, T) \
    void name##_(int *n, void *alpha, T *x, int *incx) { finish(vecblas_##name(handle, *n, alpha, X)); }

#define AXPY(name, T) \
    void name##_(int *n, void *alpha, T *x, int *incx, T *y, int *incy) \
    { \
        finish(vecblas_##name(handle, *n, alpha, X, Y)); \
    }

#define DOT(name, T) \
    T name##_(int *n, T *x, int *incx, T *y, int *incy) \
    { \
        T result; \
        finish(vecblas_##name(handle, *n, X, Y, (void *)&result)); \
        return result; \
    }

#define REDUCE(name, T, Result, Returned) \
    Returned name##_(int *n, T *x, int *incx) \
    { \
        Result result; \
        finish(vecblas_##name(handle, *n, X, &result)); \
        return (Returned)result; \
    }

#define EVERY_TYPE(t, norm, T, Real) \
    PAIR(t##swap, T) \
    PAIR(t##copy, T) \
    SCAL(t##scal, T) \
    AXPY(t##axpy, T) \
    REDUCE(norm##nrm2, T, Real, Real) \
    REDUCE(norm##asum, T, Real, Real) \
    REDUCE(i##t##amax, T, int64_t, int)

#define ROTATIONS(t, T) \
    void t##rot_(int *n, T *x, int *incx, T *y, int *incy, T *c, T *s) \
    { \
        finish(vecblas_##t##rot(handle, *n, X, Y, c, s)); \
    } \
    void t##rotm_(int *n, T *x, int *incx, T *y, int *incy, T *param) \
    { \
        finish(vecblas_##t##rotm(handle, *n, X, Y, param)); \
    } \
    void t##rotg_(T *a, T *b, T *c, T *s) { check(vecblas_##t##rotg(handle, a, b, c, s)); } \
    void t##rotmg_(T *d1, T *d2, T *x1, T *y1, T *param) { check(vecblas_##t##rotmg(handle, d1, d2, x1, y1, param)); }

EVERY_TYPE(s, s, float, float)
EVERY_TYPE(d, d, double, double)
EVERY_TYPE(c, sc, float complex, float)
EVERY_TYPE(z, dz, double complex, double)
SCAL(csscal, float complex)
SCAL(zdscal, double complex)
DOT(sdot, float)
DOT(ddot, double)
DOT(cdotu, float complex)
DOT(cdotc, float complex)
DOT(zdotu, double complex)
DOT(zdotc, double complex)
ROTATIONS(s, float)
ROTATIONS(d, double)

/* Like cuBLAS, vecblas has no dot of mixed precision, so these two widen their vectors for ddot. */
double dsdot_(int *n, float *x, int *incx, float *y, int *incy)
{
    enum { LONGEST = 64 };
    double wide_x[LONGEST], wide_y[LONGEST];
    for (int i = 0; i <= (*n - 1) * abs(*incx) && *n > 0; i++)
        wide_x[i] = x[i];
    for (int i = 0; i <= (*n - 1) * abs(*incy) && *n > 0; i++)
        wide_y[i] = y[i];
    return ddot_(n, wide_x, incx, wide_y, incy);
}

float sdsdot_(int *n, float *sum, float *x, int *incx, float *y, int *incy)
{
    return (float)(*sum + dsdot_(n, x, incx, y, incy));
}
