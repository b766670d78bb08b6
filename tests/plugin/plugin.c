/* A plug-in with its own copy of the library. */
#include <vecblas/vecblas.h>

int sum_on(struct CUstream_st *stream, int64_t n, const float *x, float *sum);

int sum_on(struct CUstream_st *stream, int64_t n, const float *x, float *sum)
{
    vecblas_handle handle;
    return vecblas_create(&handle, VECBLAS_BACKEND_CUDA) || vecblas_set_stream(handle, stream) ||
           vecblas_set_pointer_mode(handle, VECBLAS_POINTER_MODE_DEVICE) || vecblas_sasum(handle, n, x, 1, sum) ||
           vecblas_destroy(handle);
}
