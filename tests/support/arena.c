#include "arena.h"

enum { GUARD = 256, FILLER = 0xff };

arena random_arena(uint64_t *seed, const char *types)
{
    arena a = {types[random_in(seed, 0, (int64_t)strlen(types) - 1)]};
    a.data = (data_kind)random_in(seed, 0, DATA_KINDS - 1);
    a.seed = random_bits(seed);
    a.device_scalars = random_in(seed, 0, 1);
    a.in_graph = random_in(seed, 0, 2) == 0;
    return a;
}

static int64_t grow(arena *a, int64_t bytes)
{
    const int64_t from = a->bytes;
    a->bytes += (bytes / GUARD + 3) * GUARD;
    a->wanted = realloc(a->wanted, a->bytes);
    assert_non_null(a->wanted);
    memset(a->wanted + from, FILLER, a->bytes - from);
    return from + GUARD;
}

int64_t add_bytes(arena *a, const void *bytes, int64_t count)
{
    const int64_t at = grow(a, count);
    memcpy(a->wanted + at, bytes, count);
    return at;
}

void add_operand(arena *a, operand *x, int nudge)
{
    const int64_t size = element_size(a->type), across = x->count > 0 ? (x->count - 1) * llabs(x->dist) : 0;
    const int64_t along = x->n > 0 ? (x->n - 1) * llabs(x->inc) + 1 : 0;
    x->at = grow(a, (along + across + nudge) * size) + nudge * real_size(a->type) + (x->dist < 0 ? across * size : 0);
    for (int64_t member = 0; member < x->count; member++)
        for (int64_t i = 0; i < x->n; i++)
            for (int part = 0; part < parts_of(a->type); part++)
                set_real(a->type, a->wanted + offset_in(a, x, member, i), part,
                         random_real(&a->seed, a->type, a->data));
}

operand random_operand(uint64_t *seed, int64_t n, int64_t count)
{
    const int64_t form = random_in(seed, 0, 5), step = form == 2 || form == 5 ? random_in(seed, 1, 3) : 1;
    const int64_t pad = form == 0 ? -n & 7 : form == 3 ? 0 : random_in(seed, 0, 3);
    operand x = {n, step, count, n * step + pad};
    if (form >= 3)
        x = (operand){n, count * step + pad + !count, count, step};
    x.inc *= form % 3 == 2 && random_in(seed, 0, 1) ? -1 : 1;
    x.dist *= random_in(seed, 0, 3) ? 1 : -1;
    return x;
}

int random_nudge(uint64_t *seed, char type) { return random_in(seed, 0, 3) ? 0 : (int)random_in(seed, 1, 3); }

#if HAVE_CUDA
static struct CUstream_st *capturing_stream(const arena *a)
{
    struct CUstream_st *stream;
    ok(vecblas_get_stream(handle, &stream));
    return a->in_graph && options.gpu ? stream : NULL;
}
#endif

void begin_call(arena *a)
{
    ok(vecblas_malloc(handle, (void **)&a->device, a->bytes));
    upload(a->device, a->wanted, a->bytes);
    a->host = malloc(a->bytes);
    assert_non_null(a->host);
    memcpy(a->host, a->wanted, a->bytes);
    ok(vecblas_set_pointer_mode(handle, a->device_scalars ? VECBLAS_POINTER_MODE_DEVICE : VECBLAS_POINTER_MODE_HOST));
#if HAVE_CUDA
    if (capturing_stream(a))
        cuda_ok(cudaStreamBeginCapture(capturing_stream(a), cudaStreamCaptureModeGlobal));
#endif
}

/* What is on the host is overwritten before a graph runs, since it must have been read. */
void end_call(arena *a, int status, int64_t results_at, int64_t result_bytes)
{
    if (a->fault && !options.gpu)
        refused(status, a->fault);
    else
        ok(status);
    if (!a->device_scalars && result_bytes)
        upload(a->device + results_at, a->host + results_at, result_bytes);
    memset(a->host, 0, a->bytes);
#if HAVE_CUDA
    if (capturing_stream(a)) {
        cudaGraph_t graph;
        cudaGraphExec_t exec;
        cuda_ok(cudaStreamEndCapture(capturing_stream(a), &graph));
        cuda_ok(cudaGraphInstantiate(&exec, graph, 0));
        cuda_ok(cudaGraphDestroy(graph));
        cuda_ok(cudaGraphLaunch(exec, capturing_stream(a)));
        cuda_ok(cudaGraphExecDestroy(exec));
    }
#endif
    status = vecblas_get_vector(handle, a->bytes, 1, a->device, 1, a->host, 1);
    if (a->fault && options.gpu)
        refused(status, a->fault);
    else
        ok(status);
    ok(vecblas_set_pointer_mode(handle, VECBLAS_POINTER_MODE_HOST));
}

void assert_as_wanted(arena *a, bool computed, const char *what)
{
    const int64_t size = real_size(a->type);
    int64_t at = memcmp(a->host, a->wanted, a->bytes) ? 0 : a->bytes;
    while (at < a->bytes && (memcmp(a->host + at, a->wanted + at, size) == 0 ||
                             (computed && a->wanted[at] != (char)FILLER && isnan(get_real(a->type, a->host + at, 0)) &&
                              isnan(get_real(a->type, a->wanted + at, 0)))))
        at += size;
    if (at < a->bytes)
        fail_msg("%s, type %c: byte %" PRId64 " has %a, not %a", what, a->type, at, get_real(a->type, a->host + at, 0),
                 get_real(a->type, a->wanted + at, 0));
    ok(vecblas_free(handle, a->device));
    free(a->host);
    free(a->wanted);
}
