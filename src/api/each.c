/* Typed entry points of the batches with a scalar for each member. */
#include "core/call.h"

vecblas_status vecblas_saxpy_each(vecblas_handle handle, int64_t n, const float *alpha, int64_t incalpha,
                                  const float *x, int64_t incx, int64_t distx, float *y, int64_t incy, int64_t disty,
                                  int64_t batch_count)
{
    return vb_run_each(
        handle, batch_count, incalpha,
        &(vb_call){__func__, VB_EACH_OF(axpy, S), n, .v = {{x, incx, distx}, {y, incy, disty}}, .scalar = {alpha}});
}

vecblas_status vecblas_daxpy_each(vecblas_handle handle, int64_t n, const double *alpha, int64_t incalpha,
                                  const double *x, int64_t incx, int64_t distx, double *y, int64_t incy, int64_t disty,
                                  int64_t batch_count)
{
    return vb_run_each(
        handle, batch_count, incalpha,
        &(vb_call){__func__, VB_EACH_OF(axpy, D), n, .v = {{x, incx, distx}, {y, incy, disty}}, .scalar = {alpha}});
}

vecblas_status vecblas_caxpy_each(vecblas_handle handle, int64_t n, const vecblas_complex_float *alpha,
                                  int64_t incalpha, const vecblas_complex_float *x, int64_t incx, int64_t distx,
                                  vecblas_complex_float *y, int64_t incy, int64_t disty, int64_t batch_count)
{
    return vb_run_each(
        handle, batch_count, incalpha,
        &(vb_call){__func__, VB_EACH_OF(axpy, C), n, .v = {{x, incx, distx}, {y, incy, disty}}, .scalar = {alpha}});
}

vecblas_status vecblas_zaxpy_each(vecblas_handle handle, int64_t n, const vecblas_complex_double *alpha,
                                  int64_t incalpha, const vecblas_complex_double *x, int64_t incx, int64_t distx,
                                  vecblas_complex_double *y, int64_t incy, int64_t disty, int64_t batch_count)
{
    return vb_run_each(
        handle, batch_count, incalpha,
        &(vb_call){__func__, VB_EACH_OF(axpy, Z), n, .v = {{x, incx, distx}, {y, incy, disty}}, .scalar = {alpha}});
}

vecblas_status vecblas_sscal_each(vecblas_handle handle, int64_t n, const float *alpha, int64_t incalpha, float *x,
                                  int64_t incx, int64_t distx, int64_t batch_count)
{
    return vb_run_each(handle, batch_count, incalpha,
                       &(vb_call){__func__, VB_EACH_OF(scal, S), n, .v = {{x, incx, distx}}, .scalar = {alpha}});
}

vecblas_status vecblas_dscal_each(vecblas_handle handle, int64_t n, const double *alpha, int64_t incalpha, double *x,
                                  int64_t incx, int64_t distx, int64_t batch_count)
{
    return vb_run_each(handle, batch_count, incalpha,
                       &(vb_call){__func__, VB_EACH_OF(scal, D), n, .v = {{x, incx, distx}}, .scalar = {alpha}});
}

vecblas_status vecblas_cscal_each(vecblas_handle handle, int64_t n, const vecblas_complex_float *alpha,
                                  int64_t incalpha, vecblas_complex_float *x, int64_t incx, int64_t distx,
                                  int64_t batch_count)
{
    return vb_run_each(handle, batch_count, incalpha,
                       &(vb_call){__func__, VB_EACH_OF(scal, C), n, .v = {{x, incx, distx}}, .scalar = {alpha}});
}

vecblas_status vecblas_zscal_each(vecblas_handle handle, int64_t n, const vecblas_complex_double *alpha,
                                  int64_t incalpha, vecblas_complex_double *x, int64_t incx, int64_t distx,
                                  int64_t batch_count)
{
    return vb_run_each(handle, batch_count, incalpha,
                       &(vb_call){__func__, VB_EACH_OF(scal, Z), n, .v = {{x, incx, distx}}, .scalar = {alpha}});
}

vecblas_status vecblas_csscal_each(vecblas_handle handle, int64_t n, const float *alpha, int64_t incalpha,
                                   vecblas_complex_float *x, int64_t incx, int64_t distx, int64_t batch_count)
{
    return vb_run_each(handle, batch_count, incalpha,
                       &(vb_call){__func__, VB_EACH_OF(scal_real, C), n, .v = {{x, incx, distx}}, .scalar = {alpha}});
}

vecblas_status vecblas_zdscal_each(vecblas_handle handle, int64_t n, const double *alpha, int64_t incalpha,
                                   vecblas_complex_double *x, int64_t incx, int64_t distx, int64_t batch_count)
{
    return vb_run_each(handle, batch_count, incalpha,
                       &(vb_call){__func__, VB_EACH_OF(scal_real, Z), n, .v = {{x, incx, distx}}, .scalar = {alpha}});
}

vecblas_status vecblas_sdiv_each(vecblas_handle handle, int64_t n, const float *divisor, int64_t incdivisor, float *x,
                                 int64_t incx, int64_t distx, int64_t batch_count)
{
    return vb_run_each(handle, batch_count, incdivisor,
                       &(vb_call){__func__, VB_EACH_OF(div, S), n, .v = {{x, incx, distx}}, .scalar = {divisor}});
}

vecblas_status vecblas_ddiv_each(vecblas_handle handle, int64_t n, const double *divisor, int64_t incdivisor, double *x,
                                 int64_t incx, int64_t distx, int64_t batch_count)
{
    return vb_run_each(handle, batch_count, incdivisor,
                       &(vb_call){__func__, VB_EACH_OF(div, D), n, .v = {{x, incx, distx}}, .scalar = {divisor}});
}

vecblas_status vecblas_cdiv_each(vecblas_handle handle, int64_t n, const vecblas_complex_float *divisor,
                                 int64_t incdivisor, vecblas_complex_float *x, int64_t incx, int64_t distx,
                                 int64_t batch_count)
{
    return vb_run_each(handle, batch_count, incdivisor,
                       &(vb_call){__func__, VB_EACH_OF(div, C), n, .v = {{x, incx, distx}}, .scalar = {divisor}});
}

vecblas_status vecblas_zdiv_each(vecblas_handle handle, int64_t n, const vecblas_complex_double *divisor,
                                 int64_t incdivisor, vecblas_complex_double *x, int64_t incx, int64_t distx,
                                 int64_t batch_count)
{
    return vb_run_each(handle, batch_count, incdivisor,
                       &(vb_call){__func__, VB_EACH_OF(div, Z), n, .v = {{x, incx, distx}}, .scalar = {divisor}});
}

vecblas_status vecblas_csdiv_each(vecblas_handle handle, int64_t n, const float *divisor, int64_t incdivisor,
                                  vecblas_complex_float *x, int64_t incx, int64_t distx, int64_t batch_count)
{
    return vb_run_each(handle, batch_count, incdivisor,
                       &(vb_call){__func__, VB_EACH_OF(div_real, C), n, .v = {{x, incx, distx}}, .scalar = {divisor}});
}

vecblas_status vecblas_zddiv_each(vecblas_handle handle, int64_t n, const double *divisor, int64_t incdivisor,
                                  vecblas_complex_double *x, int64_t incx, int64_t distx, int64_t batch_count)
{
    return vb_run_each(handle, batch_count, incdivisor,
                       &(vb_call){__func__, VB_EACH_OF(div_real, Z), n, .v = {{x, incx, distx}}, .scalar = {divisor}});
}
