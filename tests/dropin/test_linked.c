/* libvecblas_cublas's helpers, through NVIDIA's own header. On a GPU they run both alone and beside the real
 * cuBLAS, whose handles they then give out. On the host they run beside a mock. */
#include "listen.h"
#include "memory.h"

#include <cublas_v2.h>
#include <cuda.h>
#include <dlfcn.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>

#include "mock/mock.h"

#include <cmocka.h>

#define ok(call) assert_int_equal(call, CUBLAS_STATUS_SUCCESS)
#define invalid(call) assert_int_equal(call, CUBLAS_STATUS_INVALID_VALUE)

static cublasHandle_t handle;
static int *device;
static cudaStream_t stream;

static void ignore(const char *message) {}

static void settings_read_back(void **state)
{
    cudaStream_t got_stream;
    cublasPointerMode_t pointers;
    cublasMath_t math;
    cublasAtomicsMode_t atomics;
    ok(cublasGetMathMode(handle, &math) || cublasGetAtomicsMode(handle, &atomics));
    assert_true(math == CUBLAS_DEFAULT_MATH && atomics == CUBLAS_ATOMICS_NOT_ALLOWED);

    const cublasMath_t mixed = CUBLAS_TF32_TENSOR_OP_MATH | CUBLAS_MATH_DISALLOW_REDUCED_PRECISION_REDUCTION;
    ok(cublasSetStream(handle, cudaStreamPerThread) || cublasSetPointerMode(handle, CUBLAS_POINTER_MODE_DEVICE));
    ok(cublasSetMathMode(handle, mixed) || cublasSetAtomicsMode(handle, CUBLAS_ATOMICS_ALLOWED));
    invalid(cublasSetPointerMode(handle, 2));
    int count = -1;
    cublasLogCallback callback = NULL;
    ok(cublasSetSmCountTarget(handle, 8) || cublasGetSmCountTarget(handle, &count) ||
       cublasSetSmCountTarget(handle, 0));
    ok(cublasLoggerConfigure(0, 0, 0, NULL) || cublasSetLoggerCallback(ignore) || cublasGetLoggerCallback(&callback));
    assert_true(count == 8 && callback == ignore);
    invalid(cublasSetSmCountTarget(handle, -1));
    invalid(cublasGetLoggerCallback(NULL));
    ok(cublasSetLoggerCallback(NULL));
#ifndef BESIDE_CUBLAS
    invalid(cublasSetMathMode(handle, 99));
    invalid(cublasSetAtomicsMode(handle, 2));
    invalid(cublasGetMathMode(handle, NULL));
    invalid(cublasSetWorkspace(handle, (char *)device + 4, 16));
#endif
    ok(cublasGetStream(handle, &got_stream) || cublasGetPointerMode(handle, &pointers));
    ok(cublasGetMathMode(handle, &math) || cublasGetAtomicsMode(handle, &atomics));
    assert_true(got_stream == cudaStreamPerThread && pointers == CUBLAS_POINTER_MODE_DEVICE);
    assert_true(math == mixed && atomics == CUBLAS_ATOMICS_ALLOWED);
    ok(cublasSetStream(handle, NULL) || cublasSetPointerMode(handle, CUBLAS_POINTER_MODE_HOST));

    ok(cublasSetWorkspace(handle, NULL, 0));
    assert_int_equal(cublasSetMathMode(NULL, mixed), CUBLAS_STATUS_NOT_INITIALIZED);
    assert_int_equal(cublasSswap(NULL, 0, NULL, 1, NULL, 1), CUBLAS_STATUS_NOT_INITIALIZED);
}

static void describes_itself(void **state)
{
    int version, major, minor, patch;
    ok(cublasGetVersion(handle, &version) || cublasGetProperty(MAJOR_VERSION, &major));
    ok(cublasGetProperty(MINOR_VERSION, &minor) || cublasGetProperty(PATCH_LEVEL, &patch));
    assert_int_equal(major, CUBLAS_VER_MAJOR);
    assert_int_equal(version, major * 10000 + minor * 100 + patch);
    assert_int_equal(cublasGetCudartVersion() / 1000, CUDART_VERSION / 1000);
    assert_int_not_equal(cublasGetProperty(3, &major), CUBLAS_STATUS_SUCCESS);
    assert_string_equal(cublasGetStatusName(CUBLAS_STATUS_ARCH_MISMATCH), "CUBLAS_STATUS_ARCH_MISMATCH");
    assert_string_equal(cublasGetStatusName(CUBLAS_STATUS_LICENSE_ERROR), "CUBLAS_STATUS_LICENSE_ERROR");
    assert_string_equal(cublasGetStatusName(2), "unknown status");
    assert_string_equal(cublasGetStatusString(CUBLAS_STATUS_INVALID_VALUE), "invalid value");
}

/* Elements 0 and 2 of `from` go to 0 and 3 of the device, and come back to 0 and 4 of `to`. */
static void vectors_travel(void **state)
{
    for (int form = 0; form < 4; form++) {
        int from[] = {form + 1, -1, 7}, to[5] = {0};
        ok(form == 0   ? cublasSetVector(2, 4, from, 2, device, 3) || cublasGetVector(2, 4, device, 3, to, 4)
           : form == 1 ? cublasSetVector_64(2, 4, from, 2, device, 3) || cublasGetVector_64(2, 4, device, 3, to, 4)
           : form == 2 ? cublasSetVectorAsync(2, 4, from, 2, device, 3, stream) ||
                             cublasGetVectorAsync(2, 4, device, 3, to, 4, stream)
                       : cublasSetVectorAsync_64(2, 4, from, 2, device, 3, stream) ||
                             cublasGetVectorAsync_64(2, 4, device, 3, to, 4, stream));
        ok(form > 1 && on_gpu() && cudaStreamSynchronize(stream));
        assert_memory_equal(to, ((int[]){form + 1, 0, 0, 0, 7}), sizeof to);
    }
    invalid(cublasSetVector(1, 4, &(int){0}, 0, device, 1));
    invalid(cublasGetVector(1, -4, device, 1, &(int){0}, 1));
}

static void matrices_travel(void **state)
{
    for (int form = 0; form < 4; form++) {
        int from[] = {form + 1, 6, -1, 7, 8}, to[6] = {0};
        ok(form == 0 ? cublasSetMatrix(2, 2, 4, from, 3, device, 5) || cublasGetMatrix(2, 2, 4, device, 5, to, 4)
           : form == 1
               ? cublasSetMatrix_64(2, 2, 4, from, 3, device, 5) || cublasGetMatrix_64(2, 2, 4, device, 5, to, 4)
           : form == 2 ? cublasSetMatrixAsync(2, 2, 4, from, 3, device, 5, stream) ||
                             cublasGetMatrixAsync(2, 2, 4, device, 5, to, 4, stream)
                       : cublasSetMatrixAsync_64(2, 2, 4, from, 3, device, 5, stream) ||
                             cublasGetMatrixAsync_64(2, 2, 4, device, 5, to, 4, stream));
        ok(form > 1 && on_gpu() && cudaStreamSynchronize(stream));
        assert_memory_equal(to, ((int[]){form + 1, 6, 0, 0, 7, 8}), sizeof to);
    }
    invalid(cublasSetMatrix(-1, 1, 4, &(int){0}, 1, device, 1));
}

static void the_host_side_of_a_copy_may_be_on_the_device(void **state)
{
    int got[2];
    ok(cublasSetVector(2, 4, (int[]){8, 9}, 1, device, 1) || cublasSetVector(2, 4, device, 1, device + 8, 2));
    ok(cublasGetVector(2, 4, device + 8, 2, device + 16, 1) || cublasGetVector(2, 4, device + 16, 1, got, 1));
    assert_memory_equal(got, ((int[]){8, 9}), sizeof got);
}

#ifdef BESIDE_MOCK
static void another_cublas(void **state) { assert_int_equal(mock_solver_run(), MOCK_STATUS); /* keeps its callers */ }
#elif defined(BESIDE_CUBLAS)
/* It gets our handle for what vecblas lacks, and both keep to the handle's stream and pointer mode. */
static void another_cublas(void **state)
{
    float *a = (float *)device, *x = a + 4, *y = a + 6, *k = a + 8, got[2];
    ok(cublasSetVector(12, 4, (float[]){1, 2, 3, 4, 1, 1, 0, 0, 1, 0, 0, 0}, 1, a, 1));
    ok(cublasSetStream(handle, stream) || cublasSetPointerMode(handle, CUBLAS_POINTER_MODE_DEVICE));
    ok(cublasSgemv(handle, CUBLAS_OP_N, 2, 2, k, a, 2, x, 1, k + 1, y, 1) || cublasSasum(handle, 2, y, 1, k + 2));
    ok(cublasDotEx(handle, 2, y, CUDA_R_32F, 1, y, CUDA_R_32F, 1, k + 3, CUDA_R_32F, CUDA_R_32F));
    ok(cudaStreamSynchronize(stream) || cublasGetVector(2, 4, k + 2, 1, got, 1));
    assert_true(got[0] == 10 && got[1] == 52);
    ok(cublasSetStream(handle, NULL) || cublasSetPointerMode(handle, CUBLAS_POINTER_MODE_HOST));
}
#else
static void another_cublas(void **state)
{
    char name[32];
    snprintf(name, sizeof name, "libcublas.so.%d", CUBLAS_VER_MAJOR);
    assert_null(dlopen(name, RTLD_LAZY | RTLD_NOLOAD));
}
#endif

/* cuBLAS's create starts the CUDA runtime, and programs rely on that. Nothing else has by now. */
static bool the_driver_can_allocate(void)
{
    CUdeviceptr at;
    __typeof__(cuMemAlloc_v2) *allocate = dlsym(dlopen("libcuda.so.1", RTLD_NOW), "cuMemAlloc_v2");
    return allocate(&at, 256) == CUDA_SUCCESS;
}

static void check_mode_speaks(void **state)
{
    cublasHandle_t checked;
    setenv("VECBLAS_CHECK", "1", 1);
    ok(cublasCreate(&checked));
    start_listening();
    const cublasStatus_t empty = cublasSscal(checked, 1, &(float){2}, (float *)device, 0);
    const cublasStatus_t refused = cublasSscal(checked, 1, &(float){2}, NULL, 1);
    const char *text = stop_listening();
    ok(empty);
    invalid(refused);
    assert_true(strstr(text, "warning: incx = 0") && strstr(text, "cublasSscal_v2: x is NULL"));
    ok(cublasDestroy(checked));
    unsetenv("VECBLAS_CHECK");
}

static void the_environment_makes_sums_exact(void **state)
{
    const float terms[] = {1, 0x1p-24F, 0x1p-100F};
    cublasHandle_t exact;
    float sum = 0;
    setenv("VECBLAS_SUM_MODE", "exact", 1);
    ok(cublasCreate(&exact) || cublasSetVector(3, sizeof sum, terms, 1, device, 1));
    ok(cublasSasum(exact, 3, (float *)device, 1, &sum) || cublasDestroy(exact));
    unsetenv("VECBLAS_SUM_MODE");
    assert_true(sum == 1 + 0x1p-23F);
}

static void needs_a_gpu_unless_told(void **state)
{
    cublasHandle_t none = NULL;
    if (on_gpu())
        skip();
    unsetenv("VECBLAS_BACKEND");
    const cublasStatus_t unset = cublasCreate(&none);
    setenv("VECBLAS_BACKEND", "gpu", 1);
    const cublasStatus_t misspelt = cublasCreate(&none);
    setenv("VECBLAS_BACKEND", "host", 1);
    assert_int_equal(unset, CUBLAS_STATUS_NOT_INITIALIZED);
    invalid(misspelt);
    assert_null(none);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(settings_read_back),
        cmocka_unit_test(describes_itself),
        cmocka_unit_test(vectors_travel),
        cmocka_unit_test(matrices_travel),
        cmocka_unit_test(the_host_side_of_a_copy_may_be_on_the_device),
        cmocka_unit_test(another_cublas),
        cmocka_unit_test(check_mode_speaks),
        cmocka_unit_test(the_environment_makes_sums_exact),
        cmocka_unit_test(needs_a_gpu_unless_told),
    };
    if (!on_gpu())
        setenv("CUDA_VISIBLE_DEVICES", "", 1);
    if (cublasCreate(&handle) || (on_gpu() && (!the_driver_can_allocate() || cudaStreamCreate(&stream))))
        return 1;
    device = device_alloc(256);
    const int failed = cmocka_run_group_tests(tests, NULL, NULL);
    device_free(device);
    return cublasDestroy(handle) || failed;
}
