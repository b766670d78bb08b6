/* Typed entry points of the 16-bit types. Moving bits is the same for both. */
#include "core/call.h"
#include "matrix/matrix.h"

vecblas_status vecblas_hswap(vecblas_handle handle, int64_t n, vecblas_half *x, int64_t incx, vecblas_half *y,
                             int64_t incy)
{
    return vb_run(handle, &(vb_call){__func__, VB_OF(swap, H), n, .v = {{x, incx}, {y, incy}}});
}

vecblas_status vecblas_bfswap(vecblas_handle handle, int64_t n, vecblas_bfloat16 *x, int64_t incx, vecblas_bfloat16 *y,
                              int64_t incy)
{
    return vb_run(handle, &(vb_call){__func__, VB_OF(swap, H), n, .v = {{x, incx}, {y, incy}}});
}

vecblas_status vecblas_hcopy(vecblas_handle handle, int64_t n, const vecblas_half *x, int64_t incx, vecblas_half *y,
                             int64_t incy)
{
    return vb_run(handle, &(vb_call){__func__, VB_OF(copy, H), n, .v = {{x, incx}, {y, incy}}});
}

vecblas_status vecblas_bfcopy(vecblas_handle handle, int64_t n, const vecblas_bfloat16 *x, int64_t incx,
                              vecblas_bfloat16 *y, int64_t incy)
{
    return vb_run(handle, &(vb_call){__func__, VB_OF(copy, H), n, .v = {{x, incx}, {y, incy}}});
}

vecblas_status vecblas_hscal(vecblas_handle handle, int64_t n, const float *alpha, vecblas_half *x, int64_t incx)
{
    return vb_run(handle, &(vb_call){__func__, VB_OF(scal, H), n, .v = {{x, incx}}, .scalar = {alpha}});
}

vecblas_status vecblas_bfscal(vecblas_handle handle, int64_t n, const float *alpha, vecblas_bfloat16 *x, int64_t incx)
{
    return vb_run(handle, &(vb_call){__func__, VB_OF(scal, BF), n, .v = {{x, incx}}, .scalar = {alpha}});
}

vecblas_status vecblas_hdiv(vecblas_handle handle, int64_t n, const float *divisor, vecblas_half *x, int64_t incx)
{
    return vb_run(handle, &(vb_call){__func__, VB_OF(div, H), n, .v = {{x, incx}}, .scalar = {divisor}});
}

vecblas_status vecblas_bfdiv(vecblas_handle handle, int64_t n, const float *divisor, vecblas_bfloat16 *x, int64_t incx)
{
    return vb_run(handle, &(vb_call){__func__, VB_OF(div, BF), n, .v = {{x, incx}}, .scalar = {divisor}});
}

vecblas_status vecblas_hfill(vecblas_handle handle, int64_t n, const float *alpha, vecblas_half *x, int64_t incx)
{
    return vb_run(handle, &(vb_call){__func__, VB_OF(fill, H), n, .v = {{x, incx}}, .scalar = {alpha}});
}

vecblas_status vecblas_bffill(vecblas_handle handle, int64_t n, const float *alpha, vecblas_bfloat16 *x, int64_t incx)
{
    return vb_run(handle, &(vb_call){__func__, VB_OF(fill, BF), n, .v = {{x, incx}}, .scalar = {alpha}});
}

vecblas_status vecblas_haxpy(vecblas_handle handle, int64_t n, const float *alpha, const vecblas_half *x, int64_t incx,
                             vecblas_half *y, int64_t incy)
{
    return vb_run(handle, &(vb_call){__func__, VB_OF(axpy, H), n, .v = {{x, incx}, {y, incy}}, .scalar = {alpha}});
}

vecblas_status vecblas_bfaxpy(vecblas_handle handle, int64_t n, const float *alpha, const vecblas_bfloat16 *x,
                              int64_t incx, vecblas_bfloat16 *y, int64_t incy)
{
    return vb_run(handle, &(vb_call){__func__, VB_OF(axpy, BF), n, .v = {{x, incx}, {y, incy}}, .scalar = {alpha}});
}

vecblas_status vecblas_hdot(vecblas_handle handle, int64_t n, const vecblas_half *x, int64_t incx,
                            const vecblas_half *y, int64_t incy, float *result)
{
    return vb_run(handle, &(vb_call){__func__, VB_OF(dot, H), n, .v = {{x, incx}, {y, incy}}, .result = result});
}

vecblas_status vecblas_bfdot(vecblas_handle handle, int64_t n, const vecblas_bfloat16 *x, int64_t incx,
                             const vecblas_bfloat16 *y, int64_t incy, float *result)
{
    return vb_run(handle, &(vb_call){__func__, VB_OF(dot, BF), n, .v = {{x, incx}, {y, incy}}, .result = result});
}

vecblas_status vecblas_hnrm2(vecblas_handle handle, int64_t n, const vecblas_half *x, int64_t incx, float *result)
{
    return vb_run(handle, &(vb_call){__func__, VB_OF(nrm2, H), n, .v = {{x, incx}}, .result = result});
}

vecblas_status vecblas_bfnrm2(vecblas_handle handle, int64_t n, const vecblas_bfloat16 *x, int64_t incx, float *result)
{
    return vb_run(handle, &(vb_call){__func__, VB_OF(nrm2, BF), n, .v = {{x, incx}}, .result = result});
}

vecblas_status vecblas_hasum(vecblas_handle handle, int64_t n, const vecblas_half *x, int64_t incx, float *result)
{
    return vb_run(handle, &(vb_call){__func__, VB_OF(asum, H), n, .v = {{x, incx}}, .result = result});
}

vecblas_status vecblas_bfasum(vecblas_handle handle, int64_t n, const vecblas_bfloat16 *x, int64_t incx, float *result)
{
    return vb_run(handle, &(vb_call){__func__, VB_OF(asum, BF), n, .v = {{x, incx}}, .result = result});
}

vecblas_status vecblas_ihamax(vecblas_handle handle, int64_t n, const vecblas_half *x, int64_t incx, int64_t *result)
{
    return vb_run(handle, &(vb_call){__func__, VB_OF(iamax, H), n, .v = {{x, incx}}, .result = result});
}

vecblas_status vecblas_ibfamax(vecblas_handle handle, int64_t n, const vecblas_bfloat16 *x, int64_t incx,
                               int64_t *result)
{
    return vb_run(handle, &(vb_call){__func__, VB_OF(iamax, BF), n, .v = {{x, incx}}, .result = result});
}

vecblas_status vecblas_ihamin(vecblas_handle handle, int64_t n, const vecblas_half *x, int64_t incx, int64_t *result)
{
    return vb_run(handle, &(vb_call){__func__, VB_OF(iamin, H), n, .v = {{x, incx}}, .result = result});
}

vecblas_status vecblas_ibfamin(vecblas_handle handle, int64_t n, const vecblas_bfloat16 *x, int64_t incx,
                               int64_t *result)
{
    return vb_run(handle, &(vb_call){__func__, VB_OF(iamin, BF), n, .v = {{x, incx}}, .result = result});
}

vecblas_status vecblas_hrot(vecblas_handle handle, int64_t n, vecblas_half *x, int64_t incx, vecblas_half *y,
                            int64_t incy, const float *c, const float *s)
{
    return vb_run(handle, &(vb_call){__func__, VB_OF(rot, H), n, .v = {{x, incx}, {y, incy}}, .scalar = {c, s}});
}

vecblas_status vecblas_bfrot(vecblas_handle handle, int64_t n, vecblas_bfloat16 *x, int64_t incx, vecblas_bfloat16 *y,
                             int64_t incy, const float *c, const float *s)
{
    return vb_run(handle, &(vb_call){__func__, VB_OF(rot, BF), n, .v = {{x, incx}, {y, incy}}, .scalar = {c, s}});
}

vecblas_status vecblas_hrotm(vecblas_handle handle, int64_t n, vecblas_half *x, int64_t incx, vecblas_half *y,
                             int64_t incy, const float *param)
{
    return vb_run(handle, &(vb_call){__func__, VB_OF(rotm, H), n, .v = {{x, incx}, {y, incy}}, .scalar = {param}});
}

vecblas_status vecblas_bfrotm(vecblas_handle handle, int64_t n, vecblas_bfloat16 *x, int64_t incx, vecblas_bfloat16 *y,
                              int64_t incy, const float *param)
{
    return vb_run(handle, &(vb_call){__func__, VB_OF(rotm, BF), n, .v = {{x, incx}, {y, incy}}, .scalar = {param}});
}

vecblas_status vecblas_hselect(vecblas_handle handle, vecblas_layout layout, int64_t rows, int64_t cols,
                               const vecblas_half *a, int64_t lda, int64_t row_begin, int64_t row_end,
                               int64_t col_begin, int64_t col_end, vecblas_half *b, int64_t ldb)
{
    const vecblas_matrix whole = {VECBLAS_TYPE_HALF, layout, rows, cols, (void *)a, lda};
    return vb_select(__func__, handle, whole, (vb_ranges){row_begin, row_end, col_begin, col_end}, b, ldb);
}

vecblas_status vecblas_bfselect(vecblas_handle handle, vecblas_layout layout, int64_t rows, int64_t cols,
                                const vecblas_bfloat16 *a, int64_t lda, int64_t row_begin, int64_t row_end,
                                int64_t col_begin, int64_t col_end, vecblas_bfloat16 *b, int64_t ldb)
{
    const vecblas_matrix whole = {VECBLAS_TYPE_HALF, layout, rows, cols, (void *)a, lda};
    return vb_select(__func__, handle, whole, (vb_ranges){row_begin, row_end, col_begin, col_end}, b, ldb);
}
