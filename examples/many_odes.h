/* Integrates competition.h's systems with Bogacki and Shampine's pair of orders 3 and 2. Each system is a member of a
 * batch, with its own time, step size and error norm. The benchmark times this code too. */
#ifndef MANY_ODES_H
#define MANY_ODES_H

#include "competition.h"
#include "example.h"

#ifdef WITH_CUDA
#include "while_graph.h"
#endif

enum { STEPS_A_ROUND = 16 };

static const char *const start_text = "double y[], first[], total, left, h, steps; host double duration, first_step;"
                                      "y = first;"
                                      "total = sum(y);"
                                      "left = duration;"
                                      "h = first_step;"
                                      "steps = 0;";

/* A whole step, in five passes. The stages take turns in u, since the first slope is cheap to form again from
 * total = sum(y), and the second is in u - y. The two orders differ by a quarter of what the trapezoid rule misses.
 * A system that has no time left accepts no step. Steps of 0 would do too, but a GPU divides zeros slowly. */
static const char *const step_text =
    "double y[], u[], rate[], total, left, h, steps; host double tolerance;"
    "dt = left > 0 ? min(h, left) : h;"
    "u = y + dt / 2 * y * (rate - total);"
    "u = y + 3 / 4 * dt * u * (rate - sum(u));"
    "u = y + 4 / 9 * (u - y + dt * u * (rate - sum(u)) + dt / 2 * y * (rate - total));"
    "next_total = sum(u);"
    "miss = (u - y - dt / 2 * (y * (rate - total) + u * (rate - next_total))) / (4 * tolerance * y);"
    "error = sqrt(dot(miss, miss) / length());"
    "accepted = error <= 1 && left > 0;"
    "y = accepted ? u : y;"
    "total = accepted ? next_total : total;"
    "steps += left > 0;"
    "left -= accepted ? dt : 0;"
    "h = dt * min(max(0.9 * pow(error, -1 / 3), 0.2), 5);";

/* Here the systems' times are one vector. The count of rounds bounds the loop, and is 0 again after it. */
static const char *const test_text = "double left[], rounds, more;"
                                     "more = maxval(left) > 0 && rounds < 200;"
                                     "rounds = more ? rounds + 1 : 0;";

typedef struct {
    vecblas_handle handle;
    vecblas_formula start, step, test;
    int64_t count;
    double *first, *rate, *y, *u;     /* a row for each system */
    double *total, *left, *h, *steps; /* a scalar for each */
    double *rounds, *more;
} integrator;

/* NULL gives zeros. */
static inline double *new_rows(vecblas_handle handle, int64_t count, int n, double (*element)(int64_t row, int i))
{
    double *host = calloc((size_t)count, n * sizeof *host);
    if (!host) {
        fputs("out of memory\n", stderr);
        exit(1);
    }
    for (int64_t at = 0; at < count * n && element; at++)
        host[at] = element(at / n, (int)(at % n));
    double *device = upload(handle, count * n, host);
    free(host);
    return device;
}

static inline integrator new_integrator(vecblas_handle handle, int64_t count)
{
    return (integrator){
        .handle = handle,
        .start = compile(start_text),
        .step = compile(step_text),
        .test = compile(test_text),
        .count = count,
        .first = new_rows(handle, count, SPECIES, first_size_of),
        .rate = new_rows(handle, count, SPECIES, rate_of),
        .y = new_rows(handle, count, SPECIES, NULL),
        .u = new_rows(handle, count, SPECIES, NULL),
        .total = new_rows(handle, count, 1, NULL),
        .left = new_rows(handle, count, 1, NULL),
        .h = new_rows(handle, count, 1, NULL),
        .steps = new_rows(handle, count, 1, NULL),
        .rounds = new_rows(handle, 1, 1, NULL),
        .more = new_rows(handle, 1, 1, NULL),
    };
}

static inline void free_integrator(const integrator *s)
{
    double *arrays[] = {s->first, s->rate, s->y, s->u, s->total, s->left, s->h, s->steps, s->rounds, s->more};
    for (size_t i = 0; i < sizeof arrays / sizeof *arrays; i++)
        check(vecblas_free(s->handle, arrays[i]));
    check(vecblas_formula_destroy(s->start));
    check(vecblas_formula_destroy(s->step));
    check(vecblas_formula_destroy(s->test));
}

static inline void start_systems(const integrator *s)
{
    const double duration = DURATION, first_step = FIRST_STEP;
    const vecblas_operand operands[] = {
        VECBLAS_VECTORS(s->y, 1, SPECIES),  VECBLAS_VECTORS(s->first, 1, SPECIES), VECBLAS_DEVICE_SCALARS(s->total, 1),
        VECBLAS_DEVICE_SCALARS(s->left, 1), VECBLAS_DEVICE_SCALARS(s->h, 1),       VECBLAS_DEVICE_SCALARS(s->steps, 1),
        VECBLAS_HOST_SCALAR(&duration),     VECBLAS_HOST_SCALAR(&first_step),
    };
    check(vecblas_formula_apply(s->handle, s->start, SPECIES, s->count, 8, operands));
}

/* Several steps, and then one test of whether any system is unfinished. */
static inline void run_round(const integrator *s)
{
    const double tolerance = TOLERANCE;
    const vecblas_operand of_step[] = {
        VECBLAS_VECTORS(s->y, 1, SPECIES),   VECBLAS_VECTORS(s->u, 1, SPECIES),  VECBLAS_VECTORS(s->rate, 1, SPECIES),
        VECBLAS_DEVICE_SCALARS(s->total, 1), VECBLAS_DEVICE_SCALARS(s->left, 1), VECBLAS_DEVICE_SCALARS(s->h, 1),
        VECBLAS_DEVICE_SCALARS(s->steps, 1), VECBLAS_HOST_SCALAR(&tolerance),
    };
    for (int i = 0; i < STEPS_A_ROUND; i++)
        check(vecblas_formula_apply(s->handle, s->step, SPECIES, s->count, 8, of_step));
    RUN(s->handle, s->test, s->count, VECBLAS_VECTOR(s->left, 1), VECBLAS_DEVICE_SCALAR(s->rounds),
        VECBLAS_DEVICE_SCALAR(s->more));
}

static inline void run_rounds_from_the_host(const integrator *s)
{
    do
        run_round(s);
    while (read_scalar(s->handle, s->more) != 0);
}

#ifdef WITH_CUDA
/* A graph that runs rounds until every system has finished. `stream` is the handle's. */
static inline cudaGraph_t graph_of_rounds(const integrator *s, cudaStream_t stream)
{
    const while_graph loop = begin_while(stream);
    run_round(s);
    return end_while(s->handle, loop, s->more);
}
#endif

#endif
