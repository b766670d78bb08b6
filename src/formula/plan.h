/* What a formula's planners share. */
#ifndef VB_FORMULA_PLAN_H
#define VB_FORMULA_PLAN_H

#include "formula/run.h"
#include "reduce/reduce.h"

static inline int64_t vb_packs_in(const vb_job *job)
{
    const struct vecblas_formula_code *f = vb_formula_of(job);
    return vb_walks_vectors(f->passes) ? vb_shift_up(vb_dims_of(job)->n, vb_pack_of(f)) : 0;
}

static inline bool vb_is_across_ranks(const vb_job *job)
{
    return job->call->ranks && vb_formula_of(job)->most_reductions;
}

/* With a launch for each pass. Across ranks, the last results are known only after theirs. */
static inline int vb_launches_by_pass(const vb_job *job)
{
    const struct vecblas_formula_code *f = vb_formula_of(job);
    return f->pass_count + (vb_is_across_ranks(job) && f->passes[f->pass_count - 1].sums.count);
}

/* Of one running sum, in doubles. An interpreter has room for any kind. */
static inline uint32_t vb_sum_words(const vb_job *job)
{
    const struct vecblas_formula_code *f = vb_formula_of(job);
    return VB_SUM_WORDS(vb_run_of(job)->kernels ? f->kinds : VB_ALL_KINDS, f->type == VB_D);
}

/* Of one for each reduction of any pass. */
static inline uint32_t vb_sums_words(const vb_job *job)
{
    return (uint32_t)vb_formula_of(job)->most_reductions * vb_sum_words(job);
}

/* plan_arguments.c. For a shape that has its passes. It describes the members from `first` on. */
void vb_describe_arguments(const vb_job *job, const vb_formula_dims *d, int64_t first, vb_formula_arg *a);

/* Most of the vectors have their members side by side. */
bool vb_lies_across(const vb_job *job);

/* plan.c. For a shape that has its teams and its passes. Gives where in shared memory an interpreter's registers start.
 */
uint32_t vb_place_in_shared(const vb_job *job, vb_formula_shape *s);

/* For a plan whose blocks have counters, in so many groups. */
void vb_plan_scratch(const vb_job *job, int64_t groups, int64_t doubles, vb_plan *p);

/* Each of these plans launch number `p->done`, for a shape that has the order of its sums. */
void vb_plan_pass(const vb_job *job, vb_plan *p);
void vb_plan_teams(const vb_job *job, vb_plan *p);

/* Whether a team has a thread for each of a member's lanes. */
bool vb_has_one_round(const vb_job *job, vb_order order);

#endif
