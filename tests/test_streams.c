/* Order within a stream, and work in flight on several. */
#include "streams.h"

#include <pthread.h>
#include <time.h>

/* Each call reads what the one before wrote, from other blocks. */
static void chains_of_dependent_calls(void **state)
{
    const int rounds = options.quick || emulated_driver ? 3 : 200;
    cudaStream_t stream = new_stream();
    ok(vecblas_set_pointer_mode(handle, VECBLAS_POINTER_MODE_DEVICE));
    EACH_OF(int64_t, n, 16, 4096, LONG, options.quick || emulated_driver ? 512 : 1 << 22) {
        float *x = device_floats(n + 1, 0), *y = device_floats(n + 1, 0), *one = device_floats(1, 1);
        float *scalars = device_floats(2, (float)n), *total = device_floats(1, 0);
        ok(vecblas_set_stream(handle, stream));
        for (int round = 0; round < rounds; round++) {
            cuda_ok(launch_add(stream, x, n, 1));
            ok(vecblas_scopy(handle, n, x, 1, y + 1, -1));
            ok(vecblas_saxpy(handle, n, one, one, 0, y + 1, 1));
            ok(vecblas_sswap(handle, n, x, -1, y + 1, 1));
            ok(vecblas_sasum(handle, n, x, 1, scalars));
            ok(vecblas_sdiv(handle, 1, scalars + 1, scalars, 1));
            ok(vecblas_sfill(handle, n, scalars, x, 1));
            ok(vecblas_saxpy(handle, 1, one, x + n - 1, 1, total, 1));
        }
        assert_all(x, n, 2.0F * (float)rounds);
        assert_all(total, 1, (float)(rounds * (rounds + 1)));
    }
    cuda_ok(cudaStreamDestroy(stream));
}

static void calls_do_not_wait_and_read_scalars_at_the_right_time(void **state)
{
    float *x = device_floats(LONG, 1), *on_gpu = device_floats(1, 1), alpha = 1;
    ok(vecblas_sscal(handle, LONG, &alpha, x, 1)); /* loading a kernel may wait */
    cuda_ok(launch_add(NULL, on_gpu, 1, 1));
    cuda_ok(cudaDeviceSynchronize());

    const gate g = closed_gate();
    ok(vecblas_set_stream(handle, g.stream));
    alpha = 2;
    ok(vecblas_sscal(handle, LONG, &alpha, x, 1));
    alpha = NAN;
    cuda_ok(launch_add(g.stream, on_gpu, 1, 1));
    ok(vecblas_set_pointer_mode(handle, VECBLAS_POINTER_MODE_DEVICE));
    ok(vecblas_sscal(handle, LONG, on_gpu, x, 1));
    assert_true(is_holding(g));
    ok(vecblas_set_stream(handle, NULL));
    open_gate(g);
    assert_all(x, LONG, 6);
}

static void a_host_result_means_earlier_work_is_complete(void **state)
{
    float *pinned, *x = device_floats(LONG, 1), result;
    cuda_ok(cudaMallocHost((void **)&pinned, LONG * sizeof *pinned));
    for (int round = 1; round <= (options.quick || emulated_driver ? 2 : 200); round++) {
        ok(vecblas_sfill(handle, LONG, &(float){(float)round}, pinned, 1));
        ok(vecblas_sasum(handle, 1, x, 1, &result));
        assert_true(pinned[LONG - 1] == (float)round);
        ok(vecblas_saxpy_dot(handle, LONG, &(float){1}, x, 1, pinned, 1, x, 1, &result));
        for (int i = LONG - 1; i >= 0; i -= 509)
            assert_true(pinned[i] == (float)round + 1);
    }
    pinned[0] = 0;
    cuda_ok(launch_delay(NULL, 2000));
    cuda_ok(launch_add(NULL, pinned, 1, 1));
    ok(vecblas_sasum(handle, 0, x, 1, &result)); /* even with nothing to add up */
    assert_true(pinned[0] == 1);
    cuda_ok(cudaFreeHost(pinned));
}

/* More streams than the handle starts with scratch areas and textures for, destroyed with their work in flight. */
static void one_handle_with_work_in_flight_on_many_streams(void **state)
{
    enum { STREAMS = 80, REPEATS = 3 };
    float *x[STREAMS], *sums = device_floats((int64_t)STREAMS * REPEATS, 0), *two = device_floats(1, 2),
                       got[STREAMS][REPEATS];
    for (int s = 0; s < STREAMS; s++)
        x[s] = device_floats(LONG, (float)s);
    ok(vecblas_set_pointer_mode(handle, VECBLAS_POINTER_MODE_DEVICE));
    ok(vecblas_sscal(handle, LONG, two, x[0], 1));
    ok(vecblas_sasum(handle, LONG, x[0], 1, sums));
    ok(vecblas_synchronize(handle));

    for (int round = 0; round < (options.quick ? 1 : 3); round++) {
        const gate g = closed_gate();
        for (int s = 0; s < STREAMS; s++) {
            cudaStream_t stream = new_stream();
            cuda_ok(cudaStreamWaitEvent(stream, g.event, 0));
            ok(vecblas_set_stream(handle, stream));
            ok(vecblas_sscal(handle, LONG, two, x[s], 1));
            for (int i = 0; i < REPEATS; i++)
                ok(vecblas_sasum(handle, LONG, x[s], 1, sums + (int64_t)s * REPEATS + i));
            cuda_ok(cudaStreamDestroy(stream));
        }
        assert_true(is_holding(g)); /* so no call waited for it */
        ok(vecblas_set_stream(handle, NULL));
        open_gate(g);
        download(got, sums, sizeof got);
        for (int s = 0; s < STREAMS; s++)
            for (int i = 0; i < REPEATS; i++)
                assert_true(got[s][i] == (float)(s * LONG) * (float)(2 << round));
    }
}

static void streams_are_destroyed_with_work_in_flight(void **state)
{
    const int rounds = options.quick ? 20 : emulated_driver ? 100 : 4000, N = emulated_driver ? LONG : 3000000;
    float *x = device_floats(N, 1), *sums = device_floats(rounds, 0);
    ok(vecblas_set_pointer_mode(handle, VECBLAS_POINTER_MODE_DEVICE));
    for (int round = 0; round < rounds; round++) {
        cudaStream_t stream = new_stream();
        cuda_ok(round % 4 ? 0 : launch_delay(stream, 200));
        ok(vecblas_set_stream(handle, stream));
        ok(vecblas_sdot(handle, N, x, 1, x, 1, sums + round));
        cuda_ok(cudaStreamDestroy(stream));
    }
    ok(vecblas_set_stream(handle, NULL));
    cuda_ok(cudaDeviceSynchronize());
    assert_all(sums, rounds, N);
}

/* No other test of this group uses doubles, so these kernels are not loaded yet. */
static void a_routines_first_call_does_not_wait(void **state)
{
    double *x = on_device(NULL, LONG * sizeof *x), *k = DEVICE_ARRAY(double, 3, 0);
    vecblas_handle own = new_handle(NULL);
    const gate g = closed_gate();
    ok(vecblas_set_stream(own, g.stream));
    ok(vecblas_set_pointer_mode(own, VECBLAS_POINTER_MODE_DEVICE));
    ok(vecblas_dfill(own, LONG, k, x, 1));
    ok(vecblas_dnrm2(own, LONG, x, 1, k + 1));
    assert_true(is_holding(g));
    open_gate(g);
    ok(vecblas_destroy(own));
    assert_holds(k, double, 3, 3 * sqrt(LONG));
}

typedef struct {
    float *x, value;
    int wrong;
} worker;

static void *reduce_repeatedly(void *given)
{
    worker *w = given;
    for (int round = 0; round < (options.quick ? 3 : emulated_driver ? 20 : 500); round++) {
        float sum = 0;
        w->wrong += vecblas_sasum(handle, LONG, w->x, 1, &sum) || sum != w->value * LONG;
    }
    return NULL;
}

static void threads_share_a_handle_on_their_own_streams(void **state)
{
    enum { THREADS = 12 };
    pthread_t threads[THREADS];
    worker workers[THREADS];
    for (int i = 0; i < THREADS; i++)
        workers[i] = (worker){device_floats(LONG, (float)i), (float)i};
    ok(vecblas_set_stream(handle, cudaStreamPerThread));
    for (int i = 0; i < THREADS; i++)
        assert_int_equal(pthread_create(&threads[i], NULL, reduce_repeatedly, &workers[i]), 0);
    for (int i = 0; i < THREADS; i++)
        pthread_join(threads[i], NULL);
    for (int i = 0; i < THREADS; i++)
        assert_int_equal(workers[i].wrong, 0);
}

static void *open_later(void *open)
{
    nanosleep(&(struct timespec){0, 50000000}, NULL);
    lift(open);
    return NULL;
}

static void long_waits_and_destroy_outlast_the_work(void **state)
{
    float *x = device_floats(LONG, 1), *sum = device_floats(1, 0), result = 0;
    for (int destroying = 0; destroying < 2; destroying++) {
        vecblas_handle own = new_handle(NULL);
        pthread_t thread;
        const gate g = closed_gate();
        assert_int_equal(pthread_create(&thread, NULL, open_later, (void *)g.open), 0);
        ok(vecblas_set_stream(own, g.stream));
        ok(vecblas_set_pointer_mode(own, (vecblas_pointer_mode)destroying));
        ok(vecblas_sasum(own, LONG, x, 1, destroying ? sum : &result));
        ok(vecblas_destroy(own));
        pthread_join(thread, NULL);
        open_gate(g);
    }
    assert_true(result == LONG);
    assert_all(sum, 1, LONG);
}

static void the_callers_error_and_device_are_left_alone(void **state)
{
    if (options.quick) /* compute-sanitizer reports the deliberate error */
        skip();
    float *x = device_floats(LONG, 1), result;
    void *too_much;
    int before, after;
    cuda_ok(cudaGetDevice(&before));
    assert_int_equal(cudaSetDevice(-1), cudaErrorInvalidDevice);
    ok(vecblas_sasum(handle, LONG, x, 1, &result));
    fails(vecblas_malloc(handle, &too_much, (size_t)1 << 50), ALLOC_FAILED, "no GPU memory");
    assert_int_equal(cudaGetLastError(), cudaErrorInvalidDevice);
    cuda_ok(cudaGetDevice(&after));
    assert_int_equal(before, after);
}

TEST_GROUP(streams, TEST(chains_of_dependent_calls), TEST(calls_do_not_wait_and_read_scalars_at_the_right_time),
           TEST(a_host_result_means_earlier_work_is_complete), TEST(one_handle_with_work_in_flight_on_many_streams),
           TEST(streams_are_destroyed_with_work_in_flight), TEST(a_routines_first_call_does_not_wait),
           TEST(threads_share_a_handle_on_their_own_streams), TEST(long_waits_and_destroy_outlast_the_work),
           TEST(the_callers_error_and_device_are_left_alone))
