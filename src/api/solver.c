/* Typed entry points of the solver routines. */
#include "core/call.h"

vecblas_status vecblas_sfill(vecblas_handle handle, int64_t n, const float *alpha, float *x, int64_t incx)
{
    return vb_run(handle, &(vb_call){__func__, VB_OF(fill, S), n, .v = {{x, incx}}, .scalar = {alpha}});
}

vecblas_status vecblas_dfill(vecblas_handle handle, int64_t n, const double *alpha, double *x, int64_t incx)
{
    return vb_run(handle, &(vb_call){__func__, VB_OF(fill, D), n, .v = {{x, incx}}, .scalar = {alpha}});
}

vecblas_status vecblas_cfill(vecblas_handle handle, int64_t n, const vecblas_complex_float *alpha,
                             vecblas_complex_float *x, int64_t incx)
{
    return vb_run(handle, &(vb_call){__func__, VB_OF(fill, C), n, .v = {{x, incx}}, .scalar = {alpha}});
}

vecblas_status vecblas_zfill(vecblas_handle handle, int64_t n, const vecblas_complex_double *alpha,
                             vecblas_complex_double *x, int64_t incx)
{
    return vb_run(handle, &(vb_call){__func__, VB_OF(fill, Z), n, .v = {{x, incx}}, .scalar = {alpha}});
}

vecblas_status vecblas_saxpby(vecblas_handle handle, int64_t n, const float *alpha, const float *x, int64_t incx,
                              const float *beta, float *y, int64_t incy)
{
    return vb_run(handle,
                  &(vb_call){__func__, VB_OF(axpby, S), n, .v = {{x, incx}, {y, incy}}, .scalar = {alpha, beta}});
}

vecblas_status vecblas_daxpby(vecblas_handle handle, int64_t n, const double *alpha, const double *x, int64_t incx,
                              const double *beta, double *y, int64_t incy)
{
    return vb_run(handle,
                  &(vb_call){__func__, VB_OF(axpby, D), n, .v = {{x, incx}, {y, incy}}, .scalar = {alpha, beta}});
}

vecblas_status vecblas_caxpby(vecblas_handle handle, int64_t n, const vecblas_complex_float *alpha,
                              const vecblas_complex_float *x, int64_t incx, const vecblas_complex_float *beta,
                              vecblas_complex_float *y, int64_t incy)
{
    return vb_run(handle,
                  &(vb_call){__func__, VB_OF(axpby, C), n, .v = {{x, incx}, {y, incy}}, .scalar = {alpha, beta}});
}

vecblas_status vecblas_zaxpby(vecblas_handle handle, int64_t n, const vecblas_complex_double *alpha,
                              const vecblas_complex_double *x, int64_t incx, const vecblas_complex_double *beta,
                              vecblas_complex_double *y, int64_t incy)
{
    return vb_run(handle,
                  &(vb_call){__func__, VB_OF(axpby, Z), n, .v = {{x, incx}, {y, incy}}, .scalar = {alpha, beta}});
}

vecblas_status vecblas_swaxpby(vecblas_handle handle, int64_t n, const float *alpha, const float *x, int64_t incx,
                               const float *beta, const float *y, int64_t incy, float *w, int64_t incw)
{
    return vb_run(handle, &(vb_call){__func__, VB_OF(waxpby, S), n, .v = {{x, incx}, {y, incy}, {w, incw}},
                                     .scalar = {alpha, beta}});
}

vecblas_status vecblas_dwaxpby(vecblas_handle handle, int64_t n, const double *alpha, const double *x, int64_t incx,
                               const double *beta, const double *y, int64_t incy, double *w, int64_t incw)
{
    return vb_run(handle, &(vb_call){__func__, VB_OF(waxpby, D), n, .v = {{x, incx}, {y, incy}, {w, incw}},
                                     .scalar = {alpha, beta}});
}

vecblas_status vecblas_cwaxpby(vecblas_handle handle, int64_t n, const vecblas_complex_float *alpha,
                               const vecblas_complex_float *x, int64_t incx, const vecblas_complex_float *beta,
                               const vecblas_complex_float *y, int64_t incy, vecblas_complex_float *w, int64_t incw)
{
    return vb_run(handle, &(vb_call){__func__, VB_OF(waxpby, C), n, .v = {{x, incx}, {y, incy}, {w, incw}},
                                     .scalar = {alpha, beta}});
}

vecblas_status vecblas_zwaxpby(vecblas_handle handle, int64_t n, const vecblas_complex_double *alpha,
                               const vecblas_complex_double *x, int64_t incx, const vecblas_complex_double *beta,
                               const vecblas_complex_double *y, int64_t incy, vecblas_complex_double *w, int64_t incw)
{
    return vb_run(handle, &(vb_call){__func__, VB_OF(waxpby, Z), n, .v = {{x, incx}, {y, incy}, {w, incw}},
                                     .scalar = {alpha, beta}});
}

vecblas_status vecblas_svmul(vecblas_handle handle, int64_t n, const float *x, int64_t incx, const float *y,
                             int64_t incy, float *w, int64_t incw)
{
    return vb_run(handle, &(vb_call){__func__, VB_OF(vmul, S), n, .v = {{x, incx}, {y, incy}, {w, incw}}});
}

vecblas_status vecblas_dvmul(vecblas_handle handle, int64_t n, const double *x, int64_t incx, const double *y,
                             int64_t incy, double *w, int64_t incw)
{
    return vb_run(handle, &(vb_call){__func__, VB_OF(vmul, D), n, .v = {{x, incx}, {y, incy}, {w, incw}}});
}

vecblas_status vecblas_cvmul(vecblas_handle handle, int64_t n, const vecblas_complex_float *x, int64_t incx,
                             const vecblas_complex_float *y, int64_t incy, vecblas_complex_float *w, int64_t incw)
{
    return vb_run(handle, &(vb_call){__func__, VB_OF(vmul, C), n, .v = {{x, incx}, {y, incy}, {w, incw}}});
}

vecblas_status vecblas_zvmul(vecblas_handle handle, int64_t n, const vecblas_complex_double *x, int64_t incx,
                             const vecblas_complex_double *y, int64_t incy, vecblas_complex_double *w, int64_t incw)
{
    return vb_run(handle, &(vb_call){__func__, VB_OF(vmul, Z), n, .v = {{x, incx}, {y, incy}, {w, incw}}});
}

vecblas_status vecblas_svdiv(vecblas_handle handle, int64_t n, const float *x, int64_t incx, const float *y,
                             int64_t incy, float *w, int64_t incw)
{
    return vb_run(handle, &(vb_call){__func__, VB_OF(vdiv, S), n, .v = {{x, incx}, {y, incy}, {w, incw}}});
}

vecblas_status vecblas_dvdiv(vecblas_handle handle, int64_t n, const double *x, int64_t incx, const double *y,
                             int64_t incy, double *w, int64_t incw)
{
    return vb_run(handle, &(vb_call){__func__, VB_OF(vdiv, D), n, .v = {{x, incx}, {y, incy}, {w, incw}}});
}

vecblas_status vecblas_cvdiv(vecblas_handle handle, int64_t n, const vecblas_complex_float *x, int64_t incx,
                             const vecblas_complex_float *y, int64_t incy, vecblas_complex_float *w, int64_t incw)
{
    return vb_run(handle, &(vb_call){__func__, VB_OF(vdiv, C), n, .v = {{x, incx}, {y, incy}, {w, incw}}});
}

vecblas_status vecblas_zvdiv(vecblas_handle handle, int64_t n, const vecblas_complex_double *x, int64_t incx,
                             const vecblas_complex_double *y, int64_t incy, vecblas_complex_double *w, int64_t incw)
{
    return vb_run(handle, &(vb_call){__func__, VB_OF(vdiv, Z), n, .v = {{x, incx}, {y, incy}, {w, incw}}});
}

vecblas_status vecblas_ssum(vecblas_handle handle, int64_t n, const float *x, int64_t incx, float *result)
{
    return vb_run(handle, &(vb_call){__func__, VB_OF(sum, S), n, .v = {{x, incx}}, .result = result});
}

vecblas_status vecblas_dsum(vecblas_handle handle, int64_t n, const double *x, int64_t incx, double *result)
{
    return vb_run(handle, &(vb_call){__func__, VB_OF(sum, D), n, .v = {{x, incx}}, .result = result});
}

vecblas_status vecblas_csum(vecblas_handle handle, int64_t n, const vecblas_complex_float *x, int64_t incx,
                            vecblas_complex_float *result)
{
    return vb_run(handle, &(vb_call){__func__, VB_OF(sum, C), n, .v = {{x, incx}}, .result = result});
}

vecblas_status vecblas_zsum(vecblas_handle handle, int64_t n, const vecblas_complex_double *x, int64_t incx,
                            vecblas_complex_double *result)
{
    return vb_run(handle, &(vb_call){__func__, VB_OF(sum, Z), n, .v = {{x, incx}}, .result = result});
}

vecblas_status vecblas_samax(vecblas_handle handle, int64_t n, const float *x, int64_t incx, float *result)
{
    return vb_run(handle, &(vb_call){__func__, VB_OF(amax, S), n, .v = {{x, incx}}, .result = result});
}

vecblas_status vecblas_damax(vecblas_handle handle, int64_t n, const double *x, int64_t incx, double *result)
{
    return vb_run(handle, &(vb_call){__func__, VB_OF(amax, D), n, .v = {{x, incx}}, .result = result});
}

vecblas_status vecblas_scamax(vecblas_handle handle, int64_t n, const vecblas_complex_float *x, int64_t incx,
                              float *result)
{
    return vb_run(handle, &(vb_call){__func__, VB_OF(amax, C), n, .v = {{x, incx}}, .result = result});
}

vecblas_status vecblas_dzamax(vecblas_handle handle, int64_t n, const vecblas_complex_double *x, int64_t incx,
                              double *result)
{
    return vb_run(handle, &(vb_call){__func__, VB_OF(amax, Z), n, .v = {{x, incx}}, .result = result});
}

vecblas_status vecblas_saxpy_dot(vecblas_handle handle, int64_t n, const float *alpha, const float *x, int64_t incx,
                                 float *y, int64_t incy, const float *z, int64_t incz, float *result)
{
    return vb_run(handle, &(vb_call){__func__, VB_OF(axpy_dot, S), n, .v = {{x, incx}, {y, incy}, {z, incz}},
                                     .scalar = {alpha}, .result = result});
}

vecblas_status vecblas_daxpy_dot(vecblas_handle handle, int64_t n, const double *alpha, const double *x, int64_t incx,
                                 double *y, int64_t incy, const double *z, int64_t incz, double *result)
{
    return vb_run(handle, &(vb_call){__func__, VB_OF(axpy_dot, D), n, .v = {{x, incx}, {y, incy}, {z, incz}},
                                     .scalar = {alpha}, .result = result});
}

vecblas_status vecblas_caxpy_dot(vecblas_handle handle, int64_t n, const vecblas_complex_float *alpha,
                                 const vecblas_complex_float *x, int64_t incx, vecblas_complex_float *y, int64_t incy,
                                 const vecblas_complex_float *z, int64_t incz, vecblas_complex_float *result)
{
    return vb_run(handle, &(vb_call){__func__, VB_OF(axpy_dot, C), n, .v = {{x, incx}, {y, incy}, {z, incz}},
                                     .scalar = {alpha}, .result = result});
}

vecblas_status vecblas_zaxpy_dot(vecblas_handle handle, int64_t n, const vecblas_complex_double *alpha,
                                 const vecblas_complex_double *x, int64_t incx, vecblas_complex_double *y, int64_t incy,
                                 const vecblas_complex_double *z, int64_t incz, vecblas_complex_double *result)
{
    return vb_run(handle, &(vb_call){__func__, VB_OF(axpy_dot, Z), n, .v = {{x, incx}, {y, incy}, {z, incz}},
                                     .scalar = {alpha}, .result = result});
}
