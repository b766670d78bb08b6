#include "api/siblings.h"

#include "core/environment.h"
#include "cuda/backend.h"
#include "host/host.h"
#include "map/map.h"
#include "reduce/reduce.h"
#include "scalars/scalars.h"

vecblas_status vecblas_private_call(vecblas_handle handle, vb_call *call)
{
    if (vb_has_path(call->op, VB_PATH_scalar))
        return vb_make_rotation(handle, call);
    return vb_ops[call->op]->result == VB_NONE ? vb_map(handle, call) : vb_reduce(handle, call);
}

void vecblas_private_trust_kernel_memory(vecblas_handle handle)
{
    if (!handle->check)
        handle->trusted_uses |= VB_KERNEL_READS | VB_KERNEL_WRITES;
}

unsigned long long vecblas_private_bind_thread(void) { return vb_cuda_bind_thread(); }

vecblas_status vecblas_private_copy(vecblas_backend backend, struct CUstream_st *stream, vb_call *call,
                                    size_t elem_size, unsigned how)
{
    struct vecblas_context passing = {
        .backend = backend == VECBLAS_BACKEND_HOST ? &vb_host_backend : &vb_cuda_backend,
        .trace = vb_wants_trace(),
        .summary = vb_wants_summary(),
        .check = vb_flag_is_set("VECBLAS_CHECK"),
        .stream = stream,
    };
    VB_TRY(passing.backend->attach(&passing, call->routine));
    const vecblas_status status = vb_transfer(&passing, call, elem_size, how);
    passing.backend->detach(&passing, (uint32_t[VB_FAULTS]){0});
    return status;
}
