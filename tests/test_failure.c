/* Device-wide states. These tests reset and finally ruin the CUDA context, so they have a process to themselves. */
#include "cases.h"
#include "streams.h"

static void a_new_handle_works_after_a_device_reset(void **state)
{
    free_case_memory();
    if (cublas)
        cuda_ok(cublasDestroy(cublas));
    cublas = NULL;
    cuda_ok(cudaDeviceReset());
    vecblas_handle stale = handle;
    handle = new_handle(NULL);
    float *x = device_floats(LONG, 1), sum;
    fails(vecblas_synchronize(stale), NOT_INITIALIZED, "context");
    ok(vecblas_destroy(stale));
    ok(vecblas_sasum(handle, LONG, x, 1, &sum));
    assert_true(sum == LONG);
}

/* That it is not spun on is counted on the stand-in. */
static void a_blocking_device_gives_host_results(void **state)
{
    float *x = device_floats(LONG, 1), sum = 0;
    cuda_ok(cudaSetDeviceFlags(cudaDeviceScheduleBlockingSync));
    cuda_ok(launch_delay(NULL, 2000));
    cuda_ok(launch_add(NULL, x, LONG, 1));
    ok(vecblas_sasum(handle, LONG, x, 1, &sum));
    cuda_ok(cudaSetDeviceFlags(cudaDeviceScheduleAuto));
    assert_true(sum == 2 * LONG);
}

static void a_failed_stream_ends_the_wait_with_an_error(void **state)
{
    float *x, sum = -1;
    ok(vecblas_malloc(handle, (void **)&x, LONG * sizeof *x));
    cuda_ok(launch_trap(NULL));
    fails(vecblas_sasum(handle, LONG, x, 1, &sum), EXECUTION_FAILED, "vecblas_sasum");
    assert_true(sum == -1);
    fails(vecblas_synchronize(handle), EXECUTION_FAILED, "CUDA error");
    ok(vecblas_free(handle, NULL));
}

TEST_GROUP(failure, TEST(a_new_handle_works_after_a_device_reset), TEST(a_blocking_device_gives_host_results),
           cmocka_unit_test(a_failed_stream_ends_the_wait_with_an_error))
