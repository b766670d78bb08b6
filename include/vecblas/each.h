/* Batches with a scalar for each member. The scalars are a strided vector of batch_count elements, and follow the
 * pointer mode. The rest is as in batched.h, and each member gets the bits of the single call. */
#ifndef VECBLAS_EACH_H
#define VECBLAS_EACH_H

#include "core.h"

#ifdef __cplusplus
extern "C" {
#endif

/* y = alpha x + y. With a distx of zero, that is a rank-1 update. */
VECBLAS_API vecblas_status vecblas_saxpy_each(vecblas_handle handle, int64_t n, const float *alpha, int64_t incalpha,
                                              const float *x, int64_t incx, int64_t distx, float *y, int64_t incy,
                                              int64_t disty, int64_t batch_count);
VECBLAS_API vecblas_status vecblas_daxpy_each(vecblas_handle handle, int64_t n, const double *alpha, int64_t incalpha,
                                              const double *x, int64_t incx, int64_t distx, double *y, int64_t incy,
                                              int64_t disty, int64_t batch_count);
VECBLAS_API vecblas_status vecblas_caxpy_each(vecblas_handle handle, int64_t n, const vecblas_complex_float *alpha,
                                              int64_t incalpha, const vecblas_complex_float *x, int64_t incx,
                                              int64_t distx, vecblas_complex_float *y, int64_t incy, int64_t disty,
                                              int64_t batch_count);
VECBLAS_API vecblas_status vecblas_zaxpy_each(vecblas_handle handle, int64_t n, const vecblas_complex_double *alpha,
                                              int64_t incalpha, const vecblas_complex_double *x, int64_t incx,
                                              int64_t distx, vecblas_complex_double *y, int64_t incy, int64_t disty,
                                              int64_t batch_count);

/* x = alpha x */
VECBLAS_API vecblas_status vecblas_sscal_each(vecblas_handle handle, int64_t n, const float *alpha, int64_t incalpha,
                                              float *x, int64_t incx, int64_t distx, int64_t batch_count);
VECBLAS_API vecblas_status vecblas_dscal_each(vecblas_handle handle, int64_t n, const double *alpha, int64_t incalpha,
                                              double *x, int64_t incx, int64_t distx, int64_t batch_count);
VECBLAS_API vecblas_status vecblas_cscal_each(vecblas_handle handle, int64_t n, const vecblas_complex_float *alpha,
                                              int64_t incalpha, vecblas_complex_float *x, int64_t incx, int64_t distx,
                                              int64_t batch_count);
VECBLAS_API vecblas_status vecblas_zscal_each(vecblas_handle handle, int64_t n, const vecblas_complex_double *alpha,
                                              int64_t incalpha, vecblas_complex_double *x, int64_t incx, int64_t distx,
                                              int64_t batch_count);
VECBLAS_API vecblas_status vecblas_csscal_each(vecblas_handle handle, int64_t n, const float *alpha, int64_t incalpha,
                                               vecblas_complex_float *x, int64_t incx, int64_t distx,
                                               int64_t batch_count);
VECBLAS_API vecblas_status vecblas_zdscal_each(vecblas_handle handle, int64_t n, const double *alpha, int64_t incalpha,
                                               vecblas_complex_double *x, int64_t incx, int64_t distx,
                                               int64_t batch_count);

/* x = x / divisor. A zero on the host refuses the call. On the device it leaves its member unchanged, and is a late
 * fault (see vecblas_synchronize). */
VECBLAS_API vecblas_status vecblas_sdiv_each(vecblas_handle handle, int64_t n, const float *divisor, int64_t incdivisor,
                                             float *x, int64_t incx, int64_t distx, int64_t batch_count);
VECBLAS_API vecblas_status vecblas_ddiv_each(vecblas_handle handle, int64_t n, const double *divisor,
                                             int64_t incdivisor, double *x, int64_t incx, int64_t distx,
                                             int64_t batch_count);
VECBLAS_API vecblas_status vecblas_cdiv_each(vecblas_handle handle, int64_t n, const vecblas_complex_float *divisor,
                                             int64_t incdivisor, vecblas_complex_float *x, int64_t incx, int64_t distx,
                                             int64_t batch_count);
VECBLAS_API vecblas_status vecblas_zdiv_each(vecblas_handle handle, int64_t n, const vecblas_complex_double *divisor,
                                             int64_t incdivisor, vecblas_complex_double *x, int64_t incx, int64_t distx,
                                             int64_t batch_count);
VECBLAS_API vecblas_status vecblas_csdiv_each(vecblas_handle handle, int64_t n, const float *divisor,
                                              int64_t incdivisor, vecblas_complex_float *x, int64_t incx, int64_t distx,
                                              int64_t batch_count);
VECBLAS_API vecblas_status vecblas_zddiv_each(vecblas_handle handle, int64_t n, const double *divisor,
                                              int64_t incdivisor, vecblas_complex_double *x, int64_t incx,
                                              int64_t distx, int64_t batch_count);

#ifdef __cplusplus
}
#endif
#endif
