/* A sparse product on a CPU. Each worker has a run of whole rows. */
#ifndef VB_HOST_ENGINES_CSR_ROWS_H
#define VB_HOST_ENGINES_CSR_ROWS_H

#include "engines/csr_product.h"
#include "host/kernels.h"

/* Measured on an EPYC. */
enum {
    CSR_PREFETCH_FROM = 1 << 19, /* entries: fewer stay in the cache, where asking ahead only costs */
    CSR_AHEAD = 256,             /* entries */
    CSR_LINE_ENTRIES = 64 / sizeof(stored),
};

VB_FN uint64_t counted_from_0(bool index64, const vb_product_arg *a, const void *indices, uint64_t i)
{
    return from_base(index64, a, index_at(index64, indices, (int64_t)i));
}

VB_FN element plus_product(const vb_product_arg *a, element sum, uint64_t entry, uint64_t column)
{
    return plus(sum, times(widen(load(address(a->values, (int64_t)entry), true)), x_at(a, true, column)));
}

VB_FN element add_lanes(const element *lanes)
{
    element sum = from_real(0);
    for (int lane = 0; lane < VB_WARP; lane++)
        sum = plus(sum, lanes[lane]);
    return sum;
}

/* A short piece has one lane. Those that are left empty add only zeros, which changes nothing. */
VB_FN element add_piece(bool index64, const vb_product_arg *a, const vb_loan *loan, uint64_t from, uint64_t count)
{
    const uint64_t mask = count > VB_CSR_SHORT_ROW ? VB_WARP - 1 : 0;
    element lanes[VB_WARP] = {{{0}}};
    for (uint64_t i = 0; i < count; i++) {
        const uint64_t column = counted_from_0(index64, a, a->columns, from + i);
        if (column < (uint64_t)a->cols)
            lanes[i & mask] = plus_product(a, lanes[i & mask], from + i, column);
        else
            vb_raise(&loan->faults[VB_FAULT_CSR_COLUMN]);
    }
    return add_lanes(lanes);
}

VB_RARE element add_any_row(const vb_product_arg *a, const vb_loan *loan, int64_t row)
{
    uint64_t from = counted_from_0(a->index64, a, a->offsets, (uint64_t)row);
    const uint64_t to = counted_from_0(a->index64, a, a->offsets, (uint64_t)row + 1);
    element lanes[VB_WARP] = {{{0}}};
    if (from > to || to > (uint64_t)a->nnz) {
        vb_raise(&loan->faults[VB_FAULT_CSR_OFFSETS]);
        return from_real(0);
    }
    for (uint64_t piece = 0; from < to; piece++, from += VB_CSR_TILE) {
        const uint64_t count = to - from < VB_CSR_TILE ? to - from : VB_CSR_TILE;
        lanes[piece % VB_WARP] = plus(lanes[piece % VB_WARP], add_piece(a->index64, a, loan, from, count));
    }
    return add_lanes(lanes);
}

VB_FN void prefetch_entries(bool index64, const vb_product_arg *a, uint64_t from, uint64_t to)
{
    for (uint64_t entry = from + CSR_AHEAD; entry < to + CSR_AHEAD; entry += CSR_LINE_ENTRIES) {
        __builtin_prefetch((const void *)((uintptr_t)a->values + entry * sizeof(stored)));
        __builtin_prefetch((const void *)((uintptr_t)a->columns + entry * (index64 ? 8 : 4)));
    }
}

/* Stops at a row that is long or has a fault, and gives its number. With no call, and with its own copy of the
 * argument, it keeps all that it needs in registers. */
VB_FN int64_t multiply_short_rows(const vb_op_info *info, bool index64, vb_product_arg a, scalars k, int64_t row,
                                  int64_t end)
{
    uint64_t entry = counted_from_0(index64, &a, a.offsets, (uint64_t)row);
    if (entry > (uint64_t)a.nnz)
        return row;
    for (; row < end; row++) {
        const uint64_t to = counted_from_0(index64, &a, a.offsets, (uint64_t)row + 1);
        if (to - entry > VB_CSR_SHORT_ROW || to > (uint64_t)a.nnz)
            return row;
        if (a.nnz >= CSR_PREFETCH_FROM)
            prefetch_entries(index64, &a, entry, to);
        element sum = from_real(0);
#pragma GCC unroll 4
        for (; entry < to; entry++) {
            const uint64_t column = counted_from_0(index64, &a, a.columns, entry);
            if (__builtin_expect(column >= (uint64_t)a.cols, 0))
                return row;
            sum = plus_product(&a, sum, entry, column);
        }
        store_row(info, &a, &k, row, sum);
    }
    return row;
}

/* The usual form of indices and of x has a loop of its own, in which their base and pitch are constants. */
VB_RARE int64_t run_short_rows(const vb_op_info *info, const vb_product_arg *a, scalars k, int64_t row, int64_t end)
{
    if (a->index64)
        return multiply_short_rows(info, true, *a, k, row, end);
    vb_product_arg usual = *a;
    usual.base = 0;
    usual.x_pitch = sizeof(stored);
    if (a->base == usual.base && a->x_pitch == usual.x_pitch)
        return multiply_short_rows(info, false, usual, k, row, end);
    return multiply_short_rows(info, false, *a, k, row, end);
}

/* A row counts as one more entry, for its store. Whatever the offsets are, a later worker never starts sooner. */
VB_FN int64_t first_row_of(const vb_product_arg *a, int worker, int workers)
{
    const uint64_t before = (uint64_t)vb_share_from(a->nnz + a->rows, worker, workers);
    int64_t low = worker < workers ? 0 : a->rows, high = worker > 0 ? a->rows : 0;
    while (low < high) {
        const int64_t middle = low + (high - low) / 2;
        if (counted_from_0(a->index64, a, a->offsets, (uint64_t)middle) + (uint64_t)middle < before)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

VB_FN void csr_rows_on_host(const vb_op_info *info, const vb_product_arg *a, const vb_loan *loan, const vb_worker *me)
{
    const scalars k = load_scalars(info, &a->scalars);
    const int64_t end = first_row_of(a, me->index + 1, me->count);
    for (int64_t row = first_row_of(a, me->index, me->count); row < end; row++) {
        row = run_short_rows(info, a, k, row, end);
        if (row < end)
            store_row(info, a, &k, row, add_any_row(a, loan, row));
    }
}

#endif
