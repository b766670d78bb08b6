/* What graphs hold, and that it comes back. These want the GPU to themselves. */
#include "streams.h"

#include <malloc.h>
#include <time.h>

enum { SLACK = 2 << 20, MOST_SCRATCH = 1 << 22 /* floats that take 32 KiB of it */ };

/* CUDA reports a graph's end from a thread of its own, and a handle's end is one of the calls that free memory. */
static void assert_memory_returns_to(int64_t before)
{
    for (int tries = 0; tries < 200 && before - free_bytes() > SLACK; tries++) {
        nanosleep(&(struct timespec){0, 10000000}, NULL);
        ok(vecblas_destroy(new_handle(NULL)));
    }
    assert_true(before - free_bytes() <= SLACK);
}

static void a_long_chain_of_reductions_shares_its_scratch(void **state)
{
    float *x = device_floats(MOST_SCRATCH, 1), *k = DEVICE_ARRAY(float, 1, 0);
    ok(vecblas_set_pointer_mode(handle, VECBLAS_POINTER_MODE_DEVICE));
    ok(vecblas_sasum(handle, MOST_SCRATCH, x, 1, k + 1));
    ok(vecblas_sscal(handle, 9, k, x, 1));
    const int64_t before = free_bytes();
    cudaStream_t stream = begin_capture(handle);
    for (int i = 0; i < 2000; i++) {
        ok(vecblas_sasum(handle, MOST_SCRATCH, x, 1, k + 1));
        ok(vecblas_sscal(handle, 9, k, x, 1));
    }
    cudaGraph_t graph = captured_graph(handle, stream);
    assert_true(before - free_bytes() <= SLACK);
    cuda_ok(cudaGraphDestroy(graph));
}

static void reductions_that_share_scratch_are_right(void **state)
{
    enum { LINKS = 20 };
    float *x = device_floats(LONG, 0), *sums = device_floats(LINKS, 0), wanted[LINKS];
    ok(vecblas_set_pointer_mode(handle, VECBLAS_POINTER_MODE_DEVICE));
    cudaStream_t stream = begin_capture(handle);
    for (int i = 0; i < LINKS; i++) {
        const int n = LONG >> i % 3;
        cuda_ok(launch_add(stream, x, LONG, 1));
        ok(vecblas_sasum(handle, n, x, 1, sums + i));
        wanted[i] = (float)((LINKS + i + 1) * n);
    }
    cudaGraphExec_t exec = end_capture(handle, stream);
    cuda_ok(cudaGraphLaunch(exec, NULL));
    cuda_ok(cudaGraphLaunch(exec, NULL));
    cuda_ok(cudaGraphExecDestroy(exec));
    assert_device_equal(sums, wanted, sizeof wanted);
}

static void independent_reductions_give_their_scratch_back(void **state)
{
    enum { BRANCHES = 1000, N = 4100 };
    float *x = device_floats(N, 1), *sums = device_floats(BRANCHES, 0);
    ok(vecblas_set_pointer_mode(handle, VECBLAS_POINTER_MODE_DEVICE));
    cudaStream_t stream = begin_capture(handle);
    for (int i = 0; i < BRANCHES; i++) {
        start_branch(stream);
        ok(vecblas_sasum(handle, N, x, 1, sums + i));
    }
    cudaGraphExec_t exec = end_capture(handle, stream);
    for (int replay = 1; replay <= 2; replay++) {
        cuda_ok(cudaGraphLaunch(exec, NULL));
        cuda_ok(launch_add(NULL, x, N, 1));
        assert_all(sums, BRANCHES, (float)(replay * N));
    }
    cuda_ok(cudaGraphExecDestroy(exec));

    x = device_floats(MOST_SCRATCH, 1);
    const int64_t before = free_bytes();
    stream = begin_capture(handle);
    for (int i = 0; i < 1000; i++) {
        start_branch(stream);
        ok(vecblas_sasum(handle, MOST_SCRATCH, x, 1, sums + i));
    }
    cudaGraph_t graph = captured_graph(handle, stream);
    assert_true(before - free_bytes() > 4 * SLACK);
    cuda_ok(cudaGraphDestroy(graph));
    assert_memory_returns_to(before);
}

static void a_graph_keeps_nothing_else_of_its_handle(void **state)
{
    enum { HANDLES = 100 };
    float *x = device_floats(LONG, 1), *sum = device_floats(1, 0);
    cudaGraph_t graphs[HANDLES];
    const int64_t before = free_bytes();
    for (int i = 0; i < HANDLES; i++) {
        vecblas_handle own = new_handle(NULL);
        ok(vecblas_set_pointer_mode(own, VECBLAS_POINTER_MODE_DEVICE));
        cudaStream_t stream = begin_capture(own);
        ok(vecblas_sasum(own, LONG, x, 1, sum));
        graphs[i] = captured_graph(own, stream);
        ok(vecblas_destroy(own));
    }
    assert_true(before - free_bytes() <= 2 * SLACK);
    for (int i = 0; i < HANDLES; i++)
        cuda_ok(cudaGraphDestroy(graphs[i]));
    assert_memory_returns_to(before);
}

static void new_graphs_reuse_what_dead_ones_had(void **state)
{
    float *x = device_floats(LONG + 2000, 1), *sum = device_floats(1, 1);
    int64_t before = 0;
    ok(vecblas_set_pointer_mode(handle, VECBLAS_POINTER_MODE_DEVICE));
    for (int i = 0; i < 2000; i++) {
        before = i == 200 ? free_bytes() : before;
        cudaStream_t stream = begin_capture(handle);
        ok(vecblas_sasum(handle, LONG, x, 1, sum));
        ok(vecblas_sscal(handle, LONG + i, sum, x, 1));
        cuda_ok(cudaGraphExecDestroy(end_capture(handle, stream)));
    }
    assert_true(before - free_bytes() <= SLACK);
}

static int64_t heap_after_graphs(int count, const float *x, float *sum)
{
    cudaStream_t stream = new_stream();
    cudaGraph_t graph;
    ok(vecblas_set_stream(handle, stream));
    for (int i = 0; i < count; i++) {
        cuda_ok(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
        ok(vecblas_sasum(handle, LONG, x, 1, sum));
        cuda_ok(cudaStreamEndCapture(stream, &graph));
        cuda_ok(cudaGraphExecDestroy(executable_of(graph)));
    }
    ok(vecblas_set_stream(handle, NULL));
    cuda_ok(cudaStreamDestroy(stream));
    nanosleep(&(struct timespec){0, 100000000}, NULL); /* for CUDA to report the last of them gone */
    ok(vecblas_destroy(new_handle(NULL)));
    return (int64_t)mallinfo2().uordblks;
}

static void dead_graphs_keep_no_host_memory(void **state)
{
    enum { GRAPHS = 5000 };
    float *x = device_floats(LONG, 1), *sum = device_floats(1, 0);
    ok(vecblas_set_pointer_mode(handle, VECBLAS_POINTER_MODE_DEVICE));
    const int64_t before = heap_after_graphs(GRAPHS, x, sum);
    if (before == 0) /* a sanitizer has the heap, and looks for leaks itself */
        skip();
    assert_in_range(vb_max(heap_after_graphs(GRAPHS, x, sum) - before, 0), 0, 16 * GRAPHS);
}

TEST_GROUP(graph_memory, TEST(dead_graphs_keep_no_host_memory), TEST(a_long_chain_of_reductions_shares_its_scratch),
           TEST(reductions_that_share_scratch_are_right), TEST(independent_reductions_give_their_scratch_back),
           TEST(a_graph_keeps_nothing_else_of_its_handle), TEST(new_graphs_reuse_what_dead_ones_had))
