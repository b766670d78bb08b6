/* Multiplies each entry of a CSR matrix by its row's factor and its column's. */
#ifndef VB_OPS_CSR_SCALE_H
#define VB_OPS_CSR_SCALE_H

#include "operation.h"

#define VB_TYPES_csr_scale VB_BLAS_TYPES
#define VB_PATHS_csr_scale(P, op) VB_CSR(P, op)
VB_CONSTANT vb_op_info csr_scale_info = {{NULL}}; /* its operands are of their own kinds */

#ifdef VB_TYPE
#include "engines/csr.h"

VB_FN element scaled_by(const vb_csr_arg *a, vb_vector factors, int64_t i, element value)
{
    if (!factors.first)
        return value;
    if (a->real_factors)
        return times_real(((const real *)factors.first)[i * factors.inc], value);
    return times(widen(load(address(factors.first, i * factors.inc), a->loose)), value);
}

/* The entries from `first` on, VB_BLOCK apart, which lie in rows `low` to `high`. */
VB_FN void scale_entries(bool index64, const vb_csr_arg *a, const vb_loan *loan, int64_t first, int64_t low,
                         int64_t high)
{
    int64_t entry[VB_CSR_DEPTH], row[VB_CSR_DEPTH], column[VB_CSR_DEPTH];
    element value[VB_CSR_DEPTH];
    VB_GPU_UNROLL
    for (int d = 0; d < VB_CSR_DEPTH; d++) {
        entry[d] = first + d * VB_BLOCK;
        row[d] = low;
        value[d] = entry[d] < a->nnz ? widen(load(address(a->values, entry[d]), a->loose)) : from_real(0);
        column[d] = entry[d] < a->nnz && a->by_column.first ? index_at(index64, a->columns, entry[d]) : a->base;
    }
    find_rows(index64, a, VB_CSR_DEPTH, entry, row, high - low + 1);
    VB_GPU_UNROLL
    for (int d = 0; d < VB_CSR_DEPTH; d++)
        if (entry[d] < a->nnz && is_column(a, column[d]))
            value[d] = scaled_by(a, a->by_column, column[d] - a->base, scaled_by(a, a->by_row, row[d], value[d]));
    VB_GPU_UNROLL
    for (int d = 0; d < VB_CSR_DEPTH; d++) {
        if (entry[d] >= a->nnz)
            break;
        if (is_column(a, column[d]))
            store(address(a->values, entry[d]), a->loose, narrow(value[d]));
        else
            vb_raise(&loan->faults[VB_FAULT_CSR_COLUMN]);
    }
}

typedef struct {
    int64_t row[VB_CSR_RUN + 1];
} tile_starts;

/* A block takes one run of entries. Its threads first find the rows where each tile of the run begins. */
VB_FN void csr_scale_kernel(bool index64, const vb_csr_arg *a, const vb_loan *loan, vb_thread t)
{
    VB_SHARED(tile_starts, starts, t);
    const int64_t tile = (int64_t)VB_CSR_DEPTH * VB_BLOCK, run = a->run * tile;
    VB_NO_UNROLL
    for (int64_t begin = t.block_at.x * run; begin < a->nnz; begin += t.grid.x * run) {
        VB_EACH_THREAD(t) {
            const int64_t entry = vb_min(begin + vb_lane(t) * tile, a->nnz - 1);
            if (vb_lane(t) <= a->run)
                starts->row[vb_lane(t)] = a->by_row.first ? row_of(index64, a, entry) : 0;
        }
        vb_barrier();
        VB_NO_UNROLL
        for (int i = 0; i < a->run && begin + i * tile < a->nnz; i++) {
            VB_EACH_THREAD(t) {
                scale_entries(index64, a, loan, begin + i * tile + vb_lane(t), starts->row[i], starts->row[i + 1]);
            }
        }
        vb_barrier();
    }
    if (a->by_row.first)
        report_bad_offsets(index64, a, loan, t);
}
#endif

#endif
