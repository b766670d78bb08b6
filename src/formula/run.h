/* Running a formula. Its arguments are the call's operands. */
#ifndef VB_FORMULA_RUN_H
#define VB_FORMULA_RUN_H

#include "core/launch.h"
#include "formula/generate.h"

/* A call's details. */
typedef struct {
    vecblas_formula code;
    int64_t count;
    const void *given; /* vecblas_operands if they are typed, and else vecblas_args */
    bool is_typed;
    vecblas_status (*run_passes)(vb_job *job); /* once it has passed its checks */
} vb_formula_run;

/* Checks the caller's arguments against the declarations, and makes them the call's operands. */
vecblas_status vb_take_operands(const vb_job *job);

/* `call` has the routine, n, the rows, the details and any ranks. */
vecblas_status vb_run_formula(vecblas_handle handle, vb_call call);

/* For vectors that are whole. */
vecblas_status vb_run_passes(vb_job *job);

/* It counts passes, and n may be 0. Across ranks, the launch after an unfinished pass takes that pass's results from
 * the start of `job->unfinished`. After the last pass, that is the closing pass. */
bool vb_plan_pass(const vb_job *job, vb_plan *plan);

enum { VB_MOST_MEMBERS = INT32_MAX }; /* that a grid has room for */

/* For so many members, from the job's on. It counts launches. It has no plan for a single vector that is better left to
 * vb_plan_pass, nor for a formula that is too large. */
bool vb_plan_batch(const vb_job *job, vb_plan *plan);

/* A follower, which gives a pass its line for VECBLAS_TRACE. */
vecblas_status vb_trace_pass(vb_job *job, const vb_plan *plan, vecblas_status launched);

static inline const struct vecblas_formula_code *vb_formula_of(const vb_job *job)
{
    return ((const vb_formula_run *)job->call->details)->code;
}

static inline vb_form vb_form_of(const vb_job *job)
{
    const bool reduces = vb_formula_of(job)->most_reductions;
    const vb_formula_use on_one_rank = job->call->rows > 1 ? VB_IN_BATCH : VB_ALONE;
    return (vb_form){job->call->ranks && reduces ? VB_ACROSS_RANKS : on_one_rank, job->exact && reduces};
}

#endif
