/* CUDA's driver API, loaded at first use. The library then loads where there is no driver, carries no CUDA
 * runtime, and cannot disturb the caller's runtime state, such as its last error. */
#ifndef VB_DRIVER_H
#define VB_DRIVER_H

#include "core/error.h"
#include "cuda/api.h"

#include <stdbool.h>

/* clang-format off */
#define VB_DRIVER_FUNCTIONS(F) \
    F(cuInit) F(cuDriverGetVersion) F(cuGetErrorString) \
    F(cuDeviceGet) F(cuDeviceGetAttribute) F(cuDeviceGetTexture1DLinearMaxWidth) \
    F(cuDevicePrimaryCtxRetain) F(cuDevicePrimaryCtxRelease) F(cuCtxGetCurrent) F(cuCtxSetCurrent) \
    F(cuCtxGetDevice) F(cuCtxGetFlags) F(cuCtxGetId) F(cuCtxPushCurrent) F(cuCtxPopCurrent) \
    F(cuLibraryLoadData) F(cuLibraryGetModule) F(cuModuleGetFunction) F(cuLaunchKernel) F(cuFuncSetAttribute) \
    F(cuMemAlloc) F(cuMemAllocManaged) F(cuMemFree) F(cuMemHostAlloc) F(cuMemFreeHost) F(cuMemcpyAsync) \
    F(cuMemcpy2DAsync) F(cuPointerGetAttributes) \
    F(cuStreamGetId) F(cuStreamGetGreenCtx) F(cuStreamSynchronize) F(cuStreamWaitEvent) F(cuStreamIsCapturing) \
    F(cuStreamGetCaptureInfo) F(cuThreadExchangeStreamCaptureMode) \
    F(cuEventCreate) F(cuEventDestroy) F(cuEventQuery) F(cuEventRecord) F(cuEventSynchronize) \
    F(cuUserObjectCreate) F(cuUserObjectRelease) F(cuGraphRetainUserObject) F(cuGraphNodeGetDependencies) \
    F(cuTexObjectCreate) F(cuTexObjectDestroy)
/* clang-format on */

#define VB_DRIVER_MEMBER(name) __typeof__(name) *(name);
typedef struct {
    VB_DRIVER_FUNCTIONS(VB_DRIVER_MEMBER)
} vb_driver_table;

extern vb_driver_table vb_driver;

vecblas_status vb_driver_start(const char *routine);

#define VB_DRIVER_TRY(call) \
    do { \
        CUresult tried_ = (call); \
        if (tried_ != CUDA_SUCCESS) \
            return tried_; \
    } while (0)

vecblas_status vb_driver_failure(const char *routine, const char *doing, CUresult result) __attribute__((cold));

/* The status for a driver's result. On failure the message says what was being done. */
static inline vecblas_status vb_driver_status(const char *routine, const char *doing, CUresult result)
{
    return result == CUDA_SUCCESS ? VB_OK : vb_driver_failure(routine, doing, result);
}

/* While any thread captures a stream, CUDA forbids allocating and waiting, and ruins the capture over it. Ours
 * have nothing to do with the captured work, so they go between these two. */
static inline CUstreamCaptureMode vb_ignore_captures(void)
{
    CUstreamCaptureMode mode = CU_STREAM_CAPTURE_MODE_RELAXED;
    vb_driver.cuThreadExchangeStreamCaptureMode(&mode);
    return mode;
}

static inline void vb_heed_captures(CUstreamCaptureMode mode)
{
    if (mode != CU_STREAM_CAPTURE_MODE_RELAXED)
        vb_driver.cuThreadExchangeStreamCaptureMode(&mode);
}

#endif
