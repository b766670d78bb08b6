/* Kernels of the caller's own that only a real GPU can run. Each returns a cudaError_t. */
#ifndef HARDWARE_KERNELS_H
#define HARDWARE_KERNELS_H

#include <cuda_runtime_api.h>

#ifdef __cplusplus
extern "C" {
#endif

/* *to = *from, by a programmatic dependent launch: it may start before the kernel just ahead of it has ended. */
int launch_eager_copy(cudaStream_t stream, const float *from, float *to);

/* *made becomes memory from the device's own malloc. */
int launch_malloc(float **made, size_t bytes);

#ifdef __cplusplus
}
#endif
#endif
