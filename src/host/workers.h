/* Running a kernel on one thread or several. */
#ifndef VB_HOST_WORKERS_H
#define VB_HOST_WORKERS_H

#include "host/kernels.h"

/* False in a build without OpenMP. */
extern const bool vb_has_threads;

/* `memory` has room for each of `threads`. OpenMP may give fewer. */
void vb_run_workers(vb_host_kernel kernel, const vb_plan *plan, const vb_loan *loan, vb_host_memory *memory,
                    int threads);

#endif
