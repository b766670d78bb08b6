/* Adds a CSR matrix's entries into a dense one of zeros. A row may repeat a column anywhere, and the repeats are
 * added in their order, so one block takes the whole of a row. */
#ifndef VB_OPS_CSR_EXPAND_H
#define VB_OPS_CSR_EXPAND_H

#include "operation.h"

#define VB_TYPES_csr_expand VB_BLAS_TYPES
#define VB_PATHS_csr_expand(P, op) VB_CSR(P, op)
VB_CONSTANT vb_op_info csr_expand_info = {{NULL}}; /* its operands are of their own kinds */

#ifdef VB_TYPE
#include "engines/csr.h"

/* Entries that may go to one cell take turns: the highest claim on the cell's hash wins. */
typedef struct {
    uint64_t on[1 << VB_CSR_CLAIM_BITS];
} claims;

typedef struct {
    char *cell; /* NULL once it has had its turn */
    stored value;
} pending_entry;

VB_FN uint64_t *claim_on(claims *all, const char *cell)
{
    return &all->on[(uintptr_t)cell / sizeof(stored) * UINT64_C(0x9e3779b97f4a7c15) >> (64 - VB_CSR_CLAIM_BITS)];
}

/* A later round outbids an earlier one, and within a round the first entry wins. */
VB_FN uint64_t bid(uint64_t round, vb_thread t) { return round * VB_BLOCK - (uint64_t)vb_lane(t); }

/* An entry alone in its cell keeps its bits, as -0 would not if it were added to zero. */
VB_FN void add_to_cell(const vb_csr_arg *a, pending_entry entry)
{
    const stored there = load(entry.cell, a->loose);
    stored_component_bits bits[COMPONENTS];
    memcpy(bits, &there, sizeof bits);
    const bool is_untouched = (bits[0] | bits[COMPONENTS - 1]) == 0;
    store(entry.cell, a->loose, is_untouched ? entry.value : narrow(plus(widen(there), widen(entry.value))));
}

/* Returns the next round's number. */
VB_FN uint64_t take_turns(const vb_csr_arg *a, pending_entry *mine, claims *shared, uint64_t round, vb_thread t)
{
    VB_NO_UNROLL
    for (bool more = true; more; round++) {
        VB_EACH_THREAD(t) {
            if (mine[vb_own(t)].cell)
                vb_atomic_max(claim_on(shared, mine[vb_own(t)].cell), bid(round, t));
        }
        vb_barrier();
        more = false;
        VB_EACH_THREAD(t) {
            pending_entry *entry = &mine[vb_own(t)];
            if (entry->cell && *claim_on(shared, entry->cell) == bid(round, t)) {
                add_to_cell(a, *entry);
                entry->cell = NULL;
            }
            more |= entry->cell != NULL;
        }
        more = vb_barrier_any(more);
    }
    return round;
}

VB_FN pending_entry find_entry(bool index64, const vb_csr_arg *a, const vb_loan *loan, int64_t i, const int64_t *rows)
{
    const int64_t column = index_at(index64, a->columns, i);
    pending_entry entry = {NULL, load(address(a->values, i), a->loose)};
    int64_t row = rows[0];
    find_rows(index64, a, 1, &i, &row, rows[1] - rows[0] + 1);
    if (is_column(a, column))
        entry.cell = address(a->by_row.first, row * a->by_row.inc + (column - a->base) * a->by_column.inc);
    else
        vb_raise(&loan->faults[VB_FAULT_CSR_COLUMN]);
    return entry;
}

VB_FN int64_t end_of_row(bool index64, const vb_csr_arg *a, int64_t row)
{
    return vb_min(vb_max(index_at(index64, a->offsets, row + 1), a->base) - a->base, a->nnz);
}

/* A block takes the rows that start in its run of entries. */
VB_FN void csr_expand_kernel(bool index64, const vb_csr_arg *a, const vb_loan *loan, vb_thread t)
{
    VB_SHARED(claims, shared, t);
    VB_OWNED(pending_entry, mine, t);
    VB_EACH_THREAD(t) {
        for (int i = vb_lane(t); i < 1 << VB_CSR_CLAIM_BITS; i += VB_BLOCK)
            shared->on[i] = 0;
    }
    vb_barrier();

    const int64_t run = (int64_t)a->run * VB_CSR_DEPTH * VB_BLOCK;
    uint64_t round = 1;
    VB_NO_UNROLL
    for (int64_t begin = t.block_at.x * run; begin < a->nnz; begin += t.grid.x * run) {
        const int64_t edges[2] = {begin - 1, vb_min(begin + run, a->nnz) - 1};
        int64_t rows[2] = {0, 0};
        find_rows(index64, a, 2, edges, rows, a->rows);
        const int64_t end = end_of_row(index64, a, rows[1]);
        VB_NO_UNROLL
        for (int64_t first = begin ? end_of_row(index64, a, rows[0]) : 0; first < end; first += VB_BLOCK) {
            VB_EACH_THREAD(t) {
                mine[vb_own(t)].cell = NULL;
                if (first + vb_lane(t) < end)
                    mine[vb_own(t)] = find_entry(index64, a, loan, first + vb_lane(t), rows);
            }
            round = take_turns(a, mine, shared, round, t);
        }
    }
    report_bad_offsets(index64, a, loan, t);
}
#endif

#endif
