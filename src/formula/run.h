/* Running a formula. Its arguments are the call's operands. */
#ifndef VB_FORMULA_RUN_H
#define VB_FORMULA_RUN_H

#include "core/launch.h"
#include "formula/shape.h"

/* A call's details. */
typedef struct {
    vecblas_formula code;
    int64_t count;
    const void *given; /* vecblas_operands if they are typed, and else vecblas_args */
    bool is_typed;
    vecblas_status (*run_passes)(vb_job *job); /* once it has passed its checks */
    bool has_axes;                             /* or else the call has its n and its rows */
    vb_axes axes;

    /* What the run has found out for its planner. */
    vb_call_shape *shape;
    bool exact;                   /* it has sums, and they are */
    vb_form form;                 /* of the kernels */
    void *const *kernels;         /* or NULL if it is interpreted */
    const uint64_t *host_scalars; /* by component, as they were before any launch */
    char *results;                /* across ranks: the result_cells of the passes so far */
} vb_formula_run;

static inline vb_formula_run *vb_run_of(const vb_job *job) { return (vb_formula_run *)job->call->details; }
static inline const struct vecblas_formula_code *vb_formula_of(const vb_job *job) { return vb_run_of(job)->code; }
static inline const vb_formula_dims *vb_dims_of(const vb_job *job) { return &vb_run_of(job)->shape->walked; }

/* Checks the caller's arguments against the declarations, and makes them the call's operands. */
vecblas_status vb_take_operands(const vb_job *job);

/* Checks those, for a call that has work to do. */
vecblas_status vb_check_formula_call(const vb_job *job);

/* That its places and counts are exact, for a vector of n elements in all. */
vecblas_status vb_check_integers(const vb_job *job, int64_t n);

/* Of a vb_formula_arg's, but for any constants or view. */
int vb_words_of(const vb_job *job);

/* `call` has the routine and any ranks. */
vecblas_status vb_run_formula(vecblas_handle handle, vb_call call, vb_formula_run run);

vecblas_status vb_apply_to_arrays(vecblas_handle handle, const char *routine, vecblas_formula formula, vb_axes axes,
                                  int64_t operand_count, const vecblas_operand *operands);

/* For vectors that are whole. */
vecblas_status vb_run_passes(vb_job *job);

/* The kernels that would serve this call, or VB_FORMS for none. */
vb_form vb_choose_form(const vb_job *job);

/* It counts launches, and n may be 0. Across ranks, a launch with a next one delivers its pass's reductions unrounded.
 */
bool vb_plan_formula(const vb_job *job, vb_plan *plan);

/* A follower, which gives each pass its line for VECBLAS_TRACE. */
vecblas_status vb_trace_passes(vb_job *job, const vb_plan *plan, vecblas_status launched);

#endif
