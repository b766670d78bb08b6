/* Contexts besides the runtime's. No test links the driver, so that all of them start where there is none. */
#ifndef CONTEXTS_H
#define CONTEXTS_H

#include "fixture.h"

#include <cuda.h>
#include <dlfcn.h>

/* The second level of macro picks up cuda.h's versioned name. */
#define DRIVER_NAME(name) #name
#define DRIVER(name) ((__typeof__(name) *)dlsym(dlopen("libcuda.so.1", RTLD_NOW), DRIVER_NAME(name)))

typedef struct {
    CUcontext context;
    CUgreenCtx green; /* or NULL */
} other_context;

/* Makes one, and makes it current. */
static inline other_context enter_new_context(bool green)
{
    other_context made = {NULL};
    if (!green) {
#if CUDA_VERSION < 13000
        cuda_ok(DRIVER(cuCtxCreate)(&made.context, 0, 0));
#else
        cuda_ok(DRIVER(cuCtxCreate)(&made.context, NULL, 0, 0));
#endif
        return made;
    }
    CUdevResource all;
    CUdevResourceDesc share;
    cuda_ok(DRIVER(cuDeviceGetDevResource)(0, &all, CU_DEV_RESOURCE_TYPE_SM));
    cuda_ok(DRIVER(cuDevResourceGenerateDesc)(&share, &all, 1));
    cuda_ok(DRIVER(cuGreenCtxCreate)(&made.green, share, 0, CU_GREEN_CTX_DEFAULT_STREAM));
    cuda_ok(DRIVER(cuCtxFromGreenCtx)(&made.context, made.green));
    cuda_ok(DRIVER(cuCtxPushCurrent)(made.context));
    return made;
}

/* It must still be the current one. */
static inline void end_context(other_context c)
{
    CUcontext popped;
    cuda_ok(DRIVER(cuCtxPopCurrent)(&popped));
    assert_ptr_equal(popped, c.context);
    cuda_ok(c.green ? DRIVER(cuGreenCtxDestroy)(c.green) : DRIVER(cuCtxDestroy)(c.context));
}

#endif
