/* Batches in one call. Member b of x starts at x + b * distx, and gets the bits of the single call. One
 * scalar serves all members, and `result` has an entry for each. An input's distance may be zero. In every routine a
 * negative stride walks backwards, and only an input's may be zero. */
#ifndef VECBLAS_BATCHED_H
#define VECBLAS_BATCHED_H

#include "core.h"

#ifdef __cplusplus
extern "C" {
#endif

VECBLAS_API vecblas_status vecblas_sswap_strided_batched(vecblas_handle handle, int64_t n, float *x, int64_t incx,
                                                         int64_t distx, float *y, int64_t incy, int64_t disty,
                                                         int64_t batch_count);
VECBLAS_API vecblas_status vecblas_dswap_strided_batched(vecblas_handle handle, int64_t n, double *x, int64_t incx,
                                                         int64_t distx, double *y, int64_t incy, int64_t disty,
                                                         int64_t batch_count);
VECBLAS_API vecblas_status vecblas_cswap_strided_batched(vecblas_handle handle, int64_t n, vecblas_complex_float *x,
                                                         int64_t incx, int64_t distx, vecblas_complex_float *y,
                                                         int64_t incy, int64_t disty, int64_t batch_count);
VECBLAS_API vecblas_status vecblas_zswap_strided_batched(vecblas_handle handle, int64_t n, vecblas_complex_double *x,
                                                         int64_t incx, int64_t distx, vecblas_complex_double *y,
                                                         int64_t incy, int64_t disty, int64_t batch_count);

VECBLAS_API vecblas_status vecblas_scopy_strided_batched(vecblas_handle handle, int64_t n, const float *x, int64_t incx,
                                                         int64_t distx, float *y, int64_t incy, int64_t disty,
                                                         int64_t batch_count);
VECBLAS_API vecblas_status vecblas_dcopy_strided_batched(vecblas_handle handle, int64_t n, const double *x,
                                                         int64_t incx, int64_t distx, double *y, int64_t incy,
                                                         int64_t disty, int64_t batch_count);
VECBLAS_API vecblas_status vecblas_ccopy_strided_batched(vecblas_handle handle, int64_t n,
                                                         const vecblas_complex_float *x, int64_t incx, int64_t distx,
                                                         vecblas_complex_float *y, int64_t incy, int64_t disty,
                                                         int64_t batch_count);
VECBLAS_API vecblas_status vecblas_zcopy_strided_batched(vecblas_handle handle, int64_t n,
                                                         const vecblas_complex_double *x, int64_t incx, int64_t distx,
                                                         vecblas_complex_double *y, int64_t incy, int64_t disty,
                                                         int64_t batch_count);

VECBLAS_API vecblas_status vecblas_sscal_strided_batched(vecblas_handle handle, int64_t n, const float *alpha, float *x,
                                                         int64_t incx, int64_t distx, int64_t batch_count);
VECBLAS_API vecblas_status vecblas_dscal_strided_batched(vecblas_handle handle, int64_t n, const double *alpha,
                                                         double *x, int64_t incx, int64_t distx, int64_t batch_count);
VECBLAS_API vecblas_status vecblas_cscal_strided_batched(vecblas_handle handle, int64_t n,
                                                         const vecblas_complex_float *alpha, vecblas_complex_float *x,
                                                         int64_t incx, int64_t distx, int64_t batch_count);
VECBLAS_API vecblas_status vecblas_zscal_strided_batched(vecblas_handle handle, int64_t n,
                                                         const vecblas_complex_double *alpha, vecblas_complex_double *x,
                                                         int64_t incx, int64_t distx, int64_t batch_count);
VECBLAS_API vecblas_status vecblas_csscal_strided_batched(vecblas_handle handle, int64_t n, const float *alpha,
                                                          vecblas_complex_float *x, int64_t incx, int64_t distx,
                                                          int64_t batch_count);
VECBLAS_API vecblas_status vecblas_zdscal_strided_batched(vecblas_handle handle, int64_t n, const double *alpha,
                                                          vecblas_complex_double *x, int64_t incx, int64_t distx,
                                                          int64_t batch_count);

VECBLAS_API vecblas_status vecblas_sdiv_strided_batched(vecblas_handle handle, int64_t n, const float *divisor,
                                                        float *x, int64_t incx, int64_t distx, int64_t batch_count);
VECBLAS_API vecblas_status vecblas_ddiv_strided_batched(vecblas_handle handle, int64_t n, const double *divisor,
                                                        double *x, int64_t incx, int64_t distx, int64_t batch_count);
VECBLAS_API vecblas_status vecblas_cdiv_strided_batched(vecblas_handle handle, int64_t n,
                                                        const vecblas_complex_float *divisor, vecblas_complex_float *x,
                                                        int64_t incx, int64_t distx, int64_t batch_count);
VECBLAS_API vecblas_status vecblas_zdiv_strided_batched(vecblas_handle handle, int64_t n,
                                                        const vecblas_complex_double *divisor,
                                                        vecblas_complex_double *x, int64_t incx, int64_t distx,
                                                        int64_t batch_count);
VECBLAS_API vecblas_status vecblas_csdiv_strided_batched(vecblas_handle handle, int64_t n, const float *divisor,
                                                         vecblas_complex_float *x, int64_t incx, int64_t distx,
                                                         int64_t batch_count);
VECBLAS_API vecblas_status vecblas_zddiv_strided_batched(vecblas_handle handle, int64_t n, const double *divisor,
                                                         vecblas_complex_double *x, int64_t incx, int64_t distx,
                                                         int64_t batch_count);

VECBLAS_API vecblas_status vecblas_saxpy_strided_batched(vecblas_handle handle, int64_t n, const float *alpha,
                                                         const float *x, int64_t incx, int64_t distx, float *y,
                                                         int64_t incy, int64_t disty, int64_t batch_count);
VECBLAS_API vecblas_status vecblas_daxpy_strided_batched(vecblas_handle handle, int64_t n, const double *alpha,
                                                         const double *x, int64_t incx, int64_t distx, double *y,
                                                         int64_t incy, int64_t disty, int64_t batch_count);
VECBLAS_API vecblas_status vecblas_caxpy_strided_batched(vecblas_handle handle, int64_t n,
                                                         const vecblas_complex_float *alpha,
                                                         const vecblas_complex_float *x, int64_t incx, int64_t distx,
                                                         vecblas_complex_float *y, int64_t incy, int64_t disty,
                                                         int64_t batch_count);
VECBLAS_API vecblas_status vecblas_zaxpy_strided_batched(vecblas_handle handle, int64_t n,
                                                         const vecblas_complex_double *alpha,
                                                         const vecblas_complex_double *x, int64_t incx, int64_t distx,
                                                         vecblas_complex_double *y, int64_t incy, int64_t disty,
                                                         int64_t batch_count);

VECBLAS_API vecblas_status vecblas_sdot_strided_batched(vecblas_handle handle, int64_t n, const float *x, int64_t incx,
                                                        int64_t distx, const float *y, int64_t incy, int64_t disty,
                                                        int64_t batch_count, float *result);
VECBLAS_API vecblas_status vecblas_ddot_strided_batched(vecblas_handle handle, int64_t n, const double *x, int64_t incx,
                                                        int64_t distx, const double *y, int64_t incy, int64_t disty,
                                                        int64_t batch_count, double *result);
VECBLAS_API vecblas_status vecblas_cdotu_strided_batched(vecblas_handle handle, int64_t n,
                                                         const vecblas_complex_float *x, int64_t incx, int64_t distx,
                                                         const vecblas_complex_float *y, int64_t incy, int64_t disty,
                                                         int64_t batch_count, vecblas_complex_float *result);
VECBLAS_API vecblas_status vecblas_zdotu_strided_batched(vecblas_handle handle, int64_t n,
                                                         const vecblas_complex_double *x, int64_t incx, int64_t distx,
                                                         const vecblas_complex_double *y, int64_t incy, int64_t disty,
                                                         int64_t batch_count, vecblas_complex_double *result);
VECBLAS_API vecblas_status vecblas_cdotc_strided_batched(vecblas_handle handle, int64_t n,
                                                         const vecblas_complex_float *x, int64_t incx, int64_t distx,
                                                         const vecblas_complex_float *y, int64_t incy, int64_t disty,
                                                         int64_t batch_count, vecblas_complex_float *result);
VECBLAS_API vecblas_status vecblas_zdotc_strided_batched(vecblas_handle handle, int64_t n,
                                                         const vecblas_complex_double *x, int64_t incx, int64_t distx,
                                                         const vecblas_complex_double *y, int64_t incy, int64_t disty,
                                                         int64_t batch_count, vecblas_complex_double *result);

VECBLAS_API vecblas_status vecblas_snrm2_strided_batched(vecblas_handle handle, int64_t n, const float *x, int64_t incx,
                                                         int64_t distx, int64_t batch_count, float *result);
VECBLAS_API vecblas_status vecblas_dnrm2_strided_batched(vecblas_handle handle, int64_t n, const double *x,
                                                         int64_t incx, int64_t distx, int64_t batch_count,
                                                         double *result);
VECBLAS_API vecblas_status vecblas_scnrm2_strided_batched(vecblas_handle handle, int64_t n,
                                                          const vecblas_complex_float *x, int64_t incx, int64_t distx,
                                                          int64_t batch_count, float *result);
VECBLAS_API vecblas_status vecblas_dznrm2_strided_batched(vecblas_handle handle, int64_t n,
                                                          const vecblas_complex_double *x, int64_t incx, int64_t distx,
                                                          int64_t batch_count, double *result);

VECBLAS_API vecblas_status vecblas_sasum_strided_batched(vecblas_handle handle, int64_t n, const float *x, int64_t incx,
                                                         int64_t distx, int64_t batch_count, float *result);
VECBLAS_API vecblas_status vecblas_dasum_strided_batched(vecblas_handle handle, int64_t n, const double *x,
                                                         int64_t incx, int64_t distx, int64_t batch_count,
                                                         double *result);
VECBLAS_API vecblas_status vecblas_scasum_strided_batched(vecblas_handle handle, int64_t n,
                                                          const vecblas_complex_float *x, int64_t incx, int64_t distx,
                                                          int64_t batch_count, float *result);
VECBLAS_API vecblas_status vecblas_dzasum_strided_batched(vecblas_handle handle, int64_t n,
                                                          const vecblas_complex_double *x, int64_t incx, int64_t distx,
                                                          int64_t batch_count, double *result);

VECBLAS_API vecblas_status vecblas_isamax_strided_batched(vecblas_handle handle, int64_t n, const float *x,
                                                          int64_t incx, int64_t distx, int64_t batch_count,
                                                          int64_t *result);
VECBLAS_API vecblas_status vecblas_idamax_strided_batched(vecblas_handle handle, int64_t n, const double *x,
                                                          int64_t incx, int64_t distx, int64_t batch_count,
                                                          int64_t *result);
VECBLAS_API vecblas_status vecblas_icamax_strided_batched(vecblas_handle handle, int64_t n,
                                                          const vecblas_complex_float *x, int64_t incx, int64_t distx,
                                                          int64_t batch_count, int64_t *result);
VECBLAS_API vecblas_status vecblas_izamax_strided_batched(vecblas_handle handle, int64_t n,
                                                          const vecblas_complex_double *x, int64_t incx, int64_t distx,
                                                          int64_t batch_count, int64_t *result);

#ifdef __cplusplus
}
#endif
#endif
