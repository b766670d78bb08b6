/* A run of a formula: its checks, and the plans of its passes. */
#ifndef VB_CORE_FORMULA_CALL_H
#define VB_CORE_FORMULA_CALL_H

#include "core/plan.h"
#include "formula/formula.h"

typedef struct {
    const struct vecblas_formula_code *formula;
    int64_t n, arg_count;
    const vecblas_arg *args;

    bool device_scalars;
    uint64_t *results; /* if scalars on the host are assigned: room for each */
} vb_formula_call;

vecblas_status vb_run_formula(vecblas_handle handle, const char *routine, vb_formula_call call);

/* Plans pass i. A later pass's plan is made from the one before. n may be 0. */
void vb_plan_pass(const vb_formula_call *call, int i, const vb_device *device, vb_plan *plan);

#endif
