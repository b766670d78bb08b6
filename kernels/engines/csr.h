/* Finding the way in a CSR matrix. Work is split by entries, and each entry searches for its row, so the lengths of
 * the rows do not matter. No content of the index arrays can send a kernel out of bounds. */
#ifndef VB_ENGINES_CSR_H
#define VB_ENGINES_CSR_H

#include "engines/indices.h"
#include "sync.h"
#include "types/pack.h"

VB_FN bool is_column(const vb_csr_arg *a, int64_t index) { return index >= a->base && index - a->base < a->cols; }

/* For each of `depth` entries, the last of `count` rows from row[d] on that starts at or before it. */
VB_FN void find_rows(bool index64, const vb_csr_arg *a, int depth, const int64_t *entry, int64_t *row, int64_t count)
{
    VB_NO_UNROLL
    for (int64_t half; count > 1; count -= half) {
        half = count >> 1;
        VB_GPU_UNROLL
        for (int d = 0; d < depth; d++)
            row[d] += index_at(index64, a->offsets, row[d] + half) <= entry[d] + a->base ? half : 0;
    }
}

VB_FN int64_t row_of(bool index64, const vb_csr_arg *a, int64_t entry)
{
    int64_t row = 0;
    find_rows(index64, a, 1, &entry, &row, a->rows);
    return row;
}

VB_FN bool bad_offset(bool index64, const vb_csr_arg *a, int64_t i)
{
    int64_t offset = index_at(index64, a->offsets, i), end = a->nnz + a->base;
    if (i == 0 ? offset != a->base : offset < index_at(index64, a->offsets, i - 1))
        return true;
    return i == a->rows ? offset != end : offset > end;
}

/* A search finds some row whatever the offsets are, so a kernel that searches has its grid look them over too. */
VB_FN void report_bad_offsets(bool index64, const vb_csr_arg *a, const vb_loan *loan, vb_thread t)
{
    VB_EACH_THREAD(t) {
        bool bad = false;
        for (int64_t i = vb_thread_in_grid(t); i <= a->rows; i += vb_threads_in_grid(t))
            bad |= bad_offset(index64, a, i);
        if (bad)
            vb_raise(&loan->faults[VB_FAULT_CSR_OFFSETS]);
    }
}

#endif
