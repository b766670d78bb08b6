/* A run of a formula: its checks, and the plans of its passes. */
#ifndef VB_CORE_FORMULA_CALL_H
#define VB_CORE_FORMULA_CALL_H

#include "core/handle.h"
#include "core/sums.h"
#include "formula/formula.h"

typedef struct {
    const struct vecblas_formula_code *formula;
    int64_t n, arg_count;
    const vecblas_arg *args;

    const vb_peers *peers; /* NULL if these vectors are whole */

    bool device_scalars, exact;
    uint64_t *results;    /* if scalars on the host are assigned: room for each */
    uint64_t *unfinished; /* with peers: room for a pass's reductions */
} vb_formula_call;

vecblas_status vb_run_formula(vecblas_handle handle, const char *routine, vb_formula_call call);
VECBLAS_API vecblas_status vecblas_private_run_formula(vecblas_handle handle, const vb_formula_call *call);

/* Launches a pass that has been planned. */
vecblas_status vb_launch_pass(vb_job *job, const vb_formula_call *call, int i, const vb_plan *plan);

/* The passes of a call with peers. It must be made even if the checks have failed, and `checked` is their status. */
vecblas_status vb_launch_passes_across(vb_job *job, vb_formula_call call, vecblas_status checked);

/* Plans pass i. A later pass's plan is made from the one before. n may be 0. */
void vb_plan_pass(const vb_formula_call *call, int i, const vb_device *device, vb_plan *plan);

/* With peers, the launch after an unfinished pass is given its results. After the last pass, or to give up, that is a
 * closing launch, which has only scalar steps. */
void vb_plan_given(const vb_pass *pass, const uint64_t *results, vb_plan *plan);
void vb_plan_closing(const vb_formula_call *call, int i, bool gives_up, vb_plan *plan);

#endif
