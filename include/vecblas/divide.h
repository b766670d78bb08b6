/* True division by a scalar. A divisor of zero leaves x unchanged and is an invalid value: from the call in
 * host pointer mode, and as a late fault in device mode (see vecblas_synchronize). */
#ifndef VECBLAS_DIVIDE_H
#define VECBLAS_DIVIDE_H

#include "core.h"

#ifdef __cplusplus
extern "C" {
#endif

/* x = x / divisor */
VECBLAS_API vecblas_status vecblas_sdiv(vecblas_handle handle, int64_t n, const float *divisor, float *x, int64_t incx);
VECBLAS_API vecblas_status vecblas_ddiv(vecblas_handle handle, int64_t n, const double *divisor, double *x,
                                        int64_t incx);
VECBLAS_API vecblas_status vecblas_cdiv(vecblas_handle handle, int64_t n, const vecblas_complex_float *divisor,
                                        vecblas_complex_float *x, int64_t incx);
VECBLAS_API vecblas_status vecblas_zdiv(vecblas_handle handle, int64_t n, const vecblas_complex_double *divisor,
                                        vecblas_complex_double *x, int64_t incx);
VECBLAS_API vecblas_status vecblas_csdiv(vecblas_handle handle, int64_t n, const float *divisor,
                                         vecblas_complex_float *x, int64_t incx);
VECBLAS_API vecblas_status vecblas_zddiv(vecblas_handle handle, int64_t n, const double *divisor,
                                         vecblas_complex_double *x, int64_t incx);

/* The same, but an infinite quotient becomes the largest finite value of its sign. */
VECBLAS_API vecblas_status vecblas_sdiv_saturate(vecblas_handle handle, int64_t n, const float *divisor, float *x,
                                                 int64_t incx);
VECBLAS_API vecblas_status vecblas_ddiv_saturate(vecblas_handle handle, int64_t n, const double *divisor, double *x,
                                                 int64_t incx);

/* Clamps by thresholds, which is not division: see the manual, and prefer div_saturate. */
VECBLAS_API vecblas_status vecblas_sdiv_threshold(vecblas_handle handle, int64_t n, const float *divisor, float *x,
                                                  int64_t incx);
VECBLAS_API vecblas_status vecblas_ddiv_threshold(vecblas_handle handle, int64_t n, const double *divisor, double *x,
                                                  int64_t incx);

#ifdef __cplusplus
}
#endif
#endif
