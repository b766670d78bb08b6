/* A kernel finds a CSR matrix's first fault, and the host fetches the few indices that explain it. */
#include "core/transfer.h"
#include "csr/csr.h"

#include <inttypes.h>

vecblas_status vb_csr_fetch(vb_job *job, const vecblas_csr *a, const void *array, int64_t first, int64_t count,
                            int64_t *indices)
{
    const size_t size = vb_index_bytes(a);
    const char *from = (const char *)array + first * (int64_t)size;
    VB_TRY(vb_transfer_in(job, &(vb_transfer){job->routine, 1, count, size, indices, 1, from, 1, .wait = true}));
    for (int64_t i = count - 1; size == sizeof(int32_t) && i >= 0; i--) { /* widen in place */
        int32_t narrow;
        memcpy(&narrow, (char *)indices + i * (int64_t)size, size);
        indices[i] = narrow;
    }
    return VB_OK;
}

static vecblas_status explain_offset(vb_job *job, const vecblas_csr *a, int64_t i, int64_t *row)
{
    int64_t pair[2];
    const int64_t first = vb_max(i - 1, 0);
    VB_TRY(vb_csr_fetch(job, a, a->row_offsets, first, i - first + 1, pair));
    *row = first;
    if (i == 0)
        return VB_REFUSE(job->routine, "row 0: row_offsets[0] = %" PRId64 " is not the index base, %d", pair[0],
                         (int)a->index_base);
    if (pair[1] < pair[0])
        return VB_REFUSE(job->routine, "row %" PRId64 ": row_offsets falls from %" PRId64 " to %" PRId64, *row, pair[0],
                         pair[1]);
    return VB_REFUSE(job->routine,
                     "row %" PRId64 ": row_offsets[%" PRId64 "] = %" PRId64 ", but the entries end at %" PRId64, *row,
                     i, pair[1], a->nnz + (int64_t)a->index_base);
}

static vecblas_status explain_entry(vb_job *job, const vecblas_csr *a, int64_t entry, int64_t *row)
{
    const int64_t base = a->index_base;
    int64_t low = 0, index;
    for (int64_t high = a->rows; high - low > 1;) {
        int64_t middle = low + (high - low) / 2;
        VB_TRY(vb_csr_fetch(job, a, a->row_offsets, middle, 1, &index));
        *(index <= entry + base ? &low : &high) = middle;
    }
    *row = low;

    VB_TRY(vb_csr_fetch(job, a, a->col_indices, entry, 1, &index));
    if (index < base || index - base >= a->cols)
        return VB_REFUSE(job->routine,
                         "row %" PRId64 ", entry %" PRId64 ": column %" PRId64 " is not from %" PRId64 " to %" PRId64,
                         low, entry, index, base, a->cols - 1 + base);
    int64_t before;
    VB_TRY(vb_csr_fetch(job, a, a->col_indices, entry - 1, 1, &before));
    return VB_REFUSE(job->routine, "row %" PRId64 ", entry %" PRId64 ": column %" PRId64 " follows column %" PRId64,
                     low, entry, index, before);
}

vecblas_status vb_csr_validate(vb_job *job, const vecblas_csr *a, vb_column_rule rule, int64_t *row, int64_t *entry)
{
    vb_region arrays[VB_CSR_ARRAYS];
    VB_TRY(vb_check_csr(job, a, arrays));
    VB_TRY(vb_may_wait(job, "the verdict is wanted on the host"));

    if (arrays[VB_CSR_OFFSETS].n == 0)
        return VB_OK;

    int64_t first = -1;
    vb_csr_arg arg = vb_csr_arg_of(a);
    arg.rule = rule;
    vb_plan plan;
    vb_plan_csr_validation(vb_has_index64(a), &arg, &first, &job->handle->device, &plan);
    VB_TRY(vb_launch(job, &plan));
    if (first < 0)
        return VB_OK;
    if (first <= a->rows)
        return explain_offset(job, a, first, row);
    *entry = first - a->rows - 1;
    return explain_entry(job, a, *entry, row);
}

vecblas_status vecblas_csr_validate(vecblas_handle handle, const vecblas_csr *a, vecblas_csr_order order,
                                    int64_t *bad_row, int64_t *bad_entry)
{
    vb_job job;
    VB_TRY(vb_begin(handle, __func__, &job));
    int64_t place[2] = {-1, -1}, *const wanted[2] = {bad_row, bad_entry};
    vecblas_status status = vb_check_enum(__func__, "order", (int)order, VECBLAS_CSR_ORDER_ASCENDING);
    for (int i = 0; i < 2 && status == VB_OK; i++) {
        vb_region out = vb_vector_region(i ? "bad_entry" : "bad_row", wanted[i], sizeof(int64_t), 1, 1);
        status = wanted[i] ? vb_check_region(&job, &out, sizeof(int64_t), VB_HOST_USES) : VB_OK;
    }
    if (status == VB_OK) {
        const vb_column_rule rule = order == VECBLAS_CSR_ORDER_ASCENDING ? VB_HIGHER_COLUMN : VB_ANOTHER_COLUMN;
        status = vb_csr_validate(&job, a, rule, &place[0], &place[1]);
        for (int i = 0; i < 2; i++)
            if (wanted[i])
                *wanted[i] = place[i];
    }
    return vb_csr_end(&job, status, a, order == VECBLAS_CSR_ORDER_ASCENDING ? ", order=ascending" : "");
}
