/* Many vectors at once. `xs` is an array of k pointers on the host, and is read before the call returns. `coefs` and
 * `results` have k entries and follow the pointer mode. */
#ifndef VECBLAS_MANY_H
#define VECBLAS_MANY_H

#include "core.h"

#ifdef __cplusplus
extern "C" {
#endif

/* results[j] has the bits of dot, or of dotc, of xs[j] and y. */
VECBLAS_API vecblas_status vecblas_smdot(vecblas_handle handle, int64_t n, int64_t k, const float *const *xs,
                                         int64_t incx, const float *y, int64_t incy, float *results);
VECBLAS_API vecblas_status vecblas_dmdot(vecblas_handle handle, int64_t n, int64_t k, const double *const *xs,
                                         int64_t incx, const double *y, int64_t incy, double *results);
VECBLAS_API vecblas_status vecblas_cmdotc(vecblas_handle handle, int64_t n, int64_t k,
                                          const vecblas_complex_float *const *xs, int64_t incx,
                                          const vecblas_complex_float *y, int64_t incy, vecblas_complex_float *results);
VECBLAS_API vecblas_status vecblas_zmdotc(vecblas_handle handle, int64_t n, int64_t k,
                                          const vecblas_complex_double *const *xs, int64_t incx,
                                          const vecblas_complex_double *y, int64_t incy,
                                          vecblas_complex_double *results);

/* y = beta y + alpha (the sum of coefs[j] xs[j]), with the bits of a scal by beta and then an axpy by each
 * alpha * coefs[j] in order. A zero beta means that y is not read. One of xs may be y itself, as it was. */
VECBLAS_API vecblas_status vecblas_smaxpy(vecblas_handle handle, int64_t n, int64_t k, const float *alpha,
                                          const float *coefs, const float *const *xs, int64_t incx, const float *beta,
                                          float *y, int64_t incy);
VECBLAS_API vecblas_status vecblas_dmaxpy(vecblas_handle handle, int64_t n, int64_t k, const double *alpha,
                                          const double *coefs, const double *const *xs, int64_t incx,
                                          const double *beta, double *y, int64_t incy);
VECBLAS_API vecblas_status vecblas_cmaxpy(vecblas_handle handle, int64_t n, int64_t k,
                                          const vecblas_complex_float *alpha, const vecblas_complex_float *coefs,
                                          const vecblas_complex_float *const *xs, int64_t incx,
                                          const vecblas_complex_float *beta, vecblas_complex_float *y, int64_t incy);
VECBLAS_API vecblas_status vecblas_zmaxpy(vecblas_handle handle, int64_t n, int64_t k,
                                          const vecblas_complex_double *alpha, const vecblas_complex_double *coefs,
                                          const vecblas_complex_double *const *xs, int64_t incx,
                                          const vecblas_complex_double *beta, vecblas_complex_double *y, int64_t incy);

#ifdef __cplusplus
}
#endif
#endif
