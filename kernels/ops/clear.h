/* Zeroes the counters that it is lent, a pack for each thread. In a graph this costs half as much as a memset node. */
#ifndef VB_OPS_CLEAR_H
#define VB_OPS_CLEAR_H

#include "operation.h"

#define VB_TYPES_clear VB_ONE_TYPE
#define VB_PATHS_clear(P, op) VB_SET(, P(op, clear))
VB_CONSTANT vb_op_info clear_info = {{NULL}}; /* it has no operands */

#ifdef VB_TYPE
#include "arguments.h"
#include "sync.h"

VB_FN void clear_kernel(const vb_clear_arg *a, const vb_loan *loan, vb_thread t)
{
    const vb_bits128 zeros = {0};
    VB_EACH_THREAD(t) {
        if (vb_thread_in_grid(t) < a->packs)
            ((vb_bits128 *)loan->counters)[vb_thread_in_grid(t)] = zeros;
    }
}
#endif

#endif
