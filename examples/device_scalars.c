/* Normalises a vector in a CUDA program of one's own: memory from cudaMalloc, a stream, and a norm that stays on the
 * GPU, so that nothing waits until the end. Link cudart. */
#include "example.h"

#include <cuda_runtime_api.h>

int main(void)
{
    float host[2] = {3, 4}, *x, *norm;
    cudaStream_t stream;
    vecblas_handle handle;
    check(vecblas_create(&handle, VECBLAS_BACKEND_CUDA));
    if (cudaStreamCreate(&stream) || cudaMalloc((void **)&x, sizeof host) || cudaMalloc((void **)&norm, sizeof *norm) ||
        cudaMemcpyAsync(x, host, sizeof host, cudaMemcpyHostToDevice, stream))
        return 1;

    check(vecblas_set_stream(handle, stream));
    check(vecblas_set_pointer_mode(handle, VECBLAS_POINTER_MODE_DEVICE));
    check(vecblas_snrm2(handle, 2, x, 1, norm));
    check(vecblas_sdiv(handle, 2, norm, x, 1));
    if (cudaMemcpyAsync(host, x, sizeof host, cudaMemcpyDeviceToHost, stream))
        return 1;
    check(vecblas_synchronize(handle)); /* which would report a norm of zero */

    printf("%g %g\n", host[0], host[1]);
    check(vecblas_destroy(handle));
    return cudaFree(x) || cudaFree(norm) || cudaStreamDestroy(stream) || host[0] != 0.6F || host[1] != 0.8F;
}
