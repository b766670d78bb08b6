/* libvecblas_cublas: cuBLAS's copies between host and device. */
#include "dropin/linked.h"

static vecblas_status transfer(struct CUstream_st *stream, vb_call *call, int64_t size, unsigned how)
{
    if (call->n < 0 || call->rows < 0)
        return vb_layer_report(
            vecblas_private_fail(VECBLAS_STATUS_INVALID_VALUE, call->routine, "a count of elements is negative"));
    return vb_layer_report(
        vecblas_private_copy(vb_linked_backend(), stream, call, (size_t)size, how | VB_HOST_IS_ANYWHERE));
}

#define VECTOR_PARAMETERS(Int) Int n, Int size, const void *x, Int incx, void *y, Int incy
#define VECTOR_CALL \
    &(vb_call) \
    { \
        __func__, .n = 1, n, (vb_operand[]) \
        { \
            {x, .dist = incx}, { y, .dist = incy } \
        } \
    }
#define VECTOR_FORM 0
#define MATRIX_PARAMETERS(Int) Int rows, Int cols, Int size, const void *a, Int lda, void *b, Int ldb
#define MATRIX_CALL \
    &(vb_call) \
    { \
        __func__, .n = rows, cols, (vb_operand[]) \
        { \
            {a, .dist = lda}, { b, .dist = ldb } \
        } \
    }
#define MATRIX_FORM VB_OF_MATRIX

#define WAITING(name, Int, SHAPE, direction) \
    CUBLAS(name, (SHAPE##_PARAMETERS(Int))) \
    { \
        return transfer(NULL, SHAPE##_CALL, size, SHAPE##_FORM | (direction) | VB_WAITS); \
    }

#define ASYNC(name, Int, SHAPE, direction) \
    CUBLAS(name, (SHAPE##_PARAMETERS(Int), struct CUstream_st * stream)) \
    { \
        return transfer(stream, SHAPE##_CALL, size, SHAPE##_FORM | (direction)); \
    }

WAITING(cublasSetVector, int, VECTOR, VB_TO_DEVICE)
WAITING(cublasSetVector_64, int64_t, VECTOR, VB_TO_DEVICE)
WAITING(cublasGetVector, int, VECTOR, VB_TO_HOST)
WAITING(cublasGetVector_64, int64_t, VECTOR, VB_TO_HOST)
WAITING(cublasSetMatrix, int, MATRIX, VB_TO_DEVICE)
WAITING(cublasSetMatrix_64, int64_t, MATRIX, VB_TO_DEVICE)
WAITING(cublasGetMatrix, int, MATRIX, VB_TO_HOST)
WAITING(cublasGetMatrix_64, int64_t, MATRIX, VB_TO_HOST)
ASYNC(cublasSetVectorAsync, int, VECTOR, VB_TO_DEVICE)
ASYNC(cublasSetVectorAsync_64, int64_t, VECTOR, VB_TO_DEVICE)
ASYNC(cublasGetVectorAsync, int, VECTOR, VB_TO_HOST)
ASYNC(cublasGetVectorAsync_64, int64_t, VECTOR, VB_TO_HOST)
ASYNC(cublasSetMatrixAsync, int, MATRIX, VB_TO_DEVICE)
ASYNC(cublasSetMatrixAsync_64, int64_t, MATRIX, VB_TO_DEVICE)
ASYNC(cublasGetMatrixAsync, int, MATRIX, VB_TO_HOST)
ASYNC(cublasGetMatrixAsync_64, int64_t, MATRIX, VB_TO_HOST)
