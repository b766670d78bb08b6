/* Typed entry points of BLAS level 1. */
#include "core/call.h"

vecblas_status vecblas_sswap(vecblas_handle handle, int64_t n, float *x, int64_t incx, float *y, int64_t incy)
{
    return vb_run(handle, &(vb_call){__func__, VB_OF(swap, S), n, .v = {{x, incx}, {y, incy}}});
}

vecblas_status vecblas_dswap(vecblas_handle handle, int64_t n, double *x, int64_t incx, double *y, int64_t incy)
{
    return vb_run(handle, &(vb_call){__func__, VB_OF(swap, D), n, .v = {{x, incx}, {y, incy}}});
}

vecblas_status vecblas_cswap(vecblas_handle handle, int64_t n, vecblas_complex_float *x, int64_t incx,
                             vecblas_complex_float *y, int64_t incy)
{
    return vb_run(handle, &(vb_call){__func__, VB_OF(swap, C), n, .v = {{x, incx}, {y, incy}}});
}

vecblas_status vecblas_zswap(vecblas_handle handle, int64_t n, vecblas_complex_double *x, int64_t incx,
                             vecblas_complex_double *y, int64_t incy)
{
    return vb_run(handle, &(vb_call){__func__, VB_OF(swap, Z), n, .v = {{x, incx}, {y, incy}}});
}

vecblas_status vecblas_scopy(vecblas_handle handle, int64_t n, const float *x, int64_t incx, float *y, int64_t incy)
{
    return vb_run(handle, &(vb_call){__func__, VB_OF(copy, S), n, .v = {{x, incx}, {y, incy}}});
}

vecblas_status vecblas_dcopy(vecblas_handle handle, int64_t n, const double *x, int64_t incx, double *y, int64_t incy)
{
    return vb_run(handle, &(vb_call){__func__, VB_OF(copy, D), n, .v = {{x, incx}, {y, incy}}});
}

vecblas_status vecblas_ccopy(vecblas_handle handle, int64_t n, const vecblas_complex_float *x, int64_t incx,
                             vecblas_complex_float *y, int64_t incy)
{
    return vb_run(handle, &(vb_call){__func__, VB_OF(copy, C), n, .v = {{x, incx}, {y, incy}}});
}

vecblas_status vecblas_zcopy(vecblas_handle handle, int64_t n, const vecblas_complex_double *x, int64_t incx,
                             vecblas_complex_double *y, int64_t incy)
{
    return vb_run(handle, &(vb_call){__func__, VB_OF(copy, Z), n, .v = {{x, incx}, {y, incy}}});
}

vecblas_status vecblas_sscal(vecblas_handle handle, int64_t n, const float *alpha, float *x, int64_t incx)
{
    return vb_run(handle, &(vb_call){__func__, VB_OF(scal, S), n, .v = {{x, incx}}, .scalar = {alpha}});
}

vecblas_status vecblas_dscal(vecblas_handle handle, int64_t n, const double *alpha, double *x, int64_t incx)
{
    return vb_run(handle, &(vb_call){__func__, VB_OF(scal, D), n, .v = {{x, incx}}, .scalar = {alpha}});
}

vecblas_status vecblas_cscal(vecblas_handle handle, int64_t n, const vecblas_complex_float *alpha,
                             vecblas_complex_float *x, int64_t incx)
{
    return vb_run(handle, &(vb_call){__func__, VB_OF(scal, C), n, .v = {{x, incx}}, .scalar = {alpha}});
}

vecblas_status vecblas_zscal(vecblas_handle handle, int64_t n, const vecblas_complex_double *alpha,
                             vecblas_complex_double *x, int64_t incx)
{
    return vb_run(handle, &(vb_call){__func__, VB_OF(scal, Z), n, .v = {{x, incx}}, .scalar = {alpha}});
}

vecblas_status vecblas_csscal(vecblas_handle handle, int64_t n, const float *alpha, vecblas_complex_float *x,
                              int64_t incx)
{
    return vb_run(handle, &(vb_call){__func__, VB_OF(scal_real, C), n, .v = {{x, incx}}, .scalar = {alpha}});
}

vecblas_status vecblas_zdscal(vecblas_handle handle, int64_t n, const double *alpha, vecblas_complex_double *x,
                              int64_t incx)
{
    return vb_run(handle, &(vb_call){__func__, VB_OF(scal_real, Z), n, .v = {{x, incx}}, .scalar = {alpha}});
}

vecblas_status vecblas_saxpy(vecblas_handle handle, int64_t n, const float *alpha, const float *x, int64_t incx,
                             float *y, int64_t incy)
{
    return vb_run(handle, &(vb_call){__func__, VB_OF(axpy, S), n, .v = {{x, incx}, {y, incy}}, .scalar = {alpha}});
}

vecblas_status vecblas_daxpy(vecblas_handle handle, int64_t n, const double *alpha, const double *x, int64_t incx,
                             double *y, int64_t incy)
{
    return vb_run(handle, &(vb_call){__func__, VB_OF(axpy, D), n, .v = {{x, incx}, {y, incy}}, .scalar = {alpha}});
}

vecblas_status vecblas_caxpy(vecblas_handle handle, int64_t n, const vecblas_complex_float *alpha,
                             const vecblas_complex_float *x, int64_t incx, vecblas_complex_float *y, int64_t incy)
{
    return vb_run(handle, &(vb_call){__func__, VB_OF(axpy, C), n, .v = {{x, incx}, {y, incy}}, .scalar = {alpha}});
}

vecblas_status vecblas_zaxpy(vecblas_handle handle, int64_t n, const vecblas_complex_double *alpha,
                             const vecblas_complex_double *x, int64_t incx, vecblas_complex_double *y, int64_t incy)
{
    return vb_run(handle, &(vb_call){__func__, VB_OF(axpy, Z), n, .v = {{x, incx}, {y, incy}}, .scalar = {alpha}});
}

vecblas_status vecblas_sdot(vecblas_handle handle, int64_t n, const float *x, int64_t incx, const float *y,
                            int64_t incy, float *result)
{
    return vb_run(handle, &(vb_call){__func__, VB_OF(dot, S), n, .v = {{x, incx}, {y, incy}}, .result = result});
}

vecblas_status vecblas_ddot(vecblas_handle handle, int64_t n, const double *x, int64_t incx, const double *y,
                            int64_t incy, double *result)
{
    return vb_run(handle, &(vb_call){__func__, VB_OF(dot, D), n, .v = {{x, incx}, {y, incy}}, .result = result});
}

vecblas_status vecblas_cdotu(vecblas_handle handle, int64_t n, const vecblas_complex_float *x, int64_t incx,
                             const vecblas_complex_float *y, int64_t incy, vecblas_complex_float *result)
{
    return vb_run(handle, &(vb_call){__func__, VB_OF(dot, C), n, .v = {{x, incx}, {y, incy}}, .result = result});
}

vecblas_status vecblas_zdotu(vecblas_handle handle, int64_t n, const vecblas_complex_double *x, int64_t incx,
                             const vecblas_complex_double *y, int64_t incy, vecblas_complex_double *result)
{
    return vb_run(handle, &(vb_call){__func__, VB_OF(dot, Z), n, .v = {{x, incx}, {y, incy}}, .result = result});
}

vecblas_status vecblas_cdotc(vecblas_handle handle, int64_t n, const vecblas_complex_float *x, int64_t incx,
                             const vecblas_complex_float *y, int64_t incy, vecblas_complex_float *result)
{
    return vb_run(handle, &(vb_call){__func__, VB_OF(dotc, C), n, .v = {{x, incx}, {y, incy}}, .result = result});
}

vecblas_status vecblas_zdotc(vecblas_handle handle, int64_t n, const vecblas_complex_double *x, int64_t incx,
                             const vecblas_complex_double *y, int64_t incy, vecblas_complex_double *result)
{
    return vb_run(handle, &(vb_call){__func__, VB_OF(dotc, Z), n, .v = {{x, incx}, {y, incy}}, .result = result});
}

vecblas_status vecblas_snrm2(vecblas_handle handle, int64_t n, const float *x, int64_t incx, float *result)
{
    return vb_run(handle, &(vb_call){__func__, VB_OF(nrm2, S), n, .v = {{x, incx}}, .result = result});
}

vecblas_status vecblas_dnrm2(vecblas_handle handle, int64_t n, const double *x, int64_t incx, double *result)
{
    return vb_run(handle, &(vb_call){__func__, VB_OF(nrm2, D), n, .v = {{x, incx}}, .result = result});
}

vecblas_status vecblas_scnrm2(vecblas_handle handle, int64_t n, const vecblas_complex_float *x, int64_t incx,
                              float *result)
{
    return vb_run(handle, &(vb_call){__func__, VB_OF(nrm2, C), n, .v = {{x, incx}}, .result = result});
}

vecblas_status vecblas_dznrm2(vecblas_handle handle, int64_t n, const vecblas_complex_double *x, int64_t incx,
                              double *result)
{
    return vb_run(handle, &(vb_call){__func__, VB_OF(nrm2, Z), n, .v = {{x, incx}}, .result = result});
}

vecblas_status vecblas_sasum(vecblas_handle handle, int64_t n, const float *x, int64_t incx, float *result)
{
    return vb_run(handle, &(vb_call){__func__, VB_OF(asum, S), n, .v = {{x, incx}}, .result = result});
}

vecblas_status vecblas_dasum(vecblas_handle handle, int64_t n, const double *x, int64_t incx, double *result)
{
    return vb_run(handle, &(vb_call){__func__, VB_OF(asum, D), n, .v = {{x, incx}}, .result = result});
}

vecblas_status vecblas_scasum(vecblas_handle handle, int64_t n, const vecblas_complex_float *x, int64_t incx,
                              float *result)
{
    return vb_run(handle, &(vb_call){__func__, VB_OF(asum, C), n, .v = {{x, incx}}, .result = result});
}

vecblas_status vecblas_dzasum(vecblas_handle handle, int64_t n, const vecblas_complex_double *x, int64_t incx,
                              double *result)
{
    return vb_run(handle, &(vb_call){__func__, VB_OF(asum, Z), n, .v = {{x, incx}}, .result = result});
}

vecblas_status vecblas_isamax(vecblas_handle handle, int64_t n, const float *x, int64_t incx, int64_t *result)
{
    return vb_run(handle, &(vb_call){__func__, VB_OF(iamax, S), n, .v = {{x, incx}}, .result = result});
}

vecblas_status vecblas_idamax(vecblas_handle handle, int64_t n, const double *x, int64_t incx, int64_t *result)
{
    return vb_run(handle, &(vb_call){__func__, VB_OF(iamax, D), n, .v = {{x, incx}}, .result = result});
}

vecblas_status vecblas_icamax(vecblas_handle handle, int64_t n, const vecblas_complex_float *x, int64_t incx,
                              int64_t *result)
{
    return vb_run(handle, &(vb_call){__func__, VB_OF(iamax, C), n, .v = {{x, incx}}, .result = result});
}

vecblas_status vecblas_izamax(vecblas_handle handle, int64_t n, const vecblas_complex_double *x, int64_t incx,
                              int64_t *result)
{
    return vb_run(handle, &(vb_call){__func__, VB_OF(iamax, Z), n, .v = {{x, incx}}, .result = result});
}

vecblas_status vecblas_isamin(vecblas_handle handle, int64_t n, const float *x, int64_t incx, int64_t *result)
{
    return vb_run(handle, &(vb_call){__func__, VB_OF(iamin, S), n, .v = {{x, incx}}, .result = result});
}

vecblas_status vecblas_idamin(vecblas_handle handle, int64_t n, const double *x, int64_t incx, int64_t *result)
{
    return vb_run(handle, &(vb_call){__func__, VB_OF(iamin, D), n, .v = {{x, incx}}, .result = result});
}

vecblas_status vecblas_icamin(vecblas_handle handle, int64_t n, const vecblas_complex_float *x, int64_t incx,
                              int64_t *result)
{
    return vb_run(handle, &(vb_call){__func__, VB_OF(iamin, C), n, .v = {{x, incx}}, .result = result});
}

vecblas_status vecblas_izamin(vecblas_handle handle, int64_t n, const vecblas_complex_double *x, int64_t incx,
                              int64_t *result)
{
    return vb_run(handle, &(vb_call){__func__, VB_OF(iamin, Z), n, .v = {{x, incx}}, .result = result});
}

vecblas_status vecblas_srot(vecblas_handle handle, int64_t n, float *x, int64_t incx, float *y, int64_t incy,
                            const float *c, const float *s)
{
    return vb_run(handle, &(vb_call){__func__, VB_OF(rot, S), n, .v = {{x, incx}, {y, incy}}, .scalar = {c, s}});
}

vecblas_status vecblas_drot(vecblas_handle handle, int64_t n, double *x, int64_t incx, double *y, int64_t incy,
                            const double *c, const double *s)
{
    return vb_run(handle, &(vb_call){__func__, VB_OF(rot, D), n, .v = {{x, incx}, {y, incy}}, .scalar = {c, s}});
}

vecblas_status vecblas_crot(vecblas_handle handle, int64_t n, vecblas_complex_float *x, int64_t incx,
                            vecblas_complex_float *y, int64_t incy, const float *c, const vecblas_complex_float *s)
{
    return vb_run(handle, &(vb_call){__func__, VB_OF(rot, C), n, .v = {{x, incx}, {y, incy}}, .scalar = {c, s}});
}

vecblas_status vecblas_zrot(vecblas_handle handle, int64_t n, vecblas_complex_double *x, int64_t incx,
                            vecblas_complex_double *y, int64_t incy, const double *c, const vecblas_complex_double *s)
{
    return vb_run(handle, &(vb_call){__func__, VB_OF(rot, Z), n, .v = {{x, incx}, {y, incy}}, .scalar = {c, s}});
}

vecblas_status vecblas_csrot(vecblas_handle handle, int64_t n, vecblas_complex_float *x, int64_t incx,
                             vecblas_complex_float *y, int64_t incy, const float *c, const float *s)
{
    return vb_run(handle, &(vb_call){__func__, VB_OF(rot_real, C), n, .v = {{x, incx}, {y, incy}}, .scalar = {c, s}});
}

vecblas_status vecblas_zdrot(vecblas_handle handle, int64_t n, vecblas_complex_double *x, int64_t incx,
                             vecblas_complex_double *y, int64_t incy, const double *c, const double *s)
{
    return vb_run(handle, &(vb_call){__func__, VB_OF(rot_real, Z), n, .v = {{x, incx}, {y, incy}}, .scalar = {c, s}});
}

vecblas_status vecblas_srotm(vecblas_handle handle, int64_t n, float *x, int64_t incx, float *y, int64_t incy,
                             const float *param)
{
    return vb_run(handle, &(vb_call){__func__, VB_OF(rotm, S), n, .v = {{x, incx}, {y, incy}}, .scalar = {param}});
}

vecblas_status vecblas_drotm(vecblas_handle handle, int64_t n, double *x, int64_t incx, double *y, int64_t incy,
                             const double *param)
{
    return vb_run(handle, &(vb_call){__func__, VB_OF(rotm, D), n, .v = {{x, incx}, {y, incy}}, .scalar = {param}});
}
