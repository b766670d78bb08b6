/* The launch loop. */
#ifndef VB_CORE_LAUNCH_H
#define VB_CORE_LAUNCH_H

#include "core/job.h"

/* A pure function from a job that has passed its checks to its next launch. False if there is none. `plan` has the
 * launch before, or for the first, only a `done` of zero. */
typedef bool (*vb_planner)(const vb_job *job, vb_plan *plan);

/* Gets each launch's status, and gives the one that counts. */
typedef vecblas_status (*vb_follower)(vb_job *job, const vb_plan *plan, vecblas_status launched);

/* Plans and launches, for as long as a plan says that another follows. `follower` may be NULL. */
vecblas_status vb_launch(vb_job *job, vb_planner planner, vb_follower follower);

/* The launch that zeroes so many bytes of counters. */
void vb_plan_clearing(size_t bytes, vb_plan *plan);

#endif
