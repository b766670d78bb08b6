/* libvecblas_cublas: the handle, its settings, and what the library says about itself. */
#include "linked.h"

#include <stdatomic.h>

/* The releases whose interface this library has. */
enum { CUBLAS_MAJOR = 13, CUBLAS_MINOR = 1, CUBLAS_PATCH = 0, CUDART_VERSION = 13000 };

/* No math or atomics mode changes a result here. They are kept to be read back. */
struct cublasContext {
    vecblas_handle own;
    atomic_int math_mode, atomics_mode;
};

vecblas_handle vb_layer_handle(cublas_handle handle) { return handle ? handle->own : NULL; }
vb_function vb_layer_fallback(const char *routine, vecblas_status status) { return NULL; }

static vecblas_status need_handle(const char *routine, cublas_handle handle)
{
    return handle ? VB_OK : vb_linked_fail(routine, VECBLAS_STATUS_NOT_INITIALIZED, "handle is NULL");
}

static vecblas_status answer(const char *routine, int value, int *out)
{
    if (!out)
        return vb_linked_fail(routine, VECBLAS_STATUS_INVALID_VALUE, "the pointer for the answer is NULL");
    *out = value;
    return VB_OK;
}

CUBLAS(cublasCreate_v2, (cublas_handle * handle))
{
    if (!handle)
        return REFUSE("handle is NULL");
    cublas_handle made = calloc(1, sizeof *made);
    if (!made)
        return vb_linked_fail(__func__, VECBLAS_STATUS_ALLOC_FAILED, "no host memory for a handle");
    vecblas_status status = vecblas_create(&made->own, vb_linked_backend());
    if (status == VB_OK)
        *handle = made;
    else
        free(made);
    return vb_layer_report(status);
}

CUBLAS(cublasDestroy_v2, (cublas_handle handle))
{
    vecblas_status status = vecblas_destroy(vb_layer_handle(handle));
    free(handle);
    return vb_layer_report(status);
}

CUBLAS(cublasSetStream_v2, (cublas_handle handle, struct CUstream_st *stream))
{
    return vb_layer_report(vecblas_set_stream(vb_layer_handle(handle), stream));
}

CUBLAS(cublasGetStream_v2, (cublas_handle handle, struct CUstream_st **stream))
{
    return vb_layer_report(vecblas_get_stream(vb_layer_handle(handle), stream));
}

CUBLAS(cublasSetPointerMode_v2, (cublas_handle handle, vecblas_pointer_mode mode))
{
    return vb_layer_report(vecblas_set_pointer_mode(vb_layer_handle(handle), mode));
}

CUBLAS(cublasGetPointerMode_v2, (cublas_handle handle, vecblas_pointer_mode *mode))
{
    return vb_layer_report(vecblas_get_pointer_mode(vb_layer_handle(handle), mode));
}

/* The workspace is never used: a handle has the little that it needs. */
CUBLAS(cublasSetWorkspace_v2, (cublas_handle handle, void *workspace, size_t bytes))
{
    VB_TRY(need_handle(__func__, handle));
    return (uintptr_t)workspace % 256 ? REFUSE("workspace is not aligned to 256 bytes") : VB_OK;
}

CUBLAS(cublasSetMathMode, (cublas_handle handle, int mode))
{
    enum { LAST_SERIAL_MODE = 4, FP64_EMULATED = 8, NO_REDUCED_PRECISION_FLAG = 16 };
    VB_TRY(need_handle(__func__, handle));
    const int kind = mode & ~NO_REDUCED_PRECISION_FLAG;
    if (kind < 0 || (kind & ~FP64_EMULATED) > LAST_SERIAL_MODE)
        return REFUSE("mode is not a cublasMath_t");
    handle->math_mode = mode;
    return VB_OK;
}

CUBLAS(cublasGetMathMode, (cublas_handle handle, int *mode))
{
    VB_TRY(need_handle(__func__, handle));
    return answer(__func__, handle->math_mode, mode);
}

CUBLAS(cublasSetAtomicsMode, (cublas_handle handle, int mode))
{
    VB_TRY(need_handle(__func__, handle));
    if (mode != 0 && mode != 1)
        return REFUSE("mode is not a cublasAtomicsMode_t");
    handle->atomics_mode = mode;
    return VB_OK;
}

CUBLAS(cublasGetAtomicsMode, (cublas_handle handle, int *mode))
{
    VB_TRY(need_handle(__func__, handle));
    return answer(__func__, handle->atomics_mode, mode);
}

CUBLAS(cublasGetVersion_v2, (cublas_handle handle, int *version))
{
    return answer(__func__, CUBLAS_MAJOR * 10000 + CUBLAS_MINOR * 100 + CUBLAS_PATCH, version);
}

CUBLAS(cublasGetProperty, (unsigned type, int *value))
{
    static const int levels[] = {CUBLAS_MAJOR, CUBLAS_MINOR, CUBLAS_PATCH};
    return type < 3 ? answer(__func__, levels[type], value) : REFUSE("type is not a libraryPropertyType");
}

VECBLAS_API size_t cublasGetCudartVersion(void);
size_t cublasGetCudartVersion(void) { return CUDART_VERSION; }

VECBLAS_API const char *cublasGetStatusName(unsigned status);
const char *cublasGetStatusName(unsigned status)
{
#define NAMED(name) [VECBLAS_STATUS_##name] = "CUBLAS_STATUS_" #name
    static const char *const names[] = {
        NAMED(SUCCESS),       NAMED(NOT_INITIALIZED),        NAMED(ALLOC_FAILED),     NAMED(INVALID_VALUE),
        NAMED(ARCH_MISMATCH), NAMED(MAPPING_ERROR),          NAMED(EXECUTION_FAILED), NAMED(INTERNAL_ERROR),
        NAMED(NOT_SUPPORTED), "CUBLAS_STATUS_LICENSE_ERROR",
    };
    return status < sizeof names / sizeof *names && names[status] ? names[status] : "unknown status";
}

VECBLAS_API const char *cublasGetStatusString(vecblas_status status);
const char *cublasGetStatusString(vecblas_status status) { return vecblas_status_string(status); }
