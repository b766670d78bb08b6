/* Making CSR views, and checking their shape. */
#include "csr/csr.h"

#include <inttypes.h>

vecblas_status vb_check_csr_shape(const char *routine, const vecblas_csr *a, vb_operand arrays[VB_CSR_ARRAYS])
{
    VB_TRY(vb_need(routine, "a", a));
    VB_TRY(vb_check_enum(routine, "index_type", (int)a->index_type, VECBLAS_INDEX_TYPE_INT64));
    VB_TRY(vb_check_enum(routine, "index_base", (int)a->index_base, VECBLAS_INDEX_BASE_ONE));
    VB_TRY(vb_check_type(routine, "type", (int)a->type, VECBLAS_TYPE_COMPLEX_DOUBLE));

    const int64_t most = a->index_type == VECBLAS_INDEX_TYPE_INT32 ? INT32_MAX : INT64_MAX - 1;
    const int64_t counts[] = {a->rows, a->cols, a->nnz}, limits[] = {most, most, most - (int64_t)a->index_base};
    static const char *const names[] = {"rows", "cols", "nnz"};
    for (int i = 0; i < 3; i++)
        if (counts[i] < 0 || counts[i] > limits[i])
            return VB_REFUSE(routine, "%s = %" PRId64 " is not from 0 to %" PRId64 ", which the index type allows",
                             names[i], counts[i], limits[i]);
    if (a->nnz > 0 && (a->rows == 0 || a->cols == 0))
        return VB_REFUSE(routine, "nnz = %" PRId64 " in a matrix with no rows or no columns", a->nnz);

    const int64_t offsets = a->rows > 0 || a->row_offsets ? a->rows + 1 : 0;
    const size_t index = vb_index_bytes(a), value = vb_element_bytes((vb_type)a->type);
    const vb_touch of_offsets = offsets ? VB_READ : VB_UNTOUCHED, of_entries = a->nnz ? VB_READ : VB_UNTOUCHED;
    arrays[VB_CSR_OFFSETS] =
        vb_as_array(a->row_offsets, "row_offsets", offsets, index, index, VB_ON_BACKEND, of_offsets);
    arrays[VB_CSR_COLUMNS] =
        vb_as_array(a->col_indices, "col_indices", a->nnz, index, index, VB_ON_BACKEND, of_entries);
    arrays[VB_CSR_VALUES] =
        vb_as_array(a->values, "values", a->nnz, value, vb_alignment((vb_type)a->type), VB_ON_BACKEND, of_entries);
    for (int i = 0; i < VB_CSR_ARRAYS && arrays[i].touch; i++)
        VB_TRY(vb_check_layout(routine, &arrays[i]));
    return VB_OK;
}

vecblas_status vb_check_csr(const vb_job *job)
{
    VB_TRY(vb_check_csr_shape(job->routine, vb_csr_of(job), job->call->operands));
    return vb_check(job);
}

static vecblas_status make_view(const char *routine, vecblas_csr a, vecblas_csr *view)
{
    vb_operand arrays[VB_CSR_ARRAYS];
    VB_TRY(vb_check_csr_shape(routine, &a, arrays));
    VB_TRY(vb_need(routine, "view", view));
    *view = a;
    return VB_OK;
}

vecblas_status vecblas_csr_view(int64_t rows, int64_t cols, int64_t nnz, const void *row_offsets,
                                const void *col_indices, void *values, vecblas_index_type index_type,
                                vecblas_index_base index_base, vecblas_type type, vecblas_csr *view)
{
    return make_view(
        __func__, (vecblas_csr){rows, cols, nnz, row_offsets, col_indices, values, index_type, index_base, type}, view);
}

vecblas_status vecblas_csr_with_values(const vecblas_csr *a, void *values, vecblas_csr *view)
{
    VB_TRY(vb_need(__func__, "a", a));
    vecblas_csr other = *a;
    other.values = values;
    return make_view(__func__, other, view);
}

vecblas_status vb_run_csr(vecblas_handle handle, const char *routine, const vb_csr_details *details, vb_operand first,
                          vb_operand second, vecblas_status (*work)(vb_job *job))
{
    const vecblas_csr a = details->a ? *details->a : (vecblas_csr){0};
    vb_operand operands[VB_CSR_OPERANDS] = {[VB_CSR_ARRAYS] = first, second};
    vb_number numbers[] = {{"rows", a.rows}, {"cols", a.cols}, {"nnz", a.nnz}, {NULL}, {NULL}, {NULL}};
    if (details->dense.data) {
        numbers[3] = (vb_number){"layout", (int)details->dense.layout};
        numbers[4] = (vb_number){"ldb", details->dense.ld};
    }
    vb_call call = {routine,
                    .operands = operands,
                    VB_CSR_OPERANDS,
                    .details = details,
                    .numbers = numbers,
                    .remark = details->rule == VB_HIGHER_COLUMN ? "order=ascending" : NULL};
    return vb_run(handle, &call, work);
}
