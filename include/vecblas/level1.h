/* BLAS level 1. Element i lies at i * inc, or at (n - 1 - i) * -inc if inc is negative, and a call gives what
 * the plain loop over i gives. scal, nrm2, asum, iamax and iamin treat a vector with inc <= 0 as empty. */
#ifndef VECBLAS_LEVEL1_H
#define VECBLAS_LEVEL1_H

#include "core.h"

#ifdef __cplusplus
extern "C" {
#endif

/* x and y change places */
VECBLAS_API vecblas_status vecblas_sswap(vecblas_handle handle, int64_t n, float *x, int64_t incx, float *y,
                                         int64_t incy);
VECBLAS_API vecblas_status vecblas_dswap(vecblas_handle handle, int64_t n, double *x, int64_t incx, double *y,
                                         int64_t incy);
VECBLAS_API vecblas_status vecblas_cswap(vecblas_handle handle, int64_t n, vecblas_complex_float *x, int64_t incx,
                                         vecblas_complex_float *y, int64_t incy);
VECBLAS_API vecblas_status vecblas_zswap(vecblas_handle handle, int64_t n, vecblas_complex_double *x, int64_t incx,
                                         vecblas_complex_double *y, int64_t incy);

/* y = x */
VECBLAS_API vecblas_status vecblas_scopy(vecblas_handle handle, int64_t n, const float *x, int64_t incx, float *y,
                                         int64_t incy);
VECBLAS_API vecblas_status vecblas_dcopy(vecblas_handle handle, int64_t n, const double *x, int64_t incx, double *y,
                                         int64_t incy);
VECBLAS_API vecblas_status vecblas_ccopy(vecblas_handle handle, int64_t n, const vecblas_complex_float *x, int64_t incx,
                                         vecblas_complex_float *y, int64_t incy);
VECBLAS_API vecblas_status vecblas_zcopy(vecblas_handle handle, int64_t n, const vecblas_complex_double *x,
                                         int64_t incx, vecblas_complex_double *y, int64_t incy);

/* x = alpha x */
VECBLAS_API vecblas_status vecblas_sscal(vecblas_handle handle, int64_t n, const float *alpha, float *x, int64_t incx);
VECBLAS_API vecblas_status vecblas_dscal(vecblas_handle handle, int64_t n, const double *alpha, double *x,
                                         int64_t incx);
VECBLAS_API vecblas_status vecblas_cscal(vecblas_handle handle, int64_t n, const vecblas_complex_float *alpha,
                                         vecblas_complex_float *x, int64_t incx);
VECBLAS_API vecblas_status vecblas_zscal(vecblas_handle handle, int64_t n, const vecblas_complex_double *alpha,
                                         vecblas_complex_double *x, int64_t incx);
VECBLAS_API vecblas_status vecblas_csscal(vecblas_handle handle, int64_t n, const float *alpha,
                                          vecblas_complex_float *x, int64_t incx);
VECBLAS_API vecblas_status vecblas_zdscal(vecblas_handle handle, int64_t n, const double *alpha,
                                          vecblas_complex_double *x, int64_t incx);

/* y = alpha x + y */
VECBLAS_API vecblas_status vecblas_saxpy(vecblas_handle handle, int64_t n, const float *alpha, const float *x,
                                         int64_t incx, float *y, int64_t incy);
VECBLAS_API vecblas_status vecblas_daxpy(vecblas_handle handle, int64_t n, const double *alpha, const double *x,
                                         int64_t incx, double *y, int64_t incy);
VECBLAS_API vecblas_status vecblas_caxpy(vecblas_handle handle, int64_t n, const vecblas_complex_float *alpha,
                                         const vecblas_complex_float *x, int64_t incx, vecblas_complex_float *y,
                                         int64_t incy);
VECBLAS_API vecblas_status vecblas_zaxpy(vecblas_handle handle, int64_t n, const vecblas_complex_double *alpha,
                                         const vecblas_complex_double *x, int64_t incx, vecblas_complex_double *y,
                                         int64_t incy);

/* result = the sum of x[i] y[i]; dotc conjugates x */
VECBLAS_API vecblas_status vecblas_sdot(vecblas_handle handle, int64_t n, const float *x, int64_t incx, const float *y,
                                        int64_t incy, float *result);
VECBLAS_API vecblas_status vecblas_ddot(vecblas_handle handle, int64_t n, const double *x, int64_t incx,
                                        const double *y, int64_t incy, double *result);
VECBLAS_API vecblas_status vecblas_cdotu(vecblas_handle handle, int64_t n, const vecblas_complex_float *x, int64_t incx,
                                         const vecblas_complex_float *y, int64_t incy, vecblas_complex_float *result);
VECBLAS_API vecblas_status vecblas_zdotu(vecblas_handle handle, int64_t n, const vecblas_complex_double *x,
                                         int64_t incx, const vecblas_complex_double *y, int64_t incy,
                                         vecblas_complex_double *result);
VECBLAS_API vecblas_status vecblas_cdotc(vecblas_handle handle, int64_t n, const vecblas_complex_float *x, int64_t incx,
                                         const vecblas_complex_float *y, int64_t incy, vecblas_complex_float *result);
VECBLAS_API vecblas_status vecblas_zdotc(vecblas_handle handle, int64_t n, const vecblas_complex_double *x,
                                         int64_t incx, const vecblas_complex_double *y, int64_t incy,
                                         vecblas_complex_double *result);

/* result = the Euclidean norm */
VECBLAS_API vecblas_status vecblas_snrm2(vecblas_handle handle, int64_t n, const float *x, int64_t incx, float *result);
VECBLAS_API vecblas_status vecblas_dnrm2(vecblas_handle handle, int64_t n, const double *x, int64_t incx,
                                         double *result);
VECBLAS_API vecblas_status vecblas_scnrm2(vecblas_handle handle, int64_t n, const vecblas_complex_float *x,
                                          int64_t incx, float *result);
VECBLAS_API vecblas_status vecblas_dznrm2(vecblas_handle handle, int64_t n, const vecblas_complex_double *x,
                                          int64_t incx, double *result);

/* result = the sum of the magnitudes. A complex magnitude is |re| + |im|. */
VECBLAS_API vecblas_status vecblas_sasum(vecblas_handle handle, int64_t n, const float *x, int64_t incx, float *result);
VECBLAS_API vecblas_status vecblas_dasum(vecblas_handle handle, int64_t n, const double *x, int64_t incx,
                                         double *result);
VECBLAS_API vecblas_status vecblas_scasum(vecblas_handle handle, int64_t n, const vecblas_complex_float *x,
                                          int64_t incx, float *result);
VECBLAS_API vecblas_status vecblas_dzasum(vecblas_handle handle, int64_t n, const vecblas_complex_double *x,
                                          int64_t incx, double *result);

/* result = the place, from 1, of the first largest magnitude, passing over NaN */
VECBLAS_API vecblas_status vecblas_isamax(vecblas_handle handle, int64_t n, const float *x, int64_t incx,
                                          int64_t *result);
VECBLAS_API vecblas_status vecblas_idamax(vecblas_handle handle, int64_t n, const double *x, int64_t incx,
                                          int64_t *result);
VECBLAS_API vecblas_status vecblas_icamax(vecblas_handle handle, int64_t n, const vecblas_complex_float *x,
                                          int64_t incx, int64_t *result);
VECBLAS_API vecblas_status vecblas_izamax(vecblas_handle handle, int64_t n, const vecblas_complex_double *x,
                                          int64_t incx, int64_t *result);

/* result = the same for the smallest */
VECBLAS_API vecblas_status vecblas_isamin(vecblas_handle handle, int64_t n, const float *x, int64_t incx,
                                          int64_t *result);
VECBLAS_API vecblas_status vecblas_idamin(vecblas_handle handle, int64_t n, const double *x, int64_t incx,
                                          int64_t *result);
VECBLAS_API vecblas_status vecblas_icamin(vecblas_handle handle, int64_t n, const vecblas_complex_float *x,
                                          int64_t incx, int64_t *result);
VECBLAS_API vecblas_status vecblas_izamin(vecblas_handle handle, int64_t n, const vecblas_complex_double *x,
                                          int64_t incx, int64_t *result);

/* (x, y) = (c x + s y, c y - conj(s) x) */
VECBLAS_API vecblas_status vecblas_srot(vecblas_handle handle, int64_t n, float *x, int64_t incx, float *y,
                                        int64_t incy, const float *c, const float *s);
VECBLAS_API vecblas_status vecblas_drot(vecblas_handle handle, int64_t n, double *x, int64_t incx, double *y,
                                        int64_t incy, const double *c, const double *s);
VECBLAS_API vecblas_status vecblas_crot(vecblas_handle handle, int64_t n, vecblas_complex_float *x, int64_t incx,
                                        vecblas_complex_float *y, int64_t incy, const float *c,
                                        const vecblas_complex_float *s);
VECBLAS_API vecblas_status vecblas_zrot(vecblas_handle handle, int64_t n, vecblas_complex_double *x, int64_t incx,
                                        vecblas_complex_double *y, int64_t incy, const double *c,
                                        const vecblas_complex_double *s);
VECBLAS_API vecblas_status vecblas_csrot(vecblas_handle handle, int64_t n, vecblas_complex_float *x, int64_t incx,
                                         vecblas_complex_float *y, int64_t incy, const float *c, const float *s);
VECBLAS_API vecblas_status vecblas_zdrot(vecblas_handle handle, int64_t n, vecblas_complex_double *x, int64_t incx,
                                         vecblas_complex_double *y, int64_t incy, const double *c, const double *s);

/* (x, y) = H (x, y), where param is flag, h11, h21, h12, h22 */
VECBLAS_API vecblas_status vecblas_srotm(vecblas_handle handle, int64_t n, float *x, int64_t incx, float *y,
                                         int64_t incy, const float *param);
VECBLAS_API vecblas_status vecblas_drotm(vecblas_handle handle, int64_t n, double *x, int64_t incx, double *y,
                                         int64_t incy, const double *param);

/* The rotation that takes (a, b) to (r, 0). a becomes r; a real b becomes z, which encodes c and s. */
VECBLAS_API vecblas_status vecblas_srotg(vecblas_handle handle, float *a, float *b, float *c, float *s);
VECBLAS_API vecblas_status vecblas_drotg(vecblas_handle handle, double *a, double *b, double *c, double *s);
VECBLAS_API vecblas_status vecblas_crotg(vecblas_handle handle, vecblas_complex_float *a, vecblas_complex_float *b,
                                         float *c, vecblas_complex_float *s);
VECBLAS_API vecblas_status vecblas_zrotg(vecblas_handle handle, vecblas_complex_double *a, vecblas_complex_double *b,
                                         double *c, vecblas_complex_double *s);

/* The param for rotm that zeroes the second component of (sqrt(d1) x1, sqrt(d2) y1). */
VECBLAS_API vecblas_status vecblas_srotmg(vecblas_handle handle, float *d1, float *d2, float *x1, const float *y1,
                                          float *param);
VECBLAS_API vecblas_status vecblas_drotmg(vecblas_handle handle, double *d1, double *d2, double *x1, const double *y1,
                                          double *param);

#ifdef __cplusplus
}
#endif
#endif
