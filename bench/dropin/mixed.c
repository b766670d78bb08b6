/* A cuBLAS program that mixes gemm with level 1: subspace iteration with Gram-Schmidt, on a stream.
 * Prints the largest eigenvalue, and the microseconds that a step takes. */
#include "program.h"

enum { N = 2048, K = 8, STEPS = 100 };

static double step(cublasHandle_t handle, const double *a, double *q, double *z)
{
    double largest = 0, dot, norm;
    MUST(cublasDgemm(handle, CUBLAS_OP_N, CUBLAS_OP_N, N, K, N, &(double){1}, a, N, q, N, &(double){0}, z, N));
    for (int j = 0; j < K; j++) {
        for (int i = 0; i < j; i++)
            MUST(cublasDdot(handle, N, z + i * N, 1, z + j * N, 1, &dot) ||
                 cublasDaxpy(handle, N, &(double){-dot}, z + i * N, 1, z + j * N, 1));
        MUST(cublasDnrm2(handle, N, z + j * N, 1, &norm) || cublasDscal(handle, N, &(double){1 / norm}, z + j * N, 1));
        largest = j ? largest : norm;
    }
    MUST(cublasDcopy(handle, N * K, z, 1, q, 1));
    return largest;
}

int main(void)
{
    static double host[N * N];
    for (int i = 0; i < N * N; i++)
        host[i] = 1.0 / (1 + abs(i / N - i % N));

    cublasHandle_t handle;
    cudaStream_t stream;
    double *a;
    MUST(cublasCreate(&handle) || cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking));
    MUST(cublasSetStream(handle, stream) || cudaMalloc((void **)&a, (N + 2 * K) * N * sizeof *a));
    double *q = a + N * N, *z = q + N * K;
    MUST(cublasSetMatrixAsync(N, N, sizeof *a, host, N, a, N, stream) || cublasDcopy(handle, N * K, a, 1, q, 1));

    double eigenvalue = step(handle, a, q, z);
    const double start = seconds();
    for (int i = 0; i < STEPS; i++)
        eigenvalue = step(handle, a, q, z);
    MUST(cudaStreamSynchronize(stream));
    printf("%.17g %.1f\n", eigenvalue, (seconds() - start) / STEPS * 1e6);
    return cublasDestroy(handle);
}
