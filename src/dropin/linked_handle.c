/* libvecblas_cublas: the handle, its settings, and what the library says about itself. */
#include "dropin/linked.h"

/* The releases whose interface this library has. */
enum {
    CUBLAS_MAJOR = VB_CUDA_MAJOR,
    CUBLAS_MINOR = CUBLAS_MAJOR == 12 ? 4 : 1,
    CUBLAS_PATCH = 0,
    CUDART_VERSION = CUBLAS_MAJOR == 12 ? 12040 : 1000 * CUBLAS_MAJOR,
};

/* A program that also links cuBLAS passes its handles to gemm and the rest, so they must be cuBLAS's own. */
CUBLAS(cublasCreate_v2, (cublas_handle * handle))
{
    if (!handle)
        return FAIL(INVALID_VALUE, "handle is NULL");
    vecblas_handle own;
    vecblas_backend backend;
    VB_TRY(vb_layer_report(vecblas_create(&own, vb_linked_backend())));
    const bool on_gpu = vecblas_get_backend(own, &backend) == VB_OK && backend == VECBLAS_BACKEND_CUDA;
    if (on_gpu)
        vecblas_private_bind_thread();

    cublas_handle real = NULL;
    __typeof__(cublasCreate_v2) *create = on_gpu ? REAL(cublasCreate_v2) : NULL;
    const vecblas_status status = create ? create(&real) : VB_OK;
    if (status != VB_OK) {
        vecblas_destroy(own);
        return vb_layer_report(vecblas_private_fail(status, __func__, "the cuBLAS in this process made no handle"));
    }
    const vb_twin *twin = vb_twin_add(real, own);
    if (!twin && real)
        ((vecblas_status(*)(cublas_handle))vb_real("cublasDestroy_v2"))(real);
    if (!twin)
        return FAIL(ALLOC_FAILED, "no host memory for a handle");
    *handle = twin->handle;
    return VB_OK;
}

vb_function vb_layer_fallback(const char *routine, bool served, vecblas_status status)
{
    return served ? NULL : vb_real(routine);
}

/* NULL unless `handle` is one that cuBLAS does not know. */
static vb_twin *find_own(cublas_handle handle)
{
    vb_twin *twin = vb_twin_find(handle);
    return twin && !twin->get_stream ? twin : NULL;
}

/* Declares `twin`, and leaves the call to cuBLAS if there is none. */
#define OWN_OR_PASS_ON(name, arguments) \
    vb_twin *twin = find_own(handle); \
    static __typeof__(name) *_Atomic known; \
    __typeof__(name) *real = known; \
    if (!twin && handle && !real) \
        known = real = REAL(name); \
    if (!twin && handle && real) \
        return real arguments; \
    if (!twin) \
    return FAIL(NOT_INITIALIZED, UNKNOWN_HANDLE)

static vecblas_status answer(const char *routine, int value, int *out)
{
    if (!out)
        return vb_layer_report(
            vecblas_private_fail(VECBLAS_STATUS_INVALID_VALUE, routine, "the pointer for the answer is NULL"));
    *out = value;
    return VB_OK;
}

CUBLAS(cublasDestroy_v2, (cublas_handle handle))
{
    if (!find_own(handle)) /* first, since another thread may get the address once cuBLAS frees it */
        vb_twin_remove(vb_twin_find(handle));
    OWN_OR_PASS_ON(cublasDestroy_v2, (handle));
    vb_twin_remove(twin);
    return VB_OK;
}

CUBLAS(cublasSetStream_v2, (cublas_handle handle, struct CUstream_st *stream))
{
    OWN_OR_PASS_ON(cublasSetStream_v2, (handle, stream));
    return vb_layer_report(vecblas_set_stream(twin->own, stream));
}

CUBLAS(cublasGetStream_v2, (cublas_handle handle, struct CUstream_st **stream))
{
    OWN_OR_PASS_ON(cublasGetStream_v2, (handle, stream));
    return vb_layer_report(vecblas_get_stream(twin->own, stream));
}

CUBLAS(cublasSetPointerMode_v2, (cublas_handle handle, vecblas_pointer_mode mode))
{
    OWN_OR_PASS_ON(cublasSetPointerMode_v2, (handle, mode));
    return vb_layer_report(vecblas_set_pointer_mode(twin->own, mode));
}

CUBLAS(cublasGetPointerMode_v2, (cublas_handle handle, vecblas_pointer_mode *mode))
{
    OWN_OR_PASS_ON(cublasGetPointerMode_v2, (handle, mode));
    return vb_layer_report(vecblas_get_pointer_mode(twin->own, mode));
}

/* The workspace is never used: a handle has the little that it needs. */
CUBLAS(cublasSetWorkspace_v2, (cublas_handle handle, void *workspace, size_t bytes))
{
    OWN_OR_PASS_ON(cublasSetWorkspace_v2, (handle, workspace, bytes));
    return (uintptr_t)workspace % 256 ? FAIL(INVALID_VALUE, "workspace is not aligned to 256 bytes") : VB_OK;
}

CUBLAS(cublasSetMathMode, (cublas_handle handle, int mode))
{
    OWN_OR_PASS_ON(cublasSetMathMode, (handle, mode));
    enum { LAST_SERIAL_MODE = 4, FP64_EMULATED = 8, NO_REDUCED_PRECISION_FLAG = 16 };
    const int kind = mode & ~NO_REDUCED_PRECISION_FLAG;
    if (kind < 0 || (kind & ~FP64_EMULATED) > LAST_SERIAL_MODE)
        return FAIL(INVALID_VALUE, "mode is not a cublasMath_t");
    twin->math_mode = mode;
    return VB_OK;
}

CUBLAS(cublasGetMathMode, (cublas_handle handle, int *mode))
{
    OWN_OR_PASS_ON(cublasGetMathMode, (handle, mode));
    return answer(__func__, twin->math_mode, mode);
}

CUBLAS(cublasSetAtomicsMode, (cublas_handle handle, int mode))
{
    OWN_OR_PASS_ON(cublasSetAtomicsMode, (handle, mode));
    if (mode != 0 && mode != 1)
        return FAIL(INVALID_VALUE, "mode is not a cublasAtomicsMode_t");
    twin->atomics_mode = mode;
    return VB_OK;
}

CUBLAS(cublasGetAtomicsMode, (cublas_handle handle, int *mode))
{
    OWN_OR_PASS_ON(cublasGetAtomicsMode, (handle, mode));
    return answer(__func__, twin->atomics_mode, mode);
}

CUBLAS(cublasSetSmCountTarget, (cublas_handle handle, int count))
{
    OWN_OR_PASS_ON(cublasSetSmCountTarget, (handle, count));
    if (count < 0)
        return FAIL(INVALID_VALUE, "smCountTarget is negative");
    twin->sm_count_target = count;
    return VB_OK;
}

CUBLAS(cublasGetSmCountTarget, (cublas_handle handle, int *count))
{
    OWN_OR_PASS_ON(cublasGetSmCountTarget, (handle, count));
    return answer(__func__, twin->sm_count_target, count);
}

/* vecblas logs nothing through these: it has VECBLAS_TRACE. */
typedef void (*log_callback)(const char *message);
static _Atomic(log_callback) logger;

CUBLAS(cublasLoggerConfigure, (int is_on, int to_stdout, int to_stderr, const char *file))
{
    __typeof__(cublasLoggerConfigure) *real = REAL(cublasLoggerConfigure);
    return real ? real(is_on, to_stdout, to_stderr, file) : VB_OK;
}

CUBLAS(cublasSetLoggerCallback, (log_callback callback))
{
    __typeof__(cublasSetLoggerCallback) *real = REAL(cublasSetLoggerCallback);
    logger = callback;
    return real ? real(callback) : VB_OK;
}

CUBLAS(cublasGetLoggerCallback, (log_callback * callback))
{
    if (!callback)
        return FAIL(INVALID_VALUE, "userCallback is NULL");
    *callback = logger;
    return VB_OK;
}

CUBLAS(cublasGetVersion_v2, (cublas_handle handle, int *version))
{
    __typeof__(cublasGetVersion_v2) *real = handle && !find_own(handle) ? REAL(cublasGetVersion_v2) : NULL;
    if (real)
        return real(handle, version);
    return answer(__func__, CUBLAS_MAJOR * 10000 + CUBLAS_MINOR * 100 + CUBLAS_PATCH, version);
}

CUBLAS(cublasGetVersion, (int *version))
{
    __typeof__(cublasGetVersion) *real = REAL(cublasGetVersion);
    return real ? real(version) : cublasGetVersion_v2(NULL, version);
}

CUBLAS(cublasGetProperty, (unsigned type, int *value))
{
    __typeof__(cublasGetProperty) *real = REAL(cublasGetProperty);
    if (real)
        return real(type, value);
    static const int levels[] = {CUBLAS_MAJOR, CUBLAS_MINOR, CUBLAS_PATCH};
    return type < 3 ? answer(__func__, levels[type], value) : FAIL(INVALID_VALUE, "type is not a libraryPropertyType");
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
