/* A kernel finds a CSR matrix's first fault, and the host fetches the few indices that explain it. */
#include "csr/csr.h"

#include <inttypes.h>

vecblas_status vb_csr_fetch(vb_job *job, const void *array, int64_t first, int64_t count, int64_t *indices)
{
    const size_t size = vb_index_bytes(vb_csr_of(job));
    VB_TRY(vb_copy_now(job, indices, (const char *)array + first * (int64_t)size, (size_t)count * size));
    for (int64_t i = count - 1; size == sizeof(int32_t) && i >= 0; i--) { /* widen in place */
        int32_t narrow;
        memcpy(&narrow, (char *)indices + i * (int64_t)sizeof narrow, sizeof narrow);
        indices[i] = narrow;
    }
    return VB_OK;
}

static vecblas_status explain_offset(vb_job *job, const vecblas_csr *a, int64_t i, int64_t *row)
{
    int64_t pair[2];
    const int64_t first = vb_max(i - 1, 0);
    VB_TRY(vb_csr_fetch(job, a->row_offsets, first, i - first + 1, pair));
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
        VB_TRY(vb_csr_fetch(job, a->row_offsets, middle, 1, &index));
        if (index <= entry + base)
            low = middle;
        else
            high = middle;
    }
    *row = low;

    VB_TRY(vb_csr_fetch(job, a->col_indices, entry, 1, &index));
    if (index < base || index - base >= a->cols)
        return VB_REFUSE(job->routine,
                         "row %" PRId64 ", entry %" PRId64 ": column %" PRId64 " is not from %" PRId64 " to %" PRId64,
                         low, entry, index, base, a->cols - 1 + base);
    int64_t before;
    VB_TRY(vb_csr_fetch(job, a->col_indices, entry - 1, 1, &before));
    return VB_REFUSE(job->routine, "row %" PRId64 ", entry %" PRId64 ": column %" PRId64 " follows column %" PRId64,
                     low, entry, index, before);
}

vecblas_status vb_csr_validate(vb_job *job, int64_t *row, int64_t *entry)
{
    const vecblas_csr *a = vb_csr_of(job);
    VB_TRY(vb_may_wait(job, "the verdict is wanted on the host"));
    if (!job->call->operands[VB_CSR_OFFSETS].touch)
        return VB_OK;

    int64_t first = -1;
    job->result = &first;
    const vecblas_status launched = vb_launch(job, vb_plan_csr_validation, NULL);
    job->result = NULL;
    if (launched != VB_OK || first < 0)
        return launched;
    if (first <= a->rows)
        return explain_offset(job, a, first, row);
    *entry = first - a->rows - 1;
    return explain_entry(job, a, *entry, row);
}

/* Once they have passed, the two places are written whatever else fails. */
static vecblas_status validate(vb_job *job)
{
    const vb_csr_details *details = job->call->details;
    const vb_operand *wanted = &job->call->operands[VB_CSR_ARRAYS];
    VB_TRY(vb_check_enum(job->routine, "order", (int)details->order, VECBLAS_CSR_ORDER_ASCENDING));
    VB_TRY(vb_check(job));
    int64_t places[2] = {-1, -1};
    vecblas_status status = vb_check_csr(job);
    if (status == VB_OK)
        status = vb_csr_validate(job, &places[0], &places[1]);
    for (int i = 0; i < 2; i++)
        if (wanted[i].data)
            *(int64_t *)wanted[i].data = places[i];
    return status;
}

static vb_operand as_place(const char *name, const int64_t *place)
{
    vb_operand x =
        vb_as_array(place, name, 1, sizeof *place, sizeof *place, VB_ON_HOST, place ? VB_WRITTEN : VB_UNTOUCHED);
    x.sharing = VB_SHARES_ANYTHING;
    return x;
}

vecblas_status vecblas_csr_validate(vecblas_handle handle, const vecblas_csr *a, vecblas_csr_order order,
                                    int64_t *bad_row, int64_t *bad_entry)
{
    const vb_column_rule rule = order == VECBLAS_CSR_ORDER_ASCENDING ? VB_HIGHER_COLUMN : VB_ANOTHER_COLUMN;
    return vb_run_csr(handle, __func__, &(vb_csr_details){a, rule, order}, as_place("bad_row", bad_row),
                      as_place("bad_entry", bad_entry), validate);
}
