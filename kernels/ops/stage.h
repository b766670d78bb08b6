/* Copies its own argument into scratch, for a later launch. That is how a long list on the host reaches a kernel with
 * no wait, and stays in a graph. */
#ifndef VB_OPS_STAGE_H
#define VB_OPS_STAGE_H

#include "operation.h"

#define VB_TYPES_stage VB_ONE_TYPE
#define VB_PATHS_stage(P, op) VB_SET(, P(op, stage))
VB_CONSTANT vb_op_info stage_info = {{NULL}}; /* it has no operands */

#ifdef VB_TYPE
#include "arguments.h"
#include "sync.h"

VB_FN void stage_kernel(const vb_stage_arg *a, const vb_loan *loan, vb_thread t)
{
    VB_EACH_THREAD(t) {
        const int64_t i = vb_thread_in_grid(t);
        if (i < a->count)
            ((uint32_t *)loan->scratch)[a->at + i] = a->words[i];
    }
}
#endif

#endif
