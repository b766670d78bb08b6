/* Device-wide states. These tests reset and finally ruin the CUDA context, so they have a process to themselves. */
#include "streams.h"

#include <pthread.h>
#include <time.h>

static void a_new_handle_works_after_a_device_reset(void **state)
{
    if (cublas)
        cuda_ok(cublasDestroy(cublas));
    cublas = NULL;
    cuda_ok(cudaDeviceReset());
    vecblas_handle stale = handle;
    handle = new_handle(NULL);
    float *x = device_floats(LONG, 1), sum;
    ok(vecblas_destroy(stale));
    ok(vecblas_sasum(handle, LONG, x, 1, &sum));
    assert_true(sum == LONG);
}

static void *count_cpu_time(void *x)
{
    float sum = 0;
    struct timespec used[2];
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &used[0]);
    const bool right = vecblas_sasum(handle, LONG, x, 1, &sum) == VECBLAS_STATUS_SUCCESS && sum == LONG;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &used[1]);
    const double seconds =
        (double)(used[1].tv_sec - used[0].tv_sec) + (double)(used[1].tv_nsec - used[0].tv_nsec) * 1e-9;
    return right && seconds < 0.15 ? NULL : x;
}

/* The thread waits for 0.3 s, and would use as much CPU time if it spun. */
static void a_blocking_device_is_not_spun_on(void **state)
{
    float *x = device_floats(LONG, 1);
    pthread_t thread;
    void *wrong;
    cuda_ok(cudaSetDeviceFlags(cudaDeviceScheduleBlockingSync));
    const gate g = closed_gate();
    ok(vecblas_set_stream(handle, g.stream));
    assert_int_equal(pthread_create(&thread, NULL, count_cpu_time, x), 0);
    nanosleep(&(struct timespec){0, 300000000}, NULL);
    *g.open = 1;
    pthread_join(thread, &wrong);
    open_gate(g);
    cuda_ok(cudaSetDeviceFlags(cudaDeviceScheduleAuto));
    assert_null(wrong);
}

static void a_failed_stream_ends_the_wait_with_an_error(void **state)
{
    float *x, sum = -1;
    ok(vecblas_malloc(handle, (void **)&x, LONG * sizeof *x));
    cuda_ok(launch_trap(NULL));
    fails(vecblas_sasum(handle, LONG, x, 1, &sum), EXECUTION_FAILED, "vecblas_sasum");
    assert_true(sum == -1);
    fails(vecblas_synchronize(handle), EXECUTION_FAILED, "CUDA error");
}

TEST_GROUP(failure, TEST(a_new_handle_works_after_a_device_reset), TEST(a_blocking_device_is_not_spun_on),
           cmocka_unit_test(a_failed_stream_ends_the_wait_with_an_error))
