/* What the planners of a pass and of a batch share. Both describe the job's present member. */
#ifndef VB_FORMULA_PLAN_H
#define VB_FORMULA_PLAN_H

#include "core/layout.h"
#include "formula/run.h"

static inline int64_t vb_packs_in(const vb_job *job)
{
    return vb_shift_up(job->call->n, vb_pack_of(vb_formula_of(job)));
}

/* Of one access to a vector that moves a pack at a time. */
static inline uintptr_t vb_pack_bytes(const vb_job *job, const vb_operand *x)
{
    return (uintptr_t)vb_min(vb_pack_of(vb_formula_of(job)) * (int64_t)x->size, VB_PACK_BYTES);
}

void vb_describe_formula_scalars(const vb_job *job, vb_formula_arg *a);

/* One component. True if it can move a pack at a time. To the interpreter, a complex vector's are vectors with gaps. */
bool vb_describe_vector(const vb_job *job, const vb_operand *given, bool is_imaginary, vb_vector *v);

/* Sets how many of the interpreter's threads have registers, and gives the bytes of shared memory that a block needs.
 */
uint32_t vb_set_columns(int registers, int columns, int register_packs, vb_formula_arg *a);

/* For the launch that delivers this set of scalars to the host. */
static inline void vb_plan_results(const vb_job *job, uint32_t set, vb_plan *p)
{
    p->result = job->result;
    p->result_bytes = (size_t)vb_count_bits(set) * sizeof(uint64_t);
    p->to_host = p->result != NULL;
}

#endif
