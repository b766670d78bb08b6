/* A handle used from other contexts, threads and processes than the one that made it. */
#include "contexts.h"
#include "streams.h"

#include <pthread.h>
#include <sys/wait.h>
#include <unistd.h>

/* Pinned memory is within every context's reach. */
static float *pinned_floats(int64_t n)
{
    void *x = NULL;
    cuda_ok(cudaMallocHost(&x, n * sizeof(float)));
    memset(x, 0, n * sizeof(float));
    return x;
}

/* The delays hold one side back, so work on a stream of another context would overtake it. */
static void default_streams_are_those_of_the_current_context(void **state)
{
    float *x = pinned_floats(LONG + 1), *total = x + LONG, sum, value = 0;
    EACH_OF(bool, green, true, false) {
        const other_context other = enter_new_context(green);
        cudaStream_t second = green ? cudaStreamLegacy : cudaStreamPerThread; /* a green one has none per thread */
        EACH_OF(cudaStream_t, stream, NULL, second, NULL, second) {
            ok(vecblas_set_stream(handle, stream));
            ok(vecblas_set_pointer_mode(handle, VECBLAS_POINTER_MODE_HOST));
            cuda_ok(launch_delay(stream, 2000));
            cuda_ok(launch_add(stream, x, LONG, 1));
            ok(vecblas_sasum(handle, LONG, x, 1, &sum));
            assert_true(sum == ++value * LONG);

            ok(vecblas_set_pointer_mode(handle, VECBLAS_POINTER_MODE_DEVICE));
            for (int i = 0; i < 10; i++)
                ok(vecblas_sasum(handle, LONG, x, 1, total));
            cuda_ok(launch_add(stream, total, 1, 1));
            cuda_ok(cudaStreamSynchronize(stream));
            ok(vecblas_synchronize(handle));
            assert_true(*total == value * LONG + 1);
        }
        end_context(other);
    }
    cuda_ok(cudaFreeHost(x));
}

static void a_green_contexts_streams_and_handles(void **state)
{
    enum { STREAMS = 12 };
    float *x = device_floats(LONG, 1), *sums = device_floats(STREAMS + 1, 0), sum;
    const other_context green = enter_new_context(true);
    vecblas_handle own = new_handle(NULL);
    ok(vecblas_set_pointer_mode(handle, VECBLAS_POINTER_MODE_DEVICE));
    for (int i = 0; i < STREAMS; i++) {
        cudaStream_t stream = new_stream();
        ok(vecblas_set_stream(handle, stream));
        ok(vecblas_sasum(handle, LONG, x, 1, sums + i));
        cuda_ok(cudaStreamSynchronize(stream));
        cuda_ok(cudaStreamDestroy(stream));
    }
    const vb_lease_list *leases = &gpu_of(handle)->leases.scratch;
    for (size_t i = 0; i < leases->count; i++) /* else destroying the handle could not wait for these streams */
        assert_false(leases->all[i]->is_unmarked);
    cudaStream_t stream = begin_capture(handle);
    ok(vecblas_sasum(handle, LONG, x, 1, sums + STREAMS));
    cudaGraphExec_t exec = end_capture(handle, stream);
    cuda_ok(cudaGraphLaunch(exec, NULL));
    cuda_ok(cudaStreamSynchronize(NULL));
    cuda_ok(cudaGraphExecDestroy(exec));
    end_context(green);
    assert_all(sums, STREAMS + 1, LONG);
    ok(vecblas_sasum(own, LONG, x, 1, &sum));
    ok(vecblas_destroy(own)); /* it outlives the green context */
    assert_true(sum == LONG);
}

static void a_handle_whose_context_has_ended_gives_a_status(void **state)
{
    float *x = pinned_floats(LONG), sum;
    const other_context first = enter_new_context(false);
    vecblas_handle own = new_handle(NULL);
    ok(vecblas_sasum(own, LONG, x, 1, &sum));
    end_context(first);
    for (int reborn = 0; reborn < 2; reborn++) { /* a new context may have the old one's address */
        const other_context second = reborn ? enter_new_context(false) : first;
        fails(vecblas_synchronize(own), NOT_INITIALIZED, "context");
        fails(vecblas_sscal(own, LONG, &(float){2}, x, 1), NOT_INITIALIZED, "context");
        fails(vecblas_malloc(own, &(void *){NULL}, 8), NOT_INITIALIZED, "context");
        if (reborn) {
            ok(vecblas_destroy(own));
            end_context(second);
        }
    }
    cuda_ok(cudaFreeHost(x));
}

static void *reduce_with_no_context(void *x)
{
    vecblas_handle own;
    float sums[2] = {0};
    CUcontext current;
    const bool failed = vecblas_sasum(handle, LONG, x, 1, sums) || vecblas_create(&own, VECBLAS_BACKEND_CUDA) ||
                        vecblas_sasum(own, LONG, x, 1, sums + 1) || vecblas_destroy(own) ||
                        DRIVER(cuCtxGetCurrent)(&current);
    return failed || current || sums[0] != LONG || sums[1] != LONG ? x : NULL;
}

static void a_thread_with_no_context_is_left_with_none(void **state)
{
    pthread_t thread;
    void *wrong;
    assert_int_equal(pthread_create(&thread, NULL, reduce_with_no_context, device_floats(LONG, 1)), 0);
    pthread_join(thread, &wrong);
    assert_null(wrong);
}

/* The number of the first thing that is wrong. */
static int use_after_fork(void)
{
    vecblas_handle own;
    float sum = 0;
    if (vecblas_create(&own, VECBLAS_BACKEND_CUDA) != VECBLAS_STATUS_NOT_INITIALIZED ||
        !strstr(vecblas_last_error(), "fork"))
        return 1;
    if (vecblas_synchronize(handle) != VECBLAS_STATUS_NOT_INITIALIZED)
        return 2;
    if (vecblas_create(&own, VECBLAS_BACKEND_AUTO) || vecblas_sasum(own, 2, (float[]){1, -2}, 1, &sum))
        return 3;
    return sum == 3 ? 0 : 4;
}

static void the_child_of_a_fork_gets_the_host(void **state)
{
    int status;
    const pid_t child = fork();
    if (child == 0)
        _exit(use_after_fork());
    assert_int_equal(waitpid(child, &status, 0), child);
    assert_int_equal(status, 0);
}

TEST_GROUP(contexts, TEST(default_streams_are_those_of_the_current_context), TEST(a_green_contexts_streams_and_handles),
           TEST(a_handle_whose_context_has_ended_gives_a_status), TEST(a_thread_with_no_context_is_left_with_none),
           TEST(the_child_of_a_fork_gets_the_host))
