/* libvecblas_preload: each handle of the real cuBLAS gets a vecblas handle beside it, from create to destroy. */
#include "dropin/twins.h"

/* A cuBLAS with a GPU hands out device pointers, so VECBLAS_BACKEND=host counts only beside one without. */
static vecblas_status create_own(vecblas_handle *own)
{
    vecblas_status status = vecblas_create(own, VECBLAS_BACKEND_CUDA);
    if (status == VECBLAS_STATUS_NOT_INITIALIZED && vb_variable_is("VECBLAS_BACKEND", "host"))
        status = vecblas_create(own, VECBLAS_BACKEND_HOST);
    if (status == VB_OK) /* what it would refuse goes on to cuBLAS, which does not ask either */
        vecblas_private_trust_kernel_memory(*own);
    return vb_layer_report(status);
}

/* The twin is made now, while the handle's device is sure to be current. Without one, cuBLAS keeps all the calls. */
CUBLAS(cublasCreate_v2, (cublas_handle * handle))
{
    __typeof__(cublasCreate_v2) *create = REAL(cublasCreate_v2);
    VB_TRY(create ? create(handle) : VECBLAS_STATUS_NOT_INITIALIZED);
    vecblas_handle own;
    if (create_own(&own) != VB_OK || !vb_twin_add(*handle, own))
        vb_twin_remove(vb_twin_find(*handle));
    return VB_OK;
}

CUBLAS(cublasDestroy_v2, (cublas_handle handle))
{
    vb_twin_remove(vb_twin_find(handle)); /* first, since another thread may get the address once cuBLAS frees it */
    __typeof__(cublasDestroy_v2) *destroy = REAL(cublasDestroy_v2);
    return destroy ? destroy(handle) : VECBLAS_STATUS_NOT_INITIALIZED;
}

/* A refused call changed nothing, so cuBLAS can have it. Work that failed must not run twice, and what
 * VECBLAS_CHECK caught must not run at all. */
vb_function vb_layer_fallback(const char *routine, bool served, vecblas_status status)
{
    if (status == VECBLAS_STATUS_EXECUTION_FAILED || vecblas_private_check_refused())
        return NULL;
    if (vb_wants_trace() || vb_flag_is_set("VECBLAS_CHECK"))
        fprintf(stderr, "%s: passed on to cuBLAS (%s)\n", routine, vecblas_last_error());
    return vb_real(routine);
}
