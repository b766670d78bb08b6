/* Calls on a list of vectors, or with a list of indices. */
#ifndef VB_LISTS_LISTS_H
#define VB_LISTS_LISTS_H

#include "core/launch.h"

/* These have k as their rows, and the members' addresses as their details. Their first vector has only its stride, and
 * their last operand is left for the list. maxpy's coefs stand where mdot's results do. */
vecblas_status vb_mdot(vecblas_handle handle, vb_call *call);
vecblas_status vb_maxpy(vecblas_handle handle, vb_call *call);

/* Their parts, for a call across ranks. */
vecblas_status vb_run_many(vecblas_handle handle, vb_call call, vecblas_status (*work)(vb_job *job));
vecblas_status vb_check_mdot(vb_job *job);

bool vb_plan_fold(const vb_job *job, vb_plan *plan);

/* The details of gather, scatter and laswp. Their operands are two vectors, of which laswp has only the first, and one
 * that is left for the indices. */
typedef struct {
    const vecblas_indices *at;
    int64_t first;
    int direction;
} vb_indexed;

vecblas_status vb_index(vecblas_handle handle, vb_call *given);
bool vb_plan_indexed(const vb_job *job, vb_plan *plan);

#endif
