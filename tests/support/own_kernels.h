/* Kernels of the caller's own, to mix with the library's. Each returns a cudaError_t. */
#ifndef OWN_KERNELS_H
#define OWN_KERNELS_H

#include <cuda_runtime_api.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

int launch_add(cudaStream_t stream, float *x, int64_t n, float amount);
int launch_trap(cudaStream_t stream);
int launch_delay(cudaStream_t stream, int microseconds);

/* Holds the stream until *open, in pinned memory, is nonzero, or about two seconds have passed. */
int launch_gate(cudaStream_t stream, const volatile int *open);

/* Runs record_thread (grid_probe.h) in every thread. */
int launch_grid_probe(const uint32_t grid[2], const uint32_t block[2], int64_t *records);

/* 64 floats that a __device__ variable holds. */
float *static_device_floats(void);

#ifdef __cplusplus
}
#endif
#endif
