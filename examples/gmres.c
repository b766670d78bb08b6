/* Restarted GMRES for convection and diffusion along a line. A cycle stays on the device, and the host waits once for
 * each, to solve its small least-squares problem. */
#include "sparse.h"

#include <math.h>

enum { N = 4096, RESTART = 30, HEIGHT = RESTART + 1 };

typedef struct {
    vecblas_handle handle;
    sparse a;
    vecblas_formula normalise;
    double *b, *x, *v[HEIGHT];
    double *h; /* the Hessenberg matrix by columns, and then the residual's norm */
    double *one, *minus_one;
} solver;

static sparse upload_operator(vecblas_handle handle)
{
    static const double weights[] = {-1.3, 2.1, -0.7};
    static int32_t offsets[N + 1], columns[3 * N];
    static double values[3 * N];
    for (int i = 0, entry = 0; i < N; offsets[++i] = entry) {
        for (int j = i > 0 ? i - 1 : 0; j <= i + 1 && j < N; j++, entry++) {
            columns[entry] = j;
            values[entry] = weights[j - i + 1];
        }
    }
    return upload_sparse(handle, N, offsets, columns, values);
}

/* Classical Gram-Schmidt: the dots' results are the next call's coefficients. */
static void build_basis(const solver *s)
{
    const double *const *basis = (const double *const *)s->v;
    check(vecblas_set_pointer_mode(s->handle, VECBLAS_POINTER_MODE_DEVICE));
    check(vecblas_dcopy(s->handle, N, s->b, 1, s->v[0], 1));
    multiply(s->handle, -1, &s->a, s->x, 1, s->v[0]);
    RUN(s->handle, s->normalise, N, VECBLAS_VECTOR(s->v[0], 1), VECBLAS_DEVICE_SCALAR(s->h + RESTART * HEIGHT));
    for (int j = 0; j < RESTART; j++) {
        double *w = s->v[j + 1], *column = s->h + j * HEIGHT;
        multiply(s->handle, 1, &s->a, s->v[j], 0, w);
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
    static double b[N], x[N + 2], zeros[(HEIGHT + 1) * N]; /* x has a zero beyond both ends */
    double size = 0, error = 0;
    for (int i = 0; i < N; i++)
        size = hypot(size, b[i] = noise());

    solver s = {.normalise = compile("double w[], norm; norm = nrm2(w); w /= norm > 0 ? norm : 1;")};
    check(vecblas_create(&s.handle, VECBLAS_BACKEND_AUTO));
    s.a = upload_operator(s.handle);
    double *vectors = upload(s.handle, (HEIGHT + 1) * N, zeros);
    for (int j = 0; j < HEIGHT; j++)
        s.v[j] = vectors + j * N;
    s.x = vectors + HEIGHT * N;
    s.b = upload(s.handle, N, b);
    s.h = upload(s.handle, (RESTART + 1) * HEIGHT, zeros);
    s.one = upload(s.handle, 2, (double[]){1, -1});
    s.minus_one = s.one + 1;

    int cycles = 1;
    while (cycle(&s) > 1e-11 * size && cycles < 100)
        cycles++;
    check(vecblas_get_vector(s.handle, N, sizeof *x, s.x, 1, x + 1, 1));
    for (int i = 0; i < N; i++)
        error = hypot(error, b[i] - 2.1 * x[i + 1] + 1.3 * x[i] + 0.7 * x[i + 2]);
    printf("%d cycles of GMRES(%d): |b - A x| / |b| = %.1e\n", cycles, RESTART, error / size);

    double *arrays[] = {vectors, s.b, s.h, s.one};
    for (size_t i = 0; i < sizeof arrays / sizeof *arrays; i++)
        check(vecblas_free(s.handle, arrays[i]));
    free_sparse(s.handle, &s.a);
    check(vecblas_formula_destroy(s.normalise));
    check(vecblas_destroy(s.handle));
    return error / size < 1e-10 ? 0 : 1;
}
