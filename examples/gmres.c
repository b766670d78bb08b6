/* Restarted GMRES for convection and diffusion along a line. A cycle stays on the device, and the host waits once for
 * each, to solve its small least-squares problem. */
#include "example.h"

#include <math.h>

enum { N = 4096, RESTART = 30, HEIGHT = RESTART + 1, PITCH = N + 2 }; /* each vector has a zero beyond both ends */

#define OPERATOR "(2.1 * at - 1.3 * left - 0.7 * right)"
#define NEIGHBOURS(x) VECBLAS_VECTOR((x)-1, 1), VECBLAS_VECTOR(x, 1), VECBLAS_VECTOR((x) + 1, 1)

typedef struct {
    vecblas_handle handle;
    vecblas_formula residual, product, normalise;
    double *b, *x, *v[HEIGHT];
    double *h; /* the Hessenberg matrix by columns, and then the residual's norm */
    double *one, *minus_one;
} solver;

/* Classical Gram-Schmidt: the dots' results are the next call's coefficients. */
static void build_basis(const solver *s)
{
    const double *const *basis = (const double *const *)s->v;
    check(vecblas_set_pointer_mode(s->handle, VECBLAS_POINTER_MODE_DEVICE));
    RUN(s->handle, s->residual, N, NEIGHBOURS(s->x), VECBLAS_VECTOR(s->b, 1), VECBLAS_VECTOR(s->v[0], 1));
    RUN(s->handle, s->normalise, N, VECBLAS_VECTOR(s->v[0], 1), VECBLAS_DEVICE_SCALAR(s->h + RESTART * HEIGHT));
    for (int j = 0; j < RESTART; j++) {
        double *w = s->v[j + 1], *column = s->h + j * HEIGHT;
        RUN(s->handle, s->product, N, NEIGHBOURS(s->v[j]), VECBLAS_VECTOR(w, 1));
        check(vecblas_dmdot(s->handle, N, j + 1, basis, 1, w, 1, column));
        check(vecblas_dmaxpy(s->handle, N, j + 1, s->minus_one, column, basis, 1, s->one, w, 1));
        RUN(s->handle, s->normalise, N, VECBLAS_VECTOR(w, 1), VECBLAS_DEVICE_SCALAR(column + j + 1));
    }
}

/* Makes h triangular by rotations, and leaves the solution in its last column. Returns the residual's norm. */
static double least_squares(double h[RESTART + 1][HEIGHT])
{
    double *y = h[RESTART];
    for (int j = 0; j < RESTART; j++) {
        const double r = hypot(h[j][j], h[j][j + 1]), c = r > 0 ? h[j][j] / r : 1, s = r > 0 ? h[j][j + 1] / r : 0;
        for (int later = j; later <= RESTART; later++) {
            const double top = h[later][j], bottom = h[later][j + 1];
            h[later][j] = c * top + s * bottom;
            h[later][j + 1] = c * bottom - s * top;
        }
    }
    for (int j = RESTART - 1; j >= 0; j--) {
        y[j] = h[j][j] != 0 ? y[j] / h[j][j] : 0;
        for (int i = 0; i < j; i++)
            y[i] -= h[j][i] * y[j];
    }
    return fabs(y[RESTART]);
}

static double cycle(const solver *s)
{
    double h[RESTART + 1][HEIGHT];
    build_basis(s);
    check(vecblas_get_vector(s->handle, (RESTART + 1) * HEIGHT, sizeof(double), s->h, 1, h, 1));
    const double left = least_squares(h), one = 1;
    check(vecblas_set_pointer_mode(s->handle, VECBLAS_POINTER_MODE_HOST));
    check(vecblas_dmaxpy(s->handle, N, RESTART, &one, h[RESTART], (const double *const *)s->v, 1, &one, s->x, 1));
    return left;
}

int main(void)
{
    static double b[N], x[PITCH], zeros[(HEIGHT + 1) * PITCH];
    double size = 0, error = 0;
    for (int i = 0; i < N; i++)
        size = hypot(size, b[i] = noise());

    solver s = {NULL, compile("double left[], at[], right[], b[], r[]; r = b - " OPERATOR ";"),
                compile("double left[], at[], right[], w[]; w = " OPERATOR ";"),
                compile("double w[], norm; norm = nrm2(w); w /= norm > 0 ? norm : 1;")};
    check(vecblas_create(&s.handle, VECBLAS_BACKEND_AUTO));
    double *vectors = upload(s.handle, (HEIGHT + 1) * PITCH, zeros);
    for (int j = 0; j < HEIGHT; j++)
        s.v[j] = vectors + j * PITCH + 1;
    s.x = vectors + HEIGHT * PITCH + 1;
    s.b = upload(s.handle, N, b);
    s.h = upload(s.handle, (RESTART + 1) * HEIGHT, zeros);
    s.one = upload(s.handle, 2, (double[]){1, -1});
    s.minus_one = s.one + 1;

    int cycles = 1;
    while (cycle(&s) > 1e-11 * size && cycles < 100)
        cycles++;
    check(vecblas_get_vector(s.handle, PITCH, sizeof *x, s.x - 1, 1, x, 1));
    for (int i = 0; i < N; i++)
        error = hypot(error, b[i] - 2.1 * x[i + 1] + 1.3 * x[i] + 0.7 * x[i + 2]);
    printf("%d cycles of GMRES(%d): |b - A x| / |b| = %.1e\n", cycles, RESTART, error / size);

    double *arrays[] = {vectors, s.b, s.h, s.one};
    for (size_t i = 0; i < sizeof arrays / sizeof *arrays; i++)
        check(vecblas_free(s.handle, arrays[i]));
    check(vecblas_formula_destroy(s.residual));
    check(vecblas_formula_destroy(s.product));
    check(vecblas_formula_destroy(s.normalise));
    check(vecblas_destroy(s.handle));
    return error / size < 1e-10 ? 0 : 1;
}
