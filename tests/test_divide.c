/* Division by a scalar, and element by element. */
#include "cases.h"

typedef vecblas_complex_double cdouble;

/* The oracle uses C's own / for a real divisor, and quadruple precision for a complex one. */
static void quotients_across_the_exponent_range(void **state)
{
    EACH_ROUTINE(r) {
        for (int i = 0; i < (options.quick ? 2 : 200) && (divides_by_scalar(r) || r->kind == VDIV); i++)
            check_case(
                (test_case){r, 500, {1, 1, 1}, .device_scalars = i % 2, .data = SPREAD, .seed = options.seed + i});
    }
    skip_if_no_case_ran();
}

static void it_is_division_and_not_a_reciprocal(void **state)
{
    double *x = DEVICE_ARRAY(double, 49, 98);
    ok(vecblas_zddiv(handle, 1, &(double){49}, (cdouble *)x, 1));
    assert_holds(x, double, 1, 2);
    x = DEVICE_ARRAY(double, 49, 98);
    ok(vecblas_zdiv(handle, 1, &(cdouble){0, 49}, (cdouble *)x, 1));
    assert_holds(x, double, 2, -1);
}

static void assert_quotient(char type, const double x[2], const double y[2], double re, double im)
{
    double top[2], bottom[2], got[2];
    for (int part = 0; part < 2; part++) {
        set_real(type, top, part, x[part]);
        set_real(type, bottom, part, y[part]);
    }
    void *w = on_device(top, sizeof top);
    const arguments a = {1, .v = {w, on_device(bottom, sizeof bottom), w}, {1, 1, 1}};
    ok(routine_named(type == 'c' ? "cvdiv" : "zvdiv")->single(handle, &a));
    download(got, w, sizeof got);
    release_test_memory();
    const double slack = isfinite(re) ? 4 * (type == 'c' ? FLT_EPSILON : DBL_EPSILON) * fmax(fabs(re), fabs(im)) : 0;
    for (int part = 0; part < 2; part++) {
        const double q = get_real(type, got, part), wanted = part ? im : re;
        if (!(q == wanted || fabs(q - wanted) <= slack || (isnan(q) && isnan(wanted))))
            fail_msg("(%a, %a) / (%a, %a) has the part %a, not %a", x[0], x[1], y[0], y[1], q, wanted);
    }
}

static void complex_quotients_at_both_ends(void **state)
{
    EACH_OF(char, type, 'c', 'z') {
        const double max = type == 'c' ? FLT_MAX : DBL_MAX, tiny = type == 'c' ? FLT_TRUE_MIN : DBL_TRUE_MIN;
        EACH_OF(double, unit, max, max / 2, 1, tiny, 3 * tiny, tiny * 0x1p23) {
            assert_quotient(type, (double[]){unit, unit}, (double[]){unit, unit}, 1, 0);
            assert_quotient(type, (double[]){unit, unit}, (double[]){unit, -unit}, 0, 1);
            assert_quotient(type, (double[]){unit, -unit}, (double[]){1, 0}, unit, -unit);
        }
        assert_quotient(type, (double[]){max, max}, (double[]){1, 1}, max, 0);
        assert_quotient(type, (double[]){max, 0}, (double[]){0.5, 0.5}, max, -max);
        assert_quotient(type, (double[]){max, 1}, (double[]){0.5, 0}, INFINITY, 2);
        assert_quotient(type, (double[]){1, -2}, (double[]){0, 0}, INFINITY, -INFINITY);
        assert_quotient(type, (double[]){0, 0}, (double[]){0, 0}, NAN, NAN);
        assert_quotient(type, (double[]){max, max}, (double[]){INFINITY, -INFINITY}, 0, 0);
        assert_quotient(type, (double[]){1, 2}, (double[]){3, INFINITY}, 0, 0);
        assert_quotient(type, (double[]){1, 2}, (double[]){NAN, 0}, NAN, NAN);
    }
}

/* The true quotient is a hair below the largest number, where a rounding error would overflow. */
static void quotients_just_inside_the_range_stay_finite(void **state)
{
    enum { N = 4000 };
    uint64_t seed = options.seed;
    static cdouble x[N], y[N];
    for (int i = 0; i < N; i++) {
        y[i] = (cdouble){random_unit(&seed), random_unit(&seed)};
        x[i] = (cdouble){nextafter(DBL_MAX * y[i].re, 0), nextafter(DBL_MAX * y[i].im, 0)};
    }
    cdouble *w = on_device(x, sizeof x);
    ok(vecblas_zvdiv(handle, N, w, 1, on_device(y, sizeof y), 1, w, 1));
    download(x, w, sizeof x);
    for (int i = 0; i < N; i++)
        assert_true(isfinite(x[i].re) && x[i].re >= DBL_MAX * (1 - 8 * DBL_EPSILON));
}

static void saturate_and_threshold(void **state)
{
    float *x = DEVICE_ARRAY(float, 3e38F, -3e38F, INFINITY, 1, NAN), last;
    ok(vecblas_sdiv_saturate(handle, 5, &(float){-0.5F}, x, 1));
    assert_holds(x, float, -FLT_MAX, FLT_MAX, -FLT_MAX, -2);
    download(&last, x + 4, sizeof last);
    assert_true(isnan(last));

    x = DEVICE_ARRAY(float, 0, 1e-20F, -1);
    ok(vecblas_sdiv_threshold(handle, 3, &(float){-1e-8F}, x, 1));
    assert_holds(x, float, 0, FLT_MAX, -FLT_MAX);
    x = DEVICE_ARRAY(float, 2e38F, -2e38F, 6);
    ok(vecblas_sdiv_threshold(handle, 3, &(float){-4}, x, 1));
    assert_holds(x, float, FLT_MAX, -FLT_MAX, -1.5F);
}

static void a_zero_divisor_changes_nothing_and_is_reported_once(void **state)
{
    EACH_ROUTINE(r) {
        if (!divides_by_scalar(r))
            continue;
        double zero[2] = {0};
        set_real(scalar_type(r->type), zero, 0, -0.0);
        arguments a = {2, .v = {DEVICE_ARRAY(double, 1, 2, 3, 4)}, {1}, .k = {zero}};
        ok(vecblas_set_pointer_mode(handle, VECBLAS_POINTER_MODE_HOST));
        refused(r->single(handle, &a), "divisor is zero");
        ok(vecblas_synchronize(handle));

        a.k[0] = on_device(zero, sizeof zero);
        ok(vecblas_set_pointer_mode(handle, VECBLAS_POINTER_MODE_DEVICE));
        late_fault(r->single(handle, &a), "was zero");
        assert_holds(a.v[0], double, 1, 2, 3, 4);
    }
}

static void against_scal_by_the_reciprocal(void **state)
{
    enum { N = 1000 };
    uint64_t seed = options.seed;
    EACH_ROUTINE(r) {
        if (r->kind != DIV || is_sixteen(r->type))
            continue;
        char name[16];
        snprintf(name, sizeof name, "%.*sscal", r->real_scalar ? 2 : 1, r->name);
        const routine_row *scal = routine_named(name);
        EACH_OF(double, by, 0.25, -1024, 3, 0.1F) {
            double data[2 * N], scaled[2 * N], divisor[2] = {0}, reciprocal[2] = {0};
            for (int i = 0; i < 2 * N; i++)
                set_real(r->type, data, i, random_unit(&seed));
            set_real(r->type, divisor, 0, by);
            set_real(r->type, reciprocal, 0, 1 / by);
            const arguments ours = {N, .v = {on_device(data, sizeof data)}, {1}, .k = {divisor}};
            const arguments theirs = {N, .v = {on_device(data, sizeof data)}, {1}, .k = {reciprocal}};
            ok(r->single(handle, &ours));
#if HAVE_CUDA
            if (cublas)
                cuda_ok(cublasSetPointerMode(cublas, CUBLAS_POINTER_MODE_HOST));
#endif
            ok(cublas ? scal->cublas(cublas, &theirs) : scal->single(handle, &theirs));
            download(data, ours.v[0], sizeof data);
            download(scaled, theirs.v[0], sizeof data);
            const double slack = by == 0.25 || by == -1024 ? 0 : 2 * (is_single(r->type) ? FLT_EPSILON : DBL_EPSILON);
            for (int i = 0; i < N * parts_of(r->type); i++)
                assert_true(fabs(get_real(r->type, data, i) / get_real(r->type, scaled, i) - 1) <= slack);
        }
    }
}

TEST_GROUP(divide, TEST(quotients_across_the_exponent_range), TEST(it_is_division_and_not_a_reciprocal),
           TEST(complex_quotients_at_both_ends), TEST(quotients_just_inside_the_range_stay_finite),
           TEST(saturate_and_threshold), TEST(a_zero_divisor_changes_nothing_and_is_reported_once),
           TEST(against_scal_by_the_reciprocal))
