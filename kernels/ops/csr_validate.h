/* Numbers a CSR matrix's offsets and then its entries, and delivers the first bad one, or -1. It reads no value,
 * so one type serves all. */
#ifndef VB_OPS_CSR_VALIDATE_H
#define VB_OPS_CSR_VALIDATE_H

#include "operation.h"

enum { VB_CSR_VALIDATE_COUNTERS = 3 };

#define VB_TYPES_csr_validate VB_ONE_TYPE
#define VB_PATHS_csr_validate(P, op) VB_CSR(P, op)
VB_CONSTANT vb_op_info csr_validate_info = {{NULL}}; /* its operands are of their own kinds */

#ifdef VB_TYPE
#include "engines/csr.h"
#include "engines/deliver.h"
#include "sums/accumulator.h"

VB_FN bool bad_entry(bool index64, const vb_csr_arg *a, int64_t i)
{
    const int64_t column = index_at(index64, a->columns, i);
    if (!is_column(a, column))
        return true;
    if (i == 0 || a->rule == VB_ANY_COLUMN)
        return false;
    const int64_t before = index_at(index64, a->columns, i - 1);
    const bool out_of_order = a->rule == VB_HIGHER_COLUMN ? column <= before : column == before;
    return out_of_order && index_at(index64, a->offsets, row_of(index64, a, i)) != i + a->base;
}

/* The first two counters hold the inverse of the first bad number so far, and the third counts the blocks. */
VB_FN void csr_validate_kernel(bool index64, const vb_csr_arg *a, const vb_loan *loan, vb_thread t)
{
    uint64_t *worst = (uint64_t *)loan->counters;
    VB_EACH_THREAD(t) {
        for (int64_t i = vb_thread_in_grid(t); i <= a->rows + a->nnz; i += vb_threads_in_grid(t)) {
            if (i <= a->rows ? bad_offset(index64, a, i) : bad_entry(index64, a, i - a->rows - 1)) {
                vb_atomic_max(worst, ~(uint64_t)i);
                break;
            }
        }
    }
    vb_barrier();
    VB_EACH_THREAD(t) {
        if (vb_lane(t) == 0 && vb_arrives_last(&loan->counters[2], t.block_at.x, t.grid.x)) {
            const uint64_t first = ~*worst;
            *worst = 0;
            deliver(loan, false, 0, sizeof first / sizeof(uint32_t), result_bytes(&first, sizeof first));
        }
    }
}
#endif

#endif
