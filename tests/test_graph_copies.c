/* Copies of a graph that race, and executables that are updated. */
#include "formulas.h"
#include "streams.h"

/* The copies race on their result, and on their scratch memory. They must end, and leave no trace in a later run. */
static void copies_of_a_graph_run_at_once(void **state)
{
    enum { COPIES = 4, N = 16 * LONG };
    float *x = device_floats(N, 1), *sum = device_floats(1, 0);
    cudaGraph_t parent, clone;
    cudaGraphExec_t clones[COPIES];
    ok(vecblas_set_pointer_mode(handle, VECBLAS_POINTER_MODE_DEVICE));
    cudaStream_t stream = begin_capture(handle);
    ok(vecblas_sasum(handle, N, x, 1, sum));
    cudaGraph_t graph = captured_graph(handle, stream);
    cuda_ok(cudaGraphCreate(&parent, 0));
    for (int i = 0; i < COPIES; i++) {
        cuda_ok(cudaGraphAddChildGraphNode(&(cudaGraphNode_t){NULL}, parent, NULL, 0, graph));
        cuda_ok(cudaGraphClone(&clone, graph));
        clones[i] = executable_of(clone);
        cuda_ok(cudaGraphUpload(clones[i], NULL));
    }
    cuda_ok(cudaGraphDestroy(graph));
    cudaGraphExec_t children = executable_of(parent);

    for (int round = 1; round <= (options.quick ? 1 : emulated_driver ? 2 : 6); round++) {
        const gate g = closed_gate();
        for (int i = 0; i < COPIES; i++) {
            stream = new_stream();
            cuda_ok(cudaStreamWaitEvent(stream, g.event, 0));
            cuda_ok(cudaGraphLaunch(clones[i], stream));
            cuda_ok(cudaStreamDestroy(stream));
        }
        open_gate(g);
        cuda_ok(cudaGraphLaunch(children, NULL));
        cuda_ok(launch_add(NULL, x, N, 1));
        cuda_ok(cudaGraphLaunch(clones[round % COPIES], NULL));
        assert_all(sum, 1, (float)((round + 1) * N));
    }
    for (int i = 0; i < COPIES; i++)
        cuda_ok(cudaGraphExecDestroy(clones[i]));
    cuda_ok(cudaGraphExecDestroy(children));
}

enum { ONES = 40000, MEMBERS = 70 };

typedef struct {
    double *doubles, *results;
    float *floats, *result;
} data;

static data new_data(void)
{
    double *ones = on_host(ONES * sizeof *ones);
    for (int i = 0; i < ONES; i++)
        ones[i] = 1;
    return (data){on_device(ones, ONES * sizeof *ones), DEVICE_ARRAY(double, 0, 0, 0, 1), device_floats(ONES, 1),
                  device_floats(1, 0)};
}

/* Each leaves ONES in the first three results, or in the one. Their launches lay the same scratch out in different
 * ways. */
static void dots_of_two_types(vecblas_handle on, data d)
{
    for (int i = 0; i < 3; i++) {
        ok(vecblas_ddot(on, ONES >> (i == 1), d.doubles, 1, d.doubles, 1, d.results + i));
        ok(vecblas_sdot(on, ONES, d.floats, 1, d.floats, 1, d.result));
    }
    ok(vecblas_ddot(on, ONES, d.doubles, 1, d.doubles, 1, d.results + 1));
}

static void two_passes(vecblas_handle on, data d)
{
    ok(run_text(on, "double x[], a, b, c; a = sum(x); b = dot(x, x); c = sum(x * (a / b));", ONES,
                ARGS({d.doubles, 1}, {d.results}, {d.results + 1}, {d.results + 2})));
    ok(vecblas_sasum(on, ONES, d.floats, 1, d.result));
}

/* The list of addresses is too long for a kernel's argument. */
static void a_list_between_dots(vecblas_handle on, data d)
{
    static const double one = 1;
    double coefs[MEMBERS];
    const double *xs[MEMBERS];
    for (int j = 0; j < MEMBERS; j++) {
        xs[j] = d.doubles + j * j;
        coefs[j] = j ? 1 : ONES - (MEMBERS - 1);
    }
    dots_of_two_types(on, d);
    ok(vecblas_set_pointer_mode(on, VECBLAS_POINTER_MODE_HOST));
    ok(vecblas_dmaxpy(on, 1, MEMBERS, &one, coefs, xs, 1, &(double){0}, d.results + 2, 1));
    ok(vecblas_set_pointer_mode(on, VECBLAS_POINTER_MODE_DEVICE));
    ok(vecblas_ddot(on, ONES, d.doubles, 1, d.doubles, 1, d.results));
}

typedef void (*program)(vecblas_handle on, data d);

static vecblas_handle new_device_handle(bool exact)
{
    vecblas_handle own = new_handle(NULL);
    ok(vecblas_set_pointer_mode(own, VECBLAS_POINTER_MODE_DEVICE));
    ok(vecblas_set_sum_mode(own, exact ? VECBLAS_SUM_MODE_EXACT : VECBLAS_SUM_MODE_ORDERED));
    return own;
}

static cudaGraph_t graph_of(vecblas_handle on, program calls, data d)
{
    cudaStream_t stream = begin_capture(on);
    calls(on, d);
    return captured_graph(on, stream);
}

static void assert_runs_right(cudaGraphExec_t exec, data d)
{
    cuda_ok(cudaMemset(d.results, 0, 3 * sizeof *d.results));
    cuda_ok(cudaMemset(d.result, 0, sizeof *d.result));
    cuda_ok(cudaGraphLaunch(exec, NULL));
    assert_holds(d.results, double, ONES, ONES, ONES);
    assert_holds(d.result, float, ONES);
}

/* The second starts `lag` later: so many microseconds, or on the stand-in driver, so many of the first's blocks. */
static void race(const cudaGraphExec_t copies[2], int lag)
{
    const gate g = closed_gate();
    for (int i = 0; i < 2; i++) {
        cudaStream_t stream = new_stream();
        cuda_ok(cudaStreamWaitEvent(stream, g.event, 0));
        cuda_ok(launch_delay(stream, i * lag));
        cuda_ok(cudaGraphLaunch(copies[i], stream));
        cuda_ok(cudaStreamDestroy(stream));
    }
    open_gate(g);
}

static void a_race_spoils_no_later_run_and_no_other_graph(void **state)
{
    const data d = new_data();
    const int races = options.quick ? 2 : emulated_driver ? 24 : 300;
    EACH_OF(program, calls, dots_of_two_types, two_passes, a_list_between_dots) {
        for (int exact = 0; exact < 2; exact++) {
            vecblas_handle own = new_device_handle(exact), other = new_device_handle(false);
            cudaGraphExec_t copies[2];
            cudaGraph_t graph = graph_of(own, calls, d);
            cuda_ok(cudaGraphInstantiate(&copies[0], graph, 0));
            copies[1] = executable_of(graph);
            for (int i = 0; i < races; i++) {
                race(copies, i % 24);
                assert_runs_right(copies[i % 2], d);
            }
            race(copies, 3);
            cuda_ok(cudaGraphExecDestroy(copies[0]));
            cuda_ok(cudaGraphExecDestroy(copies[1]));
            ok(vecblas_destroy(own));

            cudaGraphExec_t later = executable_of(graph_of(other, dots_of_two_types, d));
            assert_runs_right(later, d);
            cuda_ok(cudaGraphExecDestroy(later));
            ok(vecblas_destroy(other));
        }
    }
}

static void update(cudaGraphExec_t exec, cudaGraph_t graph)
{
    cudaGraphExecUpdateResultInfo info;
    cuda_ok(cudaGraphExecUpdate(exec, graph, &info));
}

static void parallel_dots(vecblas_handle on, data d)
{
    cudaStream_t stream;
    ok(vecblas_get_stream(on, &stream));
    for (int i = 0; i < 40; i++) {
        start_branch(stream);
        ok(vecblas_ddot(on, ONES, d.doubles, 1, d.doubles, 1, d.results + i % 3));
    }
    ok(vecblas_sasum(on, ONES, d.floats, 1, d.result));
}

static void the_same_calls_update_a_graph_however_many_others_live(void **state)
{
    const int others = options.quick ? 3 : 125; /* with 5000 dots among them */
    const data d = new_data();
    cudaGraph_t *graphs = on_host(others * sizeof(cudaGraph_t));
    for (int exact = 0; exact < 2; exact++) {
        vecblas_handle own = new_device_handle(exact);
        cudaGraphExec_t exec = executable_of(graph_of(own, parallel_dots, d));
        for (int i = 0; i < others; i++) {
            graphs[i] = graph_of(own, parallel_dots, d);
            update(exec, graphs[i]);
        }
        for (int i = 0; i < others; i++)
            cuda_ok(cudaGraphDestroy(graphs[i]));
        assert_runs_right(exec, d);
        cuda_ok(cudaGraphExecDestroy(exec));
        ok(vecblas_destroy(own));
    }
}

static cudaGraph_t reductions_of(vecblas_handle on, int64_t n, data d)
{
    cudaStream_t stream = begin_capture(on);
    ok(vecblas_sasum(on, n, d.floats, 1, d.result));
    ok(run_text(on, "double x[], a, b; a = sum(x); b = dot(x, x);", n,
                ARGS({d.doubles, 1}, {d.results}, {d.results + 1})));
    ok(vecblas_ddot(on, n, d.doubles, 1, d.doubles, 1, d.results + 2));
    return captured_graph(on, stream);
}

static void a_graph_of_reductions_can_be_updated_to_another_length(void **state)
{
    const data d = new_data();
    for (int exact = 0; exact < 2; exact++) {
        vecblas_handle own = new_device_handle(exact);
        cudaGraphExec_t exec = executable_of(reductions_of(own, 0, d));
        EACH_OF(int64_t, n, 1, ONES, 100) {
            size_t nodes;
            cudaGraph_t graph = reductions_of(own, n, d);
            cuda_ok(cudaGraphGetNodes(graph, NULL, &nodes));
            assert_int_equal(nodes, 3 + 1); /* one clears the counters for all */
            update(exec, graph);
            cuda_ok(cudaGraphDestroy(graph));
            cuda_ok(cudaGraphLaunch(exec, NULL));
            assert_holds(d.results, double, n, n, n);
            assert_holds(d.result, float, n);
        }
        cuda_ok(cudaGraphExecDestroy(exec));
        ok(vecblas_destroy(own));
    }
}

static void destroying_a_handle_spoils_no_capture_on_its_stream(void **state)
{
    const data d = new_data();
    vecblas_handle used = new_device_handle(false), own = new_device_handle(false);
    cudaStream_t stream = new_stream();
    ok(vecblas_set_stream(used, stream));
    ok(vecblas_set_stream(own, stream));
    dots_of_two_types(used, d);
    cuda_ok(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
    ok(vecblas_destroy(used));
    dots_of_two_types(own, d);
    cudaGraphExec_t exec = end_capture(own, stream);
    assert_runs_right(exec, d);
    cuda_ok(cudaGraphExecDestroy(exec));
    ok(vecblas_destroy(own));
}

TEST_GROUP(graph_copies, TEST(copies_of_a_graph_run_at_once), TEST(a_race_spoils_no_later_run_and_no_other_graph),
           TEST(the_same_calls_update_a_graph_however_many_others_live),
           TEST(a_graph_of_reductions_can_be_updated_to_another_length),
           TEST(destroying_a_handle_spoils_no_capture_on_its_stream))
