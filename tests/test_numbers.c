/* The promises about particular numbers, and the accuracy and repeatability of sums. */
#include "cases.h"
#include "oracle.h"

#include <fenv.h>
#ifdef __SSE2__
#include <xmmintrin.h>
#endif

typedef vecblas_complex_float cfloat;

static void scal_multiplies_even_by_zero(void **state)
{
    float *x = DEVICE_ARRAY(float, 1, -2, NAN, INFINITY), got[4];
    ok(vecblas_sscal(handle, 4, &(float){0}, x, 1));
    assert_holds(x, float, 0.0F, -0.0F);
    download(got, x, sizeof got);
    assert_true(isnan(got[2]) && isnan(got[3]));
}

static void complex_scal_keeps_an_infinite_part_apart(void **state)
{
    cfloat *x = DEVICE_ARRAY(cfloat, {INFINITY, 1}), got;
    ok(vecblas_cscal(handle, 1, &(cfloat){1, 0}, x, 1));
    assert_holds(x, float, INFINITY, 1);
    ok(vecblas_csscal(handle, 1, &(float){2}, x, 1));
    assert_holds(x, float, INFINITY, 2);
    ok(vecblas_cscal(handle, 1, &(cfloat){2, 0}, x, 1)); /* the textbook formula has 0 * Inf in it */
    download(&got, x, sizeof got);
    assert_true(isinf(got.re) && isnan(got.im));
}

static void zero_scalars_spare_their_vectors(void **state)
{
    const double *nans = DEVICE_ARRAY(double, NAN, NAN), *on_gpu = DEVICE_ARRAY(double, 0, 2);
    for (int mode = 0; mode < 2; mode++) {
        const double *zero = mode ? on_gpu : &(double){0}, *two = mode ? on_gpu + 1 : &(double){2};
        double *y = DEVICE_ARRAY(double, 1, -0.0), *w = DEVICE_ARRAY(double, NAN, NAN);
        ok(vecblas_set_pointer_mode(handle, (vecblas_pointer_mode)mode));
        ok(vecblas_daxpy(handle, 2, zero, nans, 1, y, 1));
        assert_holds(y, double, 1, -0.0);
        ok(vecblas_daxpby(handle, 2, zero, mode ? nans : NULL, 1, two, y, 1));
        assert_holds(y, double, 2, -0.0);
        ok(vecblas_daxpby(handle, 2, two, y, 1, zero, w, 1));
        assert_holds(w, double, 4, -0.0);
        ok(vecblas_dwaxpby(handle, 2, zero, nans, 1, zero, mode ? nans : NULL, 1, w, 1));
        assert_holds(w, double, 0, 0);
    }
}

/* The result of a one-vector reduction over `count` reals, as a double. */
static double reduce(const char *name, int64_t count, const double *reals)
{
    const routine_row *r = routine_named(name);
    void *data = on_host(count * real_size(r->type));
    for (int64_t i = 0; i < count; i++)
        set_real(r->type, data, i, reals[i]);
    int64_t result[2];
    ok(r->single(handle, &(arguments){count / parts_of(r->type),
                                      .v = {on_device(data, count * real_size(r->type))},
                                      {1},
                                      .result = result}));
    release_test_memory();
    return gives_index(r) ? (double)result[0] : get_real(r->type, result, 0);
}
#define REDUCE(name, ...) reduce(name, COUNT_OF(((double[]){__VA_ARGS__})), (double[]){__VA_ARGS__})

static void sums_have_twice_the_precision(void **state)
{
    const float *one = DEVICE_ARRAY(float, 1);
    float result;
    ok(vecblas_sdot(handle, 3, DEVICE_ARRAY(float, 1e8F, 1, -1e8F), 1, one, 0, &result));
    assert_true(result == 1);
    ok(vecblas_sdot(handle, (1 << 25) >> 8 * options.quick, one, 0, one, 0, &result));
    assert_true(result == (float)((1 << 25) >> 8 * options.quick));
    assert_true(REDUCE("dsum", 1e30, 1, -1e30) == 1);
    assert_true(REDUCE("dsum", -0x1.8p971, DBL_MAX, 0x1.8p971, -DBL_MAX) == 0);
    assert_true(REDUCE("dsum", 1, INFINITY, 2) == INFINITY);
    assert_true(REDUCE("dasum", DBL_MAX, DBL_MAX, 1) == INFINITY);
    assert_true(REDUCE("ssum", FLT_MAX, FLT_MAX, -FLT_MAX) == FLT_MAX);
    assert_true(isnan(REDUCE("dsum", INFINITY, -INFINITY)));

    double square;
    const double *x = DEVICE_ARRAY(double, 1 + 0x1p-40, 1, INFINITY), *y = DEVICE_ARRAY(double, 1 - 0x1p-40, -1, -2);
    ok(vecblas_ddot(handle, 2, x, 1, y, 1, &square));
    assert_true(square == -0x1p-80);
    ok(vecblas_ddot(handle, 3, x, 1, y, 1, &square));
    assert_true(square == -INFINITY);
}

static void nrm2_is_in_range_whenever_its_answer_is(void **state)
{
    assert_true(REDUCE("snrm2", 2e20) == 2e20F);
    assert_true(fabs(REDUCE("snrm2", 3e-44, 4e-44) - 5e-44) <= FLT_TRUE_MIN);
    assert_true(REDUCE("snrm2", -INFINITY, -INFINITY) == INFINITY);
    assert_true(REDUCE("dnrm2", -INFINITY, -INFINITY) == INFINITY);
    assert_true(REDUCE("dnrm2", DBL_MAX) == DBL_MAX);
    assert_true(REDUCE("dnrm2", DBL_MAX, DBL_MAX) == INFINITY);
    assert_true(isnan(REDUCE("snrm2", 1, INFINITY, NAN)) && isnan(REDUCE("dnrm2", 1, INFINITY, NAN)));
    for (int exponent = -1074; exponent <= 1020; exponent += options.quick ? 200 : 3) {
        const double unit = ldexp(1, exponent);
        assert_true(REDUCE("dnrm2", 3 * unit, 0, 0, 0, 0, -4 * unit) == 5 * unit);
        assert_true(REDUCE("dznrm2", unit, 4 * unit, 0, 8 * unit) == 9 * unit);
    }
}

static void extremes_pass_over_nan_and_take_the_first(void **state)
{
    assert_true(REDUCE("isamax", NAN, 2, -3, 3, NAN) == 3);
    assert_true(REDUCE("idamin", NAN, 2, -1, 1) == 3);
    assert_true(REDUCE("isamax", NAN, NAN) == 1 && REDUCE("idamin", NAN, NAN, NAN) == 1);
    assert_true(REDUCE("isamax", NAN, 0) == 2 && REDUCE("isamin", NAN, INFINITY) == 2);
    assert_true(REDUCE("icamax", 5, 0, 3, -3) == 2);
    assert_true(REDUCE("scasum", 5, 0, 3, -3) == 11);
    assert_true(REDUCE("dzamax", 5, 0, 3, -3) == 6);
    assert_true(isnan(REDUCE("samax", 1, NAN, INFINITY)));
}

static void ties_nan_and_inf_in_other_warps_and_blocks(void **state)
{
    enum { N = 20000 };
    static double x[N];
    const int places[] = {0, 3, 4, 127, 128, 1023, 1024, 4095, 4096, 12289, N - 1};
    for (int a = 0; a < COUNT_OF(places); a += 1 + 4 * options.quick) {
        for (int b = a + 1; b < COUNT_OF(places); b += 1 + 4 * options.quick) {
            for (int i = 0; i < N; i++)
                x[i] = 2;
            x[places[a]] = x[places[b]] = -3;
            assert_true(reduce("isamax", N, x) == places[a] + 1);
            x[places[a]] = x[places[b]] = 1;
            assert_true(reduce("idamin", N, x) == places[a] + 1);
            x[places[a]] = NAN;
            x[places[b]] = INFINITY;
            assert_true(reduce("idamax", N, x) == places[b] + 1);
            assert_true(isnan(reduce("damax", N, x)) && isnan(reduce("dnrm2", N, x)));
            x[places[a]] = 1e-300;
            assert_true(reduce("dnrm2", N, x) == INFINITY && reduce("dsum", N, x) == INFINITY);
            x[places[a]] = 3e300;
            x[places[b]] = 4e300;
            assert_true(fabs(reduce("dnrm2", N, x) / 5e300 - 1) <= DBL_EPSILON);
        }
    }
}

static void *spread_out(const void *data, char type, int64_t n, int64_t inc, int offset)
{
    const int64_t size = element_size(type), bytes = (n * llabs(inc) + offset) * size;
    char *spread = on_host(bytes);
    for (int64_t i = 0; i < n; i++)
        memcpy(spread + (offset + place_of(i, n, inc)) * size, (const char *)data + i * size, size);
    return (char *)on_device(spread, bytes) + offset * size;
}

static void bits_depend_on_the_elements_and_their_order_alone(void **state)
{
    uint64_t seed = options.seed;
    EACH_ROUTINE(r) {
        if (!is_reduction(r) || r->kind == AXPY_DOT)
            continue;
        EACH_OF(int64_t, n, 202, options.quick ? 5002 : 300002) {
            void *x = on_host(n * element_size(r->type)), *y = on_host(n * element_size(r->type));
            ill_conditioned(&seed, r->type, n, x, y);
            int64_t on_twin[2] = {0};
            arguments a = {n, .v = {x, y}, {1, 1}, .result = on_twin};
            ok(r->single(twin, &a));
            assert_true(result_is_right(r, n, oracle(r, &a, 0), on_twin));

            for (int form = 0; form < 4; form++) {
                int64_t got[2] = {0};
                a.inc[0] = form < 2 ? 1 : form == 2 || traits[r->kind].positive_stride ? 2 : -1;
                a.inc[1] = form == 3 ? -2 : 1;
                a.v[0] = spread_out(x, r->type, n, a.inc[0], form);
                a.v[1] = spread_out(y, r->type, n, a.inc[1], 0);
                a.result = form % 2 ? on_device(NULL, sizeof got) : got;
                ok(vecblas_set_pointer_mode(handle, (vecblas_pointer_mode)(form % 2)));
                ok(r->single(handle, &a));
                if (form % 2)
                    download(got, a.result, sizeof got);
                assert_memory_equal(got, on_twin, sizeof got);
            }
            release_test_memory();
        }
    }
}

static void axpy_dot_has_the_bits_of_its_two_calls(void **state)
{
    static const char *const names[][3] = {{"saxpy_dot", "saxpy", "sdot"},
                                           {"daxpy_dot", "daxpy", "ddot"},
                                           {"caxpy_dot", "caxpy", "cdotc"},
                                           {"zaxpy_dot", "zaxpy", "zdotc"}};
    uint64_t seed = options.seed;
    for (int i = 0; i < 4; i++) {
        const routine_row *fused = routine_named(names[i][0]);
        const int64_t n = 30002, bytes = n * element_size(fused->type);
        void *x = on_host(bytes), *z = on_host(bytes), *after = on_host(bytes);
        double alpha[2], one_pass[2] = {0}, two_passes[2] = {0};
        ill_conditioned(&seed, fused->type, n, x, z);
        for (int part = 0; part < 2; part++)
            set_real(fused->type, alpha, part, random_unit(&seed));
        void *dx = on_device(x, bytes), *dz = on_device(z, bytes), *y1 = on_device(x, bytes), *y2 = on_device(x, bytes);
        ok(fused->single(handle, &(arguments){n, .v = {dx, y1, dz}, {1, 1, 1}, .k = {alpha}, one_pass}));
        ok(routine_named(names[i][1])->single(handle, &(arguments){n, .v = {dx, y2}, {1, 1}, .k = {alpha}}));
        ok(routine_named(names[i][2])->single(handle, &(arguments){n, .v = {dz, y2}, {1, 1}, .result = two_passes}));
        assert_memory_equal(one_pass, two_passes, sizeof one_pass);
        download(after, y1, bytes);
        assert_device_equal(y2, after, bytes);
    }
}

static void a_divisor_on_the_real_axis_keeps_infinite_parts_apart(void **state)
{
    double *x = DEVICE_ARRAY(double, INFINITY, INFINITY, INFINITY, 1, INFINITY, 1);
    const double *y = DEVICE_ARRAY(double, 1, 0, 0, 0, 2, 0);
    ok(vecblas_zvdiv(handle, 3, (void *)x, 1, (const void *)y, 1, (void *)x, 1));
    assert_holds(x, double, INFINITY, INFINITY, INFINITY, INFINITY, INFINITY, 0.5);
}

static void the_callers_floating_point_settings_do_not_matter(void **state)
{
    float *x = DEVICE_ARRAY(float, 1, 0x1p-140F), *y = DEVICE_ARRAY(float, 1, 0);
    fenv_t before;
    fegetenv(&before);
    fesetround(FE_UPWARD);
#ifdef __SSE2__
    _mm_setcsr(_mm_getcsr() | 0x8040); /* flush subnormals, as -ffast-math does */
#endif
    int statuses = vecblas_saxpy(handle, 1, &(float){0x1p-140F}, x, 1, y + 1, 1);
    statuses |= vecblas_saxpy(handle, 2, &(float){0x1p-30F}, x, 1, y, 1);
    const int rounding = fegetround();
    fesetenv(&before);
    ok(statuses);
    assert_int_equal(rounding, FE_UPWARD);
    assert_holds(y, float, 1, 0x1p-140F);
}

TEST_GROUP(numbers, TEST(scal_multiplies_even_by_zero), TEST(complex_scal_keeps_an_infinite_part_apart),
           TEST(zero_scalars_spare_their_vectors), TEST(sums_have_twice_the_precision),
           TEST(nrm2_is_in_range_whenever_its_answer_is), TEST(extremes_pass_over_nan_and_take_the_first),
           TEST(ties_nan_and_inf_in_other_warps_and_blocks), TEST(bits_depend_on_the_elements_and_their_order_alone),
           TEST(axpy_dot_has_the_bits_of_its_two_calls), TEST(a_divisor_on_the_real_axis_keeps_infinite_parts_apart),
           TEST(the_callers_floating_point_settings_do_not_matter))
