/* The host back end. A call is complete when it returns, and the stream means nothing. */
#ifndef VB_HOST_HOST_H
#define VB_HOST_HOST_H

#include "core/job.h"

extern const vb_backend vb_host_backend;

/* Runs a plan that needs nothing lent, here and now. */
void vb_host_run_here(const vb_plan *plan);

/* Has a host handle refuse the memory for which `is_device_memory` is true, and say `why` it is not on a GPU. */
void vb_host_refuse(vecblas_handle handle, bool (*is_device_memory)(const void *), const char *why);

/* For tests: has a handle use the kernels for an instruction set. False if this processor lacks it. */
bool vb_host_use_variant(vecblas_handle handle, const char *name);

#endif
