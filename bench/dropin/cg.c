/* examples/cg.c with cuBLAS alone. With an argument it uses device pointer mode for the dots, and reads each back. */
#include "../../examples/laplacian.h"
#include "program.h"

static cublasHandle_t handle;
static double *on_device; /* a dot's result, or NULL for host pointer mode */

static double dot(const double *x, const double *y)
{
    double result = 0;
    MUST(cublasSetPointerMode(handle, on_device ? CUBLAS_POINTER_MODE_DEVICE : CUBLAS_POINTER_MODE_HOST));
    MUST(cublasDdot(handle, N, x, 1, y, 1, on_device ? on_device : &result));
    MUST(on_device && cudaMemcpy(&result, on_device, sizeof result, cudaMemcpyDeviceToHost));
    MUST(cublasSetPointerMode(handle, CUBLAS_POINTER_MODE_HOST));
    return result;
}

static void axpy(int n, double alpha, const double *x, double *y) { MUST(cublasDaxpy(handle, n, &alpha, x, 1, y, 1)); }
static void scal(int n, double alpha, double *x, int inc) { MUST(cublasDscal(handle, n, &alpha, x, inc)); }

static void laplacian(const double *p, double *q)
{
    const int n = N - 2 * SIDE, offsets[] = {-1, 1, -SIDE, SIDE};
    scal(n, 0, q + SIDE, 1);
    axpy(n, 4, p + SIDE, q + SIDE);
    for (int i = 0; i < 4; i++)
        axpy(n, -1, p + SIDE + offsets[i], q + SIDE);
    scal(SIDE, 0, q, SIDE);
    scal(SIDE, 0, q + SIDE - 1, SIDE);
}

int main(int argc, char **argv)
{
    static double b[N], host[N];
    double *x;
    make_problem(b, host);
    MUST(cublasCreate(&handle) || cudaMalloc((void **)&x, 4 * sizeof b + sizeof *x) || cudaMemset(x, 0, 2 * sizeof b));
    double *q = x + N, *r = q + N, *p = r + N;
    MUST(cudaMemcpy(r, b, sizeof b, cudaMemcpyHostToDevice) || cudaMemcpy(p, b, sizeof b, cudaMemcpyHostToDevice));
    on_device = argc > 1 ? p + N : NULL;

    const double start = milliseconds();
    double rr = dot(r, r);
    int steps = 0;
    for (const double goal = 1e-22 * rr; rr > goal && steps < N; steps++) {
        laplacian(p, q);
        const double alpha = rr / dot(p, q), last_rr = rr;
        axpy(N, alpha, p, x);
        axpy(N, -alpha, q, r);
        rr = dot(r, r);
        scal(N, rr / last_rr, p, 1);
        axpy(N, 1, r, p);
    }
    MUST(cudaMemcpy(host, x, sizeof host, cudaMemcpyDeviceToHost));
    return report_on_host(host, b, steps, start) || cudaFree(x) || cublasDestroy(handle);
}
