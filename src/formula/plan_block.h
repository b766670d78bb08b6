/* The shape of a batch's blocks: their teams, their shares of a member, and their shared memory. */
#ifndef VB_FORMULA_PLAN_BLOCK_H
#define VB_FORMULA_PLAN_BLOCK_H

#include "formula/plan.h"

static inline int64_t vb_groups_of(const vb_batch_arg *b)
{
    return vb_shift_up(b->count, INT64_C(1) << b->member_bits);
}

void vb_form_teams(vb_batch_arg *b);

/* Makes the block smaller until it fits. Gives its bytes of shared memory, which may still be too many. */
uint32_t vb_fit_block(const vb_job *job, int depth, vb_batch_arg *b);

/* Of scratch, for each block that shares a member. */
int64_t vb_share_bytes(const vb_job *job, const vb_batch_arg *b);

#endif
