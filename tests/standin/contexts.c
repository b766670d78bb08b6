/* The device, and its primary, green and other contexts. */
#include "model.h"

enum { CONTEXTS = 64, STACK_DEPTH = 8 };

static struct CUctx_st contexts[CONTEXTS], *const primary = contexts;
static _Thread_local CUcontext stack[STACK_DEPTH];
static _Thread_local int top;
static _Thread_local cudaError_t last_error;

unsigned long long new_id(void)
{
    static unsigned long long last;
    return ++last;
}

int64_t pushed_contexts(void) { return top; }

static CUcontext open_context(CUcontext c, CUcontext owner)
{
    *c = (struct CUctx_st){new_id(), true, .owner = owner};
    c->legacy = new_stream(c, false);
    return c;
}

/* A dead context's address comes back at once. */
static CUcontext vacant(void)
{
    CUcontext c = primary + 1;
    while (c->alive)
        require(++c < contexts + CONTEXTS, "the test has too many contexts");
    return c;
}

static void close_context(CUcontext c)
{
    wait_for_all();
    while (c->possessions.count)
        dispose(c->possessions.at[c->possessions.count - 1]);
    while (c->blocking.count)
        end_stream(c->blocking.at[0]);
    end_stream(c->legacy);
    clear(&c->possessions);
    clear(&c->blocking);
    c->alive = false;
}

void *possess(CUcontext context, size_t bytes, void (*end)(possession *))
{
    possession *p = zeroed(bytes);
    *p = (possession){context->owner, end};
    append(&p->context->possessions, p);
    live_objects++;
    return p;
}

void dispose(possession *p)
{
    take_out(&p->context->possessions, p);
    if (p->end)
        p->end(p);
    free(p);
    live_objects--;
}

CUresult current_context(CUcontext *context)
{
    *context = stack[top];
    return !*context ? CUDA_ERROR_INVALID_CONTEXT : (*context)->alive ? CUDA_SUCCESS : CUDA_ERROR_CONTEXT_IS_DESTROYED;
}

static CUcontext retain_primary(void) { return primary->alive ? primary : open_context(primary, primary); }

CUresult bind_runtime(void)
{
    if (!stack[top] || stack[top] == primary)
        stack[top] = retain_primary();
    return CUDA_SUCCESS;
}

CUresult cuDeviceGet(CUdevice *device, int ordinal)
{
    DRIVER_CALL();
    *device = ordinal;
    return ordinal ? CUDA_ERROR_INVALID_DEVICE : CUDA_SUCCESS;
}

CUresult cuDeviceGetAttribute(int *value, CUdevice_attribute attribute, CUdevice device)
{
    DRIVER_CALL();
    switch (attribute) {
    case CU_DEVICE_ATTRIBUTE_PAGEABLE_MEMORY_ACCESS: *value = standin.reaches_pageable; break;
    case CU_DEVICE_ATTRIBUTE_CONCURRENT_MANAGED_ACCESS: *value = !standin.locks_managed; break;
    case CU_DEVICE_ATTRIBUTE_HOST_REGISTER_SUPPORTED:
    case CU_DEVICE_ATTRIBUTE_READ_ONLY_HOST_REGISTER_SUPPORTED: *value = 1; break;
    case CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK_OPTIN: *value = MOST_SHARED_BYTES; break;
    case CU_DEVICE_ATTRIBUTE_MAX_PITCH: *value = MAX_PITCH; break;
    case CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT: *value = MULTIPROCESSORS; break;
    case CU_DEVICE_ATTRIBUTE_TEXTURE_ALIGNMENT: *value = TEXTURE_ALIGNMENT; break;
    case CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR: *value = standin.major ? standin.major : 7; break;
    case CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR: *value = 5; break;
    default: require(false, "that attribute is not modelled");
    }
    return CUDA_SUCCESS;
}

CUresult cuDeviceGetTexture1DLinearMaxWidth(size_t *width, CUarray_format format, unsigned channels, CUdevice device)
{
    DRIVER_CALL();
    *width = TEXTURE_WIDTH;
    return CUDA_SUCCESS;
}

/* The runtime holds the primary context too, so only a reset ends it. */
CUresult cuDevicePrimaryCtxRetain(CUcontext *context, CUdevice device)
{
    DRIVER_CALL();
    *context = retain_primary();
    return CUDA_SUCCESS;
}

CUresult cuDevicePrimaryCtxRelease(CUdevice device)
{
    UNDOING_CALL();
    return this_call.result;
}

#if CUDA_VERSION < 13000
CUresult cuCtxCreate(CUcontext *context, unsigned flags, CUdevice device)
#else
CUresult cuCtxCreate(CUcontext *context, CUctxCreateParams *parameters, unsigned flags, CUdevice device)
#endif
{
    DRIVER_CALL();
    CUcontext c = vacant();
    *context = stack[++top] = open_context(c, c);
    c->flags = flags;
    return CUDA_SUCCESS;
}

CUresult cuCtxDestroy(CUcontext context)
{
    DRIVER_CALL();
    close_context(context);
    top -= stack[top] == context;
    return CUDA_SUCCESS;
}

CUresult cuGreenCtxCreate(CUgreenCtx *green, CUdevResourceDesc share, CUdevice device, unsigned flags)
{
    DRIVER_CALL();
    *green = (CUgreenCtx)open_context(vacant(), retain_primary());
    return CUDA_SUCCESS;
}

CUresult cuGreenCtxDestroy(CUgreenCtx green) { return cuCtxDestroy((CUcontext)green); }
CUresult cuCtxFromGreenCtx(CUcontext *context, CUgreenCtx green) { return *context = (CUcontext)green, CUDA_SUCCESS; }
CUresult cuDeviceGetDevResource(CUdevice device, CUdevResource *all, CUdevResourceType type) { return CUDA_SUCCESS; }
CUresult cuDevResourceGenerateDesc(CUdevResourceDesc *share, CUdevResource *of, unsigned count) { return CUDA_SUCCESS; }

CUresult cuCtxGetCurrent(CUcontext *context)
{
    DRIVER_CALL();
    *context = stack[top];
    return CUDA_SUCCESS;
}

CUresult cuCtxSetCurrent(CUcontext context)
{
    DRIVER_CALL();
    stack[top] = context;
    return CUDA_SUCCESS;
}

CUresult cuCtxPushCurrent(CUcontext context)
{
    DRIVER_CALL();
    require(context->alive, "a context that has ended may not be pushed");
    require(top + 1 < STACK_DEPTH, "what is pushed must be popped");
    stack[++top] = context;
    return CUDA_SUCCESS;
}

CUresult cuCtxPopCurrent(CUcontext *context)
{
    UNDOING_CALL();
    require(top > 0, "only what was pushed may be popped");
    *context = stack[top--];
    return this_call.result;
}

CUresult cuCtxGetDevice(CUdevice *device)
{
    DRIVER_CALL();
    *device = 0;
    return current_context(&(CUcontext){0});
}

CUresult cuCtxGetFlags(unsigned *flags)
{
    CUcontext c;
    DRIVER_CALL();
    TRY(current_context(&c));
    *flags = c->flags;
    return CUDA_SUCCESS;
}

CUresult cuCtxGetId(CUcontext context, unsigned long long *id)
{
    DRIVER_CALL();
    TRY(!context ? current_context(&context) : context->alive ? CUDA_SUCCESS : CUDA_ERROR_CONTEXT_IS_DESTROYED);
    TRY(context->owner->fault);
    *id = context->id;
    return CUDA_SUCCESS;
}

cudaError_t cudaDeviceGetAttribute(int *value, enum cudaDeviceAttr attribute, int device)
{
    return (cudaError_t)cuDeviceGetAttribute(value, (CUdevice_attribute)attribute, device);
}

cudaError_t cudaDeviceReset(void)
{
    RUNTIME_CALL();
    close_context(primary);
    return cudaSuccess;
}

cudaError_t cudaDeviceSynchronize(void)
{
    RUNTIME_CALL();
    wait_for_all();
    return (cudaError_t)stack[top]->fault;
}

cudaError_t cudaSetDeviceFlags(unsigned flags)
{
    RUNTIME_CALL();
    stack[top]->flags = flags;
    return cudaSuccess;
}

cudaError_t cudaSetDevice(int device)
{
    RUNTIME_CALL();
    return device ? last_error = cudaErrorInvalidDevice : cudaSuccess;
}

cudaError_t cudaGetDevice(int *device) { return *device = 0, cudaSuccess; }

cudaError_t cudaGetLastError(void)
{
    const cudaError_t error = last_error;
    last_error = cudaSuccess;
    return error;
}
