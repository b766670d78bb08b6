/* Work on a sparse matrix, on a CPU. It keeps the GPU's own code, a block at a time. */
#ifndef VB_HOST_ENGINES_CSR_H
#define VB_HOST_ENGINES_CSR_H

#include "host/kernels.h"

VB_FN void csr_on_host(void (*kernel)(bool, const vb_csr_arg *, const vb_loan *, vb_thread), const vb_plan *plan,
                       const vb_loan *loan, const vb_worker *me)
{
    vb_thread t = {plan->grid, {plan->threads, 1}, .memory = &me->memory->block};
    VB_EACH_BLOCK(t) {
        kernel(plan->path == VB_PATH_csr64, &plan->arg.csr, loan, t);
    }
}

#endif
