/* Stream capture and replay. */
#include "cases.h"
#include "streams.h"

#include <pthread.h>

static void every_routine_can_be_captured(void **state)
{
    cudaStream_t stream = new_stream();
    ok(vecblas_set_stream(handle, stream));
    EACH_ROUTINE(r) {
        check_case((test_case){r, 9001, {1, 1, 1}, .device_scalars = true, .in_graph = true});
        check_case((test_case){r, 9001, {r->kind == SWAP ? 0 : 2, -1, 1}, .in_graph = true});
    }
    cuda_ok(cudaStreamDestroy(stream));
}

/* The handle is new when the capture starts, and gone before the first replay. */
static void a_graph_replays_and_outlives_its_handle(void **state)
{
    float *x = device_floats(LONG, 0), *y = device_floats(LONG, 0), *k = DEVICE_ARRAY(float, 1, 0, 0);
    vecblas_handle own = new_handle(NULL);
    ok(vecblas_set_pointer_mode(own, VECBLAS_POINTER_MODE_DEVICE));
    cudaStream_t stream = begin_capture(own);
    cuda_ok(launch_add(stream, x, LONG, 1));
    ok(vecblas_scopy(own, LONG, x, 1, y, 1));
    ok(vecblas_sdiv(own, LONG, k + 2, y, 1)); /* by zero, so that it raises the handle's flag */
    ok(vecblas_sasum(own, LONG, y, 1, k + 1));
    cudaGraphExec_t exec = end_capture(own, stream);
    ok(vecblas_destroy(own));

    for (int replay = 1; replay <= 20; replay++) {
        cuda_ok(cudaGraphLaunch(exec, NULL));
        assert_all(k + 1, 1, (float)(replay * LONG));
        ok(vecblas_destroy(new_handle(NULL)));
    }
    cuda_ok(cudaGraphExecDestroy(exec));
}

static void graphs_and_streams_reduce_at_once(void **state)
{
    enum { GRAPHS = 70 };
    float *x[GRAPHS], *y = device_floats(LONG, 100), *sums = device_floats(GRAPHS + 1, 0), *one = device_floats(1, 1);
    cudaGraphExec_t execs[GRAPHS];
    ok(vecblas_set_pointer_mode(handle, VECBLAS_POINTER_MODE_DEVICE));
    for (int i = 0; i < GRAPHS; i++) {
        x[i] = device_floats(LONG, (float)i);
        cudaStream_t stream = begin_capture(handle);
        ok(vecblas_sscal(handle, LONG, one, x[i], 1));
        ok(vecblas_sasum(handle, LONG, x[i], 1, sums + i));
        execs[i] = end_capture(handle, stream);
        cuda_ok(cudaGraphUpload(execs[i], NULL));
    }
    for (int round = 0; round < (options.quick ? 1 : emulated_driver ? 2 : 5); round++) {
        cuda_ok(cudaMemset(sums, 0, (GRAPHS + 1) * sizeof *sums));
        cuda_ok(cudaDeviceSynchronize());
        const gate g = closed_gate();
        ok(vecblas_set_stream(handle, g.stream));
        for (int i = 0; i < GRAPHS; i++) {
            cudaStream_t stream = new_stream();
            cuda_ok(cudaStreamWaitEvent(stream, g.event, 0));
            cuda_ok(cudaGraphLaunch(execs[i], stream));
            cuda_ok(cudaStreamDestroy(stream));
            ok(vecblas_sasum(handle, LONG, y, 1, sums + GRAPHS));
        }
        ok(vecblas_set_stream(handle, NULL));
        open_gate(g);
        for (int i = 0; i <= GRAPHS; i++)
            assert_all(sums + i, 1, (float)((i < GRAPHS ? i : 100) * LONG));
    }
    for (int i = 0; i < GRAPHS; i++)
        cuda_ok(cudaGraphExecDestroy(execs[i]));
}

static void branches_of_one_graph_reduce_at_once(void **state)
{
    enum { BRANCHES = 8, N = 16 * LONG };
    float *x[BRANCHES], *sums = device_floats(BRANCHES, 0);
    cudaStream_t branches[BRANCHES];
    cudaEvent_t fork, join;
    cuda_ok(cudaEventCreate(&fork));
    cuda_ok(cudaEventCreate(&join));
    for (int i = 0; i < BRANCHES; i++) {
        x[i] = device_floats(N, (float)i);
        branches[i] = new_stream();
    }
    ok(vecblas_set_pointer_mode(handle, VECBLAS_POINTER_MODE_DEVICE));
    cudaStream_t trunk = begin_capture(handle);
    cuda_ok(cudaEventRecord(fork, trunk));
    for (int i = 0; i < BRANCHES; i++) {
        cuda_ok(cudaStreamWaitEvent(branches[i], fork, 0));
        ok(vecblas_set_stream(handle, branches[i]));
        ok(vecblas_sasum(handle, N, x[i], 1, sums + i));
        cuda_ok(cudaEventRecord(join, branches[i]));
        cuda_ok(cudaStreamWaitEvent(trunk, join, 0));
    }
    cudaGraphExec_t exec = end_capture(handle, trunk);
    for (int replay = 0; replay < (options.quick ? 1 : emulated_driver ? 2 : 50); replay++) {
        cuda_ok(cudaMemsetAsync(sums, 0, BRANCHES * sizeof *sums, NULL));
        cuda_ok(cudaGraphLaunch(exec, NULL));
        for (int i = 0; i < BRANCHES; i++)
            assert_all(sums + i, 1, (float)(i * N));
    }
    for (int i = 0; i < BRANCHES; i++)
        cuda_ok(cudaStreamDestroy(branches[i]));
    cuda_ok(cudaGraphExecDestroy(exec));
    cuda_ok(cudaEventDestroy(fork));
    cuda_ok(cudaEventDestroy(join));
}

static void calls_that_wait_are_refused_and_the_capture_stays_valid(void **state)
{
    float *x = device_floats(LONG, 1), result = -1;
    cudaStream_t stream = begin_capture(handle);
    refused(vecblas_sasum(handle, LONG, x, 1, &result), "capture");
    refused(vecblas_get_vector(handle, 1, sizeof result, x, 1, &result, 1), "capture");
    refused(vecblas_synchronize(handle), "capture");
    ok(vecblas_sscal(handle, LONG, &(float){2}, x, 1));
    cudaGraphExec_t exec = end_capture(handle, stream);
    cuda_ok(cudaGraphLaunch(exec, NULL));
    cuda_ok(cudaGraphLaunch(exec, NULL));
    cuda_ok(cudaGraphExecDestroy(exec));
    assert_all(x, LONG, 4);
    assert_true(result == -1);
}

static void branches_from_one_stream_reduce_at_once(void **state)
{
    enum { BRANCHES = 8 };
    float *x[BRANCHES], *sums = device_floats(BRANCHES, 0), wanted[BRANCHES];
    for (int i = 0; i < BRANCHES; i++) {
        x[i] = device_floats(LONG, (float)i);
        wanted[i] = (float)(i * LONG);
    }
    ok(vecblas_set_pointer_mode(handle, VECBLAS_POINTER_MODE_DEVICE));
    cudaStream_t stream = begin_capture(handle);
    for (int i = 0; i < BRANCHES; i++) {
        start_branch(stream);
        ok(vecblas_sasum(handle, LONG, x[i], 1, sums + i));
    }
    cudaGraphExec_t exec = end_capture(handle, stream);
    for (int replay = 0; replay < (emulated_driver ? 2 : 50); replay++) {
        cuda_ok(cudaGraphLaunch(exec, NULL));
        assert_device_equal(sums, wanted, sizeof wanted);
    }
    cuda_ok(cudaGraphExecDestroy(exec));
}

static void memory_that_the_graph_allocates(void **state)
{
    float *sum = device_floats(1, 0), *two = device_floats(1, 2), *x;
    ok(vecblas_set_pointer_mode(handle, VECBLAS_POINTER_MODE_DEVICE));
    cudaStream_t stream = begin_capture(handle);
    cuda_ok(cudaMallocAsync((void **)&x, LONG * sizeof *x, stream));
    int status = vecblas_sfill(handle, LONG, two, x, 1);
    status |= vecblas_sscal(handle, LONG, two, x, 1);
    status |= vecblas_sasum(handle, LONG, x, 1, sum);
    const int with_mallocs = vecblas_sscal(handle, 1, two, on_host(4), 1);
    ok(vecblas_set_pointer_mode(handle, VECBLAS_POINTER_MODE_HOST));
    const int as_host_scalar = vecblas_sscal(handle, 1, x, sum, 1);
    cuda_ok(cudaFreeAsync(x, stream));
    cudaGraphExec_t exec = end_capture(handle, stream);
    ok(status);
    assert_int_equal(as_host_scalar, VECBLAS_STATUS_INVALID_VALUE);
    int reaches_pageable;
    cuda_ok(cudaDeviceGetAttribute(&reaches_pageable, cudaDevAttrPageableMemoryAccess, 0));
    assert_int_equal(with_mallocs, reaches_pageable ? VECBLAS_STATUS_SUCCESS : VECBLAS_STATUS_INVALID_VALUE);
    cuda_ok(cudaGraphLaunch(exec, NULL));
    cuda_ok(cudaGraphExecDestroy(exec));
    assert_all(sum, 1, 4 * LONG);
}

static void *use_another_handle(void *x)
{
    vecblas_handle own;
    float sum = 0;
    cudaStream_t stream;
    bool wrong = cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking) ||
                 vecblas_create(&own, VECBLAS_BACKEND_CUDA) || vecblas_set_stream(own, stream) ||
                 vecblas_sasum(own, LONG, x, 1, &sum) || vecblas_synchronize(own) || vecblas_destroy(own) ||
                 cudaStreamDestroy(stream);
    return wrong || sum != LONG ? x : NULL;
}

static void another_threads_calls_do_not_spoil_a_capture(void **state)
{
    float *x = device_floats(LONG, 1);
    pthread_t thread;
    void *wrong;
    cudaStream_t stream = begin_capture(handle);
    assert_int_equal(pthread_create(&thread, NULL, use_another_handle, x), 0);
    pthread_join(thread, &wrong);
    cuda_ok(cudaGraphExecDestroy(end_capture(handle, stream)));
    assert_null(wrong);
}

TEST_GROUP(graphs, TEST(every_routine_can_be_captured), TEST(a_graph_replays_and_outlives_its_handle),
           TEST(graphs_and_streams_reduce_at_once), TEST(branches_of_one_graph_reduce_at_once),
           TEST(calls_that_wait_are_refused_and_the_capture_stays_valid), TEST(memory_that_the_graph_allocates),
           TEST(branches_from_one_stream_reduce_at_once), TEST(another_threads_calls_do_not_spoil_a_capture))
