/* Shorthands for the tests that only a GPU can run. */
#ifndef STREAMS_H
#define STREAMS_H

#include "cuda/gpu.h"
#include "fixture.h"
#include "own_kernels.h"

/* Long enough that a reduction needs a scratch area, and short enough that float sums of small integers are exact. */
enum { LONG = 1 << 16 };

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

static inline void open_gate(gate g)
{
    *g.open = 1;
    cuda_ok(cudaDeviceSynchronize());
    cuda_ok(cudaEventDestroy(g.event) | cudaStreamDestroy(g.stream) | cudaFreeHost((void *)g.open));
}

static inline int64_t free_bytes(void)
{
    size_t available, total;
    cuda_ok(cudaDeviceSynchronize() | cudaMemGetInfo(&available, &total));
    return (int64_t)available;
}

#endif
