/* What the machine's own copy, fill and sum reach on n floats. */
#include "bench.h"

enum { SCRATCH = 1 << 20 };

static void call_copy(const void *context, int64_t turn)
{
    const arguments *a = context;
#if HAVE_CUDA
    if (machine.gpu)
        MUST(cudaMemcpyAsync(a->v[1], a->v[0], a->n * 4, cudaMemcpyDeviceToDevice, machine.stream));
#endif
    if (!machine.gpu)
        memcpy(a->v[1], a->v[0], a->n * 4);
}

#if HAVE_CUDA
static void call_set(const void *context, int64_t turn)
{
    const arguments *a = context;
    MUST(cudaMemsetAsync(a->v[1], 0x3d, a->n * 4, machine.stream));
}

static void call_sum(const void *context, int64_t turn)
{
    const arguments *a = context;
    MUST(gpu_cub_sum(machine.stream, a->v[0], a->n, a->v[1], a->v[2], SCRATCH));
}
#endif

bool run_ceiling(const bench_case *c, outcome *out)
{
    const bool copies = strcmp(c->routine, "memcpy") == 0;
    contender who = {copies ? call_copy : NULL, .microseconds = &out->other};
    out->other_name = machine.gpu ? "cudaMemcpyAsync" : "memcpy";
#if HAVE_CUDA
    if (machine.gpu && !copies) {
        const bool sums = strcmp(c->routine, "cub_sum") == 0;
        who.call = sums ? call_sum : call_set;
        out->other_name = sums ? "cub::DeviceReduce::Sum" : "cudaMemsetAsync";
    }
#endif
    if (!who.call)
        return false;
    const arguments a = {c->n, .v = {pool(0, c->n * 4), pool(1, c->n * 4), pool(2, SCRATCH)}};
    fill_data('s', 0, a.v[0], c->n);
    out->bytes = c->n * (copies ? 8 : 4);
    race(&who, 1, &a);
    return true;
}
