#include "api/siblings.h"

#include "core/environment.h"
#include "core/planner.h"
#include "cuda/backend.h"
#include "host/host.h"

unsigned long long vecblas_private_bind_thread(void) { return vb_cuda_bind_thread(); }

vecblas_status vecblas_private_transfer(vecblas_backend backend, struct CUstream_st *stream,
                                        const vb_transfer *transfer)
{
    struct vecblas_context passing = {
        .backend = backend == VECBLAS_BACKEND_HOST ? &vb_host_backend : &vb_cuda_backend,
        .trace = vb_wants_trace(),
        .summary = vb_wants_summary(),
        .check = vb_flag_is_set("VECBLAS_CHECK"),
        .stream = stream,
    };
    VB_TRY(passing.backend->attach(&passing, transfer->routine));
    const vecblas_status status = vb_run_transfer(&passing, transfer);
    passing.backend->detach(&passing);
    return status;
}

void vecblas_private_merge(vb_sums *sums, const uint64_t *later, int64_t n)
{
    vb_plan plan;
    for (int kind = 0; kind < sums->kinds && n > 0; kind++) {
        vb_plan_combine(sums, kind, later, NULL, &plan);
        vb_host_run_here(&plan);
    }
    sums->n += n;
}
