/* What the stand-in driver does not model: scheduling, and the less common parts of CUDA. */
#include "formulas.h"
#include "hardware_kernels.h"
#include "streams.h"

#include <time.h>
#include <unistd.h>

/* The reader may overlap the scal, but the scal may not overlap the asum. */
static void a_callers_dependent_launch_sees_all_but_the_last_kernel(void **state)
{
    enum { ROUNDS = 200, N = 1 << 24 };
    float *x = device_floats(N, 1), *sums = device_floats(ROUNDS, 0), *seen = device_floats(ROUNDS, 0);
    float *ones = device_floats(2, 1);
    cudaStream_t stream = new_stream();
    ok(vecblas_set_stream(handle, stream));
    ok(vecblas_set_pointer_mode(handle, VECBLAS_POINTER_MODE_DEVICE));
    for (int i = 0; i < ROUNDS; i++) {
        ok(vecblas_sasum(handle, N, x, 1, sums + i));
        ok(vecblas_sscal(handle, 1, ones, ones + 1, 1));
        cuda_ok(launch_eager_copy(stream, sums + i, seen + i));
    }
    assert_all(seen, ROUNDS, N);
    cuda_ok(cudaStreamDestroy(stream));
}

static void urgent_work_overtakes_a_queue_of_calls(void **state)
{
    enum { N = 1 << 28, CALLS = 200 };
    float *x, *done, *urgent = device_floats(1, 0);
    int lowest, highest;
    cudaStream_t slow = new_stream(), fast;
    cuda_ok(cudaMalloc((void **)&x, N * sizeof *x));
    cuda_ok(cudaMallocHost((void **)&done, sizeof *done));
    cuda_ok(cudaDeviceGetStreamPriorityRange(&lowest, &highest));
    cuda_ok(cudaStreamCreateWithPriority(&fast, cudaStreamNonBlocking, highest));
    /* CUDA holds every stream back while it loads a kernel, so each is loaded first. */
    ok(vecblas_sscal(handle, N, &(float){2}, x, 1));
    ok(vecblas_sfill(handle, 1, &(float){0}, done, 1));
    cuda_ok(launch_add(fast, urgent, 1, 1));
    cuda_ok(cudaDeviceSynchronize());
    ok(vecblas_set_stream(handle, slow));
    for (int i = 0; i < CALLS; i++) {
        ok(vecblas_sscal(handle, N, &(float){2}, x, 1));
        if (i == CALLS / 2)
            ok(vecblas_sfill(handle, 1, &(float){1}, done, 1));
    }
    cuda_ok(launch_add(fast, urgent, 1, 1));
    cuda_ok(cudaStreamSynchronize(fast));
    const bool overtook = *(volatile float *)done == 0;
    cuda_ok(cudaFree(x));
    cuda_ok(cudaFreeHost(done));
    cuda_ok(cudaStreamDestroy(slow));
    cuda_ok(cudaStreamDestroy(fast));
    assert_true(overtook);
}

static void a_captured_graph_is_a_chain_of_its_calls_with_plain_edges(void **state)
{
    float *x = device_floats(LONG, 1), *k = device_floats(2, 1);
    cudaGraphNode_t from[8], to[8];
    size_t edges = COUNT_OF(from);
    ok(vecblas_set_pointer_mode(handle, VECBLAS_POINTER_MODE_DEVICE));
    cudaStream_t stream = begin_capture(handle);
    for (int i = 0; i < 2; i++) {
        ok(vecblas_sscal(handle, LONG, k, x, 1));
        ok(vecblas_sasum(handle, LONG, x, 1, k + 1));
    }
    cudaGraph_t graph = captured_graph(handle, stream);
    cuda_ok(cudaGraphGetEdges(graph, from, to, NULL, &edges)); /* fails if any edge has data */
    assert_int_equal(edges, 4);                                /* one more node clears the counters */
    cuda_ok(cudaGraphDestroy(graph));
}

static void note_release(void *released) { atomic_store((atomic_bool *)released, true); }

/* A capture's scratch lives as long as a user object of its graph does. */
static void an_updated_executable_keeps_the_new_graphs_user_objects(void **state)
{
    static atomic_bool released;
    float *x = device_floats(LONG, 1);
    cudaGraph_t graphs[2];
    for (int i = 0; i < 2; i++) {
        cudaStream_t stream = begin_capture(handle);
        ok(vecblas_sscal(handle, LONG, &(float){2}, x, 1));
        graphs[i] = captured_graph(handle, stream);
    }
    cudaUserObject_t object;
    cudaGraphExec_t exec;
    released = false;
    cuda_ok(cudaUserObjectCreate(&object, &released, note_release, 1, cudaUserObjectNoDestructorSync));
    cuda_ok(cudaGraphRetainUserObject(graphs[1], object, 1, cudaGraphUserObjectMove));
    cuda_ok(cudaGraphInstantiate(&exec, graphs[0], 0));
    cuda_ok(cudaGraphExecUpdate(exec, graphs[1], &(cudaGraphExecUpdateResultInfo){0}));
    cuda_ok(cudaGraphDestroy(graphs[0]));
    cuda_ok(cudaGraphDestroy(graphs[1]));
    usleep(200000);
    assert_false(released);
    cuda_ok(cudaGraphExecDestroy(exec));
    for (int i = 0; i < 500 && !released; i++)
        usleep(10000);
    assert_true(released);
}

/* A graph of one conditional node, whose value is true at first. */
static cudaGraph_t conditional_graph(struct cudaGraphNodeParams *node, enum cudaGraphConditionalNodeType type)
{
    cudaGraph_t graph;
    *node = (struct cudaGraphNodeParams){.type = cudaGraphNodeTypeConditional};
    node->conditional = (struct cudaConditionalNodeParams){.type = type, .size = 1};
    cuda_ok(cudaGraphCreate(&graph, 0));
    cuda_ok(cudaGraphConditionalHandleCreate(&node->conditional.handle, graph, 1, cudaGraphCondAssignDefault));
    cuda_ok(cudaGraphAddNode(&(cudaGraphNode_t){NULL}, graph, NULL, NULL, 0, node));
    return graph;
}

static void calls_are_captured_into_a_conditional_body(void **state)
{
    float *x = device_floats(LONG, 2), *k = DEVICE_ARRAY(float, 2, 0);
    struct cudaGraphNodeParams node;
    cudaGraph_t graph = conditional_graph(&node, cudaGraphCondTypeIf);

    vecblas_handle own = new_handle(NULL);
    cudaStream_t stream = new_stream();
    ok(vecblas_set_stream(own, stream));
    ok(vecblas_set_pointer_mode(own, VECBLAS_POINTER_MODE_DEVICE));
    cuda_ok(cudaStreamBeginCaptureToGraph(stream, node.conditional.phGraph_out[0], NULL, NULL, 0,
                                          cudaStreamCaptureModeGlobal));
    int status = vecblas_sdiv(own, LONG, k, x, 1);
    status |= vecblas_sasum(own, LONG, x, 1, k + 1);
    (void)captured_graph(own, stream);
    ok(status);
    cudaGraphExec_t exec = executable_of(graph);
    ok(vecblas_destroy(own));
    for (int replay = 0; replay < 3; replay++) {
        cuda_ok(cudaGraphLaunch(exec, NULL));
        assert_all(k + 1, 1, (float)(LONG >> replay));
        ok(vecblas_destroy(new_handle(NULL)));
    }
    cuda_ok(cudaGraphExecDestroy(exec));
}

/* It ends on 0, and on NaN. */
static void a_graph_loops_until_a_scalar_is_false(void **state)
{
    EACH_OF(float, last, 0, NAN) {
        float *x = device_floats(LONG, 0), *more = DEVICE_ARRAY(float, 0);
        struct cudaGraphNodeParams node;
        cudaGraph_t graph = conditional_graph(&node, cudaGraphCondTypeWhile);
        cudaStream_t stream = new_stream();
        ok(vecblas_set_stream(handle, stream));
        ok(vecblas_set_pointer_mode(handle, VECBLAS_POINTER_MODE_DEVICE));
        cuda_ok(cudaStreamBeginCaptureToGraph(stream, node.conditional.phGraph_out[0], NULL, NULL, 0,
                                              cudaStreamCaptureModeGlobal));
        int status = RUN("float x[], more; host float last; x += 1 + 0 * sum(x); top = maxval(x);"
                         "more = top < 7 ? 0.5 : top < 20 ? last : 0;",
                         LONG, {x, 1}, {more}, {&last});
        status |= vecblas_sset_conditional(handle, node.conditional.handle, more);
        (void)captured_graph(handle, stream);
        ok(status);
        cudaGraphExec_t exec = executable_of(graph);
        cuda_ok(cudaGraphLaunch(exec, NULL));
        cuda_ok(cudaGraphExecDestroy(exec));
        assert_all(x, LONG, 7);
    }
}

static void a_scalar_picks_the_case_of_a_switch(void **state)
{
#if CUDART_VERSION < 12080
    skip(); /* there are no switch nodes */
#else
    double *k = DEVICE_ARRAY(double, 0, 0);
    struct cudaGraphNodeParams node = {.type = cudaGraphNodeTypeConditional};
    node.conditional = (struct cudaConditionalNodeParams){.type = cudaGraphCondTypeSwitch, .size = 3};
    cudaGraph_t graph;
    cudaGraphNode_t setter;
    cudaStream_t stream = begin_capture(handle);
    cuda_ok(cudaStreamGetCaptureInfo(stream, &(enum cudaStreamCaptureStatus){0}, NULL, &graph, NULL, NULL, NULL));
    cuda_ok(cudaGraphConditionalHandleCreate(&node.conditional.handle, graph, 0, 0));
    ok(vecblas_dset_conditional(handle, node.conditional.handle, k));
    (void)captured_graph(handle, stream);
    cuda_ok(cudaGraphGetNodes(graph, &setter, &(size_t){1}));
    cuda_ok(cudaGraphAddNode(&(cudaGraphNode_t){NULL}, graph, &setter, NULL, 1, &node));
    for (int i = 0; i < 3; i++) {
        ok(vecblas_set_stream(handle, stream = new_stream()));
        cuda_ok(cudaStreamBeginCaptureToGraph(stream, node.conditional.phGraph_out[i], NULL, NULL, 0,
                                              cudaStreamCaptureModeGlobal));
        ok(vecblas_dfill(handle, 1, &(double){10 + i}, k + 1, 1));
        (void)captured_graph(handle, stream);
    }
    cudaGraphExec_t exec = executable_of(graph);
    EACH_OF(double, value, 2, 0, 1, 3, -1) {
        upload(k, (double[]){value, 0}, 2 * sizeof *k);
        cuda_ok(cudaGraphLaunch(exec, NULL));
        assert_holds(k, double, value, value >= 0 && value < 3 ? 10 + value : 0);
    }
    cuda_ok(cudaGraphExecDestroy(exec));
#endif
}

enum { CLOSED, OPENED, GAVE_UP };

static void wait_until_opened(void *latch)
{
    for (int i = 0; i < 2000 && *(atomic_int *)latch == CLOSED; i++)
        nanosleep(&(struct timespec){0, 1000000}, NULL);
    atomic_compare_exchange_strong((atomic_int *)latch, &(int){CLOSED}, GAVE_UP);
}

static void calls_held_behind_a_host_function_return_at_once(void **state)
{
    enum { STREAMS = 40 };
    float *x = device_floats(LONG, 1), *sums = device_floats(STREAMS, 0);
    static atomic_int latch;
    cudaStream_t streams[STREAMS];
    cudaEvent_t held;
    vecblas_handle own = new_handle(NULL);
    ok(vecblas_set_pointer_mode(own, VECBLAS_POINTER_MODE_DEVICE));
    for (int i = 0; i < STREAMS; i++)
        streams[i] = new_stream();
    cuda_ok(cudaEventCreate(&held));
    cuda_ok(cudaLaunchHostFunc(streams[0], wait_until_opened, &latch));
    cuda_ok(cudaEventRecord(held, streams[0]));
    for (int i = 0; i < STREAMS; i++) {
        cuda_ok(cudaStreamWaitEvent(streams[i], held, 0));
        ok(vecblas_set_stream(own, streams[i]));
        ok(vecblas_sasum(own, LONG, x, 1, sums + i));
    }
    assert_int_equal(atomic_exchange(&latch, OPENED), CLOSED);
    for (int i = 0; i < STREAMS; i++) {
        cuda_ok(cudaStreamSynchronize(streams[i]));
        cuda_ok(cudaStreamDestroy(streams[i]));
    }
    assert_all(sums, STREAMS, LONG);
    ok(vecblas_destroy(own));
    cuda_ok(cudaEventDestroy(held));
}

/* The driver knows no more of it than of a freed pointer. */
static void memory_from_a_kernels_malloc_is_treated_as_unknown(void **state)
{
    float **made = on_device(NULL, sizeof *made), *x;
    int reaches_pageable;
    cuda_ok(cudaDeviceGetAttribute(&reaches_pageable, cudaDevAttrPageableMemoryAccess, 0));
    cuda_ok(launch_malloc(made, 256));
    download(&x, made, sizeof x);
    assert_non_null(x);
    if (reaches_pageable)
        ok(vecblas_sfill(handle, 64, &(float){1}, x, 1));
    else
        refused(vecblas_sfill(handle, 64, &(float){1}, x, 1), "cannot reach");
}

TEST_GROUP(hardware, TEST(a_callers_dependent_launch_sees_all_but_the_last_kernel),
           TEST(urgent_work_overtakes_a_queue_of_calls),
           TEST(a_captured_graph_is_a_chain_of_its_calls_with_plain_edges),
           TEST(an_updated_executable_keeps_the_new_graphs_user_objects),
           TEST(calls_are_captured_into_a_conditional_body), TEST(a_graph_loops_until_a_scalar_is_false),
           TEST(a_scalar_picks_the_case_of_a_switch), TEST(calls_held_behind_a_host_function_return_at_once),
           TEST(memory_from_a_kernels_malloc_is_treated_as_unknown))
