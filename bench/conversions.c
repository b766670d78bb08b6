/* vecblas_convert, which cuBLAS has no call for. A case's name ends with its two types. */
#include "bench.h"

static vecblas_type public_type(char type)
{
    static const char letters[] = "sdczhb";
    return (vecblas_type)(strchr(letters, type) - letters);
}

typedef struct {
    char from, to;
    arguments a;
} conversion;

static void call_convert(const void *context, int64_t turn)
{
    const conversion *c = context;
    MUST(vecblas_convert(machine.handle, c->a.n, public_type(c->from), c->a.v[0], c->a.inc[0], public_type(c->to),
                         c->a.v[1], c->a.inc[1]));
}

bool run_conversion(const bench_case *b, outcome *out)
{
    if (b->device_scalars || b->inc[1] == 0 || b->timing == COLD || (b->timing == GRAPH && !machine.gpu))
        return false;
    const char *types = strchr(b->routine, '_') + 1;
    conversion c = {types[0], types[1], {b->n, 1}};
    for (int v = 0; v < 2; v++) {
        const int64_t size = real_size(types[v]), reals = (b->n - 1) * llabs(b->inc[v]) + 1;
        c.a.inc[v] = b->inc[v];
        c.a.v[v] = pool(v, (reals + b->offset[v]) * size) + b->offset[v] * size;
        fill_data(types[v], v, c.a.v[v], reals);
        out->bytes += (b->inc[v] ? b->n : 1) * size;
    }
    call_convert(&c, 0);
    verify(b->routine, (problem){COPY, {format_of(c.from), format_of(c.to)}, 1, 2, c.a});
    out->vectors = 2;
    race(&(contender){call_convert, false, b->timing == GRAPH, &out->ours}, 1, &c);
    return true;
}
