/* Dense matrices: copying a block out, and views that copy nothing. Ranges are half-open and count from 0. */
#ifndef VECBLAS_MATRIX_H
#define VECBLAS_MATRIX_H

#include "core.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef enum { VECBLAS_LAYOUT_COL_MAJOR = 0, VECBLAS_LAYOUT_ROW_MAJOR = 1 } vecblas_layout;

/* b = the block of a, in the same layout. b's padding is left alone. */
VECBLAS_API vecblas_status vecblas_sselect(vecblas_handle handle, vecblas_layout layout, int64_t rows, int64_t cols,
                                           const float *a, int64_t lda, int64_t row_begin, int64_t row_end,
                                           int64_t col_begin, int64_t col_end, float *b, int64_t ldb);
VECBLAS_API vecblas_status vecblas_dselect(vecblas_handle handle, vecblas_layout layout, int64_t rows, int64_t cols,
                                           const double *a, int64_t lda, int64_t row_begin, int64_t row_end,
                                           int64_t col_begin, int64_t col_end, double *b, int64_t ldb);
VECBLAS_API vecblas_status vecblas_cselect(vecblas_handle handle, vecblas_layout layout, int64_t rows, int64_t cols,
                                           const vecblas_complex_float *a, int64_t lda, int64_t row_begin,
                                           int64_t row_end, int64_t col_begin, int64_t col_end,
                                           vecblas_complex_float *b, int64_t ldb);
VECBLAS_API vecblas_status vecblas_zselect(vecblas_handle handle, vecblas_layout layout, int64_t rows, int64_t cols,
                                           const vecblas_complex_double *a, int64_t lda, int64_t row_begin,
                                           int64_t row_end, int64_t col_begin, int64_t col_end,
                                           vecblas_complex_double *b, int64_t ldb);

/* A shape over memory that the caller owns. Making a view reads no element, so it needs no handle. */
typedef struct {
    vecblas_type type;
    vecblas_layout layout;
    int64_t rows, cols;
    void *data;
    int64_t ld;
} vecblas_matrix;

/* The arguments that a vector routine takes. */
typedef struct {
    int64_t n;
    void *data;
    int64_t inc;
} vecblas_vector;

VECBLAS_API vecblas_status vecblas_matrix_view(vecblas_type type, vecblas_layout layout, int64_t rows, int64_t cols,
                                               void *data, int64_t ld, vecblas_matrix *view);
VECBLAS_API vecblas_status vecblas_matrix_block(const vecblas_matrix *a, int64_t row_begin, int64_t row_end,
                                                int64_t col_begin, int64_t col_end, vecblas_matrix *view);
VECBLAS_API vecblas_status vecblas_matrix_row(const vecblas_matrix *a, int64_t row, vecblas_vector *view);
VECBLAS_API vecblas_status vecblas_matrix_col(const vecblas_matrix *a, int64_t col, vecblas_vector *view);
/* Offset 0 is the main diagonal, and positive offsets lie above it. */
VECBLAS_API vecblas_status vecblas_matrix_diagonal(const vecblas_matrix *a, int64_t offset, vecblas_vector *view);

#ifdef __cplusplus
}
#endif
#endif
