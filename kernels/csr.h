/* Kernels over a CSR matrix: n entries in v[0], in `rows` rows. The work is split by entries, and each entry
 * searches for its row, so the lengths of the rows do not matter. No content of the index arrays can send a
 * kernel out of bounds. */
#ifndef VB_CSR_H
#define VB_CSR_H

#include "memory.h"

VB_FN int64_t index_at(bool wide, const void *array, int64_t i)
{
    return wide ? ((const int64_t *)array)[i] : ((const int32_t *)array)[i];
}

VB_FN bool is_column(const vb_plan *p, int64_t stored)
{
    return stored >= p->csr.base && stored - p->csr.base < p->csr.cols;
}

/* For each of `depth` entries, the last of `count` rows from row[d] on that starts at or before it. */
VB_FN void find_rows(bool wide, const vb_plan *p, int depth, const int64_t *entry, int64_t *row, int64_t count)
{
    VB_NO_UNROLL
    for (int64_t half; count > 1; count -= half) {
        half = count >> 1;
        VB_GPU_UNROLL
        for (int d = 0; d < depth; d++)
            row[d] += index_at(wide, p->csr.offsets, row[d] + half) <= entry[d] + p->csr.base ? half : 0;
    }
}

VB_FN int64_t row_of(bool wide, const vb_plan *p, int64_t entry)
{
    int64_t row = 0;
    find_rows(wide, p, 1, &entry, &row, p->rows);
    return row;
}

VB_FN element scaled_by(const vb_plan *p, vb_vector factors, int64_t i, element value)
{
    if (!factors.first)
        return value;
    if (p->csr.real_factors)
        return times_real(((const real *)factors.first)[i * factors.inc], value);
    return times(load(address(factors.first, i * factors.inc)), value);
}

/* csr_scale has the factors of rows in v[1] and of columns in v[2]. csr_scatter has the dense matrix in v[1]. */
VB_FN void do_entries(vb_op op, bool wide, const vb_plan *p, int64_t first, int64_t end, int64_t low, int64_t high)
{
    const bool by_column = op == VB_OP_csr_scatter || p->v[2].first;
    int64_t entry[VB_CSR_DEPTH], row[VB_CSR_DEPTH], column[VB_CSR_DEPTH];
    element value[VB_CSR_DEPTH];
    VB_GPU_UNROLL
    for (int d = 0; d < VB_CSR_DEPTH; d++) {
        entry[d] = first + d * VB_BLOCK;
        row[d] = low;
        value[d] = entry[d] < end ? load(address(p->v[0].first, entry[d])) : from_real(0);
        column[d] = entry[d] < end && by_column ? index_at(wide, p->csr.columns, entry[d]) : p->csr.base;
    }
    find_rows(wide, p, VB_CSR_DEPTH, entry, row, high - low + 1);
    VB_GPU_UNROLL
    for (int d = 0; d < VB_CSR_DEPTH; d++)
        if (op == VB_OP_csr_scale && entry[d] < end && is_column(p, column[d]))
            value[d] = scaled_by(p, p->v[2], column[d] - p->csr.base, scaled_by(p, p->v[1], row[d], value[d]));
    VB_GPU_UNROLL
    for (int d = 0; d < VB_CSR_DEPTH; d++) {
        if (entry[d] >= end)
            break;
        if (!is_column(p, column[d]))
            vb_raise(&p->faults[VB_FAULT_CSR_COLUMN]);
        else if (op == VB_OP_csr_scale)
            store(address(p->v[0].first, entry[d]), value[d]);
        else
            store(address(p->v[1].first, row[d] * p->v[1].dist + (column[d] - p->csr.base) * p->v[1].inc), value[d]);
    }
}

/* A block takes one run of entries. Its threads first find the rows where each tile of the run begins. */
VB_FN void entries_kernel(vb_op op, bool wide, const vb_plan *p, vb_thread t)
{
    VB_SHARED int64_t bound[VB_CSR_RUN + 1] VB_HOST_ONLY(= {0});
    const int64_t tile = (int64_t)VB_CSR_DEPTH * VB_BLOCK, run = p->csr.run * tile;
    VB_NO_UNROLL
    for (int64_t begin = t.block_at.x * run; begin < p->n; begin += t.grid.x * run) {
        VB_EACH_THREAD(t) {
            if (vb_lane(t) <= p->csr.run)
                bound[vb_lane(t)] = p->v[1].first ? row_of(wide, p, vb_min(begin + vb_lane(t) * tile, p->n - 1)) : 0;
        }
        vb_barrier();
        VB_NO_UNROLL
        for (int i = 0; i < p->csr.run && begin + i * tile < p->n; i++) {
            VB_EACH_THREAD(t) {
                do_entries(op, wide, p, begin + i * tile + vb_lane(t), p->n, bound[i], bound[i + 1]);
            }
        }
        vb_barrier();
    }
}

VB_FN bool bad_offset(bool wide, const vb_plan *p, int64_t i)
{
    int64_t offset = index_at(wide, p->csr.offsets, i), end = p->n + p->csr.base;
    if (i == 0 ? offset != p->csr.base : offset < index_at(wide, p->csr.offsets, i - 1))
        return true;
    return i == p->rows ? offset != end : offset > end;
}

VB_FN bool bad_entry(bool wide, const vb_plan *p, int64_t i)
{
    int64_t column = index_at(wide, p->csr.columns, i);
    if (!is_column(p, column))
        return true;
    if (i == 0)
        return false;
    int64_t before = index_at(wide, p->csr.columns, i - 1);
    bool out_of_order = p->csr.sorted ? column <= before : column == before;
    return out_of_order && index_at(wide, p->csr.offsets, row_of(wide, p, i)) != i + p->csr.base;
}

/* Numbers the offsets and then the entries, and delivers the first bad one, or -1. */
VB_FN void validate_kernel(bool wide, const vb_plan *p, vb_thread t)
{
    VB_EACH_THREAD(t) {
        for (int64_t i = vb_thread_in_grid(t); i <= p->rows + p->n; i += vb_threads_in_grid(t)) {
            if (i <= p->rows ? bad_offset(wide, p, i) : bad_entry(wide, p, i - p->rows - 1)) {
                vb_atomic_max(&p->scratch->worst, ~(uint64_t)i);
                break;
            }
        }
    }
    vb_barrier();
    VB_EACH_THREAD(t) {
        if (vb_lane(t) == 0 && vb_arrives_last(&p->scratch->arrived, t.grid.x)) {
            uint64_t first = ~p->scratch->worst;
            vb_partial bytes = {{0}};
            memcpy(&bytes, &first, sizeof first);
            p->scratch->worst = 0;
            deliver(p, 0, bytes);
        }
    }
}

#endif
