/* The CUDA back end of a build without CUDA. No handle gets past `attach`. */
#include "cuda/backend.h"

static vecblas_status attach(vecblas_handle handle, const char *routine)
{
    return VB_FAIL(NOT_INITIALIZED, routine, "no usable GPU: this library was built without CUDA");
}

const vb_backend vb_cuda_backend = {.id = VECBLAS_BACKEND_CUDA, .name = "cuda", .attach = attach};

unsigned long long vb_cuda_bind_thread(void) { return 0; }
vecblas_status vb_cuda_push_device(const char *routine, int ordinal) { return attach(NULL, routine); }
void vb_cuda_pop_device(void) {}
