/* The plan for an operation on a few scalars: one thread does it all. */
#include "core/layout.h"

void vb_plan_scalar(vb_op op, vb_type type, const vb_scalar_arg *arg, vb_plan *p)
{
    vb_start_plan(p, op, type, VB_PATH_scalar, 1, 1);
    p->threads = 1;
    p->arg.scalar = *arg;
}
