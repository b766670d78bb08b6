/* Contenders take turns at batches of back-to-back calls, and each gets the median of its batches. */
#include "bench.h"

#include <time.h>

enum { BATCHES = 7, MAX_CONTENDERS = 3, MAX_CALLS = 100 };
#define BATCH_MICROSECONDS 1500.0 /* long enough to hide the first launch's latency */
#define SLOW_MICROSECONDS 10000.0 /* a call this long is timed three times */

const char *const timing_names[TIMINGS] = {"warm", "cold", "graph"};
const char *const mode_names[] = {"interpreted", "compiled", "auto"}; /* by vecblas_formula_mode */

typedef struct {
    const contender *who;
    int calls, batches;
    void *graph;
    double times[BATCHES];
} runner;

static int64_t turn;

static void issue(const runner *r, const void *context)
{
    for (int i = 0; i < r->calls; i++)
        r->who->call(context, turn++);
}

static double time_batch(const runner *r, const void *context)
{
    use_pointer_mode(r->who->device_scalars);
#if HAVE_CUDA
    if (machine.gpu) {
        static cudaEvent_t start, stop;
        if (!start)
            MUST(cudaEventCreate(&start) || cudaEventCreate(&stop));
        MUST(cudaEventRecord(start, machine.stream));
        if (r->graph)
            MUST(cudaGraphLaunch(r->graph, machine.stream));
        else
            issue(r, context);
        float milliseconds = 0;
        MUST(cudaEventRecord(stop, machine.stream) || cudaEventSynchronize(stop) ||
             cudaEventElapsedTime(&milliseconds, start, stop));
        return 1e3 * milliseconds / r->calls;
    }
#endif
    struct timespec from, to;
    clock_gettime(CLOCK_MONOTONIC, &from);
    issue(r, context);
    clock_gettime(CLOCK_MONOTONIC, &to);
    return ((double)(to.tv_sec - from.tv_sec) * 1e6 + (double)(to.tv_nsec - from.tv_nsec) * 1e-3) / r->calls;
}

static void warm_up(runner *r, const void *context)
{
    double once = time_batch(r, context);
    if (once < 10 * SLOW_MICROSECONDS) /* the first call may have loaded a kernel */
        once = time_batch(r, context);
    r->calls = (int)fmin(MAX_CALLS, ceil(BATCH_MICROSECONDS / fmax(once - 5, 1)));
    r->batches = once > SLOW_MICROSECONDS ? 3 : BATCHES;
#if HAVE_CUDA
    if (r->who->in_graph) {
        cudaGraph_t graph;
        MUST(cudaStreamBeginCapture(machine.stream, cudaStreamCaptureModeGlobal));
        issue(r, context);
        MUST(cudaStreamEndCapture(machine.stream, &graph));
        MUST(cudaGraphInstantiate((cudaGraphExec_t *)&r->graph, graph, 0) || cudaGraphDestroy(graph));
        time_batch(r, context);
    }
#endif
}

static int ascending(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

void race(const contender *contenders, int count, const void *context)
{
    runner runners[MAX_CONTENDERS];
    int running = 0;
    turn = 0;
    for (int i = 0; i < count; i++) {
        if (!contenders[i].call)
            continue;
        runners[running] = (runner){&contenders[i], 1};
        warm_up(&runners[running++], context);
    }
    for (int batch = 0; batch < BATCHES; batch++)
        for (runner *r = runners; r < runners + running; r++)
            if (batch < r->batches)
                r->times[batch] = time_batch(r, context);

    for (runner *r = runners; r < runners + running; r++) {
        qsort(r->times, r->batches, sizeof *r->times, ascending);
        *r->who->microseconds = r->times[r->batches / 2];
#if HAVE_CUDA
        if (r->graph)
            MUST(cudaGraphExecDestroy(r->graph));
#endif
    }
}
