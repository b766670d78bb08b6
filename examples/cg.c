/* Conjugate gradients as one writes it for cuSPARSE and cuBLAS, with its scalars on the host. */
#include "laplacian.h"

int main(void)
{
    static double b[N], zeros[N];
    make_source(b);

    vecblas_handle handle;
    check(vecblas_create(&handle, VECBLAS_BACKEND_AUTO));
    const sparse a = upload_laplacian(handle);
    double *x = upload(handle, N, zeros), *q = upload(handle, N, zeros);
    double *r = upload(handle, N, b), *p = upload(handle, N, b);

    const double one = 1, start = milliseconds();
    double rr, pq;
    check(vecblas_ddot(handle, N, r, 1, r, 1, &rr));
    int steps = 0;
    for (const double goal = 1e-22 * rr; rr > goal && steps < N; steps++) {
        multiply(handle, 1, &a, p, 0, q);
        check(vecblas_ddot(handle, N, p, 1, q, 1, &pq));
        const double alpha = rr / pq, minus_alpha = -alpha, last_rr = rr;
        check(vecblas_daxpy(handle, N, &alpha, p, 1, x, 1));
        check(vecblas_daxpy(handle, N, &minus_alpha, q, 1, r, 1));
        check(vecblas_ddot(handle, N, r, 1, r, 1, &rr));
        const double beta = rr / last_rr;
        check(vecblas_dscal(handle, N, &beta, p, 1));
        check(vecblas_daxpy(handle, N, &one, r, 1, p, 1));
    }
    const int failed = report(handle, x, b, steps, start);

    double *vectors[] = {x, q, r, p};
    for (size_t i = 0; i < sizeof vectors / sizeof *vectors; i++)
        check(vecblas_free(handle, vectors[i]));
    free_sparse(handle, &a);
    check(vecblas_destroy(handle));
    return failed;
}
