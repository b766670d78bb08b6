/* Typed entry points of the divisions. */
#include "core/call.h"

vecblas_status vecblas_sdiv(vecblas_handle handle, int64_t n, const float *divisor, float *x, int64_t incx)
{
    return vb_run(handle, &(vb_call){__func__, VB_OF(div, S), n, .v = {{x, incx}}, .scalar = {divisor}});
}

vecblas_status vecblas_ddiv(vecblas_handle handle, int64_t n, const double *divisor, double *x, int64_t incx)
{
    return vb_run(handle, &(vb_call){__func__, VB_OF(div, D), n, .v = {{x, incx}}, .scalar = {divisor}});
}

vecblas_status vecblas_cdiv(vecblas_handle handle, int64_t n, const vecblas_complex_float *divisor,
                            vecblas_complex_float *x, int64_t incx)
{
    return vb_run(handle, &(vb_call){__func__, VB_OF(div, C), n, .v = {{x, incx}}, .scalar = {divisor}});
}

vecblas_status vecblas_zdiv(vecblas_handle handle, int64_t n, const vecblas_complex_double *divisor,
                            vecblas_complex_double *x, int64_t incx)
{
    return vb_run(handle, &(vb_call){__func__, VB_OF(div, Z), n, .v = {{x, incx}}, .scalar = {divisor}});
}

vecblas_status vecblas_csdiv(vecblas_handle handle, int64_t n, const float *divisor, vecblas_complex_float *x,
                             int64_t incx)
{
    return vb_run(handle, &(vb_call){__func__, VB_OF(div_real, C), n, .v = {{x, incx}}, .scalar = {divisor}});
}

vecblas_status vecblas_zddiv(vecblas_handle handle, int64_t n, const double *divisor, vecblas_complex_double *x,
                             int64_t incx)
{
    return vb_run(handle, &(vb_call){__func__, VB_OF(div_real, Z), n, .v = {{x, incx}}, .scalar = {divisor}});
}

vecblas_status vecblas_sdiv_saturate(vecblas_handle handle, int64_t n, const float *divisor, float *x, int64_t incx)
{
    return vb_run(handle, &(vb_call){__func__, VB_OF(div_saturate, S), n, .v = {{x, incx}}, .scalar = {divisor}});
}

vecblas_status vecblas_ddiv_saturate(vecblas_handle handle, int64_t n, const double *divisor, double *x, int64_t incx)
{
    return vb_run(handle, &(vb_call){__func__, VB_OF(div_saturate, D), n, .v = {{x, incx}}, .scalar = {divisor}});
}

vecblas_status vecblas_sdiv_threshold(vecblas_handle handle, int64_t n, const float *divisor, float *x, int64_t incx)
{
    return vb_run(handle, &(vb_call){__func__, VB_OF(div_threshold, S), n, .v = {{x, incx}}, .scalar = {divisor}});
}

vecblas_status vecblas_ddiv_threshold(vecblas_handle handle, int64_t n, const double *divisor, double *x, int64_t incx)
{
    return vb_run(handle, &(vb_call){__func__, VB_OF(div_threshold, D), n, .v = {{x, incx}}, .scalar = {divisor}});
}
