/* Copying a block out of a matrix: a copy whose rows are the block's runs. */
#include "core/check.h"
#include "map/map.h"
#include "matrix/matrix.h"

enum { A, B };

typedef struct {
    vecblas_matrix a;
    vb_ranges ranges;
} selection;

static bool plan(const vb_job *job, vb_plan *p)
{
    const vb_call *call = job->call;
    const vb_operand *b = &call->operands[B];
    vb_layout l;
    vb_lay_out(&l, VB_OP_copy, vb_type_to_move(call->type), b->n, b->rows, call->operands, VB_X | VB_Y);
    return vb_plan_map(&l, job->textures, &job->handle->device, p);
}

static vecblas_status work(vb_job *job)
{
    const selection *s = job->call->details;
    const vb_ranges r = s->ranges;
    vb_operand *operands = job->call->operands;
    vecblas_matrix block;
    VB_TRY(vb_check_matrix(job->routine, &s->a, "a", "lda"));
    VB_TRY(vb_matrix_block(job->routine, &s->a, r.row_begin, r.row_end, r.col_begin, r.col_end, &block));
    const vecblas_matrix b = {block.type,      block.layout, block.rows, block.cols, (void *)operands[B].data,
                              operands[B].dist};
    VB_TRY(vb_check_matrix(job->routine, &b, "b", "ldb"));

    operands[A] = vb_as_matrix(&block, "a", VB_READ);
    operands[B] = vb_as_matrix(&b, "b", VB_WRITTEN);
    operands[A].sharing = operands[B].sharing = VB_SAME_AS_INPUT;
    vecblas_status status = vb_check(job);
    if (status == VB_OK)
        status = vb_launch(job, plan, NULL);
    operands[A].data = s->a.data; /* as the trace should have it */
    return status;
}

vecblas_status vb_select(vecblas_handle handle, const char *routine, vecblas_matrix a, vb_ranges r, void *b,
                         int64_t ldb)
{
    vb_operand operands[] = {{a.data, .name = "a"}, {b, 1, ldb, "b"}};
    vb_number numbers[] = {{"layout", (int)a.layout},
                           {"rows", a.rows},
                           {"cols", a.cols},
                           {"lda", a.ld},
                           {"row_begin", r.row_begin},
                           {"row_end", r.row_end},
                           {"col_begin", r.col_begin},
                           {"col_end", r.col_end},
                           {"ldb", ldb},
                           {NULL}};
    vb_call call = {
        routine,           VB_OP_copy, (vb_type)a.type, .operands = operands, 2, .details = &(selection){a, r},
        .numbers = numbers};
    return vb_run(handle, &call, work);
}
