/* Typed entry points of select. */
#include "api/rows.h"
#include "matrix/matrix.h"

#define SELECT(name, type) \
    ROW(name, \
        (vecblas_handle handle, vecblas_layout layout, int64_t rows, int64_t cols, const ELEMENT(type) * a, \
         int64_t lda, int64_t row_begin, int64_t row_end, int64_t col_begin, int64_t col_end, ELEMENT(type) * b, \
         int64_t ldb), \
        vb_select(handle, __func__, (vecblas_matrix){(vecblas_type)VB_##type, layout, rows, cols, (void *)a, lda}, \
                  (vb_ranges){row_begin, row_end, col_begin, col_end}, b, ldb))

SELECT(vecblas_sselect, S)
SELECT(vecblas_dselect, D)
SELECT(vecblas_cselect, C)
SELECT(vecblas_zselect, Z)
SELECT(vecblas_hselect, H)
SELECT(vecblas_bfselect, BF)
