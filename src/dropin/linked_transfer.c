/* libvecblas_cublas: cuBLAS's copies between host and device. */
#include "dropin/linked.h"

/* The caller fills in the first operand as the host's, whichever it is. */
static vecblas_status transfer(struct CUstream_st *stream, vb_transfer t)
{
    if (t.length < 0 || t.runs < 0)
        return vb_layer_report(
            vecblas_private_fail(VECBLAS_STATUS_INVALID_VALUE, t.routine, "a count of elements is negative"));
    t.host_is_anywhere = true;
    const vb_transfer given = t;
    if (!t.to_device) {
        t.host = given.device;
        t.host_step = given.device_step;
        t.device = given.host;
        t.device_step = given.host_step;
    }
    return vb_layer_report(vecblas_private_transfer(vb_linked_backend(), stream, &t));
}

#define VECTOR_PARAMETERS(Int) Int n, Int size, const void *x, Int incx, void *y, Int incy
#define VECTOR_FIELDS __func__, 1, n, (size_t)size, x, incx, y, incy
#define MATRIX_PARAMETERS(Int) Int rows, Int cols, Int size, const void *a, Int lda, void *b, Int ldb
#define MATRIX_FIELDS __func__, rows, cols, (size_t)size, a, lda, b, ldb, .is_matrix = true

#define WAITING(name, Int, SHAPE, sets) \
    CUBLAS(name, (SHAPE##_PARAMETERS(Int))) \
    { \
        return transfer(NULL, (vb_transfer){SHAPE##_FIELDS, .to_device = (sets), .wait = true}); \
    }

#define ASYNC(name, Int, SHAPE, sets) \
    CUBLAS(name, (SHAPE##_PARAMETERS(Int), struct CUstream_st * stream)) \
    { \
        return transfer(stream, (vb_transfer){SHAPE##_FIELDS, .to_device = (sets)}); \
    }

WAITING(cublasSetVector, int, VECTOR, true)
WAITING(cublasSetVector_64, int64_t, VECTOR, true)
WAITING(cublasGetVector, int, VECTOR, false)
WAITING(cublasGetVector_64, int64_t, VECTOR, false)
WAITING(cublasSetMatrix, int, MATRIX, true)
WAITING(cublasSetMatrix_64, int64_t, MATRIX, true)
WAITING(cublasGetMatrix, int, MATRIX, false)
WAITING(cublasGetMatrix_64, int64_t, MATRIX, false)
ASYNC(cublasSetVectorAsync, int, VECTOR, true)
ASYNC(cublasSetVectorAsync_64, int64_t, VECTOR, true)
ASYNC(cublasGetVectorAsync, int, VECTOR, false)
ASYNC(cublasGetVectorAsync_64, int64_t, VECTOR, false)
ASYNC(cublasSetMatrixAsync, int, MATRIX, true)
ASYNC(cublasSetMatrixAsync_64, int64_t, MATRIX, true)
ASYNC(cublasGetMatrixAsync, int, MATRIX, false)
ASYNC(cublasGetMatrixAsync_64, int64_t, MATRIX, false)
