/* Typed entry points of mdot and maxpy. */
#include "core/many_call.h"

vecblas_status vecblas_smdot(vecblas_handle handle, int64_t n, int64_t k, const float *const *xs, int64_t incx,
                             const float *y, int64_t incy, float *results)
{
    return vb_run_mdot(
        handle, k,
        &(vb_many_call){{__func__, VB_OF(dot, S), n, .v = {{NULL, incx}, {y, incy}}, .result = results}, xs});
}

vecblas_status vecblas_dmdot(vecblas_handle handle, int64_t n, int64_t k, const double *const *xs, int64_t incx,
                             const double *y, int64_t incy, double *results)
{
    return vb_run_mdot(
        handle, k,
        &(vb_many_call){{__func__, VB_OF(dot, D), n, .v = {{NULL, incx}, {y, incy}}, .result = results}, xs});
}

vecblas_status vecblas_cmdotc(vecblas_handle handle, int64_t n, int64_t k, const vecblas_complex_float *const *xs,
                              int64_t incx, const vecblas_complex_float *y, int64_t incy,
                              vecblas_complex_float *results)
{
    return vb_run_mdot(
        handle, k,
        &(vb_many_call){{__func__, VB_OF(dotc, C), n, .v = {{NULL, incx}, {y, incy}}, .result = results}, xs});
}

vecblas_status vecblas_zmdotc(vecblas_handle handle, int64_t n, int64_t k, const vecblas_complex_double *const *xs,
                              int64_t incx, const vecblas_complex_double *y, int64_t incy,
                              vecblas_complex_double *results)
{
    return vb_run_mdot(
        handle, k,
        &(vb_many_call){{__func__, VB_OF(dotc, Z), n, .v = {{NULL, incx}, {y, incy}}, .result = results}, xs});
}

vecblas_status vecblas_smaxpy(vecblas_handle handle, int64_t n, int64_t k, const float *alpha, const float *coefs,
                              const float *const *xs, int64_t incx, const float *beta, float *y, int64_t incy)
{
    return vb_run_maxpy(
        handle, k,
        &(vb_many_call){
            {__func__, VB_OF(maxpy, S), n, .v = {{NULL, incx}, {y, incy}}, .scalar = {alpha, beta}}, xs, coefs});
}

vecblas_status vecblas_dmaxpy(vecblas_handle handle, int64_t n, int64_t k, const double *alpha, const double *coefs,
                              const double *const *xs, int64_t incx, const double *beta, double *y, int64_t incy)
{
    return vb_run_maxpy(
        handle, k,
        &(vb_many_call){
            {__func__, VB_OF(maxpy, D), n, .v = {{NULL, incx}, {y, incy}}, .scalar = {alpha, beta}}, xs, coefs});
}

vecblas_status vecblas_cmaxpy(vecblas_handle handle, int64_t n, int64_t k, const vecblas_complex_float *alpha,
                              const vecblas_complex_float *coefs, const vecblas_complex_float *const *xs, int64_t incx,
                              const vecblas_complex_float *beta, vecblas_complex_float *y, int64_t incy)
{
    return vb_run_maxpy(
        handle, k,
        &(vb_many_call){
            {__func__, VB_OF(maxpy, C), n, .v = {{NULL, incx}, {y, incy}}, .scalar = {alpha, beta}}, xs, coefs});
}

vecblas_status vecblas_zmaxpy(vecblas_handle handle, int64_t n, int64_t k, const vecblas_complex_double *alpha,
                              const vecblas_complex_double *coefs, const vecblas_complex_double *const *xs,
                              int64_t incx, const vecblas_complex_double *beta, vecblas_complex_double *y, int64_t incy)
{
    return vb_run_maxpy(
        handle, k,
        &(vb_many_call){
            {__func__, VB_OF(maxpy, Z), n, .v = {{NULL, incx}, {y, incy}}, .scalar = {alpha, beta}}, xs, coefs});
}
