/* Moving a batch's members by a list of indices. A member has n elements, and member b of x starts at x + b * distx.
 * An index out of range touches no memory: its member is passed over, and it is a late fault (see vecblas_synchronize).
 */
#ifndef VECBLAS_INDEXED_H
#define VECBLAS_INDEXED_H

#include "half.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct {
    const void *data;     /* in the back end's memory */
    int64_t count, limit; /* how many indices; how many members they may point at */
    vecblas_index_type type;
    vecblas_index_base base;
} vecblas_indices;

/* Member j of y becomes member at[j] of x. */
VECBLAS_API vecblas_status vecblas_sgather(vecblas_handle handle, int64_t n, const vecblas_indices *at, const float *x,
                                           int64_t incx, int64_t distx, float *y, int64_t incy, int64_t disty);
VECBLAS_API vecblas_status vecblas_dgather(vecblas_handle handle, int64_t n, const vecblas_indices *at, const double *x,
                                           int64_t incx, int64_t distx, double *y, int64_t incy, int64_t disty);
VECBLAS_API vecblas_status vecblas_cgather(vecblas_handle handle, int64_t n, const vecblas_indices *at,
                                           const vecblas_complex_float *x, int64_t incx, int64_t distx,
                                           vecblas_complex_float *y, int64_t incy, int64_t disty);
VECBLAS_API vecblas_status vecblas_zgather(vecblas_handle handle, int64_t n, const vecblas_indices *at,
                                           const vecblas_complex_double *x, int64_t incx, int64_t distx,
                                           vecblas_complex_double *y, int64_t incy, int64_t disty);
VECBLAS_API vecblas_status vecblas_hgather(vecblas_handle handle, int64_t n, const vecblas_indices *at,
                                           const vecblas_half *x, int64_t incx, int64_t distx, vecblas_half *y,
                                           int64_t incy, int64_t disty);
VECBLAS_API vecblas_status vecblas_bfgather(vecblas_handle handle, int64_t n, const vecblas_indices *at,
                                            const vecblas_bfloat16 *x, int64_t incx, int64_t distx, vecblas_bfloat16 *y,
                                            int64_t incy, int64_t disty);

/* Member at[j] of y becomes member j of x. Where indices repeat, the last one wins. */
VECBLAS_API vecblas_status vecblas_sscatter(vecblas_handle handle, int64_t n, const vecblas_indices *at, const float *x,
                                            int64_t incx, int64_t distx, float *y, int64_t incy, int64_t disty);
VECBLAS_API vecblas_status vecblas_dscatter(vecblas_handle handle, int64_t n, const vecblas_indices *at,
                                            const double *x, int64_t incx, int64_t distx, double *y, int64_t incy,
                                            int64_t disty);
VECBLAS_API vecblas_status vecblas_cscatter(vecblas_handle handle, int64_t n, const vecblas_indices *at,
                                            const vecblas_complex_float *x, int64_t incx, int64_t distx,
                                            vecblas_complex_float *y, int64_t incy, int64_t disty);
VECBLAS_API vecblas_status vecblas_zscatter(vecblas_handle handle, int64_t n, const vecblas_indices *at,
                                            const vecblas_complex_double *x, int64_t incx, int64_t distx,
                                            vecblas_complex_double *y, int64_t incy, int64_t disty);
VECBLAS_API vecblas_status vecblas_hscatter(vecblas_handle handle, int64_t n, const vecblas_indices *at,
                                            const vecblas_half *x, int64_t incx, int64_t distx, vecblas_half *y,
                                            int64_t incy, int64_t disty);
VECBLAS_API vecblas_status vecblas_bfscatter(vecblas_handle handle, int64_t n, const vecblas_indices *at,
                                             const vecblas_bfloat16 *x, int64_t incx, int64_t distx,
                                             vecblas_bfloat16 *y, int64_t incy, int64_t disty);

/* For j in order (direction 1) or in reverse (-1), exchanges members first + j, counted from 0, and pivots[j]. */
VECBLAS_API vecblas_status vecblas_slaswp(vecblas_handle handle, int64_t n, float *a, int64_t inc, int64_t dist,
                                          int64_t first, const vecblas_indices *pivots, int direction);
VECBLAS_API vecblas_status vecblas_dlaswp(vecblas_handle handle, int64_t n, double *a, int64_t inc, int64_t dist,
                                          int64_t first, const vecblas_indices *pivots, int direction);
VECBLAS_API vecblas_status vecblas_claswp(vecblas_handle handle, int64_t n, vecblas_complex_float *a, int64_t inc,
                                          int64_t dist, int64_t first, const vecblas_indices *pivots, int direction);
VECBLAS_API vecblas_status vecblas_zlaswp(vecblas_handle handle, int64_t n, vecblas_complex_double *a, int64_t inc,
                                          int64_t dist, int64_t first, const vecblas_indices *pivots, int direction);

#ifdef __cplusplus
}
#endif
#endif
