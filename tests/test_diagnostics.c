/* VECBLAS_TRACE and VECBLAS_CHECK, and through the trace, the path that a call takes. */
#include "fixture.h"

static vecblas_handle traced;

static int start_tracing(void **state)
{
    start_listening();
    traced = new_handle("VECBLAS_TRACE");
    vecblas_set_load_mode(traced, VECBLAS_LOAD_MODE_PLAIN);
    stop_listening();
    return 0;
}

static int stop_tracing(void **state)
{
    start_listening();
    vecblas_destroy(traced);
    stop_listening();
    return restore_handle(state);
}

static const char *assert_line(const char *text, const char *words)
{
    if (!strstr(text, words) || strchr(text, '\n') != text + strlen(text) - 1)
        fail_msg("expected one line with \"%s\", got: %s", words, text);
    return text;
}
#define assert_prints(call, words) assert_line((start_listening(), (void)(call), stop_listening()), words)
#define assert_silent(call) assert_string_equal((start_listening(), (void)(call), stop_listening()), "")

static void the_trace_shows_arguments_and_path(void **state)
{
    float *x = on_device(NULL, 400), *y = on_device(NULL, 400), result;
    const char *line = assert_prints(vecblas_sswap(traced, 100, x, -1, y, -1), "path=brief ");
    assert_true(strstr(line, "vecblas_sswap(n=100, x=") && strstr(line, "incy=-1") &&
                strstr(line, options.gpu ? "[cuda]" : "[host]"));
    assert_prints(vecblas_sswap(traced, 100, x, 1, NULL, 1), "invalid value (vecblas_sswap: y is NULL)");
    assert_prints(vecblas_get_vector(traced, 1, 4, x, 1, &result, 1), "vecblas_get_vector(n=1");
    assert_silent(vecblas_sswap(handle, 100, x, 1, NULL, 1));
}

static void a_gpu_has_a_path_for_each_form_of_memory(void **state)
{
    if (!options.gpu && !options.emulated)
        skip();
    enum { N = 1 << 19 };
    float *x = on_device(NULL, (N + 1) * sizeof *x), *y = on_device(NULL, (N + 1) * sizeof *y), result;
    assert_prints(vecblas_sswap(traced, N, x + 1, -1, y + 1, -1), "path=packed ");
    assert_prints(vecblas_sswap(traced, N, x, 1, y + 1, 1), "path=strided ");
    assert_prints(vecblas_cswap(traced, 100, (void *)x, 1, (void *)(y + 1), 1), "path=loose ");
    assert_prints(vecblas_sswap(traced, 100, x, 0, y, 1), "path=shift ");
    assert_prints(vecblas_saxpy(traced, 100, &(float){1}, x, 1, y, 0), "path=serial ");
    assert_prints(vecblas_sdot(traced, 100, x, 1, y, 1, &result), "path=reduce_packed ");
    assert_prints(vecblas_sswap_strided_batched(traced, 10, x, 1, 10, y, 1, 10, 9), "path=brief ");
    assert_prints(vecblas_sswap_strided_batched(traced, 10, x, 1, 11, y, 1, 10, 9), "path=rows grid=1x1 launches=1");
}

static void the_texture_path_is_really_taken(void **state)
{
    if (!VB_TEXTURE || (!options.gpu && !options.emulated))
        skip();
    double *x = on_device(NULL, 4096), *y = on_device(NULL, 4096), k[2] = {2.1, 2.1};
    assert_prints(vecblas_set_load_mode(traced, VECBLAS_LOAD_MODE_TEXTURE), "mode=0x1");
    EACH_ROUTINE(r) {
        if (is_sixteen(r->type) || (r->kind != SWAP && r->kind != COPY && r->kind != SCAL && !divides_by_scalar(r)))
            continue;
        assert_prints(r->single(traced, &(arguments){50, .v = {x + 2, y + 6}, {1, 1}, .k = {k}}),
                      "path=packed_texture ");
        assert_prints(r->single(traced, &(arguments){50, .v = {x + 2, y}, {3, -2}, .k = {k}}), "path=strided_texture ");
    }
    assert_prints(vecblas_dcopy(traced, 50, x, 0, y, 1), "path=strided ");

    float *wide;
    const int64_t inc = INT64_C(1) << 29; /* more texels than any GPU allows; only two pages are touched */
    ok(vecblas_malloc(handle, (void **)&wide, (inc + 1) * sizeof *wide));
    ok(vecblas_sfill(handle, 2, &(float){3}, wide, inc));
    assert_prints(vecblas_sscal(traced, 2, &(float){2}, wide, inc), "path=strided ");
    assert_holds(wide + inc, float, 6);
    ok(vecblas_free(handle, wide));
}

static void check_warns_of_strides_that_do_nothing(void **state)
{
    vecblas_handle checked = new_handle("VECBLAS_CHECK");
    float *x = DEVICE_ARRAY(float, 1, 2), result;
    assert_prints(vecblas_sscal(checked, 2, &(float){2}, x, -1), "vecblas_sscal: warning: incx = -1");
    assert_prints(vecblas_snrm2(checked, 2, x, 0, &result), "incx = 0");
    assert_silent(vecblas_sscal(checked, 2, &(float){2}, x, 1));
    assert_silent(vecblas_sscal(handle, 2, &(float){2}, x, -1));
    assert_holds(x, float, 2, 4);
    ok(vecblas_destroy(checked));
}

static void check_returns_a_kernels_fault_from_the_call(void **state)
{
    vecblas_handle checked = new_handle("VECBLAS_CHECK");
    float *x = DEVICE_ARRAY(float, 0, 2, 6);
    ok(vecblas_set_pointer_mode(checked, VECBLAS_POINTER_MODE_DEVICE));
    refused(vecblas_sdiv(checked, 1, x, x + 2, 1), "vecblas_sdiv: a division's divisor, in device memory, was zero");
    ok(vecblas_synchronize(checked));
    ok(vecblas_sdiv(checked, 1, x + 1, x + 2, 1));
    assert_holds(x, float, 0, 2, 3);
    ok(vecblas_destroy(checked));
}

#define TRACED(function) cmocka_unit_test_setup_teardown(function, start_tracing, stop_tracing)
TEST_GROUP(diagnostics, TRACED(the_trace_shows_arguments_and_path), TRACED(a_gpu_has_a_path_for_each_form_of_memory),
           TRACED(the_texture_path_is_really_taken), TEST(check_warns_of_strides_that_do_nothing),
           TEST(check_returns_a_kernels_fault_from_the_call))
