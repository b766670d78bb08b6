/* The little of cuBLAS that the mock has, declared here so that it needs no CUDA. */
#ifndef MOCK_H
#define MOCK_H

#include <stdatomic.h>

#ifndef CUBLAS_V2_H_
typedef struct cublasContext *cublasHandle_t;

int cublasCreate_v2(cublasHandle_t *handle);
int cublasDestroy_v2(cublasHandle_t handle);
int cublasSetStream_v2(cublasHandle_t handle, void *stream);
int cublasGetStream_v2(cublasHandle_t handle, void **stream);
int cublasSetPointerMode_v2(cublasHandle_t handle, int mode);
int cublasGetPointerMode_v2(cublasHandle_t handle, int *mode);
int cublasSscal_v2(cublasHandle_t handle, int n, const float *alpha, float *x, int incx);
int cublasScopy_v2(cublasHandle_t handle, int n, const float *x, int incx, float *y, int incy);
int cublasScalEx(cublasHandle_t handle, int n, const void *alpha, int ktype, void *x, int xtype, int incx, int exec);
int cublasSgemm_v2(cublasHandle_t handle);
#endif

/* The mock computes nothing. It answers a call on one of its own handles with this, which vecblas never gives. */
enum { MOCK_STATUS = 16 };

/* They pass by any preloaded library. */
int mock_create(struct cublasContext **handle);
int mock_destroy(struct cublasContext *handle);

/* In a library linked to the mock, as cuSOLVER is to cuBLAS: the status of a scal on a handle of its own. */
int mock_solver_run(void);

#endif
