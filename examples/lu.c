/* LU factorisation with partial pivoting, of a column-major matrix. The pivots stay on the device, so the host never
 * waits until the end. */
#include "example.h"

#include <math.h>

enum { N = 96 };

/* Leaves L below a's diagonal and U from it up. Step k exchanged row k with the pivots[k]-th from there. */
static void factor(vecblas_handle handle, double *a, int64_t *pivots, double *row)
{
    vecblas_formula negate = compile("double from[], to[]; to = -from;");
    check(vecblas_set_pointer_mode(handle, VECBLAS_POINTER_MODE_DEVICE));
    for (int k = 0, rest = N - 1; rest > 0; k++, rest--) {
        double *corner = a + k * N + k;
        const vecblas_indices pivot = {pivots + k, 1, rest + 1, VECBLAS_INDEX_TYPE_INT64, VECBLAS_INDEX_BASE_ONE};
        check(vecblas_idamax(handle, rest + 1, corner, 1, pivots + k));
        check(vecblas_dlaswp(handle, N, a + k, N, 1, 0, &pivot, 1));
        check(vecblas_ddiv(handle, rest, corner, corner + 1, 1));

        /* Each later column loses its own multiple of this one. */
        RUN(handle, negate, rest, VECBLAS_VECTOR(corner + N, N), VECBLAS_VECTOR(row, 1));
        check(vecblas_daxpy_each(handle, rest, row, 1, corner + 1, 1, 0, corner + N + 1, 1, N, rest));
    }
    check(vecblas_formula_destroy(negate));
    check(vecblas_synchronize(handle)); /* reports a singular matrix's zero divisor */
}

static double relative_residual(const double *a, const double *lu, const int64_t *pivots)
{
    int order[N];
    for (int i = 0; i < N; i++)
        order[i] = i;
    for (int k = 0; k < N - 1; k++) {
        const int was = order[k];
        order[k] = order[k + pivots[k] - 1];
        order[k + pivots[k] - 1] = was;
    }
    double error = 0, size = 0;
    for (int i = 0; i < N; i++) {
        for (int j = 0; j < N; j++) {
            double product = 0;
            for (int k = 0; k <= i && k <= j; k++)
                product += (k == i ? 1 : lu[k * N + i]) * lu[j * N + k];
            error = hypot(error, product - a[j * N + order[i]]);
            size = hypot(size, a[j * N + i]);
        }
    }
    return error / size;
}

int main(void)
{
    static double a[N * N], lu[N * N];
    int64_t pivots[N - 1], *device_pivots;
    for (int i = 0; i < N * N; i++)
        a[i] = i ? noise() : 0; /* with that zero, it cannot be done without pivoting */

    vecblas_handle handle;
    check(vecblas_create(&handle, VECBLAS_BACKEND_AUTO));
    double *device = upload(handle, N * N, a), *row = upload(handle, N, a);
    check(vecblas_malloc(handle, (void **)&device_pivots, sizeof pivots));
    factor(handle, device, device_pivots, row);
    check(vecblas_get_matrix(handle, N, N, sizeof *lu, device, N, lu, N));
    check(vecblas_get_vector(handle, N - 1, sizeof *pivots, device_pivots, 1, pivots, 1));
    check(vecblas_free(handle, device_pivots));
    check(vecblas_free(handle, row));
    check(vecblas_free(handle, device));
    check(vecblas_destroy(handle));

    const double residual = relative_residual(a, lu, pivots);
    printf("LU of a %d x %d matrix: |P A - L U| / |A| = %.1e\n", N, N, residual);
    return residual < 1e-14 ? 0 : 1;
}
