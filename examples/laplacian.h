/* The problem that the conjugate-gradient examples solve: a five-point Laplacian on a square, zero at its edge.
 * Vectors hold the edge too, so that a point's neighbours are the same vector at an offset. */
#ifndef LAPLACIAN_H
#define LAPLACIAN_H

#include "sparse.h"

#include <math.h>

#ifndef SIDE
#define SIDE 64
#endif
enum { N = SIDE * SIDE };

static inline int is_inside(int i) { return i > SIDE && i < N - SIDE && i % SIDE != 0 && i % SIDE != SIDE - 1; }

/* A random right-hand side. */
static inline void make_source(double *b)
{
    for (int i = 0; i < N; i++)
        b[i] = is_inside(i) * noise();
}

/* For a program with no matrix: the mask is 1 inside and 0 on the edge. */
static inline void make_problem(double *b, double *mask)
{
    make_source(b);
    for (int i = 0; i < N; i++)
        mask[i] = is_inside(i);
}

/* The edge's rows are empty. */
static inline sparse upload_laplacian(vecblas_handle handle)
{
    static const int neighbours[] = {-SIDE, -1, 0, 1, SIDE};
    static int32_t offsets[N + 1], columns[5 * N];
    static double values[5 * N];
    for (int i = 0, entry = 0; i < N; offsets[++i] = entry) {
        for (int k = 0; k < 5 && is_inside(i); k++, entry++) {
            columns[entry] = i + neighbours[k];
            values[entry] = neighbours[k] ? -1 : 4;
        }
    }
    return upload_sparse(handle, N, offsets, columns, values);
}

/* Prints |b - A x| / |b|, found with plain loops, and the time since `start`. Gives the program's exit status. */
static inline int report_on_host(const double *x, const double *b, int steps, double start)
{
    const double time = milliseconds() - start;
    double error = 0, size = 0;
    for (int i = SIDE; i < N - SIDE; i++) {
        if (is_inside(i))
            error = hypot(error, b[i] - 4 * x[i] + x[i - 1] + x[i + 1] + x[i - SIDE] + x[i + SIDE]);
        size = hypot(size, b[i]);
    }
    printf("%d steps of conjugate gradients in %.1f ms: |b - A x| / |b| = %.1e\n", steps, time, error / size);
    return error / size < 1e-10 ? 0 : 1;
}

static inline int report(vecblas_handle handle, const double *device_x, const double *b, int steps, double start)
{
    static double x[N];
    check(vecblas_get_vector(handle, N, sizeof *x, device_x, 1, x, 1));
    return report_on_host(x, b, steps, start);
}

#endif
