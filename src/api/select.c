/* Copying a block out of a matrix: a copy whose rows are the block's runs. */
#include "check.h"
#include "matrix.h"
#include "planner.h"

#include <inttypes.h>

typedef struct {
    int64_t row_begin, row_end, col_begin, col_end;
} ranges;

static vecblas_status copy_block(vb_job *job, const vecblas_matrix *a, ranges r, void *b, int64_t ldb)
{
    vecblas_matrix block;
    VB_TRY(vb_check_matrix(job->routine, a, "a", "lda"));
    VB_TRY(vb_matrix_block(job->routine, a, r.row_begin, r.row_end, r.col_begin, r.col_end, &block));
    const vecblas_matrix target = {a->type, a->layout, block.rows, block.cols, b, ldb};
    VB_TRY(vb_check_matrix(job->routine, &target, "b", "ldb"));

    vb_region from = vb_matrix_region("a", &block), to = vb_matrix_region("b", &target);
    VB_TRY(vb_check_region(job, &from, from.size, VB_ON_DEVICE));
    VB_TRY(vb_check_region(job, &to, to.size, VB_ON_DEVICE));
    if (!vb_same_region(&to, &from))
        VB_TRY(vb_check_apart(job, &to, &from));

    const vb_call call = {
        job->routine,   VB_OP_copy, (vb_type)a->type, to.n, .v = {{from.data, 1, from.dist}, {to.data, 1, to.dist}},
        .rows = to.rows};
    vb_plan plan;
    return vb_plan_map(&call, VB_XY, job->handle->multiprocessors, &plan) ? vb_launch(job, &plan) : VB_OK;
}

static vecblas_status select_block(const char *routine, vecblas_handle handle, vecblas_matrix a, ranges r, void *b,
                                   int64_t ldb)
{
    vb_job job;
    VB_TRY(vb_begin(handle, routine, &job));
    return VB_END(&job, copy_block(&job, &a, r, b, ldb),
                  "layout=%d, rows=%" PRId64 ", cols=%" PRId64 ", a=%p, lda=%" PRId64 ", row_begin=%" PRId64
                  ", row_end=%" PRId64 ", col_begin=%" PRId64 ", col_end=%" PRId64 ", b=%p, ldb=%" PRId64,
                  (int)a.layout, a.rows, a.cols, a.data, a.ld, r.row_begin, r.row_end, r.col_begin, r.col_end, b, ldb);
}

vecblas_status vecblas_sselect(vecblas_handle handle, vecblas_layout layout, int64_t rows, int64_t cols, const float *a,
                               int64_t lda, int64_t row_begin, int64_t row_end, int64_t col_begin, int64_t col_end,
                               float *b, int64_t ldb)
{
    const vecblas_matrix whole = {VECBLAS_TYPE_FLOAT, layout, rows, cols, (void *)a, lda};
    return select_block(__func__, handle, whole, (ranges){row_begin, row_end, col_begin, col_end}, b, ldb);
}

vecblas_status vecblas_dselect(vecblas_handle handle, vecblas_layout layout, int64_t rows, int64_t cols,
                               const double *a, int64_t lda, int64_t row_begin, int64_t row_end, int64_t col_begin,
                               int64_t col_end, double *b, int64_t ldb)
{
    const vecblas_matrix whole = {VECBLAS_TYPE_DOUBLE, layout, rows, cols, (void *)a, lda};
    return select_block(__func__, handle, whole, (ranges){row_begin, row_end, col_begin, col_end}, b, ldb);
}

vecblas_status vecblas_cselect(vecblas_handle handle, vecblas_layout layout, int64_t rows, int64_t cols,
                               const vecblas_complex_float *a, int64_t lda, int64_t row_begin, int64_t row_end,
                               int64_t col_begin, int64_t col_end, vecblas_complex_float *b, int64_t ldb)
{
    const vecblas_matrix whole = {VECBLAS_TYPE_COMPLEX_FLOAT, layout, rows, cols, (void *)a, lda};
    return select_block(__func__, handle, whole, (ranges){row_begin, row_end, col_begin, col_end}, b, ldb);
}

vecblas_status vecblas_zselect(vecblas_handle handle, vecblas_layout layout, int64_t rows, int64_t cols,
                               const vecblas_complex_double *a, int64_t lda, int64_t row_begin, int64_t row_end,
                               int64_t col_begin, int64_t col_end, vecblas_complex_double *b, int64_t ldb)
{
    const vecblas_matrix whole = {VECBLAS_TYPE_COMPLEX_DOUBLE, layout, rows, cols, (void *)a, lda};
    return select_block(__func__, handle, whole, (ranges){row_begin, row_end, col_begin, col_end}, b, ldb);
}
