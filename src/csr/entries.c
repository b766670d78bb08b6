/* The routines that visit every entry of a CSR matrix: scaling, and expansion to dense. */
#include "csr/csr.h"
#include "matrix/matrix.h"

#include <inttypes.h>

/* Validation has to wait, so only VECBLAS_CHECK pays for it. */
static vecblas_status check_view(vb_job *job, const vecblas_csr *a, vb_region arrays[VB_CSR_ARRAYS])
{
    VB_TRY(vb_check_csr(job, a, arrays));
    int64_t row, entry;
    return job->handle->check && !job->backend->capturing(job) ? vb_csr_validate(job, a, VB_ANY_COLUMN, &row, &entry)
                                                               : VB_OK;
}

static vecblas_status visit_entries(vb_job *job, vb_op op, const vecblas_csr *a, const vb_csr_arg *arg)
{
    vb_plan plan;
    vb_plan_csr_entries(op, (vb_type)a->type, vb_has_index64(a), arg, &job->handle->device, &plan);
    return vb_launch(job, &plan);
}

static vecblas_status scale(vb_job *job, const vecblas_csr *a, bool real_factors, const vb_operand factors[2])
{
    vb_region arrays[VB_CSR_ARRAYS];
    VB_TRY(check_view(job, a, arrays));
    if (a->nnz == 0 || (!factors[0].data && !factors[1].data))
        return VB_OK;
    VB_TRY(vb_check_apart(job, &arrays[VB_CSR_VALUES], &arrays[VB_CSR_OFFSETS]));
    VB_TRY(vb_check_apart(job, &arrays[VB_CSR_VALUES], &arrays[VB_CSR_COLUMNS]));
    VB_TRY(job->backend->check_reach(job, &arrays[VB_CSR_VALUES], VB_KERNEL_WRITES));

    const vb_type type = (vb_type)a->type;
    const size_t size = real_factors ? vb_real_bytes(type) : vb_element_bytes(type);
    vb_csr_arg arg = vb_csr_arg_of(a);
    arg.real_factors = size == vb_real_bytes(type);
    for (int i = 0; i < 2; i++) {
        if (!factors[i].data)
            continue;
        vb_region region =
            vb_vector_region(i ? "c" : "r", factors[i].data, size, i ? a->cols : a->rows, factors[i].inc);
        VB_TRY(vb_check_region(job, &region, vb_alignment(type), VB_KERNEL_READS));
        VB_TRY(vb_check_apart(job, &arrays[VB_CSR_VALUES], &region));
        const vb_rows factor = vb_rows_from(factors[i], region.n, size);
        *(i ? &arg.by_column : &arg.by_row) = (vb_vector){factor.first, factor.inc};
    }
    return visit_entries(job, VB_OP_csr_scale, a, &arg);
}

static vecblas_status run_scale(const char *routine, vecblas_handle handle, const vecblas_csr *a, bool real_factors,
                                vb_operand r, vb_operand c)
{
    vb_job job;
    VB_TRY(vb_begin(handle, routine, &job));
    char rest[128] = "";
    if (handle->trace)
        snprintf(rest, sizeof rest, ", r=%p, incr=%" PRId64 ", c=%p, incc=%" PRId64, r.data, r.inc, c.data, c.inc);
    return vb_csr_end(&job, scale(&job, a, real_factors, (vb_operand[]){r, c}), a, rest);
}

vecblas_status vecblas_csr_scale(vecblas_handle handle, const vecblas_csr *a, const void *r, int64_t incr,
                                 const void *c, int64_t incc)
{
    return run_scale(__func__, handle, a, false, (vb_operand){r, incr}, (vb_operand){c, incc});
}

vecblas_status vecblas_csr_scale_real(vecblas_handle handle, const vecblas_csr *a, const void *r, int64_t incr,
                                      const void *c, int64_t incc)
{
    return run_scale(__func__, handle, a, true, (vb_operand){r, incr}, (vb_operand){c, incc});
}

static vecblas_status to_dense(vb_job *job, const vecblas_csr *a, vecblas_layout layout, void *b, int64_t ldb)
{
    vb_region arrays[VB_CSR_ARRAYS];
    VB_TRY(check_view(job, a, arrays));
    const vecblas_matrix dense = {a->type, layout, a->rows, a->cols, b, ldb};
    VB_TRY(vb_check_matrix(job->routine, &dense, "b", "ldb"));
    if (a->rows == 0 || a->cols == 0)
        return VB_OK;
    vb_region region = vb_matrix_region("b", &dense);
    VB_TRY(vb_check_region(job, &region, vb_alignment((vb_type)a->type), VB_KERNEL_WRITES));
    for (int i = 0; i < VB_CSR_ARRAYS && arrays[i].n > 0; i++)
        VB_TRY(vb_check_apart(job, &region, &arrays[i]));

    const vb_call clear = {job->routine, VB_OP_fill,         (vb_type)a->type,
                           region.n,     .v = {{b, 1, ldb}}, .rows = region.rows};
    vb_plan plan;
    vb_plan_map(&(vb_request){&clear, VB_X, .scalars = {.d = {0}}}, &job->handle->device, &plan);
    VB_TRY(vb_launch(job, &plan));
    if (a->nnz == 0)
        return VB_OK;

    vb_csr_arg arg = vb_csr_arg_of(a);
    arg.by_row = (vb_vector){b, vb_row_step(&dense)};
    arg.by_column = (vb_vector){NULL, vb_col_step(&dense)};
    return visit_entries(job, VB_OP_csr_expand, a, &arg);
}

vecblas_status vecblas_csr_to_dense(vecblas_handle handle, const vecblas_csr *a, vecblas_layout layout, void *b,
                                    int64_t ldb)
{
    vb_job job;
    VB_TRY(vb_begin(handle, __func__, &job));
    char rest[128] = "";
    if (handle->trace)
        snprintf(rest, sizeof rest, ", layout=%d, b=%p, ldb=%" PRId64, (int)layout, b, ldb);
    return vb_csr_end(&job, to_dense(&job, a, layout, b, ldb), a, rest);
}
