/* Kinds of GPU that no one machine has, and what only a driver can count. */
#include "api/siblings.h"
#include "standin.h"
#include "streams.h"

static int start(void **state)
{
    handle = new_handle(NULL);
    return 0;
}

static int stop(void **state)
{
    standin = (standin_machine){0};
    return restore_handle(state) || vecblas_destroy(handle) || cudaDeviceReset();
}

static void a_gpu_with_no_code_is_not_taken_for_the_host(void **state)
{
    vecblas_handle own;
    float *device, x = 1;
    standin.loading_error = CUDA_ERROR_NO_BINARY_FOR_GPU;
    fails(vecblas_create(&own, VECBLAS_BACKEND_CUDA), ARCH_MISMATCH, "gpu_archs");
    setenv("VECBLAS_TRACE", "1", 1);
    start_listening();
    const vecblas_status created = vecblas_create(&own, VECBLAS_BACKEND_AUTO);
    const char *trace = stop_listening();
    unsetenv("VECBLAS_TRACE");
    ok(created);
    assert_non_null(strstr(strstr(trace, "since "), "no kernel image"));

    cuda_ok(cudaMalloc((void **)&device, 64));
    refused(vecblas_sscal(own, 4, &(float){2}, device, 1), "no kernel image");
    refused(vecblas_sscal(own, 1, device, &x, 1), "device memory");
    refused(vecblas_get_vector(own, 1, sizeof x, device, 1, &x, 1), "device memory");
    ok(vecblas_sscal(own, 1, &(float){2}, &x, 1));
    assert_true(x == 2);
    ok(vecblas_destroy(own));
    cuda_ok(cudaFree(device));
    standin.loading_error = CUDA_SUCCESS;
}

/* Those that cuda.h lists for cuLibraryLoadData, and what drivers give besides. */
static void auto_takes_the_host_whenever_the_kernels_are_rejected(void **state)
{
    vecblas_handle own;
    vecblas_backend taken;
    EACH_OF(CUresult, error, CUDA_ERROR_DEINITIALIZED, CUDA_ERROR_NOT_INITIALIZED, CUDA_ERROR_INVALID_VALUE,
            CUDA_ERROR_INVALID_PTX, CUDA_ERROR_UNSUPPORTED_PTX_VERSION, CUDA_ERROR_SHARED_OBJECT_SYMBOL_NOT_FOUND,
            CUDA_ERROR_SHARED_OBJECT_INIT_FAILED, CUDA_ERROR_JIT_COMPILER_NOT_FOUND, CUDA_ERROR_NOT_SUPPORTED,
            CUDA_ERROR_JIT_COMPILATION_DISABLED, CUDA_ERROR_INVALID_IMAGE) {
        standin.loading_error = error;
        ok(vecblas_create(&own, VECBLAS_BACKEND_AUTO));
        ok(vecblas_get_backend(own, &taken));
        assert_int_equal(taken, VECBLAS_BACKEND_HOST);
        ok(vecblas_destroy(own));
    }
    standin.loading_error = CUDA_ERROR_OUT_OF_MEMORY;
    fails(vecblas_create(&own, VECBLAS_BACKEND_AUTO), ALLOC_FAILED, "loading the kernels");
    standin.loading_error = CUDA_SUCCESS;
}

static void an_older_driver_is_named_with_the_toolkit(void **state)
{
    vecblas_handle own;
    char wanted[96];
    snprintf(wanted, sizeof wanted, "driver is for CUDA %d.8, and vecblas was built with CUDA %d.",
             CUDA_VERSION / 1000 - 1, CUDA_VERSION / 1000);
    standin = (standin_machine){CUDA_ERROR_INVALID_IMAGE, (CUDA_VERSION / 1000 - 1) * 1000 + 80};
    fails(vecblas_create(&own, VECBLAS_BACKEND_CUDA), ARCH_MISMATCH, wanted);
    assert_null(strstr(vecblas_last_error(), "gpu_archs"));
    standin = (standin_machine){0};
}

/* The work is on a stream that has gone, and uses the handle's scratch, its flags or its textures. */
static void destroy_waits_where_freeing_does_not(void **state)
{
    float *x = device_floats(LONG, 1), *k = DEVICE_ARRAY(float, 0, 1);
    cudaEvent_t end;
    cuda_ok(cudaEventCreate(&end));
    standin.frees_at_once = true;
    for (int use = 0; use < 2 + VB_TEXTURE; use++) {
        vecblas_handle own = new_handle(NULL);
        cudaStream_t stream = new_stream();
        ok(vecblas_set_stream(own, stream));
        ok(vecblas_set_pointer_mode(own, VECBLAS_POINTER_MODE_DEVICE));
        ok(vecblas_set_load_mode(own, use == 2 ? VECBLAS_LOAD_MODE_TEXTURE : VECBLAS_LOAD_MODE_PLAIN));
        cuda_ok(launch_delay(stream, 300000));
        if (use == 0)
            ok(vecblas_sasum(own, LONG, x, 1, k));
        else
            ok(use == 1 ? vecblas_sdiv(own, LONG, k + 1, x, 1) : vecblas_sscal(own, LONG, k + 1, x, 1));
        cuda_ok(cudaEventRecord(end, stream));
        cuda_ok(cudaStreamDestroy(stream));
        ok(vecblas_destroy(own));
        cuda_ok(cuEventQuery(end));
    }
    cuda_ok(cudaEventDestroy(end));
}

/* A result this quick would be seen by watching for it, with no wait. */
static void assert_every_result_is_waited_for(vecblas_handle on)
{
    enum { CALLS = 200 };
    float *x = device_floats(2, 1), sum;
    const int64_t before = standin_waits();
    for (int i = 0; i < CALLS; i++) {
        ok(vecblas_sasum(on, 2, x, 1, &sum));
        assert_true(sum == 2);
    }
    assert_int_equal(standin_waits() - before, CALLS);
}

static void a_blocking_or_yielding_device_is_not_spun_on(void **state)
{
    EACH_OF(unsigned, flags, cudaDeviceScheduleBlockingSync, cudaDeviceScheduleYield) {
        cuda_ok(cudaSetDeviceFlags(flags));
        assert_every_result_is_waited_for(handle);
    }
}

static void a_gpu_that_locks_managed_memory_is_really_waited_for(void **state)
{
    standin.locks_managed = true;
    vecblas_handle own = new_handle(NULL);
    assert_every_result_is_waited_for(own);
    ok(vecblas_destroy(own));
}

static void a_gpu_that_reaches_pageable_memory_is_given_it(void **state)
{
    float x[] = {1, 2}, sum;
    refused(vecblas_sasum(handle, 2, x, 1, &sum), "cannot reach");
    standin.reaches_pageable = true;
    vecblas_handle own = new_handle("VECBLAS_CHECK");
    ok(vecblas_sasum(own, 2, x, 1, &sum));
    ok(vecblas_destroy(own));
    assert_true(sum == 3);
}

static void no_asynchronous_call_waits(void **state)
{
    enum { N = 9001 };
    arguments a = {N, .inc = {1, 1, 1}, .result = on_device(NULL, 16)};
    for (int v = 0; v < 3; v++)
        a.v[v] = on_device(NULL, N * 16);
    a.k[0] = a.k[1] = DEVICE_ARRAY(double, -2.1, -2.1, -2.1, -2.1, -2.1);
    ok(vecblas_set_pointer_mode(handle, VECBLAS_POINTER_MODE_DEVICE));
    vecblas_set_load_mode(handle, VECBLAS_LOAD_MODE_TEXTURE);
    const int64_t before = standin_waits();
    EACH_ROUTINE(r) {
        cudaStream_t stream = new_stream();
        cuda_ok(launch_delay(stream, 100));
        ok(vecblas_set_stream(handle, stream));
        ok(r->single(handle, &a));
        cuda_ok(cudaStreamDestroy(stream));
        stream = begin_capture(handle);
        ok(r->single(handle, &a));
        cuda_ok(cudaGraphDestroy(captured_graph(handle, stream)));
        assert_int_equal(standin_waits(), before);
    }
    cuda_ok(cudaDeviceSynchronize());
}

typedef enum { FORKS_IN_ONE_CAPTURE, LIVE_GRAPHS, HELD_STREAMS } crowd;

static int64_t driver_calls_for(crowd kind, int count)
{
    float *x = device_floats(4100, 1), *sum = device_floats(count, 0);
    cudaGraph_t *graphs = on_host(count * sizeof(cudaGraph_t));
    vecblas_handle own = new_handle(NULL);
    ok(vecblas_set_pointer_mode(own, VECBLAS_POINTER_MODE_DEVICE));
    const gate g = closed_gate();
    const int64_t before = standin_calls();
    cudaStream_t stream = NULL;
    for (int i = 0; i < count; i++) {
        stream = kind == HELD_STREAMS ? new_stream() : stream ? stream : begin_capture(own);
        if (kind == HELD_STREAMS) {
            cuda_ok(cudaStreamWaitEvent(stream, g.event, 0));
            ok(vecblas_set_stream(own, stream));
        } else if (i % 2)
            start_branch(stream);
        ok(vecblas_sasum(own, 4100, x, 1, sum + i));
        if (kind == HELD_STREAMS) {
            cuda_ok(cudaStreamDestroy(stream));
        } else if (kind == LIVE_GRAPHS || i == count - 1) {
            graphs[i] = captured_graph(own, stream);
            stream = NULL;
        }
    }
    const int64_t calls = standin_calls() - before;
    open_gate(g);
    for (int i = 0; i < count; i++)
        cuda_ok(graphs[i] ? cudaGraphDestroy(graphs[i]) : cudaSuccess);
    ok(vecblas_destroy(own));
    return calls;
}

static void the_work_of_a_call_does_not_grow_with_the_calls_before_it(void **state)
{
    EACH_OF(crowd, kind, FORKS_IN_ONE_CAPTURE, LIVE_GRAPHS, HELD_STREAMS)
        assert_in_range(driver_calls_for(kind, 2000), 2000, 12 * driver_calls_for(kind, 200));
}

static int64_t driver_calls_of_swap(vecblas_handle on, float *x)
{
    const int64_t before = standin_calls();
    ok(vecblas_sswap(on, 2, x, 1, x + 2, 1));
    return standin_calls() - before;
}

/* As the preload's handles do. */
static void a_trusting_handle_asks_about_vectors_only_when_checking(void **state)
{
    float *x = device_floats(4, 1), on_stack[2] = {0};
    vecblas_handle checked = new_handle("VECBLAS_CHECK");
    driver_calls_of_swap(handle, x); /* which finds the kernel */
    const int64_t asking = driver_calls_of_swap(handle, x);
    vecblas_private_trust_kernel_memory(handle);
    vecblas_private_trust_kernel_memory(checked);
    assert_int_equal(driver_calls_of_swap(handle, x), asking - 2);
    refused(vecblas_sasum(handle, 2, x, 1, x + 2), "the pointer mode is host");
    refused(vecblas_sswap(checked, 2, x, 1, on_stack, 1), "y = ");
    ok(vecblas_destroy(checked));
}

/* It lasts for the process, so this comes last. */
static void finding_no_device_is_not_repeated(void **state)
{
    vecblas_handle own;
    standin_fail_call(1, CUDA_ERROR_NO_DEVICE);
    fails(vecblas_create(&own, VECBLAS_BACKEND_CUDA), NOT_INITIALIZED, "no usable GPU");
    const int64_t calls = standin_calls();
    fails(vecblas_create(&own, VECBLAS_BACKEND_CUDA), NOT_INITIALIZED, "no usable GPU");
    assert_int_equal(standin_calls(), calls);
}

#define WITH_HANDLE(function) cmocka_unit_test_setup_teardown(function, start, stop)

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_gpu_with_no_code_is_not_taken_for_the_host),
        cmocka_unit_test(auto_takes_the_host_whenever_the_kernels_are_rejected),
        cmocka_unit_test(an_older_driver_is_named_with_the_toolkit),
        WITH_HANDLE(destroy_waits_where_freeing_does_not),
        WITH_HANDLE(a_blocking_or_yielding_device_is_not_spun_on),
        WITH_HANDLE(a_gpu_that_locks_managed_memory_is_really_waited_for),
        WITH_HANDLE(a_gpu_that_reaches_pageable_memory_is_given_it),
        WITH_HANDLE(no_asynchronous_call_waits),
        WITH_HANDLE(the_work_of_a_call_does_not_grow_with_the_calls_before_it),
        WITH_HANDLE(a_trusting_handle_asks_about_vectors_only_when_checking),
        cmocka_unit_test(finding_no_device_is_not_repeated),
    };
    options.gpu = true;
    return cmocka_run_group_tests(tests, NULL, NULL);
}
