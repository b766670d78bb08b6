/* Streams and events. */
#include "model.h"

struct CUevent_st {
    possession base;
    task *marks;
    CUgraph capture; /* if it was last recorded in one, at these nodes */
    list nodes;
};

CUstream new_stream(CUcontext context, bool is_blocking)
{
    CUstream s = zeroed(sizeof *s);
    *s = (struct CUstream_st){new_id(), context, is_blocking};
    if (is_blocking)
        append(&context->blocking, s);
    return s;
}

void end_stream(CUstream s)
{
    if (s->is_blocking)
        take_out(&s->context->blocking, s);
    hold(&s->last, NULL);
    clear(&s->ends);
    free(s);
}

CUresult resolve(CUstream given, CUstream *s)
{
    static _Thread_local struct {
        unsigned long long context;
        CUstream stream;
    } own;
    CUcontext c;
    *s = given;
    if (given && given != CU_STREAM_LEGACY && given != CU_STREAM_PER_THREAD)
        return CUDA_SUCCESS;
    TRY(current_context(&c));
    if (given == CU_STREAM_PER_THREAD && own.context != c->id) {
        own.context = c->id;
        own.stream = new_stream(c, true);
    }
    *s = given == CU_STREAM_PER_THREAD ? own.stream : c->legacy;
    return CUDA_SUCCESS;
}

/* The caller still starts the task. */
void enqueue(CUstream s, task *t)
{
    follow(t, s->last);
    if (s->is_blocking)
        follow(t, s->context->legacy->last);
    if (s == s->context->legacy) {
        EACH(CUstream, other, s->context->blocking)
            follow(t, other->last);
    }
    hold(&s->last, t);
}

static void run_on(CUstream s, const work *w, task *after)
{
    task *t = new_task(w, NULL);
    follow(t, after);
    enqueue(s, t);
    start(t);
    hold(&t, NULL);
}

CUresult submit(CUstream given, bool (*step)(const work *, int64_t), const void *data, size_t bytes)
{
    CUstream s;
    TRY(resolve(given, &s));
    TRY(s->context->owner->fault);
    work w = {step, s->context->owner};
    require(bytes <= sizeof w.data, "work fits its task");
    memcpy(w.data, data, bytes);
    if (s->capture)
        capture_work(s, &w);
    else
        run_on(s, &w, NULL);
    return CUDA_SUCCESS;
}

/* The legacy stream's end is also that of the blocking ones. */
static task *end_of(CUstream s)
{
    if (s == s->context->legacy && s->context->blocking.count)
        run_on(s, &(work){NULL}, NULL);
    return s->last;
}

CUresult drain(CUstream s)
{
    TRY(s->capture ? spoil(s->capture) : CUDA_SUCCESS);
    wait_for(end_of(s));
    return s->context->owner->fault;
}

CUresult cuStreamSynchronize(CUstream stream)
{
    DRIVER_CALL();
    TRY(resolve(stream, &stream));
    TRY(unsafe_in_capture());
    return drain(stream);
}

CUresult cuStreamGetId(CUstream stream, unsigned long long *id)
{
    DRIVER_CALL();
    TRY(resolve(stream, &stream));
    *id = stream->id;
    return CUDA_SUCCESS;
}

CUresult cuStreamGetGreenCtx(CUstream stream, CUgreenCtx *green)
{
    DRIVER_CALL();
    TRY(resolve(stream, &stream));
    *green = stream->context->owner == stream->context ? NULL : (CUgreenCtx)stream->context;
    return CUDA_SUCCESS;
}

static void end_event(possession *p)
{
    CUevent event = (CUevent)p;
    hold(&event->marks, NULL);
    clear(&event->nodes);
}

CUresult cuEventCreate(CUevent *event, unsigned flags)
{
    CUcontext c;
    DRIVER_CALL();
    TRY(current_context(&c));
    *event = possess(c, sizeof **event, end_event);
    return CUDA_SUCCESS;
}

CUresult cuEventDestroy(CUevent event)
{
    UNDOING_CALL();
    dispose(&event->base);
    return this_call.result;
}

CUresult cuEventRecord(CUevent event, CUstream stream)
{
    DRIVER_CALL();
    TRY(resolve(stream, &stream));
    if (event->base.context != stream->context->owner)
        return CUDA_ERROR_INVALID_HANDLE;
    event->capture = stream->capture;
    assign(&event->nodes, stream->ends);
    hold(&event->marks, stream->capture ? NULL : end_of(stream));
    return CUDA_SUCCESS;
}

CUresult cuEventQuery(CUevent event)
{
    DRIVER_CALL();
    TRY(event->capture ? CUDA_ERROR_CAPTURED_EVENT : unsafe_in_capture());
    return is_done(event->marks) ? CUDA_SUCCESS : CUDA_ERROR_NOT_READY;
}

CUresult cuEventSynchronize(CUevent event)
{
    UNDOING_CALL();
    TRY(event->capture ? CUDA_ERROR_CAPTURED_EVENT : unsafe_in_capture());
    wait_for(event->marks);
    return this_call.result;
}

CUresult cuStreamWaitEvent(CUstream stream, CUevent event, unsigned flags)
{
    DRIVER_CALL();
    TRY(resolve(stream, &stream));
    if (event->capture)
        join_capture(stream, event->capture, event->nodes);
    else if (stream->capture)
        return spoil(stream->capture);
    else
        run_on(stream, &(work){NULL}, event->marks);
    return CUDA_SUCCESS;
}

cudaError_t cudaStreamCreateWithFlags(cudaStream_t *stream, unsigned flags)
{
    CUcontext c;
    RUNTIME_CALL();
    TRY(current_context(&c));
    *stream = new_stream(c, flags != cudaStreamNonBlocking);
    return cudaSuccess;
}

cudaError_t cudaStreamDestroy(cudaStream_t stream)
{
    RUNTIME_CALL();
    end_stream(stream);
    return cudaSuccess;
}

cudaError_t cudaStreamQuery(cudaStream_t stream)
{
    RUNTIME_CALL();
    TRY(resolve(stream, &stream));
    return is_done(stream->last) ? cudaSuccess : cudaErrorNotReady;
}

cudaError_t cudaStreamSynchronize(cudaStream_t stream)
{
    RUNTIME_CALL();
    TRY(resolve(stream, &stream));
    return (cudaError_t)drain(stream);
}

cudaError_t cudaEventCreate(cudaEvent_t *event)
{
    TRY(cudaSetDevice(0));
    return (cudaError_t)cuEventCreate(event, 0);
}

cudaError_t cudaEventDestroy(cudaEvent_t event) { return (cudaError_t)cuEventDestroy(event); }
cudaError_t cudaEventRecord(cudaEvent_t event, cudaStream_t s) { return (cudaError_t)cuEventRecord(event, s); }

cudaError_t cudaStreamWaitEvent(cudaStream_t stream, cudaEvent_t event, unsigned flags)
{
    return (cudaError_t)cuStreamWaitEvent(stream, event, flags);
}
