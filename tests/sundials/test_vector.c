/* Making vectors, reaching their elements, the launches that operations take, and failures. */
#include "common.h"
#include "listen.h"

static void assert_failed(SUNErrCode error, const char *words)
{
    assert_int_equal(SUNContext_GetLastError(context), error);
    if (!strstr(last_message, words))
        fail_msg("'%s' lacks '%s'", last_message, words);
}

static void it_has_every_operation_of_the_serial_vector(void **state)
{
    vecblas_handle host;
    ok(vecblas_create(&host, VECBLAS_BACKEND_HOST));
    N_Vector ours = N_VNew_Vecblas(1, host, context), serial = N_VNew_Serial(1, context);
    ok(N_VEnableFusedOps_Serial(serial, SUNTRUE));
    for (size_t i = 0; i < sizeof *ours->ops / sizeof(void *); i++)
        assert_true(((void **)ours->ops)[i] || !((void **)serial->ops)[i]);
    N_VDestroy(ours);
    N_VDestroy(serial);
    ok(vecblas_destroy(host));
}

static void the_callers_memory_stays_the_callers(void **state)
{
    double *data, got[3];
    vecblas_backend backend;
    sunindextype bytes;
    ok(vecblas_malloc(handle, (void **)&data, sizeof got) || vecblas_get_backend(handle, &backend));
    N_Vector v = N_VMake_Vecblas(3, data, handle, context);
    assert_ptr_equal(N_VGetDeviceArrayPointer(v), data);
    assert_ptr_equal(N_VGetArrayPointer(v), backend == VECBLAS_BACKEND_HOST ? data : NULL);
    assert_true(N_VGetLength(v) == 3 && N_VGetLocalLength(v) == 3 && N_VGetVectorID(v) == SUNDIALS_NVEC_CUSTOM);
    assert_true(N_VBufSize(v, &bytes) == SUN_SUCCESS && bytes == sizeof got);
    N_VConst(5, v);
    N_VDestroy(v);
    ok(vecblas_get_vector(handle, 3, sizeof *got, data, 1, got, 1) || vecblas_free(handle, data));
    assert_true(got[0] == 5 && got[2] == 5);
}

static void a_managed_vector_waits_for_the_callers_own_work(void **state)
{
    enum { N = 1 << 20 };
    N_Vector v = N_VNewManaged_Vecblas(N, handle, context), clone = N_VClone(v);
    double *on_device = N_VGetDeviceArrayPointer(clone);
    assert_true(isnan(N_VGetArrayPointer(v)[N - 1]) && isnan(N_VGetArrayPointer(clone)[N - 1]));
    ok(vecblas_dfill(handle, N, &(double){3}, on_device, 1));
    assert_true(N_VGetArrayPointer(clone)[N - 1] == 3);
    assert_ptr_equal(N_VGetArrayPointer(clone), on_device);

    /* A scalar in host pointer mode is refused if it lies in a GPU's own memory. */
    N_Vector plain = N_VNew_Vecblas(1, handle, context);
    ok(vecblas_dfill(handle, 1, on_device, N_VGetDeviceArrayPointer(plain), 1));
    N_VScale(2, plain, v);
    assert_true(N_VGetArrayPointer(v)[0] == 6);
    N_VDestroy(plain);
    N_VDestroy(clone);
    N_VDestroy(v);
}

/* On the host the division reports it itself. */
static void a_late_fault_spoils_the_next_result_but_no_clone(void **state)
{
    vecblas_backend backend;
    N_Vector v = N_VNew_Vecblas(2, handle, context);
    N_VConst(0, v);
    double *zeros = N_VGetDeviceArrayPointer(v);
    ok(vecblas_get_backend(handle, &backend) || vecblas_set_pointer_mode(handle, VECBLAS_POINTER_MODE_DEVICE));
    const vecblas_status status = vecblas_ddiv(handle, 1, zeros, zeros + 1, 1);
    ok(vecblas_set_pointer_mode(handle, VECBLAS_POINTER_MODE_HOST));
    N_Vector clone = N_VClone(v);
    assert_non_null(clone);
    assert_int_equal(status, backend == VECBLAS_BACKEND_HOST ? VECBLAS_STATUS_INVALID_VALUE : VECBLAS_STATUS_SUCCESS);
    if (backend == VECBLAS_BACKEND_CUDA) {
        assert_true(isnan(N_VWrmsNorm(v, v)));
        assert_failed(SUN_ERR_EXT_FAIL, "was zero");
    }
    assert_true(N_VL1Norm(v) == 0);
    N_VDestroy(clone);
    N_VDestroy(v);
}

static void any_call_on_a_managed_vector_waits(void **state)
{
    enum { N = 1 << 18 };
    vecblas_handle other;
    N_Vector v = N_VNewManaged_Vecblas(N, handle, context);
    double *elements = N_VGetArrayPointer(v);
    ok(vecblas_create(&other, VECBLAS_BACKEND_AUTO) || vecblas_dfill(handle, N, &(double){3}, elements, 1));
    assert_true(elements[N - 1] == 3);
    ok(vecblas_dscal(other, N - 1, &(double){2}, elements + 1, 1));
    assert_true(elements[N - 1] == 6);
    ok(vecblas_destroy(other));
    N_VDestroy(v);
}

/* SUNDIALS takes most operations from the output, which may be either. */
static void a_managed_vector_meets_the_hosts_memory(void **state)
{
    vecblas_handle host;
    double own[3];
    ok(vecblas_create(&host, VECBLAS_BACKEND_HOST));
    N_Vector v = N_VNewManaged_Vecblas(3, handle, context), borrower = N_VCloneEmpty(v);
    N_VSetArrayPointer(own, borrower);
    N_Vector others[] = {N_VNew_Serial(3, context), N_VNew_Vecblas(3, host, context), borrower};
    for (size_t i = 0; i < sizeof others / sizeof(N_Vector); i++) {
        N_Vector other = others[i];
        N_VConst(2, v);
        N_VScale(1, v, other);
        assert_true(N_VGetArrayPointer(other)[2] == 2);
        N_VLinearSum(3, other, 2, v, v);
        N_VInv(other, other);
        N_VProd(other, v, v);
        assert_true(N_VGetArrayPointer(v)[2] == 5 && N_VDotProd(other, v) == 7.5 && N_VDotProd(v, other) == 7.5);
        ok(N_VScaleAddMulti(1, (double[]){2}, v, &other, &other));
        assert_true(N_VGetArrayPointer(other)[0] == 10.5);
        N_VDestroy(other);
    }
    ok(SUNContext_GetLastError(context));
    N_VDestroy(v);
    ok(vecblas_destroy(host));
}

/* Only a copy can cross. */
static void a_gpus_own_memory_meets_no_other(void **state)
{
    vecblas_backend backend;
    vecblas_handle second;
    ok(vecblas_get_backend(handle, &backend) || vecblas_create(&second, VECBLAS_BACKEND_AUTO));
    N_Vector v = N_VNew_Vecblas(2, handle, context), serial = N_VNew_Serial(2, context);
    N_Vector elsewhere = N_VNew_Vecblas(2, second, context);
    N_VConst(3, serial);
    N_VConst(3, elsewhere);
    N_VScale(1, serial, v);
    assert_true(N_VL1Norm(v) == 6);
    for (int i = 0; i < 2; i++) {
        N_VConst(3, v);
        N_VProd(i ? elsewhere : serial, v, v);
        if (backend == VECBLAS_BACKEND_CUDA)
            assert_failed(SUN_ERR_ARG_INCOMPATIBLE, i ? "different handles" : "use N_VNewManaged_Vecblas");
        assert_true(backend == VECBLAS_BACKEND_CUDA ? isnan(N_VMin(v)) : N_VMin(v) == 9);
    }
    N_VDestroy(elsewhere);
    N_VDestroy(serial);
    N_VDestroy(v);
    ok(vecblas_destroy(second));
}

static void printed_elements_read_back_exactly(void **state)
{
    enum { N = 1030 };
    static double data[N];
    char line[64];
    for (int i = 0; i < N; i++)
        data[i] = -1.0 / (i + 1);
    N_Vector v = N_VNew_Vecblas(N, handle, context);
    FILE *file = tmpfile();
    ok(N_VBufUnpack(v, data));
    N_VPrintFile(v, file);
    rewind(file);
    for (int i = 0; i < N; i++)
        assert_true(fgets(line, sizeof line, file) && strtod(line, NULL) == data[i]);
    assert_null(fgets(line, sizeof line, file));
    fclose(file);
    N_VDestroy(v);
}

/* As a rank of a many-vector may have. */
static void an_empty_vector(void **state)
{
    N_Vector v = N_VNew_Vecblas(0, handle, context);
    N_VLinearSum(1, v, 2, v, v);
    assert_true(N_VDotProd(v, v) == 0 && N_VWSqrSumLocal(v, v) == 0 && N_VMinQuotient(v, v) == SUN_BIG_REAL);
    assert_true(N_VInvTest(v, v) && N_VConstrMask(v, v, v));
    ok(SUNContext_GetLastError(context));
    N_VDestroy(v);
}

static void nan_goes_where_the_manual_says(void **state)
{
    N_Vector bad = N_VNew_Vecblas(2, handle, context), ones = N_VClone(bad), z = N_VClone(bad);
    ok(N_VBufUnpack(bad, (double[]){1, NAN}));
    N_VConst(1, ones);
    assert_true(isnan(N_VMaxNorm(bad)) && isnan(N_VMin(bad)) && isnan(N_VMinQuotient(bad, ones)));
    N_VLinearSum(0, bad, 2, ones, z);
    assert_true(N_VL1Norm(z) == 4);
    ok(N_VLinearCombination(2, (double[]){3, 0}, (N_Vector[]){ones, bad}, z));
    assert_true(N_VL1Norm(z) == 6);
    N_VDestroy(bad);
    N_VDestroy(ones);
    N_VDestroy(z);
}

static void new_vectors_hold_nan(void **state)
{
    double got[3];
    ok(vecblas_set_pointer_mode(handle, VECBLAS_POINTER_MODE_DEVICE));
    N_Vector v = N_VNew_Vecblas(3, handle, context);
    ok(vecblas_set_pointer_mode(handle, VECBLAS_POINTER_MODE_HOST));
    ok(N_VBufPack(v, got));
    assert_true(isnan(got[0]) && isnan(got[1]) && isnan(got[2]));
    N_VConst(1, v);
    N_Vector clone = N_VClone(v);
    ok(N_VBufPack(clone, got));
    assert_true(isnan(got[0]) && isnan(got[1]) && isnan(got[2]));
    N_VDestroy(clone);
    N_VDestroy(v);
}

static void a_vector_is_updated_from_a_longer_one(void **state)
{
    double got[2];
    N_Vector x = N_VNew_Vecblas(2, handle, context), y = N_VNew_Vecblas(3, handle, context);
    N_VConst(5, x);
    N_VConst(1, y);
    N_VLinearSum(1, x, -1, y, x);
    ok(SUNContext_GetLastError(context));
    ok(N_VBufPack(x, got));
    assert_true(got[0] == 4 && got[1] == 4);
    N_VDestroy(x);
    N_VDestroy(y);
}

static void a_size_in_bytes_does_not_overflow(void **state)
{
    enum { MOST_IN_32_BITS = INT32_MAX / sizeof(double) };
    const sunindextype lengths[] = {MOST_IN_32_BITS, MOST_IN_32_BITS + 1, 300000000, 600000000, INT32_MAX};
    for (size_t i = 0; i < sizeof lengths / sizeof *lengths; i++) {
        sunindextype bytes = 7, reals, integers;
        N_Vector v = N_VMake_Vecblas(lengths[i], NULL, handle, context);
        if (sizeof bytes == sizeof(int32_t) && lengths[i] > MOST_IN_32_BITS) {
            assert_int_equal(N_VBufSize(v, &bytes), SUN_ERR_ARG_OUTOFRANGE);
            assert_failed(SUN_ERR_ARG_OUTOFRANGE, "N_VBufSize_Vecblas: the size in bytes does not fit");
            assert_int_equal(bytes, 7);
        } else {
            ok(N_VBufSize(v, &bytes));
            assert_int_equal(bytes, lengths[i] * sizeof(double));
        }
        v->ops->nvspace(v, &reals, &integers); /* N_VSpace itself is deprecated */
        assert_int_equal(reals, lengths[i]);
        N_VDestroy(v);
    }
}

static void the_handles_pointer_mode_is_the_callers(void **state)
{
    vecblas_pointer_mode mode;
    N_Vector v = N_VNew_Vecblas(4, handle, context);
    ok(vecblas_set_pointer_mode(handle, VECBLAS_POINTER_MODE_DEVICE));
    N_VConst(3, v);
    assert_true(N_VWrmsNorm(v, v) == 9 && N_VL1Norm(v) == 12);
    ok(vecblas_get_pointer_mode(handle, &mode) || vecblas_set_pointer_mode(handle, VECBLAS_POINTER_MODE_HOST));
    assert_int_equal(mode, VECBLAS_POINTER_MODE_DEVICE);
    N_VDestroy(v);
}

static void note_pointer_mode(int line, const char *function, const char *file, const char *message, SUNErrCode error,
                              void *mode, SUNContext sunctx)
{
    ok(vecblas_get_pointer_mode(handle, mode));
}

/* A refusal calls the context's handlers, which so see the handle in the middle of an operation. */
static void a_formula_never_leaves_device_pointer_mode(void **state)
{
    vecblas_pointer_mode during = VECBLAS_POINTER_MODE_HOST;
    N_Vector whole = N_VNew_Vecblas(3, handle, context);
    double *data = N_VGetDeviceArrayPointer(whole);
    N_Vector x = N_VMake_Vecblas(2, data, handle, context), z = N_VMake_Vecblas(2, data + 1, handle, context);
    ok(vecblas_set_pointer_mode(handle, VECBLAS_POINTER_MODE_DEVICE));
    ok(SUNContext_PushErrHandler(context, note_pointer_mode, &during));
    N_VAddConst(x, 1, z);
    assert_failed(SUN_ERR_EXT_FAIL, "shares an element");
    ok(SUNContext_PopErrHandler(context));
    ok(vecblas_set_pointer_mode(handle, VECBLAS_POINTER_MODE_HOST));
    assert_int_equal(during, VECBLAS_POINTER_MODE_DEVICE);
    N_VDestroy(x);
    N_VDestroy(z);
    N_VDestroy(whole);
}

static int count_in(const char *text, const char *words)
{
    int count = 0;
    for (; (text = strstr(text, words)); text++)
        count++;
    return count;
}

#define assert_launches(count, operation) \
    (start_listening(), (void)(operation), assert_int_equal(count_in(stop_listening(), "launches=1\n"), count))

static void operations_take_few_launches(void **state)
{
    vecblas_handle traced;
    double c[16] = {1, 2, 3}, results[16];
    ok(setenv("VECBLAS_TRACE", "1", 1));
    start_listening();
    ok(vecblas_create(&traced, VECBLAS_BACKEND_AUTO) || unsetenv("VECBLAS_TRACE"));
    N_Vector x = N_VNew_Vecblas(100, traced, context), *v = N_VCloneVectorArray(16, x);
    N_VConst(1, x);
    ok(N_VConstVectorArray(16, 2, v));
    stop_listening();
    assert_launches(1, N_VScaleAddMulti(15, c, x, v, v));
    assert_launches(2, N_VScaleAddMulti(8, c, x, v, v + 8));
    assert_launches(1, N_VLinearCombination(16, c, v, x));
    assert_launches(1, N_VDotProdMulti(16, x, v, results));
    assert_launches(1, N_VWrmsNormVectorArray(8, v, v + 8, results));
    assert_launches(1, N_VInvTest(x, x));
    assert_launches(1, N_VConstrMask(v[0], v[1], x));
    assert_launches(1, N_VMinQuotient(v[0], x));
    start_listening();
    N_VDestroyVectorArray(v, 16);
    N_VDestroy(x);
    ok(vecblas_destroy(traced));
    stop_listening();
}

static void bad_lengths_and_handles_make_no_vector(void **state)
{
    assert_null(N_VNew_Vecblas(-1, handle, context));
    assert_failed(SUN_ERR_ARG_OUTOFRANGE, "N_VNew_Vecblas: the length is negative");
    assert_null(N_VNew_Vecblas(1, NULL, context));
    assert_failed(SUN_ERR_EXT_FAIL, "handle");
    assert_null(N_VNew_Vecblas(1, handle, NULL));
    assert_null(N_VNewManaged_Vecblas(-1, handle, context));
    assert_failed(SUN_ERR_ARG_OUTOFRANGE, "N_VNewManaged_Vecblas: the length is negative");
}

static void a_refusal_leaves_nan_in_the_outputs(void **state)
{
    N_Vector x = N_VNew_Vecblas(2, handle, context), z = N_VClone(x), unknown = N_VNewEmpty(context);
    const struct {
        N_Vector v;
        SUNErrCode error;
        const char *words;
    } bad[] = {{N_VNew_Vecblas(1, handle, context), SUN_ERR_ARG_DIMSMISMATCH, "is shorter"},
               {unknown, SUN_ERR_ARG_WRONGTYPE, "neither one of vecblas's nor a serial one"},
               {N_VCloneEmpty(x), SUN_ERR_ARG_CORRUPT, "no data"}};
    N_VConst(1, x);
    for (size_t i = 0; i < sizeof bad / sizeof *bad; i++) {
        double results[2] = {0}, got[2], c[] = {2, 3, 4};
        N_Vector both[] = {x, bad[i].v}, outputs[] = {z, z};
        for (int operation = 0; operation < 6; operation++) {
            N_VConst(1, z);
            if (operation == 0)
                N_VLinearSum(3, x, 2, bad[i].v, z);
            else if (operation == 1)
                N_VDiv(x, bad[i].v, z);
            else if (operation == 2)
                assert_false(N_VConstrMask(bad[i].v, x, z));
            else if (operation == 3)
                assert_int_equal(N_VConstVectorArray(2, 7, (N_Vector[]){z, bad[i].v}), bad[i].error);
            else if (operation == 4)
                assert_int_equal(N_VScaleAddMulti(2, c, x, both, outputs), bad[i].error);
            else
                assert_int_equal(N_VLinearCombination(3, c, (N_Vector[]){x, x, bad[i].v}, z), bad[i].error);
            assert_failed(bad[i].error, bad[i].words);
            ok(N_VBufPack(z, got));
            assert_true(isnan(got[0]) && isnan(got[1]));
        }
        assert_true(isnan(N_VWrmsNorm(x, bad[i].v)));
        assert_int_equal(N_VDotProdMulti(2, x, both, results), bad[i].error);
        assert_failed(bad[i].error, "N_VDotProdMulti");
        assert_true(isnan(results[0]) && isnan(results[1]) && N_VL1Norm(x) == 2);
        N_VDestroy(bad[i].v);
    }
    assert_int_equal(N_VConstVectorArray(0, 7, &x), SUN_ERR_ARG_OUTOFRANGE);
    assert_failed(SUN_ERR_ARG_OUTOFRANGE, "below 1");
    N_VDestroy(z);
    N_VDestroy(x);
}

static void an_unread_refusal_stops_no_cloning(void **state)
{
    N_Vector x = N_VNew_Vecblas(2, handle, context), shorter = N_VNew_Vecblas(1, handle, context);
    N_VScale(1, x, shorter);
    N_Vector *clones = N_VCloneVectorArray(2, x);
    assert_non_null(clones);
    N_VConst(1, clones[0]);
    assert_failed(SUN_ERR_ARG_DIMSMISMATCH, "N_VScale");
    ok(N_VConstVectorArray(2, 1, clones) || SUNContext_GetLastError(context));
    N_VDestroyVectorArray(clones, 2);

    N_VScale(1, x, shorter);
    N_VDestroy(N_VClone(x));
    assert_failed(SUN_ERR_ARG_DIMSMISMATCH, "N_VScale");
    N_VDestroy(shorter);
    N_VDestroy(x);
}

int test_vector(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_has_every_operation_of_the_serial_vector),
        cmocka_unit_test(the_callers_memory_stays_the_callers),
        cmocka_unit_test(a_managed_vector_waits_for_the_callers_own_work),
        cmocka_unit_test(a_late_fault_spoils_the_next_result_but_no_clone),
        cmocka_unit_test(any_call_on_a_managed_vector_waits),
        cmocka_unit_test(a_managed_vector_meets_the_hosts_memory),
        cmocka_unit_test(a_gpus_own_memory_meets_no_other),
        cmocka_unit_test(printed_elements_read_back_exactly),
        cmocka_unit_test(an_empty_vector),
        cmocka_unit_test(nan_goes_where_the_manual_says),
        cmocka_unit_test(new_vectors_hold_nan),
        cmocka_unit_test(a_vector_is_updated_from_a_longer_one),
        cmocka_unit_test(a_size_in_bytes_does_not_overflow),
        cmocka_unit_test(the_handles_pointer_mode_is_the_callers),
        cmocka_unit_test(a_formula_never_leaves_device_pointer_mode),
        cmocka_unit_test(operations_take_few_launches),
        cmocka_unit_test(bad_lengths_and_handles_make_no_vector),
        cmocka_unit_test(a_refusal_leaves_nan_in_the_outputs),
        cmocka_unit_test(an_unread_refusal_stops_no_cloning),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
