/* Making CSR views, and checking their shape. */
#include "csr/csr.h"

#include <inttypes.h>

static vecblas_status check_shape(const char *routine, const vecblas_csr *a, vb_region arrays[VB_CSR_ARRAYS])
{
    VB_TRY(vb_need(routine, "a", a));
    VB_TRY(vb_check_enum(routine, "index_type", (int)a->index_type, VECBLAS_INDEX_TYPE_INT64));
    VB_TRY(vb_check_enum(routine, "index_base", (int)a->index_base, VECBLAS_INDEX_BASE_ONE));
    VB_TRY(vb_check_enum(routine, "type", (int)a->type, VECBLAS_TYPE_COMPLEX_DOUBLE));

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
    arrays[VB_CSR_OFFSETS] = vb_vector_region("row_offsets", a->row_offsets, vb_index_bytes(a), offsets, 1);
    arrays[VB_CSR_COLUMNS] = vb_vector_region("col_indices", a->col_indices, vb_index_bytes(a), a->nnz, 1);
    arrays[VB_CSR_VALUES] = vb_vector_region("values", a->values, vb_element_bytes((vb_type)a->type), a->nnz, 1);
    for (int i = 0; i < VB_CSR_ARRAYS && arrays[i].n > 0; i++)
        VB_TRY(vb_check_layout(routine, &arrays[i],
                               i == VB_CSR_VALUES ? vb_alignment((vb_type)a->type) : vb_index_bytes(a)));
    return VB_OK;
}

vecblas_status vb_check_csr(const vb_job *job, const vecblas_csr *a, vb_region arrays[VB_CSR_ARRAYS])
{
    VB_TRY(check_shape(job->routine, a, arrays));
    for (int i = 0; i < VB_CSR_ARRAYS && arrays[i].n > 0; i++)
        VB_TRY(job->backend->check_reach(job, &arrays[i], VB_KERNEL_READS));
    return VB_OK;
}

static vecblas_status make_view(const char *routine, vecblas_csr a, vecblas_csr *view)
{
    vb_region arrays[VB_CSR_ARRAYS];
    VB_TRY(check_shape(routine, &a, arrays));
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

vecblas_status vb_csr_end(vb_job *job, vecblas_status status, const vecblas_csr *a, const char *rest)
{
    if (!a)
        return VB_END(job, status, "a=NULL%s", rest);
    return VB_END(job, status,
                  "rows=%" PRId64 ", cols=%" PRId64 ", nnz=%" PRId64 ", row_offsets=%p, col_indices=%p, values=%p%s",
                  a->rows, a->cols, a->nnz, a->row_offsets, a->col_indices, a->values, rest);
}
