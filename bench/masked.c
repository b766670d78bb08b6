/* A masked, weighted mean and variance with a count and an argmax, beside one kernel for each pass. */
#include "bench.h"
#include "by_hand.h"

#include <math.h>

static const char *const text =
    "float x[], w[]; bool good[]; float mean, variance; int64 kept, highest;"
    "weight = good ? w : 0; value = good ? x : 0; total = sum(weight); mean = dot(weight, value) / total;"
    "kept = count(good); highest = argmax(good ? x : -INFINITY); variance = dot(weight, pow(value - mean, 2)) / total;";

typedef struct {
    job j;
    vecblas_formula formula;
} contest;

static void call_formula(const void *context, int64_t turn)
{
    const contest *c = context;
    masked_scalars *k = c->j.k;
    const vecblas_arg args[] = {
        {c->j.v[MASKED_X], 1}, {c->j.v[MASKED_W], 1}, {c->j.v[MASKED_GOOD], 1}, {&k->mean}, {&k->variance}, {&k->kept},
        {&k->highest}};
    MUST(vecblas_formula_run(machine.handle, c->formula, c->j.n, COUNT_OF(args), args));
}

static void call_by_hand(const void *context, int64_t turn)
{
#if HAVE_CUDA
    MUST(hand_masked(&((const contest *)context)->j));
#endif
}

/* It keeps about three in four, and gives what a plain loop finds. */
static masked_scalars make_data(const job *j)
{
    float *x = host_array(9 * j->n), *w = x + j->n;
    bool *good = (bool *)(w + j->n);
    double total = 0, first = 0, second = 0;
    masked_scalars wanted = {.highest = -1};
    uint64_t state = 1;
    for (int64_t i = 0; i < j->n; i++) {
        state = state * 6364136223846793005U + 1442695040888963407U;
        x[i] = (float)(state >> 40) * 0x1p-24F;
        w[i] = (float)(state >> 24 & 0xffff) * 0x1p-16F + 1;
        good[i] = state >> 20 & 3;
        if (!good[i])
            continue;
        total += (double)w[i];
        first += (double)w[i] * (double)x[i];
        second += (double)w[i] * (double)x[i] * (double)x[i];
        wanted.highest = !wanted.kept++ || x[i] > x[wanted.highest] ? i : wanted.highest;
    }
    wanted.mean = (float)(first / total);
    wanted.variance = (float)(second / total - first * first / (total * total));
    to_device(j->v[MASKED_X], x, 4 * j->n);
    to_device(j->v[MASKED_W], w, 4 * j->n);
    to_device(j->v[MASKED_GOOD], good, j->n);
    free(x);
    return wanted;
}

static void check_results(const contest *c, void (*call)(const void *, int64_t), masked_scalars wanted)
{
    masked_scalars got = {0};
    to_device(c->j.k, &got, sizeof got);
    call(c, 0);
    to_host(&got, c->j.k, sizeof got);
    if (!(fabsf(got.mean - wanted.mean) < 1e-6F && fabsf(got.variance - wanted.variance) < 1e-6F) ||
        got.kept != wanted.kept || got.highest != wanted.highest)
        die("the masked statistics %s are WRONG at n = %" PRId64, call == call_formula ? "of a formula" : "by hand",
            c->j.n);
}

bool run_masked(const bench_case *b, outcome *out)
{
    if (b->n < 16 || b->n % 4 || b->n > INT32_MAX / 2 || b->batch ||
        (machine.gpu ? b->timing == COLD || !b->device_scalars : b->timing != WARM))
        return false;
    char *memory = pool(0, 9 * b->n);
    contest c = {{true,
                  .n = b->n,
                  {memory, memory + 4 * b->n, memory + 8 * b->n},
                  pool(SCALAR_POOL, sizeof(masked_scalars)),
                  zeroed_pool(SUM_POOL, 64 << 10),
                  machine.stream}};
    MUST(vecblas_formula_create(&c.formula, text));
    use_pointer_mode(true);
    const masked_scalars wanted = make_data(&c.j);
    *out = (outcome){.other_name = "by hand", .bytes = 2 * 9 * b->n, .has_scalars = true, .has_mode = machine.gpu};
    const contender contenders[] = {{call_formula, true, b->timing == GRAPH, &out->ours},
                                    {call_by_hand, true, b->timing == GRAPH, &out->other}};
    for (int i = 0; i <= machine.gpu; i++)
        check_results(&c, contenders[i].call, wanted);
    race(contenders, 1 + machine.gpu, &c);
    MUST(vecblas_formula_destroy(c.formula));
    return true;
}
