/* Calls that have passed their checks, and may take several launches. */
#ifndef VB_CORE_LAUNCH_H
#define VB_CORE_LAUNCH_H

#include "core/handle.h"
#include "core/planner.h"

/* n may be 0. `xs` is for a first operand that has no address. */
vecblas_status vb_launch_reductions(vb_job *job, const vb_request *request, char *const *xs);

/* It may still refuse a zero among divisors on the host. */
vecblas_status vb_launch_each(vb_job *job, const vb_request *whole);

#endif
