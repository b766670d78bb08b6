/* Exact sums, beside the default mode and cuBLAS. A case's name is a type, exact_, and the routine. */
#include "bench.h"
#include "big.h"

enum { PERIOD = 1 << 16 }; /* the data repeats, so that big integers can check it in time */

typedef struct {
    const routine_row *r;
    arguments a;
} setup;

static void call_ordered(const void *context, int64_t turn)
{
    const setup *s = context;
    must(s->r->single(machine.handle, &s->a), s->r->name);
}

static void call_exact(const void *context, int64_t turn)
{
    MUST(vecblas_set_sum_mode(machine.handle, VECBLAS_SUM_MODE_EXACT));
    call_ordered(context, turn);
    MUST(vecblas_set_sum_mode(machine.handle, VECBLAS_SUM_MODE_ORDERED));
}

static void call_cublas(const void *context, int64_t turn)
{
    const setup *s = context;
    must(s->r->cublas(machine.cublas, &s->a), "cuBLAS");
}

/* Random signs and digits, and exponents drawn evenly from a range that is `spread` wide. */
static void *fill(char type, int v, int64_t n, int spread, void *period)
{
    unsigned short seed[3] = {1, 2, (unsigned short)v};
    for (int i = 0; i < PERIOD; i++) {
        const double x = copysign(1 + erand48(seed) + erand48(seed) * 0x1p-48, erand48(seed) - 0.5);
        set_real(type, period, i, ldexp(x, (int)(erand48(seed) * spread) - spread / 2));
    }
    const int64_t bytes = n * real_size(type), first = (n < PERIOD ? n : PERIOD) * real_size(type);
    char *data = pool(v, bytes);
    to_device(data, period, first);
    for (int64_t done = first; done < bytes; done *= 2)
        MUST(vecblas_scopy(machine.handle, (done < bytes - done ? done : bytes - done) / 4, (float *)data, 1,
                           (float *)(data + done), 1));
    return data;
}

static bool is_exact(const routine_row *r, int64_t n, const void *x, const void *y, double got)
{
    big_sum sum = {0};
    for (int i = 0; i < PERIOD; i++) {
        const double u = get_real(r->type, x, i);
        const double v = r->kind == DOT    ? get_real(r->type, y, i)
                         : r->kind == NRM2 ? u
                         : r->kind == ASUM ? copysign(1, u)
                                           : 1;
        for (uint64_t times = n / PERIOD + (i < n % PERIOD); times; times &= times - 1)
            big_add(&sum, u, v, __builtin_ctzll(times));
    }
    return big_rounds_to(&sum, r->kind == NRM2, format_of(r->type), got);
}

bool run_exact_sum(const bench_case *c, outcome *out)
{
    static double periods[2][PERIOD];
    const char type = c->routine[0];
    const bool graph = c->timing == GRAPH;
    if (c->inc[0] != 1 || c->inc[1] != 1 || c->timing == COLD || (graph && !(machine.gpu && c->device_scalars)) ||
        c->spread > (type == 's' ? 252 : 2044))
        return false;
    char name[16];
    double result = 0;
    snprintf(name, sizeof name, "%c%s", type, strchr(c->routine, '_') + 1);
    setup s = {routine_named(name), {c->n, .inc = {1, 1}}};
    s.a.result = c->device_scalars ? (void *)pool(SCALAR_POOL, sizeof result) : &result;
    out->vectors = traits[s.r->kind].vectors;
    out->bytes = out->vectors * c->n * real_size(type);
    out->has_scalars = true;
    out->other_name = "ordered";
    for (int v = 0; v < out->vectors; v++)
        s.a.v[v] = fill(type, v, c->n, c->spread, periods[v]);

    use_pointer_mode(c->device_scalars);
    call_exact(&s, 0);
    if (c->device_scalars)
        to_host(&result, s.a.result, sizeof result);
    if (!is_exact(s.r, c->n, periods[0], periods[1], get_real(type, &result, 0)))
        die("%s is WRONG at n = %" PRId64 " and spread %d", c->routine, c->n, c->spread);

    const contender contenders[] = {
        {call_exact, c->device_scalars, graph, &out->ours},
        {machine.gpu && s.r->cublas ? call_cublas : NULL, c->device_scalars, graph, &out->rival},
        {call_ordered, c->device_scalars, graph, &out->other},
    };
    race(contenders, COUNT_OF(contenders), &s);
    return true;
}
