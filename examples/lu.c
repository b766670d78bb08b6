/* LU factorisation with partial pivoting, of a column-major matrix, from level-1 calls alone. */
#include "example.h"

#include <math.h>

enum { N = 96 };

/* Leaves L below a's diagonal and U from it up. Row i of L U is row order[i] of the matrix given. */
static void factor(vecblas_handle handle, double *a, int *order)
{
    for (int k = 0; k < N - 1; k++) {
        double *corner = a + k * N + k, row[N];
        int64_t pivot;
        check(vecblas_idamax(handle, N - k, corner, 1, &pivot));
        const int p = k + (int)pivot - 1, was = order[k];
        check(vecblas_dswap(handle, N, a + k, N, a + p, N));
        order[k] = order[p];
        order[p] = was;

        check(vecblas_get_vector(handle, N - k, sizeof *a, corner, N, row, 1));
        check(vecblas_ddiv(handle, N - k - 1, &row[0], corner + 1, 1)); /* refuses a singular matrix's zero */
        for (int j = 1; j < N - k; j++)
            check(vecblas_daxpy(handle, N - k - 1, &(double){-row[j]}, corner + 1, 1, corner + j * N + 1, 1));
    }
}

static double relative_residual(const double *a, const double *lu, const int *order)
{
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
    int order[N];
    for (int i = 0; i < N * N; i++)
        a[i] = i ? noise() : 0; /* with that zero, it cannot be done without pivoting */
    for (int i = 0; i < N; i++)
        order[i] = i;

    vecblas_handle handle;
    check(vecblas_create(&handle, VECBLAS_BACKEND_AUTO));
    double *device = upload(handle, N * N, a);
    factor(handle, device, order);
    check(vecblas_get_matrix(handle, N, N, sizeof *lu, device, N, lu, N));
    check(vecblas_free(handle, device));
    check(vecblas_destroy(handle));

    const double residual = relative_residual(a, lu, order);
    printf("LU of a %d x %d matrix: |P A - L U| / |A| = %.1e\n", N, N, residual);
    return residual < 1e-14 ? 0 : 1;
}
