#include "grid_probe.h"
#include "own_kernels.h"

static __device__ __align__(16) float static_floats[64];

static __global__ void add(float *x, int64_t n, float amount)
{
    const vb_thread t = vb_this_thread();
    for (int64_t i = vb_thread_in_grid(t); i < n; i += vb_threads_in_grid(t))
        x[i] += amount;
}

static __global__ void trap() { __trap(); }

static __global__ void delay(int microseconds)
{
    for (int i = 0; i < microseconds; i++)
        __nanosleep(1000);
}

static __global__ void gate(const volatile int *open)
{
    for (const long long start = clock64(); !*open && clock64() - start < 4000000000LL;)
        __nanosleep(1000);
}

static __global__ void grid_probe(int64_t *records) { record_thread(vb_this_thread(), records); }

int launch_add(cudaStream_t stream, float *x, int64_t n, float amount)
{
    add<<<64, 256, 0, stream>>>(x, n, amount);
    return cudaGetLastError();
}

int launch_trap(cudaStream_t stream)
{
    trap<<<1, 1, 0, stream>>>();
    return cudaGetLastError();
}

int launch_delay(cudaStream_t stream, int microseconds)
{
    delay<<<1, 1, 0, stream>>>(microseconds);
    return cudaGetLastError();
}

int launch_gate(cudaStream_t stream, const volatile int *open)
{
    gate<<<1, 1, 0, stream>>>(open);
    return cudaGetLastError();
}

int launch_grid_probe(const uint32_t grid[2], const uint32_t block[2], int64_t *records)
{
    grid_probe<<<dim3(grid[0], grid[1]), dim3(block[0], block[1])>>>(records);
    return cudaGetLastError();
}

float *static_device_floats(void)
{
    void *address = NULL;
    cudaGetSymbolAddress(&address, static_floats);
    return (float *)address;
}
