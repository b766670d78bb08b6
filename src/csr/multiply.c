/* The product of a prepared CSR matrix and a vector: its checks and its plan. */
#include "core/layout.h"
#include "csr/csr.h"

#include <inttypes.h>

enum { ALPHA, BETA, X, Y, TILES, ARRAYS, OPERANDS = ARRAYS + VB_CSR_ARRAYS };

typedef struct {
    vecblas_csr_prepared prepared;
    const vecblas_csr *a;
    vecblas_operand operands[TILES];
    int64_t nx, ny;
} product;

static vb_product_arg argument_of(const vb_job *job, const product *given)
{
    const vecblas_csr *a = given->a;
    const int64_t size = (int64_t)vb_element_bytes(job->call->type);
    const vb_rows x = a->nnz ? vb_rows_from(&job->call->operands[X], a->cols, size) : (vb_rows){NULL};
    const vb_rows y = vb_rows_from(&job->call->operands[Y], a->rows, size);
    const int64_t usual_length = (a->nnz + a->rows / 2) / a->rows;
    return (vb_product_arg){
        .tiles = given->prepared->tiles,
        .offsets = a->row_offsets,
        .columns = a->col_indices,
        .values = a->values,
        .x = x.first,
        .x_pitch = x.inc * size,
        .cols = a->cols,
        .base = a->index_base,
        .index64 = vb_has_index64(a),
        .loose = ((uintptr_t)a->values | (uintptr_t)x.first | (uintptr_t)y.first) & (uintptr_t)(size - 1),
        .pads = usual_length % VB_CSR_PADDED_MULTIPLE == 0,
        .y = {y.first, y.inc},
        .scalars = job->scalars,
        .rows = a->rows,
        .nnz = a->nnz,
    };
}

static bool plan_product(const vb_job *job, vb_plan *p)
{
    const product *given = job->call->details;
    const struct vecblas_csr_structure *s = given->prepared;
    const vb_type type = job->call->type;
    if (s->tiles)
        vb_start_plan(p, VB_OP_csr_multiply, type, vb_has_index64(given->a) ? VB_PATH_csr_tiles64 : VB_PATH_csr_tiles32,
                      s->tile_count, VB_CSR_THREADS);
    else
        vb_start_plan(p, VB_OP_csr_multiply, type, VB_PATH_csr_rows, 1, 1);
    p->elements = s->nnz + s->rows;
    p->slots = (size_t)vb_ceil_div(s->pieces * (int64_t)vb_element_bytes(type), sizeof(vb_partial));
    p->counters = s->split_rows;
    p->faults = true;
    p->arg.product = argument_of(job, given);
    return true;
}

static vecblas_status check_same_shape(const char *routine, const vecblas_csr *a, vecblas_csr_prepared p)
{
    if (a->rows == p->rows && a->cols == p->cols && a->nnz == p->nnz)
        return VB_OK;
    return VB_REFUSE(routine,
                     "the matrix is %" PRId64 " by %" PRId64 " with %" PRId64 " entries, but it was %" PRId64
                     " by %" PRId64 " with %" PRId64
                     " when it was prepared: prepare it again, or in Python make a new Csr",
                     a->rows, a->cols, a->nnz, p->rows, p->cols, p->nnz);
}

static vecblas_status check_length(const char *routine, const char *name, int64_t n, int64_t wanted, const char *of)
{
    if (n == wanted)
        return VB_OK;
    return VB_REFUSE(routine, "%s has %" PRId64 " elements, but the matrix has %" PRId64 " %s", name, n, wanted, of);
}

static vecblas_status check_kinds(const char *routine, const vecblas_operand *x, vecblas_type type)
{
    static const char *const names[] = {"alpha", "beta", "x", "y"};
    static const char *const types[] = {"float", "double", "complex float", "complex double"};
    for (int i = ALPHA; i <= Y; i++) {
        const bool is_scalar = x[i].role == VECBLAS_ROLE_HOST_SCALAR || x[i].role == VECBLAS_ROLE_DEVICE_SCALAR;
        if (i < X ? !is_scalar : x[i].role != VECBLAS_ROLE_VECTOR)
            return VB_REFUSE(routine, "the operand for %s is not a %s", names[i], i < X ? "scalar" : "vector");
        if (x[i].type != type)
            return VB_REFUSE(routine, "%s does not have the matrix's type, which is %s", names[i], types[type]);
    }
    if (x[ALPHA].role != x[BETA].role)
        return VB_REFUSE(routine, "alpha and beta must both be host scalars, or both device scalars");
    return x[Y].is_const ? VB_REFUSE(routine, "y is written, but its operand is const") : VB_OK;
}

static vecblas_status describe(vb_job *job, const product *given)
{
    const vecblas_csr *a = given->a;
    vb_operand *operands = job->call->operands;
    VB_TRY(vb_check_csr_shape(job->routine, a, &operands[ARRAYS]));
    VB_TRY(check_same_shape(job->routine, a, given->prepared));
    VB_TRY(check_kinds(job->routine, given->operands, a->type));
    VB_TRY(check_length(job->routine, "x", given->nx, a->cols, "columns"));
    VB_TRY(check_length(job->routine, "y", given->ny, a->rows, "rows"));

    const vb_type type = job->call->type = (vb_type)a->type;
    job->device_scalars = given->operands[ALPHA].role == VECBLAS_ROLE_DEVICE_SCALAR;
    vb_describe_scalars(job);
    operands[ALPHA].place = operands[BETA].place = job->device_scalars ? VB_ON_BACKEND : VB_ON_HOST;
    operands[X] = vb_as_vector(operands[X], "x", type, a->cols, a->nnz ? VB_READ : VB_UNTOUCHED);
    operands[Y] = vb_as_vector(operands[Y], "y", type, a->rows, VB_WRITTEN);
    operands[X].spelling = operands[Y].spelling = VB_X_AND_UNNAMED_STRIDE;
    vecblas_csr_prepared p = given->prepared;
    if (p->tiles) /* another GPU may have them */
        operands[TILES] = vb_as_array(p->tiles, "prepared", p->tile_count, sizeof *p->tiles, 1, VB_ON_BACKEND, VB_READ);
    return VB_OK;
}

static vecblas_status multiply(vb_job *job)
{
    const product *given = job->call->details;
    VB_TRY(vb_check_prepared(job, given->prepared));
    VB_TRY(describe(job, given));
    if (given->a->rows == 0)
        return VB_OK;
    VB_TRY(vb_check(job));
    vb_take_scalars(job);
    return vb_launch(job, plan_product, NULL);
}

vecblas_status vecblas_csr_multiply(vecblas_handle handle, vecblas_csr_prepared prepared, vecblas_operand alpha,
                                    const vecblas_csr *a, int64_t nx, vecblas_operand x, vecblas_operand beta,
                                    int64_t ny, vecblas_operand y)
{
    vb_operand operands[OPERANDS] = {{alpha.data}, {beta.data}, {x.data, x.inc}, {y.data, y.inc}};
    vb_number numbers[] = {{"nx", nx}, {"ny", ny}, {"nnz", a ? a->nnz : 0}, {NULL}};
    vb_call call = {
        .routine = __func__,
        .op = VB_OP_csr_multiply,
        .operands = operands,
        .operand_count = OPERANDS,
        .details = &(product){prepared, a, {alpha, beta, x, y}, nx, ny},
        .numbers = numbers,
    };
    return vb_run(handle, &call, multiply);
}
