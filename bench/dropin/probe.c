/* A cuBLAS program for measure.py, linked once with cuBLAS and once with vecblas.
 *   probe start      makes a handle, takes one dot product and ends
 *   probe create     prints the milliseconds of the first cublasCreate, once CUDA has started
 *   probe overhead   prints the nanoseconds of an empty cublasSscal, less those of an empty vecblas_sscal */
#include "program.h"

#include <string.h>
#include <vecblas/vecblas.h>

enum { CALLS = 2000000 };

int main(int argc, char **argv)
{
    cublasHandle_t handle;
    float *x, result = 1;
    MUST(cudaMalloc((void **)&x, sizeof *x) || cudaMemset(x, 0, sizeof *x) || cudaDeviceSynchronize());
    const double before = seconds();
    MUST(cublasCreate(&handle));
    if (argc > 1 && strcmp(argv[1], "create") == 0)
        printf("%.2f\n", (seconds() - before) * 1e3);
    MUST(cublasSdot(handle, 1, x, 1, x, 1, &result) || result != 0);

    if (argc > 1 && strcmp(argv[1], "overhead") == 0) {
        vecblas_handle own;
        MUST(vecblas_create(&own, VECBLAS_BACKEND_CUDA));
        const double start = seconds();
        for (int i = 0; i < CALLS; i++)
            MUST(cublasSscal(handle, 0, &result, x, 1));
        const double middle = seconds();
        for (int i = 0; i < CALLS; i++)
            MUST(vecblas_sscal(own, 0, &result, x, 1));
        printf("%.0f\n", ((middle - start) - (seconds() - middle)) / CALLS * 1e9);
        MUST(vecblas_destroy(own));
    }
    return cublasDestroy(handle);
}
