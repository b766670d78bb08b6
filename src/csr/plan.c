/* Plans over a CSR matrix. */
#include "core/layout.h"
#include "csr/csr.h"
#include "matrix/matrix.h"

enum { TILE = VB_CSR_DEPTH * VB_BLOCK };

static int64_t resident_blocks(const vb_job *job)
{
    return (int64_t)job->handle->device.multiprocessors * VB_BLOCKS_PER_SM;
}

static void start_plan(const vecblas_csr *a, vb_op op, vb_type type, int64_t blocks, vb_plan *p)
{
    vb_start_plan(p, op, type, vb_has_index64(a) ? VB_PATH_csr64 : VB_PATH_csr32, blocks, VB_BLOCK);
    p->arg.csr = (vb_csr_arg){a->rows, a->cols, a->nnz, a->index_base, a->row_offsets, a->col_indices, a->values};
}

static void plan_entries(const vb_job *job, vb_op op, vb_plan *p)
{
    const vecblas_csr *a = vb_csr_of(job);
    const int64_t tiles = vb_ceil_div(a->nnz, TILE);
    const int64_t run = vb_min(vb_ceil_div(tiles, 2 * resident_blocks(job)), VB_CSR_RUN);
    const int64_t for_offsets = vb_min(vb_ceil_div(a->rows, TILE), resident_blocks(job));
    start_plan(a, op, (vb_type)a->type, vb_max(vb_ceil_div(tiles, run), for_offsets), p);
    p->faults = true;
    p->arg.csr.run = (int32_t)run;
}

static void find_loose(vb_plan *p)
{
    vb_csr_arg *a = &p->arg.csr;
    const uintptr_t vectors = a->real_factors ? 0 : (uintptr_t)a->by_row.first | (uintptr_t)a->by_column.first;
    a->loose = ((uintptr_t)a->values | vectors) % vb_element_bytes(p->type) != 0;
}

static vb_vector factors_of(const vb_operand *given)
{
    if (!given->data)
        return (vb_vector){NULL};
    const vb_rows x = vb_rows_from(given, given->n, given->size);
    return (vb_vector){x.first, x.inc};
}

bool vb_plan_csr_scaling(const vb_job *job, vb_plan *p)
{
    const vb_csr_details *details = job->call->details;
    vb_csr_arg *a = &p->arg.csr;
    plan_entries(job, VB_OP_csr_scale, p);
    a->real_factors = details->real_factors || vb_types[p->type].components == 1;
    a->by_row = factors_of(&job->call->operands[VB_CSR_ARRAYS]);
    a->by_column = factors_of(&job->call->operands[VB_CSR_ARRAYS + 1]);
    find_loose(p);
    return true;
}

bool vb_plan_csr_expansion(const vb_job *job, vb_plan *p)
{
    const vb_csr_details *details = job->call->details;
    plan_entries(job, VB_OP_csr_expand, p);
    p->arg.csr.by_row = (vb_vector){details->dense.data, vb_row_step(&details->dense)};
    p->arg.csr.by_column = (vb_vector){NULL, vb_col_step(&details->dense)};
    find_loose(p);
    return true;
}

bool vb_plan_csr_validation(const vb_job *job, vb_plan *p)
{
    const vb_csr_details *details = job->call->details;
    const vecblas_csr *a = details->a;
    start_plan(a, VB_OF(csr_validate, S), vb_min(vb_ceil_div(a->rows + 1 + a->nnz, VB_BLOCK), resident_blocks(job)), p);
    if (!vb_has_tiles(job)) /* a CPU runs the threads in turn, and with one it reads the arrays in order */
        p->grid.x = p->threads = 1;
    p->arg.csr.rule = details->rule;
    p->counters = VB_CSR_VALIDATE_COUNTERS;
    p->to_host = true;
    p->result = job->result;
    p->result_bytes = sizeof(int64_t);
    return true;
}
