/* Memory for a cuBLAS program that also runs with VECBLAS_BACKEND=host. */
#ifndef DROPIN_MEMORY_H
#define DROPIN_MEMORY_H

#include <cuda_runtime_api.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

static inline bool on_gpu(void)
{
    const char *backend = getenv("VECBLAS_BACKEND");
    return !backend || strcmp(backend, "host") != 0;
}

static inline void *device_alloc(size_t bytes)
{
    void *memory = NULL;
    if (!on_gpu())
        return malloc(bytes);
    return cudaMalloc(&memory, bytes) == cudaSuccess ? memory : NULL;
}

static inline void device_free(void *memory)
{
    if (on_gpu())
        cudaFree(memory);
    else
        free(memory);
}

#endif
