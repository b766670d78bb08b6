/* The routines that visit every entry of a CSR matrix: scaling, and expansion to dense. */
#include "csr/csr.h"
#include "map/map.h"
#include "matrix/matrix.h"

/* Validation has to wait, so only VECBLAS_CHECK pays for it. */
static vecblas_status check_view(vb_job *job)
{
    VB_TRY(vb_check_csr(job));
    int64_t row, entry;
    return job->handle->check && !job->backend->capturing(job) ? vb_csr_validate(job, &row, &entry) : VB_OK;
}

/* Either may be NULL. */
static void describe_factors(vb_operand *x, const vb_csr_details *details, int64_t count)
{
    const vb_type type = (vb_type)details->a->type;
    *x = vb_as_vector(*x, x->name, type, count, x->data ? VB_READ : VB_UNTOUCHED);
    if (details->real_factors)
        x->size = x->alignment;
}

static vecblas_status scale(vb_job *job)
{
    const vb_csr_details *details = job->call->details;
    vb_operand *operands = job->call->operands, *r = &operands[VB_CSR_ARRAYS], *c = r + 1;
    VB_TRY(check_view(job));
    if (details->a->nnz == 0 || (!r->data && !c->data))
        return VB_OK;
    operands[VB_CSR_VALUES].touch = VB_WRITTEN;
    describe_factors(r, details, details->a->rows);
    describe_factors(c, details, details->a->cols);
    VB_TRY(vb_check(job));
    return vb_launch(job, vb_plan_csr_scaling, NULL);
}

static vb_operand factors(const char *name, const void *data, int64_t inc)
{
    return (vb_operand){data, inc, .name = name, .spelling = VB_X_INCX};
}

vecblas_status vecblas_csr_scale(vecblas_handle handle, const vecblas_csr *a, const void *r, int64_t incr,
                                 const void *c, int64_t incc)
{
    return vb_run_csr(handle, __func__, &(vb_csr_details){a}, factors("r", r, incr), factors("c", c, incc), scale);
}

vecblas_status vecblas_csr_scale_real(vecblas_handle handle, const vecblas_csr *a, const void *r, int64_t incr,
                                      const void *c, int64_t incc)
{
    const vb_csr_details details = {a, .real_factors = true};
    return vb_run_csr(handle, __func__, &details, factors("r", r, incr), factors("c", c, incc), scale);
}

static bool plan_zeros(const vb_job *job, vb_plan *p)
{
    const vb_operand *b = &job->call->operands[VB_CSR_ARRAYS];
    vb_layout l;
    vb_lay_out(&l, VB_OP_fill, (vb_type)vb_csr_of(job)->type, b->n, b->rows, b, VB_X);
    return vb_plan_map(&l, false, &job->handle->device, p);
}

static vecblas_status to_dense(vb_job *job)
{
    const vb_csr_details *details = job->call->details;
    VB_TRY(check_view(job));
    VB_TRY(vb_check_matrix(job->routine, &details->dense, "b", "ldb"));
    if (details->a->rows == 0 || details->a->cols == 0)
        return VB_OK;
    const vb_operand b = vb_as_matrix(&details->dense, "b", VB_WRITTEN);
    VB_TRY(vb_check_extra(job, &b));
    job->call->operands[VB_CSR_ARRAYS] = b;
    VB_TRY(vb_launch(job, plan_zeros, NULL));
    return details->a->nnz > 0 ? vb_launch(job, vb_plan_csr_expansion, NULL) : VB_OK;
}

vecblas_status vecblas_csr_to_dense(vecblas_handle handle, const vecblas_csr *a, vecblas_layout layout, void *b,
                                    int64_t ldb)
{
    vb_csr_details details = {a};
    if (a)
        details.dense = (vecblas_matrix){a->type, layout, a->rows, a->cols, b, ldb};
    return vb_run_csr(handle, __func__, &details, (vb_operand){b, .name = "b"}, (vb_operand){NULL}, to_dense);
}
