/* A cuBLAS program outside the project, for the host back end. With LEVEL_3 it must fail to link. */
#include <cublas_v2.h>

int main(void)
{
    cublasHandle_t handle;
    float x[] = {3, 4}, norm = 0;
    if (cublasCreate(&handle) || cublasSnrm2(handle, 2, x, 1, &norm))
        return 1;
#ifdef LEVEL_3
    cublasSgemm(handle, CUBLAS_OP_N, CUBLAS_OP_N, 0, 0, 0, x, x, 1, x, 1, x, x, 1);
#endif
    return cublasDestroy(handle) || norm != 5;
}
