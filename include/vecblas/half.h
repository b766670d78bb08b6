/* The two 16-bit types, and conversion between types. An element is widened to float, gets the float routine's
 * arithmetic, and is rounded to nearest even. Scalars and results are floats. */
#ifndef VECBLAS_HALF_H
#define VECBLAS_HALF_H

#include "core.h"
#include "matrix.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Arrays of __half, _Float16 and __nv_bfloat16 pass by a cast. */
typedef struct {
    uint16_t bits;
} vecblas_half;

typedef struct {
    uint16_t bits;
} vecblas_bfloat16;

/* y = x, rounded once. Both types are real, or both are complex. */
VECBLAS_API vecblas_status vecblas_convert(vecblas_handle handle, int64_t n, vecblas_type xtype, const void *x,
                                           int64_t incx, vecblas_type ytype, void *y, int64_t incy);

/* x and y change places */
VECBLAS_API vecblas_status vecblas_hswap(vecblas_handle handle, int64_t n, vecblas_half *x, int64_t incx,
                                         vecblas_half *y, int64_t incy);
VECBLAS_API vecblas_status vecblas_bfswap(vecblas_handle handle, int64_t n, vecblas_bfloat16 *x, int64_t incx,
                                          vecblas_bfloat16 *y, int64_t incy);

/* y = x */
VECBLAS_API vecblas_status vecblas_hcopy(vecblas_handle handle, int64_t n, const vecblas_half *x, int64_t incx,
                                         vecblas_half *y, int64_t incy);
VECBLAS_API vecblas_status vecblas_bfcopy(vecblas_handle handle, int64_t n, const vecblas_bfloat16 *x, int64_t incx,
                                          vecblas_bfloat16 *y, int64_t incy);

/* x = alpha x */
VECBLAS_API vecblas_status vecblas_hscal(vecblas_handle handle, int64_t n, const float *alpha, vecblas_half *x,
                                         int64_t incx);
VECBLAS_API vecblas_status vecblas_bfscal(vecblas_handle handle, int64_t n, const float *alpha, vecblas_bfloat16 *x,
                                          int64_t incx);

/* x = x / divisor */
VECBLAS_API vecblas_status vecblas_hdiv(vecblas_handle handle, int64_t n, const float *divisor, vecblas_half *x,
                                        int64_t incx);
VECBLAS_API vecblas_status vecblas_bfdiv(vecblas_handle handle, int64_t n, const float *divisor, vecblas_bfloat16 *x,
                                         int64_t incx);

/* x = alpha */
VECBLAS_API vecblas_status vecblas_hfill(vecblas_handle handle, int64_t n, const float *alpha, vecblas_half *x,
                                         int64_t incx);
VECBLAS_API vecblas_status vecblas_bffill(vecblas_handle handle, int64_t n, const float *alpha, vecblas_bfloat16 *x,
                                          int64_t incx);

/* y = alpha x + y */
VECBLAS_API vecblas_status vecblas_haxpy(vecblas_handle handle, int64_t n, const float *alpha, const vecblas_half *x,
                                         int64_t incx, vecblas_half *y, int64_t incy);
VECBLAS_API vecblas_status vecblas_bfaxpy(vecblas_handle handle, int64_t n, const float *alpha,
                                          const vecblas_bfloat16 *x, int64_t incx, vecblas_bfloat16 *y, int64_t incy);

/* The sum of x y */
VECBLAS_API vecblas_status vecblas_hdot(vecblas_handle handle, int64_t n, const vecblas_half *x, int64_t incx,
                                        const vecblas_half *y, int64_t incy, float *result);
VECBLAS_API vecblas_status vecblas_bfdot(vecblas_handle handle, int64_t n, const vecblas_bfloat16 *x, int64_t incx,
                                         const vecblas_bfloat16 *y, int64_t incy, float *result);

/* The Euclidean norm */
VECBLAS_API vecblas_status vecblas_hnrm2(vecblas_handle handle, int64_t n, const vecblas_half *x, int64_t incx,
                                         float *result);
VECBLAS_API vecblas_status vecblas_bfnrm2(vecblas_handle handle, int64_t n, const vecblas_bfloat16 *x, int64_t incx,
                                          float *result);

/* The sum of |x| */
VECBLAS_API vecblas_status vecblas_hasum(vecblas_handle handle, int64_t n, const vecblas_half *x, int64_t incx,
                                         float *result);
VECBLAS_API vecblas_status vecblas_bfasum(vecblas_handle handle, int64_t n, const vecblas_bfloat16 *x, int64_t incx,
                                          float *result);

/* The place, from 1, of the first largest or smallest |x| */
VECBLAS_API vecblas_status vecblas_ihamax(vecblas_handle handle, int64_t n, const vecblas_half *x, int64_t incx,
                                          int64_t *result);
VECBLAS_API vecblas_status vecblas_ibfamax(vecblas_handle handle, int64_t n, const vecblas_bfloat16 *x, int64_t incx,
                                           int64_t *result);
VECBLAS_API vecblas_status vecblas_ihamin(vecblas_handle handle, int64_t n, const vecblas_half *x, int64_t incx,
                                          int64_t *result);
VECBLAS_API vecblas_status vecblas_ibfamin(vecblas_handle handle, int64_t n, const vecblas_bfloat16 *x, int64_t incx,
                                           int64_t *result);

/* (x, y) = (c x + s y, c y - s x) */
VECBLAS_API vecblas_status vecblas_hrot(vecblas_handle handle, int64_t n, vecblas_half *x, int64_t incx,
                                        vecblas_half *y, int64_t incy, const float *c, const float *s);
VECBLAS_API vecblas_status vecblas_bfrot(vecblas_handle handle, int64_t n, vecblas_bfloat16 *x, int64_t incx,
                                         vecblas_bfloat16 *y, int64_t incy, const float *c, const float *s);

/* (x, y) = H (x, y), with param as srotm's */
VECBLAS_API vecblas_status vecblas_hrotm(vecblas_handle handle, int64_t n, vecblas_half *x, int64_t incx,
                                         vecblas_half *y, int64_t incy, const float *param);
VECBLAS_API vecblas_status vecblas_bfrotm(vecblas_handle handle, int64_t n, vecblas_bfloat16 *x, int64_t incx,
                                          vecblas_bfloat16 *y, int64_t incy, const float *param);

/* b = the block of a, as sselect */
VECBLAS_API vecblas_status vecblas_hselect(vecblas_handle handle, vecblas_layout layout, int64_t rows, int64_t cols,
                                           const vecblas_half *a, int64_t lda, int64_t row_begin, int64_t row_end,
                                           int64_t col_begin, int64_t col_end, vecblas_half *b, int64_t ldb);
VECBLAS_API vecblas_status vecblas_bfselect(vecblas_handle handle, vecblas_layout layout, int64_t rows, int64_t cols,
                                            const vecblas_bfloat16 *a, int64_t lda, int64_t row_begin, int64_t row_end,
                                            int64_t col_begin, int64_t col_end, vecblas_bfloat16 *b, int64_t ldb);

#ifdef __cplusplus
}
#endif
#endif
