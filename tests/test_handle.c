/* The handle, its settings, memory and transfers. */
#include "fixture.h"

#include <pthread.h>

static vecblas_backend backend_for(const char *environment)
{
    vecblas_handle made;
    vecblas_backend backend;
    setenv("VECBLAS_BACKEND", environment, 1);
    ok(vecblas_create(&made, VECBLAS_BACKEND_AUTO));
    unsetenv("VECBLAS_BACKEND");
    ok(vecblas_get_backend(made, &backend));
    ok(vecblas_destroy(made));
    return backend;
}

static void choosing_a_back_end(void **state)
{
    vecblas_handle made = NULL;
    const bool has_gpu = vecblas_create(&made, VECBLAS_BACKEND_CUDA) == VECBLAS_STATUS_SUCCESS;
    if (has_gpu) {
        ok(vecblas_destroy(made));
        assert_int_equal(backend_for("cuda"), VECBLAS_BACKEND_CUDA);
    } else {
        assert_null(made);
        assert_true(strlen(vecblas_last_error()) > strlen("vecblas_create: no usable GPU: "));
        setenv("VECBLAS_BACKEND", "cuda", 1);
        assert_int_not_equal(vecblas_create(&made, VECBLAS_BACKEND_AUTO), VECBLAS_STATUS_SUCCESS);
    }
    assert_int_equal(backend_for(""), has_gpu ? VECBLAS_BACKEND_CUDA : VECBLAS_BACKEND_HOST);
    assert_int_equal(backend_for("host"), VECBLAS_BACKEND_HOST);

    setenv("VECBLAS_BACKEND", "gpu", 1);
    refused(vecblas_create(&made, VECBLAS_BACKEND_AUTO), "VECBLAS_BACKEND is \"gpu\"");
    unsetenv("VECBLAS_BACKEND");
    refused(vecblas_create(&made, (vecblas_backend)3), "backend = 3");
    refused(vecblas_create(NULL, VECBLAS_BACKEND_HOST), "handle is NULL");
}

static void settings_read_back(void **state)
{
    vecblas_handle made;
    struct CUstream_st *stream, *const legacy = (struct CUstream_st *)1;
    vecblas_pointer_mode mode;
    vecblas_load_mode loads;
    ok(vecblas_create(&made, options.gpu ? VECBLAS_BACKEND_CUDA : VECBLAS_BACKEND_HOST));
    ok(vecblas_get_stream(made, &stream));
    ok(vecblas_get_pointer_mode(made, &mode));
    ok(vecblas_get_load_mode(made, &loads));
    assert_true(!stream && mode == VECBLAS_POINTER_MODE_HOST && loads == VECBLAS_LOAD_MODE_PLAIN);

    ok(vecblas_set_stream(made, legacy));
    ok(vecblas_set_pointer_mode(made, VECBLAS_POINTER_MODE_DEVICE));
    assert_int_equal(vecblas_set_load_mode(made, VECBLAS_LOAD_MODE_TEXTURE),
                     VB_TEXTURE ? 0 : VECBLAS_STATUS_NOT_SUPPORTED);
    refused(vecblas_set_pointer_mode(made, (vecblas_pointer_mode)2), "mode = 2");
    refused(vecblas_set_load_mode(made, (vecblas_load_mode)-1), "mode = -1");
    ok(vecblas_get_stream(made, &stream));
    ok(vecblas_get_pointer_mode(made, &mode));
    ok(vecblas_get_load_mode(made, &loads));
    assert_true(stream == legacy && mode == VECBLAS_POINTER_MODE_DEVICE && loads == VB_TEXTURE);

    refused(vecblas_get_stream(made, NULL), "stream is NULL");
    fails(vecblas_set_stream(NULL, NULL), NOT_INITIALIZED, "handle is NULL");
    fails(vecblas_synchronize(NULL), NOT_INITIALIZED, "handle is NULL");
    fails(vecblas_destroy(NULL), NOT_INITIALIZED, "handle is NULL");
    ok(vecblas_destroy(made));
}

static void statuses_and_version(void **state)
{
    assert_string_equal(vecblas_status_string((vecblas_status)7), "invalid value");
    assert_string_equal(vecblas_status_string((vecblas_status)2), "unknown status");
    char version[32];
    snprintf(version, sizeof version, "%d.%d.%d", vecblas_version() / 10000, vecblas_version() / 100 % 100,
             vecblas_version() % 100);
    assert_string_equal(version, PROJECT_VERSION);
}

static void allocation(void **state)
{
    void *memory = &memory;
    fails(vecblas_malloc(handle, &memory, SIZE_MAX), ALLOC_FAILED, "bytes");
    assert_ptr_equal(memory, &memory);
    ok(vecblas_malloc(handle, &memory, 0));
    assert_null(memory);
    ok(vecblas_free(handle, NULL));
    refused(vecblas_malloc(handle, NULL, 8), "ptr is NULL");
    assert_int_equal((uintptr_t)on_device(NULL, 3) % 256, 0);
}

static void strided_transfers(void **state)
{
    char *device = on_device("............", 12), host[] = "------------";
    ok(vecblas_set_vector(handle, 2, 3, "abcdefghi", 2, device, 3));
    assert_device_equal(device, "abc......ghi", 12);
    ok(vecblas_get_vector(handle, 3, 1, device, 1, host, 4));
    assert_string_equal(host, "a---b---c---");

    ok(vecblas_set_matrix_async(handle, 2, 3, 1, "12x34x56", 3, device, 4));
    ok(vecblas_get_matrix_async(handle, 1, 3, 2, device, 2, host, 1));
    ok(vecblas_synchronize(handle));
    assert_string_equal(host, "123456--c---");
    ok(vecblas_set_vector_async(handle, 2, 1, "AB", 1, device, 1));
    ok(vecblas_get_vector_async(handle, 1, 2, device, INT64_MAX, host, 1));
    ok(vecblas_set_matrix(handle, 1, 2, 1, "CD", 1, device + 2, 1));
    ok(vecblas_get_matrix(handle, 2, 1, 1, device + 2, 2, host + 2, 2));
    assert_string_equal(host, "ABCD56--c---");

    refused(vecblas_set_vector(handle, 2, 1, host, 0, device, 1), "inc_host = 0");
    refused(vecblas_get_vector(handle, 2, 1, device, -1, host, 1), "inc_device = -1");
    refused(vecblas_set_vector(handle, 2, 0, host, 1, device, 1), "elem_size = 0");
    refused(vecblas_set_vector(handle, 2, 1, NULL, 1, device, 1), "host is NULL");
    refused(vecblas_set_vector(handle, 3, 8, host, 1, device, INT64_MAX / 4), "63 bits");
    refused(vecblas_set_matrix(handle, 3, 2, 1, host, 3, device, 2), "ld_device = 2");
    ok(vecblas_set_vector(handle, 0, 1, NULL, 1, NULL, 1));
    assert_device_equal(device, "ABCD34..56hi", 12);
}

enum { THREADS = 4, LENGTH = 20000 };

typedef struct {
    double *x;
    int wrong;
} worker;

static void *work(void *given)
{
    worker *w = given;
    w->wrong = *vecblas_last_error() != '\0';
    for (int round = 1; round <= (options.quick ? 3 : 100); round++) {
        const double value = round + (double)((uintptr_t)w % 1024);
        double sum = 0;
        w->wrong += vecblas_dfill(handle, LENGTH, &value, w->x, 1) ||
                    vecblas_dscal(handle, LENGTH, &(double){2}, w->x, 1) ||
                    vecblas_dasum(handle, LENGTH, w->x, 1, &sum) || sum != 2 * value * LENGTH;
    }
    w->wrong += !vecblas_dscal(handle, 1, NULL, w->x, 1);
    return NULL;
}

static void threads_share_a_handle_but_not_their_messages(void **state)
{
    pthread_t threads[THREADS];
    worker workers[THREADS];
    refused(vecblas_malloc(handle, NULL, 1), "ptr");
    for (int i = 0; i < THREADS; i++) {
        workers[i].x = on_device(NULL, LENGTH * sizeof(double));
        assert_int_equal(pthread_create(&threads[i], NULL, work, &workers[i]), 0);
    }
    for (int i = 0; i < THREADS; i++)
        pthread_join(threads[i], NULL);
    for (int i = 0; i < THREADS; i++)
        assert_int_equal(workers[i].wrong, 0);
    assert_string_equal(vecblas_last_error(), "vecblas_malloc: ptr is NULL");
}

TEST_GROUP(handle, TEST(choosing_a_back_end), TEST(settings_read_back), TEST(statuses_and_version), TEST(allocation),
           TEST(strided_transfers), TEST(threads_share_a_handle_but_not_their_messages))
