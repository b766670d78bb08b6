/* The kernels, as one context has them. */
#ifndef VB_CUDA_KERNELS_H
#define VB_CUDA_KERNELS_H

#include "core/plan.h"
#include "cuda/driver.h"

#include <stdatomic.h>

/* A program is the kernels of one text, compiled at run time. */
enum { VB_MOST_PROGRAMS = 4096 };

typedef struct {
    CUmodule modules[VB_TYPE_COUNT];
    _Atomic(CUfunction) functions[VB_TYPE_COUNT][VB_OP_COUNT][VB_PATH_COUNT];
    _Atomic(void **) programs[VB_MOST_PROGRAMS]; /* each one's functions, allocated */
    int shared_bytes;
} vb_kernels;

static inline CUresult vb_most_shared_bytes(CUdevice device, int *bytes)
{
    return vb_driver.cuDeviceGetAttribute(bytes, CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK_OPTIN, device);
}

/* Loads every module in the current context. That waits for the GPU, so it cannot be left to a routine's first call. */
CUresult vb_kernels_load(vb_kernels *kernels, CUdevice device);

/* Such a kernel may have all of a block's shared memory, and not only the usual 48 KiB. */
CUresult vb_find_formula_kernel(const vb_kernels *kernels, CUmodule module, const char *name, CUfunction *function);

CUresult vb_kernels_launch(vb_kernels *kernels, CUstream stream, const vb_plan *plan, vb_path path,
                           const vb_full_loan *loan);

#endif
