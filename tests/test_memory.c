/* Which memory the GPU back end accepts, and how much it uses. These want the GPU to themselves. */
#include "streams.h"

static void assert_usable(float *x)
{
    float sum;
    ok(vecblas_sfill(handle, 64, &(float){1}, x, 1));
    ok(vecblas_sscal(handle, 63, &(float){2}, x + 1, 1));
    ok(vecblas_sasum(handle, 64, x, 1, &sum));
    assert_true(sum == 127);
}

static void memory_however_it_was_allocated(void **state)
{
    float *x;
    cuda_ok(cudaMallocManaged((void **)&x, 4096, cudaMemAttachGlobal));
    assert_usable(x);
    ok(vecblas_sasum(handle, 2, x, 1, x + 100)); /* the host can reach it too */
    assert_true(x[100] == 3);
    cuda_ok(cudaFree(x));
    cuda_ok(cudaMallocHost((void **)&x, 4096));
    assert_usable(x);
    cuda_ok(cudaFreeHost(x));
    cuda_ok(cudaMallocAsync((void **)&x, 4096, NULL));
    assert_usable(x);
    cuda_ok(cudaFreeAsync(x, NULL));
    assert_usable(static_device_floats());

    x = aligned_alloc(4096, 4096);
    cuda_ok(cudaHostRegister(x, 4096, cudaHostRegisterMapped));
    assert_usable(x);
    cuda_ok(cudaHostUnregister(x));
    free(x);
}

static void memory_in_the_wrong_place_is_refused(void **state)
{
    float *x = device_floats(64, 1), *plain = on_host(256), *freed;
    refused(vecblas_sscal(handle, 4, x + 8, x, 1), "is device memory");
    assert_non_null(strstr(vecblas_last_error(), "the pointer mode is host"));
    refused(vecblas_sasum(handle, 4, x, 1, x + 8), "result");
    refused(vecblas_set_vector(handle, 4, 4, x + 8, 1, x, 1), "host");
    assert_null(strstr(vecblas_last_error(), "pointer mode"));
    refused(vecblas_srotg(handle, x, x + 1, x + 2, x + 3), "is device memory");

    int reaches_pageable;
    cuda_ok(cudaDeviceGetAttribute(&reaches_pageable, cudaDevAttrPageableMemoryAccess, 0));
    if (reaches_pageable) {
        assert_usable(plain);
    } else {
        refused(vecblas_sswap(handle, 4, x, 1, plain, 1), "cannot reach");
        cuda_ok(cudaMalloc((void **)&freed, 64 << 20));
        cuda_ok(cudaFree(freed));
        refused(vecblas_sswap(handle, 4, x, 1, freed, 1), "cannot reach");
        ok(vecblas_set_pointer_mode(handle, VECBLAS_POINTER_MODE_DEVICE));
        refused(vecblas_sscal(handle, 4, plain, x, 1), "alpha");
        assert_non_null(strstr(vecblas_last_error(), "the pointer mode is device"));
        refused(vecblas_sasum(handle, 0, x, 1, plain), "result");
    }
    assert_all(x, 64, 1);
}

static void check_refuses_a_vector_that_outruns_its_allocation(void **state)
{
    vecblas_handle checked = new_handle("VECBLAS_CHECK");
    float *x = device_floats(100, 1);
    refused(vecblas_sscal(checked, 51, &(float){2}, x, 2), "runs 4 bytes past the end of its allocation of 400 bytes");
    refused(vecblas_sscal_strided_batched(checked, 1, &(float){2}, x, 1, -1, 2), "before the start");
    ok(vecblas_sscal(checked, 100, &(float){2}, x, 1));
    cuda_ok(cudaStreamQuery(NULL));
    assert_all(x, 100, 2);
    ok(vecblas_destroy(checked));
}

static void read_only_memory_is_only_read(void **state)
{
    int supported;
    cuda_ok(cudaDeviceGetAttribute(&supported, cudaDevAttrHostRegisterReadOnlySupported, 0));
    if (!supported)
        skip();
    float *fixed = aligned_alloc(4096, 4096), *x = device_floats(4, 0);
    fixed[0] = 5;
    cuda_ok(cudaHostRegister(fixed, 4096, cudaHostRegisterMapped | cudaHostRegisterReadOnly));
    refused(vecblas_scopy(handle, 4, x, 1, fixed, 1), "read-only");
    ok(vecblas_set_pointer_mode(handle, VECBLAS_POINTER_MODE_DEVICE));
    refused(vecblas_sasum(handle, 4, x, 1, fixed), "read-only");
    refused(vecblas_srotg(handle, x, x + 1, x + 2, fixed), "read-only");
    ok(vecblas_scopy(handle, 4, fixed, 0, x, 1));
    ok(vecblas_sscal(handle, 4, fixed, x, 1));
    assert_all(x, 4, 25);
    cuda_ok(cudaHostUnregister(fixed));
    free(fixed);
}

static void check_accepts_a_vector_across_adjacent_registrations(void **state)
{
    enum { PAGE = 1024 };
    vecblas_handle checked = new_handle("VECBLAS_CHECK");
    float *x = aligned_alloc(PAGE * sizeof *x, 4 * PAGE * sizeof *x);
    for (int i = 0; i < 3; i++)
        cuda_ok(cudaHostRegister(x + i * PAGE, PAGE * sizeof *x, cudaHostRegisterMapped));
    ok(vecblas_sfill(checked, 3 * PAGE, &(float){2}, x, 1));
    ok(vecblas_sscal_strided_batched(checked, 1, &(float){2}, x + 2 * PAGE, 1, -PAGE, 3));
    refused(vecblas_sfill(checked, 3 * PAGE + 1, &(float){2}, x, 1), "runs 4 bytes past the end");
    assert_true(x[0] == 4 && x[3 * PAGE - 1] == 2);
    for (int i = 0; i < 3; i++)
        cuda_ok(cudaHostUnregister(x + i * PAGE));
    free(x);
    ok(vecblas_destroy(checked));
}

static void check_keeps_device_memory_from_a_host_handle(void **state)
{
    vecblas_handle checked;
    float *managed;
    setenv("VECBLAS_CHECK", "1", 1);
    ok(vecblas_create(&checked, VECBLAS_BACKEND_HOST));
    unsetenv("VECBLAS_CHECK");
    refused(vecblas_sfill(checked, 4, &(float){2}, device_floats(4, 1), 1), "device memory");
    cuda_ok(cudaMallocManaged((void **)&managed, 16, cudaMemAttachGlobal));
    ok(vecblas_sfill(checked, 4, &(float){2}, managed, 1));
    assert_true(managed[3] == 2);
    cuda_ok(cudaFree(managed));
    ok(vecblas_destroy(checked));
}

static void a_handle_is_small_and_calls_allocate_nothing(void **state)
{
    enum { HANDLES = 16 };
    const int64_t N = emulated_driver ? 1 << 20 : 1 << 24;
    vecblas_handle handles[HANDLES];
    float *x = device_floats(N + 1, 1), *y = device_floats(N, 1), sum;
    int64_t before = 0;
    for (int i = 0; i < HANDLES; i++) {
        before = i == 1 ? free_bytes() : before; /* the first loads the kernels */
        handles[i] = new_handle(NULL);
        const int64_t warm = free_bytes();
        ok(vecblas_sdot(handles[i], N, x, 1, y, 1, &sum));
        ok(vecblas_sswap(handles[i], N, x + N, 0, y, 1));
        assert_true(i == 0 || free_bytes() == warm);
    }
    assert_true(before - free_bytes() <= (HANDLES - 1) * (INT64_C(2) << 20));
    for (int i = 1; i < HANDLES; i++)
        ok(vecblas_destroy(handles[i]));
    assert_true(free_bytes() >= before - (2 << 20));
    ok(vecblas_destroy(handles[0]));
}

static void textures_are_recycled(void **state)
{
    if (!VB_TEXTURE)
        skip();
    vecblas_handle own = new_handle(NULL);
    float *x = device_floats(3000, 1);
    ok(vecblas_set_load_mode(own, VECBLAS_LOAD_MODE_TEXTURE));
    for (int n = 100; n < 3000; n++) {
        ok(vecblas_sscal(own, n, &(float){1}, x, 1));
        if (n % 20 == 0)
            ok(vecblas_synchronize(own));
    }
    assert_in_range(gpu_of(own)->leases.textures.count, 2, 100);
    ok(vecblas_destroy(own));
    assert_all(x, 3000, 1);
}

static void exhausted_memory_gives_a_status(void **state)
{
    float *x = device_floats(LONG, 1), sum;
    void *hoard[256];
    int count = 0;
    ok(vecblas_sasum(handle, LONG, x, 1, &sum));
    for (size_t bytes = (size_t)1 << 38; bytes >= 1 << 19; bytes /= 2)
        while (count < COUNT_OF(hoard) && vecblas_malloc(handle, &hoard[count], bytes) == VECBLAS_STATUS_SUCCESS)
            count++;
    vecblas_handle another;
    void *more;
    const int allocated = vecblas_malloc(handle, &more, 1 << 20),
              created = vecblas_create(&another, VECBLAS_BACKEND_AUTO);
    const int summed = vecblas_sasum(handle, LONG - 1, x, 1, &sum);
    while (count > 0)
        ok(vecblas_free(handle, hoard[--count]));
    assert_int_equal(allocated, VECBLAS_STATUS_ALLOC_FAILED);
    assert_int_equal(created, VECBLAS_STATUS_ALLOC_FAILED);
    assert_true(summed == VECBLAS_STATUS_SUCCESS && sum == LONG - 1);
    refused(vecblas_free(handle, x + 1), "not the start");
}

TEST_GROUP(memory, TEST(memory_however_it_was_allocated), TEST(memory_in_the_wrong_place_is_refused),
           TEST(check_refuses_a_vector_that_outruns_its_allocation), TEST(read_only_memory_is_only_read),
           TEST(check_accepts_a_vector_across_adjacent_registrations),
           TEST(check_keeps_device_memory_from_a_host_handle), TEST(a_handle_is_small_and_calls_allocate_nothing),
           TEST(textures_are_recycled), TEST(exhausted_memory_gives_a_status))
