/* support/own_kernels.cu, for the stand-in. */
#include "own_kernels.h"

#include "grid_probe.h"
#include "model.h"

#include <time.h>

typedef struct {
    void *at;
    int64_t n;
    float amount;
    vb_thread shape;
} argument;

static int launch(cudaStream_t stream, bool (*step)(const work *, int64_t), argument a)
{
    RUNTIME_CALL();
    return submit(stream, step, &a, sizeof a);
}

static bool add(const work *w, int64_t step)
{
    const argument *a = DATA_OF(argument, w);
    for (int64_t i = 0; i < a->n; i++)
        ((float *)a->at)[i] += a->amount;
    return true;
}

static bool trap(const work *w, int64_t step)
{
    w->context->fault = CUDA_ERROR_LAUNCH_FAILED;
    return true;
}

static bool gate(const work *w, int64_t step)
{
    const argument *a = DATA_OF(argument, w);
    nanosleep(&(struct timespec){0, 1000}, NULL);
    return __atomic_load_n((int *)a->at, __ATOMIC_ACQUIRE) || time(NULL) > a->n;
}

static bool delay(const work *w, int64_t step) { return step == DATA_OF(argument, w)->n; }

static bool grid_probe(const work *w, int64_t step)
{
    vb_thread t = DATA_OF(argument, w)->shape;
    VB_EACH_BLOCK(t) {
        VB_EACH_THREAD(t) {
            record_thread(t, DATA_OF(argument, w)->at);
        }
    }
    return true;
}

int launch_add(cudaStream_t stream, float *x, int64_t n, float amount)
{
    return launch(stream, add, (argument){x, n, amount});
}

int launch_trap(cudaStream_t stream) { return launch(stream, trap, (argument){NULL}); }
int launch_delay(cudaStream_t stream, int microseconds)
{
    return launch(stream, delay, (argument){NULL, microseconds});
}

int launch_gate(cudaStream_t stream, const volatile int *open)
{
    return launch(stream, gate, (argument){(void *)open, time(NULL) + 20});
}

int launch_grid_probe(const uint32_t grid[2], const uint32_t block[2], int64_t *records)
{
    return launch(NULL, grid_probe, (argument){records, .shape = {{grid[0], grid[1]}, {block[0], block[1]}}});
}

float *static_device_floats(void)
{
    static void *floats;
    return floats || !cudaMalloc(&floats, 64 * sizeof(float)) ? floats : NULL;
}
