/* Typed entry points of the solver routines. */
#include "call.h"

vecblas_status vecblas_sfill(vecblas_handle handle, int64_t n, const float *alpha, float *x, int64_t incx)
{
    return vb_run(handle, &(vb_call){__func__, VB_OP_fill, VB_S, n, .v = {{x, incx}}, .scalar = {alpha}});
}

vecblas_status vecblas_dfill(vecblas_handle handle, int64_t n, const double *alpha, double *x, int64_t incx)
{
    return vb_run(handle, &(vb_call){__func__, VB_OP_fill, VB_D, n, .v = {{x, incx}}, .scalar = {alpha}});
}

vecblas_status vecblas_cfill(vecblas_handle handle, int64_t n, const vecblas_complex_float *alpha,
                             vecblas_complex_float *x, int64_t incx)
{
    return vb_run(handle, &(vb_call){__func__, VB_OP_fill, VB_C, n, .v = {{x, incx}}, .scalar = {alpha}});
}

vecblas_status vecblas_zfill(vecblas_handle handle, int64_t n, const vecblas_complex_double *alpha,
                             vecblas_complex_double *x, int64_t incx)
{
    return vb_run(handle, &(vb_call){__func__, VB_OP_fill, VB_Z, n, .v = {{x, incx}}, .scalar = {alpha}});
}

vecblas_status vecblas_saxpby(vecblas_handle handle, int64_t n, const float *alpha, const float *x, int64_t incx,
                              const float *beta, float *y, int64_t incy)
{
    return vb_run(handle,
                  &(vb_call){__func__, VB_OP_axpby, VB_S, n, .v = {{x, incx}, {y, incy}}, .scalar = {alpha, beta}});
}

vecblas_status vecblas_daxpby(vecblas_handle handle, int64_t n, const double *alpha, const double *x, int64_t incx,
                              const double *beta, double *y, int64_t incy)
{
    return vb_run(handle,
                  &(vb_call){__func__, VB_OP_axpby, VB_D, n, .v = {{x, incx}, {y, incy}}, .scalar = {alpha, beta}});
}

vecblas_status vecblas_caxpby(vecblas_handle handle, int64_t n, const vecblas_complex_float *alpha,
                              const vecblas_complex_float *x, int64_t incx, const vecblas_complex_float *beta,
                              vecblas_complex_float *y, int64_t incy)
{
    return vb_run(handle,
                  &(vb_call){__func__, VB_OP_axpby, VB_C, n, .v = {{x, incx}, {y, incy}}, .scalar = {alpha, beta}});
}

vecblas_status vecblas_zaxpby(vecblas_handle handle, int64_t n, const vecblas_complex_double *alpha,
                              const vecblas_complex_double *x, int64_t incx, const vecblas_complex_double *beta,
                              vecblas_complex_double *y, int64_t incy)
{
    return vb_run(handle,
                  &(vb_call){__func__, VB_OP_axpby, VB_Z, n, .v = {{x, incx}, {y, incy}}, .scalar = {alpha, beta}});
}

vecblas_status vecblas_swaxpby(vecblas_handle handle, int64_t n, const float *alpha, const float *x, int64_t incx,
                               const float *beta, const float *y, int64_t incy, float *w, int64_t incw)
{
    return vb_run(handle, &(vb_call){__func__, VB_OP_waxpby, VB_S, n, .v = {{x, incx}, {y, incy}, {w, incw}},
                                     .scalar = {alpha, beta}});
}

vecblas_status vecblas_dwaxpby(vecblas_handle handle, int64_t n, const double *alpha, const double *x, int64_t incx,
                               const double *beta, const double *y, int64_t incy, double *w, int64_t incw)
{
    return vb_run(handle, &(vb_call){__func__, VB_OP_waxpby, VB_D, n, .v = {{x, incx}, {y, incy}, {w, incw}},
                                     .scalar = {alpha, beta}});
}

vecblas_status vecblas_cwaxpby(vecblas_handle handle, int64_t n, const vecblas_complex_float *alpha,
                               const vecblas_complex_float *x, int64_t incx, const vecblas_complex_float *beta,
                               const vecblas_complex_float *y, int64_t incy, vecblas_complex_float *w, int64_t incw)
{
    return vb_run(handle, &(vb_call){__func__, VB_OP_waxpby, VB_C, n, .v = {{x, incx}, {y, incy}, {w, incw}},
                                     .scalar = {alpha, beta}});
}

vecblas_status vecblas_zwaxpby(vecblas_handle handle, int64_t n, const vecblas_complex_double *alpha,
                               const vecblas_complex_double *x, int64_t incx, const vecblas_complex_double *beta,
                               const vecblas_complex_double *y, int64_t incy, vecblas_complex_double *w, int64_t incw)
{
    return vb_run(handle, &(vb_call){__func__, VB_OP_waxpby, VB_Z, n, .v = {{x, incx}, {y, incy}, {w, incw}},
                                     .scalar = {alpha, beta}});
}

vecblas_status vecblas_svmul(vecblas_handle handle, int64_t n, const float *x, int64_t incx, const float *y,
                             int64_t incy, float *w, int64_t incw)
{
    return vb_run(handle, &(vb_call){__func__, VB_OP_vmul, VB_S, n, .v = {{x, incx}, {y, incy}, {w, incw}}});
}

vecblas_status vecblas_dvmul(vecblas_handle handle, int64_t n, const double *x, int64_t incx, const double *y,
                             int64_t incy, double *w, int64_t incw)
{
    return vb_run(handle, &(vb_call){__func__, VB_OP_vmul, VB_D, n, .v = {{x, incx}, {y, incy}, {w, incw}}});
}

vecblas_status vecblas_cvmul(vecblas_handle handle, int64_t n, const vecblas_complex_float *x, int64_t incx,
                             const vecblas_complex_float *y, int64_t incy, vecblas_complex_float *w, int64_t incw)
{
    return vb_run(handle, &(vb_call){__func__, VB_OP_vmul, VB_C, n, .v = {{x, incx}, {y, incy}, {w, incw}}});
}

vecblas_status vecblas_zvmul(vecblas_handle handle, int64_t n, const vecblas_complex_double *x, int64_t incx,
                             const vecblas_complex_double *y, int64_t incy, vecblas_complex_double *w, int64_t incw)
{
    return vb_run(handle, &(vb_call){__func__, VB_OP_vmul, VB_Z, n, .v = {{x, incx}, {y, incy}, {w, incw}}});
}

vecblas_status vecblas_svdiv(vecblas_handle handle, int64_t n, const float *x, int64_t incx, const float *y,
                             int64_t incy, float *w, int64_t incw)
{
    return vb_run(handle, &(vb_call){__func__, VB_OP_vdiv, VB_S, n, .v = {{x, incx}, {y, incy}, {w, incw}}});
}

vecblas_status vecblas_dvdiv(vecblas_handle handle, int64_t n, const double *x, int64_t incx, const double *y,
                             int64_t incy, double *w, int64_t incw)
{
    return vb_run(handle, &(vb_call){__func__, VB_OP_vdiv, VB_D, n, .v = {{x, incx}, {y, incy}, {w, incw}}});
}

vecblas_status vecblas_cvdiv(vecblas_handle handle, int64_t n, const vecblas_complex_float *x, int64_t incx,
                             const vecblas_complex_float *y, int64_t incy, vecblas_complex_float *w, int64_t incw)
{
    return vb_run(handle, &(vb_call){__func__, VB_OP_vdiv, VB_C, n, .v = {{x, incx}, {y, incy}, {w, incw}}});
}

vecblas_status vecblas_zvdiv(vecblas_handle handle, int64_t n, const vecblas_complex_double *x, int64_t incx,
                             const vecblas_complex_double *y, int64_t incy, vecblas_complex_double *w, int64_t incw)
{
    return vb_run(handle, &(vb_call){__func__, VB_OP_vdiv, VB_Z, n, .v = {{x, incx}, {y, incy}, {w, incw}}});
}

vecblas_status vecblas_ssum(vecblas_handle handle, int64_t n, const float *x, int64_t incx, float *result)
{
    return vb_run(handle, &(vb_call){__func__, VB_OP_sum, VB_S, n, .v = {{x, incx}}, .result = result});
}

vecblas_status vecblas_dsum(vecblas_handle handle, int64_t n, const double *x, int64_t incx, double *result)
{
    return vb_run(handle, &(vb_call){__func__, VB_OP_sum, VB_D, n, .v = {{x, incx}}, .result = result});
}

vecblas_status vecblas_csum(vecblas_handle handle, int64_t n, const vecblas_complex_float *x, int64_t incx,
                            vecblas_complex_float *result)
{
    return vb_run(handle, &(vb_call){__func__, VB_OP_sum, VB_C, n, .v = {{x, incx}}, .result = result});
}

vecblas_status vecblas_zsum(vecblas_handle handle, int64_t n, const vecblas_complex_double *x, int64_t incx,
                            vecblas_complex_double *result)
{
    return vb_run(handle, &(vb_call){__func__, VB_OP_sum, VB_Z, n, .v = {{x, incx}}, .result = result});
}

vecblas_status vecblas_samax(vecblas_handle handle, int64_t n, const float *x, int64_t incx, float *result)
{
    return vb_run(handle, &(vb_call){__func__, VB_OP_amax, VB_S, n, .v = {{x, incx}}, .result = result});
}

vecblas_status vecblas_damax(vecblas_handle handle, int64_t n, const double *x, int64_t incx, double *result)
{
    return vb_run(handle, &(vb_call){__func__, VB_OP_amax, VB_D, n, .v = {{x, incx}}, .result = result});
}

vecblas_status vecblas_scamax(vecblas_handle handle, int64_t n, const vecblas_complex_float *x, int64_t incx,
                              float *result)
{
    return vb_run(handle, &(vb_call){__func__, VB_OP_amax, VB_C, n, .v = {{x, incx}}, .result = result});
}

vecblas_status vecblas_dzamax(vecblas_handle handle, int64_t n, const vecblas_complex_double *x, int64_t incx,
                              double *result)
{
    return vb_run(handle, &(vb_call){__func__, VB_OP_amax, VB_Z, n, .v = {{x, incx}}, .result = result});
}

vecblas_status vecblas_saxpy_dot(vecblas_handle handle, int64_t n, const float *alpha, const float *x, int64_t incx,
                                 float *y, int64_t incy, const float *z, int64_t incz, float *result)
{
    return vb_run(handle, &(vb_call){__func__, VB_OP_axpy_dot, VB_S, n, .v = {{x, incx}, {y, incy}, {z, incz}},
                                     .scalar = {alpha}, .result = result});
}

vecblas_status vecblas_daxpy_dot(vecblas_handle handle, int64_t n, const double *alpha, const double *x, int64_t incx,
                                 double *y, int64_t incy, const double *z, int64_t incz, double *result)
{
    return vb_run(handle, &(vb_call){__func__, VB_OP_axpy_dot, VB_D, n, .v = {{x, incx}, {y, incy}, {z, incz}},
                                     .scalar = {alpha}, .result = result});
}

vecblas_status vecblas_caxpy_dot(vecblas_handle handle, int64_t n, const vecblas_complex_float *alpha,
                                 const vecblas_complex_float *x, int64_t incx, vecblas_complex_float *y, int64_t incy,
                                 const vecblas_complex_float *z, int64_t incz, vecblas_complex_float *result)
{
    return vb_run(handle, &(vb_call){__func__, VB_OP_axpy_dot, VB_C, n, .v = {{x, incx}, {y, incy}, {z, incz}},
                                     .scalar = {alpha}, .result = result});
}

vecblas_status vecblas_zaxpy_dot(vecblas_handle handle, int64_t n, const vecblas_complex_double *alpha,
                                 const vecblas_complex_double *x, int64_t incx, vecblas_complex_double *y, int64_t incy,
                                 const vecblas_complex_double *z, int64_t incz, vecblas_complex_double *result)
{
    return vb_run(handle, &(vb_call){__func__, VB_OP_axpy_dot, VB_Z, n, .v = {{x, incx}, {y, incy}, {z, incz}},
                                     .scalar = {alpha}, .result = result});
}
