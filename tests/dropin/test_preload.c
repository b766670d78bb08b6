/* libvecblas_preload in front of the mock, on the host back end. Built as a program and as a plug-in. */
#include "listen.h"
#include "mock/mock.h"

#include <pthread.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cmocka.h>

static const float two = 2;

static cublasHandle_t create_with(const char *flag)
{
    cublasHandle_t handle;
    setenv(flag, "1", 1);
    assert_int_equal(cublasCreate_v2(&handle), 0);
    return handle;
}

static const char *heard_from_scal(cublasHandle_t handle, float *x, int incx, int status)
{
    start_listening();
    const int got = cublasSscal_v2(handle, 1, &two, x, incx);
    const char *text = stop_listening();
    assert_int_equal(got, status);
    return text;
}

static void takes_level_1_and_leaves_the_rest(void **state)
{
    cublasHandle_t handle;
    float x[] = {1, 2, 3};
    assert_int_equal(cublasCreate_v2(&handle), 0);
    assert_int_equal(cublasSscal_v2(handle, 2, &two, x, 2), 0);
    assert_memory_equal(x, ((float[]){2, 2, 6}), sizeof x);
    assert_int_equal(cublasSgemm_v2(handle), MOCK_STATUS);
    assert_int_equal(mock_solver_run(), 0);
    assert_int_equal(cublasDestroy_v2(handle), 0);
    assert_int_equal(cublasSgemm_v2(handle), 1);
}

static void passes_on_what_vecblas_refuses(void **state)
{
    cublasHandle_t handle, unseen;
    float x[] = {1, 2, 3};
    assert_int_equal(cublasCreate_v2(&handle) || mock_create(&unseen), 0);
    assert_int_equal(cublasScopy_v2(handle, 2, x, 1, x + 1, 1), MOCK_STATUS);
    assert_string_equal(heard_from_scal(handle, NULL, 1, MOCK_STATUS), "");
    assert_int_equal(cublasSscal_v2(unseen, 1, &two, x, 1), MOCK_STATUS);
    assert_int_equal(cublasSscal_v2(NULL, 1, &two, x, 1), 1);
    assert_memory_equal(x, ((float[]){1, 2, 3}), sizeof x);
    assert_int_equal(cublasDestroy_v2(handle) || cublasDestroy_v2(unseen), 0);
}

static void follows_each_handles_settings(void **state)
{
    cublasHandle_t first = create_with("VECBLAS_TRACE"), second = create_with("VECBLAS_TRACE");
    float x = 1;
    cublasSetStream_v2(first, (void *)0x1230);
    cublasSetPointerMode_v2(first, 1);
    const char *text = heard_from_scal(first, &x, 1, 0);
    assert_true(strstr(text, "stream=0x1230") && strstr(text, "cublasSscal_v2(") && strstr(text, "mode=device"));
    text = heard_from_scal(second, &x, 1, 0);
    assert_true(!strstr(text, "stream=") && strstr(text, "mode=host"));
    assert_non_null(strstr(heard_from_scal(second, NULL, 1, MOCK_STATUS), "cublasSscal_v2: passed on to cuBLAS"));
    assert_int_equal(cublasDestroy_v2(first) || cublasDestroy_v2(second), 0);
    unsetenv("VECBLAS_TRACE");
}

/* Only the address's first owner traces, so silence shows that the next has a vecblas handle of its own. */
static void a_reused_address_starts_afresh(void **state)
{
    for (int seen = 0; seen < 2; seen++) {
        cublasHandle_t old = create_with("VECBLAS_TRACE"), again;
        unsetenv("VECBLAS_TRACE");
        float x = 1;
        assert_int_equal(seen ? cublasDestroy_v2(old) : mock_destroy(old), 0);
        assert_int_equal(cublasCreate_v2(&again), 0);
        assert_ptr_equal(again, old);
        assert_string_equal(heard_from_scal(again, &x, 1, 0), "");
        assert_int_equal(cublasDestroy_v2(again), 0);
        heard_from_scal(again, &x, 1, 1);
        assert_true(x == 2);
    }
}

static void check_mode_speaks(void **state)
{
    cublasHandle_t handle = create_with("VECBLAS_CHECK");
    float x = 1;
    assert_non_null(strstr(heard_from_scal(handle, &x, -1, 0), "cublasSscal_v2: warning: incx = -1"));
    assert_non_null(strstr(heard_from_scal(handle, NULL, 1, MOCK_STATUS), "x is NULL"));
    assert_int_equal(cublasDestroy_v2(handle), 0);
    unsetenv("VECBLAS_CHECK");
}

static void types_that_vecblas_lacks_are_passed_on(void **state)
{
    enum { FLOATS = 0, BYTES = 3 };
    cublasHandle_t handle;
    float x = 3;
    assert_int_equal(cublasCreate_v2(&handle), 0);
    assert_int_equal(cublasScalEx(handle, 1, &two, FLOATS, &x, FLOATS, 1, FLOATS), 0);
    assert_int_equal(cublasScalEx(handle, 1, &two, FLOATS, &x, BYTES, 1, FLOATS), MOCK_STATUS);
    assert_true(x == 6);
    assert_int_equal(cublasDestroy_v2(handle), 0);
}

static void make_calls_and_exit(void)
{
    cublasHandle_t handle;
    float x[4] = {0};
    setenv("VECBLAS_TRACE", "summary", 1);
    cublasCreate_v2(&handle);
    for (int i = 0; i < 5; i++)
        cublasSscal_v2(handle, 1, &two, i ? x : NULL, 1);
    for (int i = 0; i < 2; i++)
        cublasScopy_v2(handle, 2, x + i, 1, x + i + 1, 1);
    cublasDestroy_v2(handle);
    exit(0);
}

static void the_summary_counts_calls_by_their_fate(void **state)
{
    int status;
    fflush(NULL);
    start_listening();
    const pid_t child = fork();
    if (child == 0)
        make_calls_and_exit();
    waitpid(child, &status, 0);
    const char *text = stop_listening();
    assert_int_equal(status, 0);
    assert_non_null(strstr(text, " 4  cublasSscal_v2           taken\n"));
    assert_non_null(strstr(text, " 1  cublasSscal_v2           passed on to cuBLAS: x is NULL\n"));
    assert_non_null(strstr(text, " 2  cublasScopy_v2           passed on to cuBLAS: y = 0x"));
    assert_null(strstr(text, "path="));
}

enum { THREADS = 8, HANDLES_EACH = 16, ROUNDS = 200 };

static void *churn(void *shared)
{
    int wrong = 0;
    for (int round = 0; round < ROUNDS; round++) {
        cublasHandle_t handles[HANDLES_EACH];
        float x = 1;
        for (int i = 0; i < HANDLES_EACH; i++)
            wrong |= cublasCreate_v2(&handles[i]);
        for (int i = 0; i < HANDLES_EACH; i++) {
            wrong |= cublasSscal_v2(handles[i], 1, &two, &x, 1);
            wrong |= cublasSscal_v2(shared, 1, &two, &x, 1);
            wrong |= cublasDestroy_v2(handles[i]);
        }
        wrong |= x != 0x1p32F;
    }
    return wrong ? shared : NULL;
}

static void many_threads_and_handles(void **state)
{
    cublasHandle_t shared;
    pthread_t threads[THREADS];
    assert_int_equal(cublasCreate_v2(&shared), 0);
    for (int i = 0; i < THREADS; i++)
        assert_int_equal(pthread_create(&threads[i], NULL, churn, shared), 0);
    for (int i = 0; i < THREADS; i++) {
        void *wrong;
        pthread_join(threads[i], &wrong);
        assert_null(wrong);
    }
    assert_int_equal(cublasDestroy_v2(shared), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(takes_level_1_and_leaves_the_rest),
        cmocka_unit_test(passes_on_what_vecblas_refuses),
        cmocka_unit_test(follows_each_handles_settings),
        cmocka_unit_test(a_reused_address_starts_afresh),
        cmocka_unit_test(check_mode_speaks),
        cmocka_unit_test(types_that_vecblas_lacks_are_passed_on),
        cmocka_unit_test(the_summary_counts_calls_by_their_fate),
        cmocka_unit_test(many_threads_and_handles),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
