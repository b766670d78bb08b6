#include "cuda/context.h"

/* What the current context is. It is NULL if there is none, or only a dead one, as after cudaDeviceReset. */
static CUresult describe_current(vb_context *current, bool *is_green)
{
    *current = (vb_context){0};
    *is_green = false;
    VB_DRIVER_TRY(vb_driver.cuCtxGetCurrent(&current->context));
    if (!current->context)
        return CUDA_SUCCESS;
    const CUresult result = vb_driver.cuCtxGetId(current->context, &current->id);
    if (result == CUDA_ERROR_CONTEXT_IS_DESTROYED || result == CUDA_ERROR_INVALID_CONTEXT) {
        current->context = NULL;
        return vb_driver.cuCtxGetDevice(&current->device) == CUDA_SUCCESS ? CUDA_SUCCESS
                                                                          : vb_driver.cuDeviceGet(&current->device, 0);
    }
    VB_DRIVER_TRY(result);
    CUgreenCtx green = NULL;
    VB_DRIVER_TRY(vb_driver.cuStreamGetGreenCtx(NULL, &green));
    *is_green = green;
    return vb_driver.cuCtxGetDevice(&current->device);
}

/* A green context is a share of its primary one, which owns the memory and outlives it. As in the CUDA runtime, a
 * primary context is kept for good, since the caller's memory lives in it. */
CUresult vb_context_find(vb_context *found)
{
    bool is_green;
    VB_DRIVER_TRY(describe_current(found, &is_green));
    if (found->context && !is_green)
        return CUDA_SUCCESS;
    VB_DRIVER_TRY(vb_driver.cuDevicePrimaryCtxRetain(&found->context, found->device));
    return vb_driver.cuCtxGetId(found->context, &found->id);
}

/* The driver would push a dead context, and crash at its first use. */
static CUresult check_alive(const vb_context *c)
{
    unsigned long long id;
    const CUresult result = vb_driver.cuCtxGetId(c->context, &id);
    const bool ended = result == CUDA_SUCCESS ? id != c->id : result == CUDA_ERROR_INVALID_CONTEXT;
    return ended ? CUDA_ERROR_CONTEXT_IS_DESTROYED : result;
}

static void pop(void) { vb_driver.cuCtxPopCurrent(&(CUcontext){0}); }

/* An event at the end of the current context's `stream`. */
static CUresult mark(CUstream stream, CUevent *event)
{
    VB_DRIVER_TRY(vb_driver.cuEventCreate(event, CU_EVENT_DISABLE_TIMING));
    const CUresult result = vb_driver.cuEventRecord(*event, stream);
    if (result != CUDA_SUCCESS)
        vb_driver.cuEventDestroy(*event);
    return result;
}

/* Each context has default streams of its own, and the caller means those of the current one. */
static CUresult bridge_into(const vb_context *c, CUstream stream)
{
    CUevent event;
    VB_DRIVER_TRY(mark(stream, &event));
    CUresult result = vb_driver.cuCtxPushCurrent(c->context);
    if (result == CUDA_SUCCESS && (result = vb_driver.cuStreamWaitEvent(stream, event, 0)) != CUDA_SUCCESS)
        pop();
    vb_driver.cuEventDestroy(event);
    return result;
}

static CUresult bridge_back(CUstream stream)
{
    CUevent event;
    CUresult result = mark(stream, &event);
    pop();
    VB_DRIVER_TRY(result);
    result = vb_driver.cuStreamWaitEvent(stream, event, 0);
    vb_driver.cuEventDestroy(event);
    return result;
}

CUresult vb_context_enter(const vb_context *c, CUstream stream, vb_entry *entry)
{
    vb_context current;
    bool is_green;
    VB_DRIVER_TRY(check_alive(c));
    VB_DRIVER_TRY(describe_current(&current, &is_green));
    const bool same_device = current.context && current.device == c->device;
    if (same_device && is_green) { /* it can run its primary context's kernels, on its own share of the GPU */
        CUcontext primary;
        VB_DRIVER_TRY(vb_driver.cuDevicePrimaryCtxRetain(&primary, c->device));
        vb_driver.cuDevicePrimaryCtxRelease(c->device);
        *entry = VB_STAYED;
        if (primary == c->context)
            return CUDA_SUCCESS;
    }
    const bool is_default = !stream || stream == CU_STREAM_LEGACY || stream == CU_STREAM_PER_THREAD;
    *entry = same_device && is_default ? VB_BRIDGED : VB_PUSHED;
    return *entry == VB_BRIDGED ? bridge_into(c, stream) : vb_driver.cuCtxPushCurrent(c->context);
}

CUresult vb_context_leave(CUstream stream, vb_entry entry)
{
    if (entry == VB_BRIDGED)
        return bridge_back(stream);
    if (entry == VB_PUSHED)
        pop();
    return CUDA_SUCCESS;
}

CUresult vb_chores_begin(const vb_context *c, vb_chores *chores)
{
    chores->pushed = !vb_context_is_current(c);
    if (chores->pushed) {
        VB_DRIVER_TRY(check_alive(c));
        VB_DRIVER_TRY(vb_driver.cuCtxPushCurrent(c->context));
    }
    chores->mode = vb_ignore_captures();
    return CUDA_SUCCESS;
}

void vb_chores_end(vb_chores chores)
{
    vb_heed_captures(chores.mode);
    if (chores.pushed)
        pop();
}
