/* Typed entry points of select. */
#include "matrix/matrix.h"

vecblas_status vecblas_sselect(vecblas_handle handle, vecblas_layout layout, int64_t rows, int64_t cols, const float *a,
                               int64_t lda, int64_t row_begin, int64_t row_end, int64_t col_begin, int64_t col_end,
                               float *b, int64_t ldb)
{
    const vecblas_matrix whole = {VECBLAS_TYPE_FLOAT, layout, rows, cols, (void *)a, lda};
    return vb_select(__func__, handle, whole, (vb_ranges){row_begin, row_end, col_begin, col_end}, b, ldb);
}

vecblas_status vecblas_dselect(vecblas_handle handle, vecblas_layout layout, int64_t rows, int64_t cols,
                               const double *a, int64_t lda, int64_t row_begin, int64_t row_end, int64_t col_begin,
                               int64_t col_end, double *b, int64_t ldb)
{
    const vecblas_matrix whole = {VECBLAS_TYPE_DOUBLE, layout, rows, cols, (void *)a, lda};
    return vb_select(__func__, handle, whole, (vb_ranges){row_begin, row_end, col_begin, col_end}, b, ldb);
}

vecblas_status vecblas_cselect(vecblas_handle handle, vecblas_layout layout, int64_t rows, int64_t cols,
                               const vecblas_complex_float *a, int64_t lda, int64_t row_begin, int64_t row_end,
                               int64_t col_begin, int64_t col_end, vecblas_complex_float *b, int64_t ldb)
{
    const vecblas_matrix whole = {VECBLAS_TYPE_COMPLEX_FLOAT, layout, rows, cols, (void *)a, lda};
    return vb_select(__func__, handle, whole, (vb_ranges){row_begin, row_end, col_begin, col_end}, b, ldb);
}

vecblas_status vecblas_zselect(vecblas_handle handle, vecblas_layout layout, int64_t rows, int64_t cols,
                               const vecblas_complex_double *a, int64_t lda, int64_t row_begin, int64_t row_end,
                               int64_t col_begin, int64_t col_end, vecblas_complex_double *b, int64_t ldb)
{
    const vecblas_matrix whole = {VECBLAS_TYPE_COMPLEX_DOUBLE, layout, rows, cols, (void *)a, lda};
    return vb_select(__func__, handle, whole, (vb_ranges){row_begin, row_end, col_begin, col_end}, b, ldb);
}
