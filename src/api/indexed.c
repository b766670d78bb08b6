/* Typed entry points of gather, scatter and laswp. */
#include "core/indexed_call.h"

vecblas_status vecblas_sgather(vecblas_handle handle, int64_t n, const vecblas_indices *at, const float *x,
                               int64_t incx, int64_t distx, float *y, int64_t incy, int64_t disty)
{
    return vb_run_indexed(handle,
                          &(vb_indexed_call){__func__, VB_GATHER, VB_S, n, at, {{x, incx, distx}, {y, incy, disty}}});
}

vecblas_status vecblas_dgather(vecblas_handle handle, int64_t n, const vecblas_indices *at, const double *x,
                               int64_t incx, int64_t distx, double *y, int64_t incy, int64_t disty)
{
    return vb_run_indexed(handle,
                          &(vb_indexed_call){__func__, VB_GATHER, VB_D, n, at, {{x, incx, distx}, {y, incy, disty}}});
}

vecblas_status vecblas_cgather(vecblas_handle handle, int64_t n, const vecblas_indices *at,
                               const vecblas_complex_float *x, int64_t incx, int64_t distx, vecblas_complex_float *y,
                               int64_t incy, int64_t disty)
{
    return vb_run_indexed(handle,
                          &(vb_indexed_call){__func__, VB_GATHER, VB_C, n, at, {{x, incx, distx}, {y, incy, disty}}});
}

vecblas_status vecblas_zgather(vecblas_handle handle, int64_t n, const vecblas_indices *at,
                               const vecblas_complex_double *x, int64_t incx, int64_t distx, vecblas_complex_double *y,
                               int64_t incy, int64_t disty)
{
    return vb_run_indexed(handle,
                          &(vb_indexed_call){__func__, VB_GATHER, VB_Z, n, at, {{x, incx, distx}, {y, incy, disty}}});
}

vecblas_status vecblas_hgather(vecblas_handle handle, int64_t n, const vecblas_indices *at, const vecblas_half *x,
                               int64_t incx, int64_t distx, vecblas_half *y, int64_t incy, int64_t disty)
{
    return vb_run_indexed(handle,
                          &(vb_indexed_call){__func__, VB_GATHER, VB_H, n, at, {{x, incx, distx}, {y, incy, disty}}});
}

vecblas_status vecblas_bfgather(vecblas_handle handle, int64_t n, const vecblas_indices *at, const vecblas_bfloat16 *x,
                                int64_t incx, int64_t distx, vecblas_bfloat16 *y, int64_t incy, int64_t disty)
{
    return vb_run_indexed(handle,
                          &(vb_indexed_call){__func__, VB_GATHER, VB_BF, n, at, {{x, incx, distx}, {y, incy, disty}}});
}

vecblas_status vecblas_sscatter(vecblas_handle handle, int64_t n, const vecblas_indices *at, const float *x,
                                int64_t incx, int64_t distx, float *y, int64_t incy, int64_t disty)
{
    return vb_run_indexed(handle,
                          &(vb_indexed_call){__func__, VB_SCATTER, VB_S, n, at, {{x, incx, distx}, {y, incy, disty}}});
}

vecblas_status vecblas_dscatter(vecblas_handle handle, int64_t n, const vecblas_indices *at, const double *x,
                                int64_t incx, int64_t distx, double *y, int64_t incy, int64_t disty)
{
    return vb_run_indexed(handle,
                          &(vb_indexed_call){__func__, VB_SCATTER, VB_D, n, at, {{x, incx, distx}, {y, incy, disty}}});
}

vecblas_status vecblas_cscatter(vecblas_handle handle, int64_t n, const vecblas_indices *at,
                                const vecblas_complex_float *x, int64_t incx, int64_t distx, vecblas_complex_float *y,
                                int64_t incy, int64_t disty)
{
    return vb_run_indexed(handle,
                          &(vb_indexed_call){__func__, VB_SCATTER, VB_C, n, at, {{x, incx, distx}, {y, incy, disty}}});
}

vecblas_status vecblas_zscatter(vecblas_handle handle, int64_t n, const vecblas_indices *at,
                                const vecblas_complex_double *x, int64_t incx, int64_t distx, vecblas_complex_double *y,
                                int64_t incy, int64_t disty)
{
    return vb_run_indexed(handle,
                          &(vb_indexed_call){__func__, VB_SCATTER, VB_Z, n, at, {{x, incx, distx}, {y, incy, disty}}});
}

vecblas_status vecblas_hscatter(vecblas_handle handle, int64_t n, const vecblas_indices *at, const vecblas_half *x,
                                int64_t incx, int64_t distx, vecblas_half *y, int64_t incy, int64_t disty)
{
    return vb_run_indexed(handle,
                          &(vb_indexed_call){__func__, VB_SCATTER, VB_H, n, at, {{x, incx, distx}, {y, incy, disty}}});
}

vecblas_status vecblas_bfscatter(vecblas_handle handle, int64_t n, const vecblas_indices *at, const vecblas_bfloat16 *x,
                                 int64_t incx, int64_t distx, vecblas_bfloat16 *y, int64_t incy, int64_t disty)
{
    return vb_run_indexed(handle,
                          &(vb_indexed_call){__func__, VB_SCATTER, VB_BF, n, at, {{x, incx, distx}, {y, incy, disty}}});
}

vecblas_status vecblas_slaswp(vecblas_handle handle, int64_t n, float *a, int64_t inc, int64_t dist, int64_t first,
                              const vecblas_indices *pivots, int direction)
{
    return vb_run_indexed(handle,
                          &(vb_indexed_call){__func__, VB_LASWP, VB_S, n, pivots, {{a, inc, dist}}, first, direction});
}

vecblas_status vecblas_dlaswp(vecblas_handle handle, int64_t n, double *a, int64_t inc, int64_t dist, int64_t first,
                              const vecblas_indices *pivots, int direction)
{
    return vb_run_indexed(handle,
                          &(vb_indexed_call){__func__, VB_LASWP, VB_D, n, pivots, {{a, inc, dist}}, first, direction});
}

vecblas_status vecblas_claswp(vecblas_handle handle, int64_t n, vecblas_complex_float *a, int64_t inc, int64_t dist,
                              int64_t first, const vecblas_indices *pivots, int direction)
{
    return vb_run_indexed(handle,
                          &(vb_indexed_call){__func__, VB_LASWP, VB_C, n, pivots, {{a, inc, dist}}, first, direction});
}

vecblas_status vecblas_zlaswp(vecblas_handle handle, int64_t n, vecblas_complex_double *a, int64_t inc, int64_t dist,
                              int64_t first, const vecblas_indices *pivots, int direction)
{
    return vb_run_indexed(handle,
                          &(vb_indexed_call){__func__, VB_LASWP, VB_Z, n, pivots, {{a, inc, dist}}, first, direction});
}
