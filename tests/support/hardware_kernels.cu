#include "hardware_kernels.h"

static __global__ void copy(const volatile float *from, float *to) { *to = *from; }
static __global__ void allocate(float **made, size_t bytes) { *made = (float *)malloc(bytes); }

int launch_eager_copy(cudaStream_t stream, const float *from, float *to)
{
    cudaLaunchAttribute eager = {cudaLaunchAttributeProgrammaticStreamSerialization};
    eager.val.programmaticStreamSerializationAllowed = 1;
    const cudaLaunchConfig_t config = {1, 1, 0, stream, &eager, 1};
    return cudaLaunchKernelEx(&config, copy, from, to);
}

int launch_malloc(float **made, size_t bytes)
{
    allocate<<<1, 1>>>(made, bytes);
    return cudaGetLastError();
}
