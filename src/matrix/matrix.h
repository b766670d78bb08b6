#ifndef VB_MATRIX_H
#define VB_MATRIX_H

#include "core/call.h"

/* Checks all that can be told of a matrix without a back end. Messages call its data and its ld by these names. */
vecblas_status vb_check_matrix(const char *routine, const vecblas_matrix *a, const char *name, const char *ld_name);

/* The view of a block of a checked matrix. */
vecblas_status vb_matrix_block(const char *routine, const vecblas_matrix *a, int64_t row_begin, int64_t row_end,
                               int64_t col_begin, int64_t col_end, vecblas_matrix *view);

typedef struct {
    int64_t row_begin, row_end, col_begin, col_end;
} vb_ranges;

/* Checks and copies a block of `a` to b. */
vecblas_status vb_select(vecblas_handle handle, const char *routine, vecblas_matrix a, vb_ranges r, void *b,
                         int64_t ldb);

/* A matrix as contiguous runs. */
vb_operand vb_as_matrix(const vecblas_matrix *a, const char *name, vb_touch touch);

/* Elements from one row to the next, and from one column to the next. */
static inline int64_t vb_row_step(const vecblas_matrix *a) { return a->layout == VECBLAS_LAYOUT_ROW_MAJOR ? a->ld : 1; }
static inline int64_t vb_col_step(const vecblas_matrix *a) { return a->layout == VECBLAS_LAYOUT_ROW_MAJOR ? 1 : a->ld; }

#endif
