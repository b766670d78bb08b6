/* An element-wise operation, as the engines see it. */
#ifndef VB_ENGINES_MAP_OP_H
#define VB_ENGINES_MAP_OP_H

#include "engines/scalars.h"
#include "sync.h"

/* Where an operation finds each vector's element. */
enum { X, Y, W };

/* `v` has an element of each vector, zero unless it is in `reads`. The function sets those that are written. */
typedef void (*element_function)(const scalars *k, unsigned reads, element *v);

typedef struct {
    const vb_op_info *info;
    element_function compute;
    void (*move)(pack *v); /* instead, for one that moves bits and must not convert them */
} map_op;

VB_FN map_op computing(const vb_op_info *info, element_function compute)
{
    const map_op op = {info, compute, NULL};
    return op;
}

VB_FN map_op moving(const vb_op_info *info, void (*move)(pack *v))
{
    const map_op op = {info, NULL, move};
    return op;
}

/* Does the first `count` elements of a pack from each vector. */
VB_FN void apply(map_op op, const scalars *k, unsigned reads, int count, pack *data)
{
    if (op.move) {
        op.move(data);
        return;
    }
    VB_UNROLL
    for (int e = 0; e < PACK; e++) {
        if (e >= count) /* as the loop's bound, this would keep the packs in local memory on sm_100 */
            break;
        element of[VB_MAX_VECTORS];
        VB_UNROLL
        for (int v = 0; v < VB_MAX_VECTORS; v++)
            of[v] = widen(data[v].at[e]);
        op.compute(k, reads, of);
        VB_UNROLL
        for (int v = 0; v < VB_MAX_VECTORS; v++)
            if (op.info->writes >> v & 1)
                data[v].at[e] = narrow(of[v]);
    }
}

/* Whether the scalars cancel the call. If that is an error, the first thread reports it. */
VB_FN bool is_cancelled(vb_access access, const vb_loan *loan, vb_thread t)
{
    if (access.is_error && t.block_at.x == 0) {
        VB_EACH_THREAD(t) {
            if (vb_lane(t) == 0)
                vb_raise(&loan->faults[VB_FAULT_ZERO_DIVISOR]);
        }
    }
    return access.cancelled;
}

#endif
