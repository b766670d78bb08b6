/* Shorthands for the tests that need a GPU, or the stand-in for one. */
#ifndef STREAMS_H
#define STREAMS_H

#include "cuda/gpu.h"
#include "fixture.h"
#include "own_kernels.h"

/* Long enough that a reduction needs a scratch area, and short enough that float sums of small integers are exact. */
enum { LONG = 1 << 16 };

/* The stand-in takes the same order every time, so repeating a test there adds only time. */
extern const bool emulated_driver;

static inline vb_gpu *gpu_of(vecblas_handle h) { return h->state; }

static inline cudaStream_t new_stream(void)
{
    cudaStream_t stream;
    cuda_ok(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking));
    return stream;
}

static inline float *device_floats(int64_t n, float value)
{
    float *host = on_host(n * sizeof *host);
    for (int64_t i = 0; i < n; i++)
        host[i] = value;
    return on_device(host, n * sizeof *host);
}

static inline void assert_all(const float *device, int64_t n, float value)
{
    float *host = on_host(n * sizeof *host);
    download(host, device, n * sizeof *host);
    for (int64_t i = 0; i < n; i++)
        if (host[i] != value)
            fail_msg("element %" PRId64 " is %g, not %g", i, host[i], value);
}

/* Streams that wait on the event pile up work until the gate opens, and then all run at once. */
typedef struct {
    volatile int *open;
    cudaStream_t stream;
    cudaEvent_t event;
} gate;

static inline gate closed_gate(void)
{
    gate g = {NULL, new_stream()};
    cuda_ok(cudaMallocHost((void **)&g.open, sizeof *g.open));
    *g.open = options.quick; /* compute-sanitizer runs one kernel at a time */
    cuda_ok(cudaEventCreate(&g.event));
    cuda_ok(launch_gate(g.stream, g.open));
    cuda_ok(cudaEventRecord(g.event, g.stream));
    return g;
}

static inline bool is_holding(gate g) { return options.quick || cudaStreamQuery(g.stream) == cudaErrorNotReady; }
static inline void lift(volatile int *open) { __atomic_store_n(open, 1, __ATOMIC_RELEASE); }

static inline void open_gate(gate g)
{
    lift(g.open);
    cuda_ok(cudaDeviceSynchronize());
    cuda_ok(cudaEventDestroy(g.event));
    cuda_ok(cudaStreamDestroy(g.stream));
    cuda_ok(cudaFreeHost((void *)g.open));
}

static inline cudaStream_t begin_capture(vecblas_handle on)
{
    cudaStream_t stream = new_stream();
    ok(vecblas_set_stream(on, stream));
    cuda_ok(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
    return stream;
}

static inline cudaGraph_t captured_graph(vecblas_handle on, cudaStream_t stream)
{
    cudaGraph_t graph;
    cuda_ok(cudaStreamEndCapture(stream, &graph));
    cuda_ok(cudaStreamDestroy(stream));
    ok(vecblas_set_stream(on, NULL));
    return graph;
}

/* Destroys the graph. */
static inline cudaGraphExec_t executable_of(cudaGraph_t graph)
{
    cudaGraphExec_t exec;
    cuda_ok(cudaGraphInstantiate(&exec, graph, 0));
    cuda_ok(cudaGraphDestroy(graph));
    return exec;
}

static inline cudaGraphExec_t end_capture(vecblas_handle on, cudaStream_t stream)
{
    return executable_of(captured_graph(on, stream));
}

/* The capture's next node follows no other. */
static inline void start_branch(cudaStream_t stream)
{
    cuda_ok(cudaStreamUpdateCaptureDependencies(stream, NULL, NULL, 0, cudaStreamSetCaptureDependencies));
}

static inline int64_t free_bytes(void)
{
    size_t available, total;
    cuda_ok(cudaDeviceSynchronize());
    cuda_ok(cudaMemGetInfo(&available, &total));
    return (int64_t)available;
}

#endif
