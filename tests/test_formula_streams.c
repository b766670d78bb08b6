/* Formulas in graphs, on several streams and in threads, where their passes hand scalars on through scratch. */
#include "formulas.h"
#include "streams.h"

/* Adds `step` to every element of x, by way of two sums. */
static const char *const three_passes =
    "float x[], count; host float step; n = sum(x > -1); by = sum(x * 0 + step * n);"
    "x += by / n / n; count += 1;";

static void a_graph_outlives_its_formula_and_its_handle(void **state)
{
    float *x = device_floats(LONG, 0), *y = device_floats(LONG, 0), *counts = DEVICE_ARRAY(float, 0, 0), step = 1;
    vecblas_handle own = new_handle(NULL);
    ok(vecblas_set_pointer_mode(own, VECBLAS_POINTER_MODE_DEVICE));
    cudaStream_t stream = begin_capture(own);
    int status = run_text(own, three_passes, LONG, ARGS({x, 1}, {counts}, {&step}));
    step = 2;
    status |= run_text(own, three_passes, LONG, ARGS({x, 1}, {counts}, {&step}));
    start_branch(stream);
    status |= run_text(own, three_passes, LONG, ARGS({y, -1}, {counts + 1}, {&step}));
    cudaGraphExec_t exec = end_capture(own, stream);
    ok(status);
    ok(vecblas_destroy(own));
    for (int replay = 1; replay <= 3; replay++) {
        cuda_ok(cudaGraphLaunch(exec, NULL));
        assert_all(x, LONG, 3.0F * (float)replay);
        assert_all(y, LONG, 2.0F * (float)replay);
    }
    assert_holds(counts, float, 6, 3);
    cuda_ok(cudaGraphExecDestroy(exec));
}

/* Short members need no scratch, and long ones hand their totals on through it. */
static void batches_run_in_a_graph(void **state)
{
    enum { MEMBERS = 4 };
    const float step = 1;
    vecblas_formula formula = compiled(three_passes);
    EACH_OF(int64_t, n, 64, LONG / MEMBERS) {
        float *x = device_floats(n * MEMBERS, 0), *counts = device_floats(MEMBERS, 0);
        const vecblas_operand operands[] = {VECBLAS_VECTORS(x, 1, n), VECBLAS_DEVICE_SCALARS(counts, 1),
                                            VECBLAS_HOST_SCALAR(&step)};
        cudaStream_t stream = begin_capture(handle);
        int status = vecblas_formula_apply(handle, formula, n, MEMBERS, 3, operands);
        status |= vecblas_formula_apply(handle, formula, n, MEMBERS, 3, operands);
        cudaGraphExec_t exec = end_capture(handle, stream);
        ok(status);
        for (int replay = 1; replay <= 2; replay++) {
            cuda_ok(cudaGraphLaunch(exec, NULL));
            assert_all(x, n * MEMBERS, 2.0F * (float)replay);
            assert_all(counts, MEMBERS, 2.0F * (float)replay);
        }
        cuda_ok(cudaGraphExecDestroy(exec));
    }
    ok(vecblas_formula_destroy(formula));
}

static void only_a_scalar_assigned_on_the_host_stops_a_capture(void **state)
{
    float *x = device_floats(LONG, 1), count = 0, step = 2;
    cudaStream_t stream = begin_capture(handle);
    refused(RUN(three_passes, LONG, {x, 1}, {&count}, {&step}), "the formula assigns a scalar on the host");
    const int status = RUN("float x[], to; x *= to / maxval(x);", LONG, {x, 1}, {&step});
    cudaGraphExec_t exec = end_capture(handle, stream);
    ok(status);
    cuda_ok(cudaGraphLaunch(exec, NULL));
    cuda_ok(cudaGraphExecDestroy(exec));
    assert_all(x, LONG, 2);
}

static void a_scalar_reaches_the_host_after_the_last_pass(void **state)
{
    float *x, count = 0, step = 1;
    cuda_ok(cudaMallocHost((void **)&x, LONG * sizeof *x));
    memset(x, 0, LONG * sizeof *x);
    for (int round = 1; round <= (emulated_driver ? 2 : 100); round++) {
        ok(RUN(three_passes, LONG, {x, 1}, {&count}, {&step}));
        for (int i = LONG - 1; i >= 0; i--)
            assert_true(x[i] == (float)round && count == (float)round);
    }
    cuda_ok(cudaFreeHost(x));
}

static void runs_pile_up_on_many_streams_without_waiting(void **state)
{
    enum { STREAMS = 20, N = LONG / 4 };
    float *x = device_floats(STREAMS * N, 0), *counts = device_floats(STREAMS, 0);
    cudaStream_t streams[STREAMS];
    ok(vecblas_set_pointer_mode(handle, VECBLAS_POINTER_MODE_DEVICE));
    ok(RUN(three_passes, N, {x, 1}, {counts}, {&(float){0}}));
    const gate g = closed_gate();
    int status = 0;
    for (int i = 0; i < STREAMS; i++) {
        cuda_ok(cudaStreamWaitEvent(streams[i] = new_stream(), g.event, 0));
        status |= vecblas_set_stream(handle, streams[i]);
        status |= RUN(three_passes, N, {x + i * N, 1}, {counts + i}, {&(float){(float)i}});
    }
    const bool held = is_holding(g);
    open_gate(g);
    ok(status);
    ok(vecblas_set_stream(handle, NULL));
    assert_true(held);
    for (int i = 0; i < STREAMS; i++) {
        assert_all(x + i * N, N, (float)i);
        cuda_ok(cudaStreamDestroy(streams[i]));
    }
}

enum { THREADS = 6, THREAD_N = 8192, ROUNDS = 200 };

typedef struct {
    pthread_t thread;
    vecblas_formula formula;
    float *x, *k, step;
    int status;
} worker;

static void *work(void *given)
{
    worker *w = given;
    for (int i = 0; i < ROUNDS; i++) {
        w->status |= vecblas_formula_run(handle, w->formula, THREAD_N, ARGS({w->x, 1}, {w->k}, {&w->step}));
        w->status |= vecblas_ssum(handle, THREAD_N, w->x, 1, w->k + 1);
    }
    return NULL;
}

/* Their launches interleave on the one stream. */
static void threads_share_a_formula_a_handle_and_a_stream(void **state)
{
    worker workers[THREADS];
    vecblas_formula formula = compiled(three_passes);
    ok(vecblas_set_pointer_mode(handle, VECBLAS_POINTER_MODE_DEVICE));
    for (int i = 0; i < THREADS; i++)
        workers[i] = (worker){.formula = formula, device_floats(THREAD_N, 0), device_floats(2, 0), (float)i};
    for (int i = 0; i < THREADS; i++)
        assert_int_equal(pthread_create(&workers[i].thread, NULL, work, &workers[i]), 0);
    for (int i = 0; i < THREADS; i++)
        pthread_join(workers[i].thread, NULL);
    ok(vecblas_formula_destroy(formula));
    for (int i = 0; i < THREADS; i++) {
        ok(workers[i].status);
        assert_all(workers[i].x, THREAD_N, (float)(i * ROUNDS));
        assert_holds(workers[i].k, float, ROUNDS, (float)(i * ROUNDS * THREAD_N));
    }
}

static void a_warm_handle_allocates_nothing(void **state)
{
    float *x = device_floats(LONG, 0), count = 0, step = 1;
    vecblas_formula formula = compiled(three_passes);
    size_t leases = 0;
    int64_t on_gpu = 0;
    for (int i = 0; i < 20; i++) {
        leases = i == 1 ? gpu_of(handle)->leases.scratch.count : leases;
        on_gpu = i == 1 ? free_bytes() : on_gpu;
        ok(vecblas_formula_run(handle, formula, LONG, ARGS({x, 1}, {&count}, {&step})));
    }
    assert_int_equal(gpu_of(handle)->leases.scratch.count, leases);
    assert_int_equal(free_bytes(), on_gpu);
    ok(vecblas_formula_destroy(formula));
}

/* The stand-in has no conditional nodes: a handle there is the address of the value. */
static void a_conditional_is_set_only_in_a_capture(void **state)
{
    const double given[] = {0, -0.0, NAN, 1, 5, 1e-300, 2.5, -1, 1e30};
    const uint32_t wanted[] = {0, 0, 0, 1, 5, 1, 3, UINT32_MAX, UINT32_MAX};
    double *values = on_device(given, sizeof given);
    uint32_t *got = DEVICE_ARRAY(uint32_t, 9, 9, 9, 9, 9, 9, 9, 9, 9);
    cudaStream_t stream = begin_capture(handle);
    refused(vecblas_dset_conditional(handle, 0, values), "conditional is 0");
    refused(vecblas_sset_conditional(handle, 1, NULL), "value is NULL");
    refused(vecblas_dset_conditional(handle, 1, (double *)((char *)values + 4)), "not aligned");
    for (int i = 0; i < COUNT_OF(given) && emulated_driver; i++)
        ok(vecblas_dset_conditional(handle, (uintptr_t)&got[i], &values[i]));
    cudaGraphExec_t exec = end_capture(handle, stream);
    cuda_ok(cudaGraphLaunch(exec, NULL));
    cuda_ok(cudaGraphExecDestroy(exec));
    assert_device_equal(got, wanted, emulated_driver ? sizeof wanted : 0);
}

TEST_GROUP(formula_streams, TEST(a_graph_outlives_its_formula_and_its_handle), TEST(batches_run_in_a_graph),
           TEST(only_a_scalar_assigned_on_the_host_stops_a_capture),
           TEST(a_scalar_reaches_the_host_after_the_last_pass), TEST(runs_pile_up_on_many_streams_without_waiting),
           TEST(threads_share_a_formula_a_handle_and_a_stream), TEST(a_warm_handle_allocates_nothing),
           TEST(a_conditional_is_set_only_in_a_capture))
