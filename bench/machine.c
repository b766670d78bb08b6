/* The handles and the memory that all cases share. */
#include "bench.h"

#include <stdarg.h>

machine_state machine;

static struct {
    void *memory;
    int64_t bytes;
} pools[POOLS];

void die(const char *format, ...)
{
    va_list args;
    va_start(args, format);
    fputs("vecblas-bench: ", stderr);
    vfprintf(stderr, format, args);
    fputc('\n', stderr);
    va_end(args);
    exit(1);
}

void must(int status, const char *what)
{
    if (status)
        die("%s gave status %d. vecblas's last error: %s", what, status, vecblas_last_error());
}

void machine_start(void)
{
    vecblas_backend backend;
    MUST(vecblas_create(&machine.handle, VECBLAS_BACKEND_AUTO));
    MUST(vecblas_get_backend(machine.handle, &backend));
    machine.gpu = backend == VECBLAS_BACKEND_CUDA;
    machine.cache_bytes = 32 << 20; /* a large CPU's */
    snprintf(machine.name, sizeof machine.name, "the host back end");
#if HAVE_CUDA
    if (machine.gpu) {
        struct cudaDeviceProp device;
        MUST(cudaGetDeviceProperties(&device, 0));
        snprintf(machine.name, sizeof machine.name, "%s", device.name);
        machine.cache_bytes = device.l2CacheSize;
        MUST(cudaStreamCreateWithFlags(&machine.stream, cudaStreamNonBlocking));
        MUST(cublasCreate((cublasHandle_t *)&machine.cublas));
        MUST(cublasSetStream(machine.cublas, machine.stream));
        MUST(vecblas_set_stream(machine.handle, machine.stream));

        /* Without a workspace of its own, cuBLAS adds allocation nodes to a graph. */
        enum { WORKSPACE = 32 << 20 };
        MUST(cublasSetWorkspace(machine.cublas, pool(WORKSPACE_POOL, WORKSPACE), WORKSPACE));
    }
#endif
}

static void free_pool(int which)
{
    if (machine.gpu)
        MUST(vecblas_free(machine.handle, pools[which].memory));
    else
        free(pools[which].memory);
}

void machine_stop(void)
{
#if HAVE_CUDA
    if (machine.gpu)
        MUST(cublasDestroy(machine.cublas));
#endif
    for (int i = 0; i < POOLS; i++)
        free_pool(i);
    MUST(vecblas_destroy(machine.handle));
}

void use_pointer_mode(bool device)
{
    MUST(vecblas_set_pointer_mode(machine.handle, device ? VECBLAS_POINTER_MODE_DEVICE : VECBLAS_POINTER_MODE_HOST));
#if HAVE_CUDA
    if (machine.gpu)
        MUST(cublasSetPointerMode(machine.cublas, device ? CUBLAS_POINTER_MODE_DEVICE : CUBLAS_POINTER_MODE_HOST));
#endif
}

char *pool(int which, int64_t bytes)
{
    if (bytes > pools[which].bytes) {
        free_pool(which);
        if (machine.gpu)
            MUST(vecblas_malloc(machine.handle, &pools[which].memory, bytes));
        else /* as users' arrays are, which is less well aligned than vecblas_malloc's memory */
            pools[which].memory = host_array(bytes);
        pools[which].bytes = bytes;
    }
    return pools[which].memory;
}

char *zeroed_pool(int which, int64_t bytes)
{
    char *memory = pool(which, bytes), *zeros = host_array(bytes);
    to_device(memory, zeros, bytes);
    free(zeros);
    return memory;
}

void *host_array(int64_t bytes)
{
    void *array = calloc(bytes + 1, 1);
    if (!array)
        die("no host memory for %" PRId64 " bytes", bytes);
    return array;
}

void to_device(void *device, const void *host, int64_t bytes)
{
    MUST(vecblas_set_vector(machine.handle, bytes, 1, host, 1, device, 1));
}

void to_host(void *host, const void *device, int64_t bytes)
{
    MUST(vecblas_get_vector(machine.handle, bytes, 1, device, 1, host, 1));
}
