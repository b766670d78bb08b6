/* What solvers need beyond BLAS. An output may be the very same vector as an input. An input's stride may be
 * zero, and an output's may not. */
#ifndef VECBLAS_SOLVER_H
#define VECBLAS_SOLVER_H

#include "core.h"

#ifdef __cplusplus
extern "C" {
#endif

/* x = alpha */
VECBLAS_API vecblas_status vecblas_sfill(vecblas_handle handle, int64_t n, const float *alpha, float *x, int64_t incx);
VECBLAS_API vecblas_status vecblas_dfill(vecblas_handle handle, int64_t n, const double *alpha, double *x,
                                         int64_t incx);
VECBLAS_API vecblas_status vecblas_cfill(vecblas_handle handle, int64_t n, const vecblas_complex_float *alpha,
                                         vecblas_complex_float *x, int64_t incx);
VECBLAS_API vecblas_status vecblas_zfill(vecblas_handle handle, int64_t n, const vecblas_complex_double *alpha,
                                         vecblas_complex_double *x, int64_t incx);

/* y = alpha x + beta y. A zero scalar means that its vector is not read. */
VECBLAS_API vecblas_status vecblas_saxpby(vecblas_handle handle, int64_t n, const float *alpha, const float *x,
                                          int64_t incx, const float *beta, float *y, int64_t incy);
VECBLAS_API vecblas_status vecblas_daxpby(vecblas_handle handle, int64_t n, const double *alpha, const double *x,
                                          int64_t incx, const double *beta, double *y, int64_t incy);
VECBLAS_API vecblas_status vecblas_caxpby(vecblas_handle handle, int64_t n, const vecblas_complex_float *alpha,
                                          const vecblas_complex_float *x, int64_t incx,
                                          const vecblas_complex_float *beta, vecblas_complex_float *y, int64_t incy);
VECBLAS_API vecblas_status vecblas_zaxpby(vecblas_handle handle, int64_t n, const vecblas_complex_double *alpha,
                                          const vecblas_complex_double *x, int64_t incx,
                                          const vecblas_complex_double *beta, vecblas_complex_double *y, int64_t incy);

/* w = alpha x + beta y, likewise */
VECBLAS_API vecblas_status vecblas_swaxpby(vecblas_handle handle, int64_t n, const float *alpha, const float *x,
                                           int64_t incx, const float *beta, const float *y, int64_t incy, float *w,
                                           int64_t incw);
VECBLAS_API vecblas_status vecblas_dwaxpby(vecblas_handle handle, int64_t n, const double *alpha, const double *x,
                                           int64_t incx, const double *beta, const double *y, int64_t incy, double *w,
                                           int64_t incw);
VECBLAS_API vecblas_status vecblas_cwaxpby(vecblas_handle handle, int64_t n, const vecblas_complex_float *alpha,
                                           const vecblas_complex_float *x, int64_t incx,
                                           const vecblas_complex_float *beta, const vecblas_complex_float *y,
                                           int64_t incy, vecblas_complex_float *w, int64_t incw);
VECBLAS_API vecblas_status vecblas_zwaxpby(vecblas_handle handle, int64_t n, const vecblas_complex_double *alpha,
                                           const vecblas_complex_double *x, int64_t incx,
                                           const vecblas_complex_double *beta, const vecblas_complex_double *y,
                                           int64_t incy, vecblas_complex_double *w, int64_t incw);

/* w[i] = x[i] y[i] */
VECBLAS_API vecblas_status vecblas_svmul(vecblas_handle handle, int64_t n, const float *x, int64_t incx, const float *y,
                                         int64_t incy, float *w, int64_t incw);
VECBLAS_API vecblas_status vecblas_dvmul(vecblas_handle handle, int64_t n, const double *x, int64_t incx,
                                         const double *y, int64_t incy, double *w, int64_t incw);
VECBLAS_API vecblas_status vecblas_cvmul(vecblas_handle handle, int64_t n, const vecblas_complex_float *x, int64_t incx,
                                         const vecblas_complex_float *y, int64_t incy, vecblas_complex_float *w,
                                         int64_t incw);
VECBLAS_API vecblas_status vecblas_zvmul(vecblas_handle handle, int64_t n, const vecblas_complex_double *x,
                                         int64_t incx, const vecblas_complex_double *y, int64_t incy,
                                         vecblas_complex_double *w, int64_t incw);

/* w[i] = x[i] / y[i] */
VECBLAS_API vecblas_status vecblas_svdiv(vecblas_handle handle, int64_t n, const float *x, int64_t incx, const float *y,
                                         int64_t incy, float *w, int64_t incw);
VECBLAS_API vecblas_status vecblas_dvdiv(vecblas_handle handle, int64_t n, const double *x, int64_t incx,
                                         const double *y, int64_t incy, double *w, int64_t incw);
VECBLAS_API vecblas_status vecblas_cvdiv(vecblas_handle handle, int64_t n, const vecblas_complex_float *x, int64_t incx,
                                         const vecblas_complex_float *y, int64_t incy, vecblas_complex_float *w,
                                         int64_t incw);
VECBLAS_API vecblas_status vecblas_zvdiv(vecblas_handle handle, int64_t n, const vecblas_complex_double *x,
                                         int64_t incx, const vecblas_complex_double *y, int64_t incy,
                                         vecblas_complex_double *w, int64_t incw);

/* result = the sum of the elements */
VECBLAS_API vecblas_status vecblas_ssum(vecblas_handle handle, int64_t n, const float *x, int64_t incx, float *result);
VECBLAS_API vecblas_status vecblas_dsum(vecblas_handle handle, int64_t n, const double *x, int64_t incx,
                                        double *result);
VECBLAS_API vecblas_status vecblas_csum(vecblas_handle handle, int64_t n, const vecblas_complex_float *x, int64_t incx,
                                        vecblas_complex_float *result);
VECBLAS_API vecblas_status vecblas_zsum(vecblas_handle handle, int64_t n, const vecblas_complex_double *x, int64_t incx,
                                        vecblas_complex_double *result);

/* result = the largest magnitude, or NaN if any element is NaN */
VECBLAS_API vecblas_status vecblas_samax(vecblas_handle handle, int64_t n, const float *x, int64_t incx, float *result);
VECBLAS_API vecblas_status vecblas_damax(vecblas_handle handle, int64_t n, const double *x, int64_t incx,
                                         double *result);
VECBLAS_API vecblas_status vecblas_scamax(vecblas_handle handle, int64_t n, const vecblas_complex_float *x,
                                          int64_t incx, float *result);
VECBLAS_API vecblas_status vecblas_dzamax(vecblas_handle handle, int64_t n, const vecblas_complex_double *x,
                                          int64_t incx, double *result);

/* y = alpha x + y, then result = the sum of conj(z[i]) y[i], in one pass */
VECBLAS_API vecblas_status vecblas_saxpy_dot(vecblas_handle handle, int64_t n, const float *alpha, const float *x,
                                             int64_t incx, float *y, int64_t incy, const float *z, int64_t incz,
                                             float *result);
VECBLAS_API vecblas_status vecblas_daxpy_dot(vecblas_handle handle, int64_t n, const double *alpha, const double *x,
                                             int64_t incx, double *y, int64_t incy, const double *z, int64_t incz,
                                             double *result);
VECBLAS_API vecblas_status vecblas_caxpy_dot(vecblas_handle handle, int64_t n, const vecblas_complex_float *alpha,
                                             const vecblas_complex_float *x, int64_t incx, vecblas_complex_float *y,
                                             int64_t incy, const vecblas_complex_float *z, int64_t incz,
                                             vecblas_complex_float *result);
VECBLAS_API vecblas_status vecblas_zaxpy_dot(vecblas_handle handle, int64_t n, const vecblas_complex_double *alpha,
                                             const vecblas_complex_double *x, int64_t incx, vecblas_complex_double *y,
                                             int64_t incy, const vecblas_complex_double *z, int64_t incz,
                                             vecblas_complex_double *result);

#ifdef __cplusplus
}
#endif
#endif
