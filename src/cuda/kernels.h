/* The kernels, as one context has them. */
#ifndef VB_CUDA_KERNELS_H
#define VB_CUDA_KERNELS_H

#include "core/plan.h"
#include "cuda/driver.h"

#include <stdatomic.h>

typedef struct {
    CUmodule modules[VB_TYPE_COUNT];
    _Atomic(CUfunction) functions[VB_TYPE_COUNT][VB_OP_COUNT][VB_PATH_COUNT];
    int shared_bytes;
} vb_kernels;

static inline CUresult vb_most_shared_bytes(CUdevice device, int *bytes)
{
    return vb_driver.cuDeviceGetAttribute(bytes, CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK_OPTIN, device);
}

/* Loads every module in the current context. That waits for the GPU, so it cannot be left to a routine's first call. */
CUresult vb_kernels_load(vb_kernels *kernels, CUdevice device);

CUresult vb_kernels_launch(vb_kernels *kernels, CUstream stream, const vb_plan *plan, vb_path path,
                           const vb_full_loan *loan);

#endif
