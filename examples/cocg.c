/* Conjugate orthogonal conjugate gradients (COCG), for a matrix that is complex and symmetric: here the Helmholtz
 * equation on a square, with damping. A step is two formulas, and the host looks only at every tenth. */
#include "laplacian.h"

#include <complex.h>

static const char *const helmholtz_text = "complex double q[], p[], left[], right[], up[], down[];"
                                          "double mask[]; complex double k2;"
                                          "q = mask * ((4 - k2) * p - left - right - up - down);";

/* It is CG with dotu, which does not conjugate. */
static const char *const step_text = "complex double x[], r[], p[], q[], rr; double residual;"
                                     "pq = dotu(p, q);"
                                     "a = pq != 0 ? rr / pq : 0;"
                                     "r -= a * q;"
                                     "next = dotu(r, r);"
                                     "residual = nrm2(r);"
                                     "turned = r + (rr != 0 ? next / rr : 0) * p;"
                                     "x += a * p;"
                                     "p = turned;"
                                     "rr = next;";

static double complex *upload_complex(vecblas_handle handle, int64_t n, const double complex *host)
{
    return (double complex *)upload(handle, 2 * n, (const double *)host);
}

int main(void)
{
    static double host_mask[N];
    static double complex b[N], solution[N];
    const double complex k2 = 0.3 + 0.05 * I, source = 1 + I, source_squared = source * source;
    for (int i = 0; i < N; i++)
        host_mask[i] = is_inside(i);
    b[N / 2 + SIDE / 3] = source;

    vecblas_handle handle;
    check(vecblas_create(&handle, VECBLAS_BACKEND_AUTO));
    vecblas_formula helmholtz = compile(helmholtz_text), step = compile(step_text);
    double complex *x = upload_complex(handle, N, solution), *q = upload_complex(handle, N, solution);
    double complex *r = upload_complex(handle, N, b), *p = upload_complex(handle, N, b);
    double complex *rr = upload_complex(handle, 1, &source_squared), *inner = p + SIDE;
    double *mask = upload(handle, N, host_mask), *residual = upload(handle, 1, &(double){cabs(source)});

    int steps = 0;
    for (; steps < N && (steps % 10 != 0 || read_scalar(handle, residual) > 1e-11); steps++) {
        RUN(handle, helmholtz, N - 2 * SIDE, VECBLAS_VECTOR(q + SIDE, 1), VECBLAS_VECTOR(inner, 1),
            VECBLAS_VECTOR(inner - 1, 1), VECBLAS_VECTOR(inner + 1, 1), VECBLAS_VECTOR(inner - SIDE, 1),
            VECBLAS_VECTOR(inner + SIDE, 1), VECBLAS_VECTOR(mask + SIDE, 1), VECBLAS_HOST_SCALAR(&k2));
        RUN(handle, step, N, VECBLAS_VECTOR(x, 1), VECBLAS_VECTOR(r, 1), VECBLAS_VECTOR(p, 1), VECBLAS_VECTOR(q, 1),
            VECBLAS_DEVICE_SCALAR(rr), VECBLAS_DEVICE_SCALAR(residual));
    }

    check(vecblas_get_vector(handle, N, sizeof *x, x, 1, solution, 1));
    double error = 0;
    for (const double complex *u = solution + SIDE; u < solution + N - SIDE; u++)
        if (is_inside((int)(u - solution)))
            error = hypot(error, cabs(b[u - solution] - (4 - k2) * *u + u[-1] + u[1] + u[-SIDE] + u[SIDE]));
    printf("%d steps of COCG: |b - A x| = %.1e\n", steps, error);

    void *memory[] = {x, r, p, q, rr, mask, residual};
    for (size_t i = 0; i < sizeof memory / sizeof *memory; i++)
        check(vecblas_free(handle, memory[i]));
    check(vecblas_formula_destroy(helmholtz));
    check(vecblas_formula_destroy(step));
    check(vecblas_destroy(handle));
    return error < 1e-10 ? 0 : 1;
}
