/* A libcublas that only keeps handles. A new handle gets the lowest free address, so addresses come back. */
#include "mock.h"

#include <stdbool.h>
#include <stddef.h>

enum { HANDLES = 256, NOT_INITIALIZED = 1, ALLOC_FAILED = 3 };

static struct cublasContext {
    atomic_bool used;
    void *stream;
    int pointer_mode;
} handles[HANDLES];

static int answer(cublasHandle_t handle)
{
    for (int i = 0; i < HANDLES; i++)
        if (handle == &handles[i] && handle->used)
            return MOCK_STATUS;
    return NOT_INITIALIZED;
}

int mock_create(cublasHandle_t *handle)
{
    for (*handle = handles; *handle < handles + HANDLES; ++*handle) {
        if (!atomic_exchange(&(*handle)->used, true)) {
            (*handle)->stream = NULL;
            (*handle)->pointer_mode = 0;
            return 0;
        }
    }
    return ALLOC_FAILED;
}

int mock_destroy(cublasHandle_t handle)
{
    return handle && atomic_exchange(&handle->used, false) ? 0 : NOT_INITIALIZED;
}

int cublasCreate_v2(cublasHandle_t *handle) { return mock_create(handle); }
int cublasDestroy_v2(cublasHandle_t handle) { return mock_destroy(handle); }
int cublasSetStream_v2(cublasHandle_t handle, void *stream) { return handle->stream = stream, 0; }
int cublasGetStream_v2(cublasHandle_t handle, void **stream) { return *stream = handle->stream, 0; }
int cublasSetPointerMode_v2(cublasHandle_t handle, int mode) { return handle->pointer_mode = mode, 0; }
int cublasGetPointerMode_v2(cublasHandle_t handle, int *mode) { return *mode = handle->pointer_mode, 0; }
int cublasSscal_v2(cublasHandle_t handle, int n, const float *alpha, float *x, int incx) { return answer(handle); }
int cublasScopy_v2(cublasHandle_t handle, int n, const float *x, int incx, float *y, int incy)
{
    return answer(handle);
}
int cublasScalEx(cublasHandle_t handle, int n, const void *alpha, int ktype, void *x, int xtype, int incx, int exec)
{
    return answer(handle);
}
int cublasSgemm_v2(cublasHandle_t handle) { return answer(handle); }
