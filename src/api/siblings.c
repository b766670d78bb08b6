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

size_t vecblas_private_combine(const vb_call *call, const vb_piece *pieces, size_t pitch, int count, void *result)
{
    vb_plan plan;
    vb_plan_combine(call, pieces, pitch, count, result, &plan);
    vb_host_run_here(&plan);
    return vb_result_bytes(call);
}
