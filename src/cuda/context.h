/* The CUDA context that a handle lives in, whichever is current when it is called. */
#ifndef VB_CUDA_CONTEXT_H
#define VB_CUDA_CONTEXT_H

#include "cuda/driver.h"

/* Only the id tells a context from a later one at the same address, as after cudaDeviceReset. */
typedef struct {
    CUcontext context;
    unsigned long long id;
    CUdevice device;
} vb_context;

/* The current context, or else the one that the CUDA runtime would start. */
CUresult vb_context_find(vb_context *found);

/* The id alone would do, but asking for it with no context is an error, which compute-sanitizer reports. */
static inline bool vb_context_is_current(const vb_context *c)
{
    CUcontext current;
    unsigned long long id;
    return vb_driver.cuCtxGetCurrent(&current) == CUDA_SUCCESS && current == c->context &&
           vb_driver.cuCtxGetId(current, &id) == CUDA_SUCCESS && id == c->id;
}

/* How a call got to a context that was not current. */
typedef enum { VB_STAYED, VB_PUSHED, VB_BRIDGED } vb_entry;

/* Between these, work put on `stream` runs in `c`, in order with what the caller puts on `stream`. */
CUresult vb_context_enter(const vb_context *c, CUstream stream, vb_entry *entry);
CUresult vb_context_leave(CUstream stream, vb_entry entry);

/* Chores make, ask about or free what a context owns. They happen in it, and disturb no capture. The first fails
 * if the context has ended, which has freed all it owned: the addresses may be someone else's by now. */
typedef struct {
    bool pushed;
    CUstreamCaptureMode mode;
} vb_chores;

CUresult vb_chores_begin(const vb_context *c, vb_chores *chores);
void vb_chores_end(vb_chores chores);

#endif
