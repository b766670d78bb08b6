/* gather, scatter and laswp: calls with a list of indices. */
#ifndef VB_CORE_INDEXED_CALL_H
#define VB_CORE_INDEXED_CALL_H

#include "core/planner.h"

typedef enum { VB_GATHER, VB_SCATTER, VB_LASWP } vb_indexing;

typedef struct {
    const char *routine;
    vb_indexing kind;
    vb_type type;
    int64_t n;
    const vecblas_indices *at;
    vb_operand v[2]; /* laswp has one */
    int64_t first;
    int direction;
} vb_indexed_call;

vecblas_status vb_run_indexed(vecblas_handle handle, const vb_indexed_call *call);

/* A complex number that is aligned only as its parts are moves a part at a time, so there may be a second launch.
 * False if there is no launch of that number. */
bool vb_plan_indexed(const vb_indexed_call *call, int launch, const vb_device *device, vb_plan *plan);

#endif
