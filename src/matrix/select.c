/* Copying a block out of a matrix: a copy whose rows are the block's runs. */
#include "core/check.h"
#include "matrix/matrix.h"

#include <inttypes.h>

static vecblas_status copy_block(vb_job *job, const vecblas_matrix *a, vb_ranges r, void *b, int64_t ldb)
{
    vecblas_matrix block;
    VB_TRY(vb_check_matrix(job->routine, a, "a", "lda"));
    VB_TRY(vb_matrix_block(job->routine, a, r.row_begin, r.row_end, r.col_begin, r.col_end, &block));
    const vecblas_matrix target = {a->type, a->layout, block.rows, block.cols, b, ldb};
    VB_TRY(vb_check_matrix(job->routine, &target, "b", "ldb"));

    vb_region from = vb_matrix_region("a", &block), to = vb_matrix_region("b", &target);
    VB_TRY(vb_check_region(job, &from, vb_alignment((vb_type)a->type), VB_KERNEL_READS));
    VB_TRY(vb_check_region(job, &to, vb_alignment((vb_type)a->type), VB_KERNEL_WRITES));
    if (!vb_same_region(&to, &from))
        VB_TRY(vb_check_apart(job, &to, &from));

    const vb_call call = {
        job->routine,   VB_OP_copy, (vb_type)a->type, to.n, .v = {{from.data, 1, from.dist}, {to.data, 1, to.dist}},
        .rows = to.rows};
    vb_plan plan;
    const vb_request request = {&call, VB_X | VB_Y, .textures = job->textures};
    return vb_plan_map(&request, &job->handle->device, &plan) ? vb_launch(job, &plan) : VB_OK;
}

vecblas_status vb_select(const char *routine, vecblas_handle handle, vecblas_matrix a, vb_ranges r, void *b,
                         int64_t ldb)
{
    vb_job job;
    VB_TRY(vb_begin(handle, routine, &job));
    return VB_END(&job, copy_block(&job, &a, r, b, ldb),
                  "layout=%d, rows=%" PRId64 ", cols=%" PRId64 ", a=%p, lda=%" PRId64 ", row_begin=%" PRId64
                  ", row_end=%" PRId64 ", col_begin=%" PRId64 ", col_end=%" PRId64 ", b=%p, ldb=%" PRId64,
                  (int)a.layout, a.rows, a.cols, a.data, a.ld, r.row_begin, r.row_end, r.col_begin, r.col_end, b, ldb);
}
