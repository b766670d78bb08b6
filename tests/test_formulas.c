/* What formulas mean, on values that are known; and what a run refuses. */
#include "formulas.h"

#include <fenv.h>
#include <locale.h>

#define DOUBLES(...) DEVICE_ARRAY(double, __VA_ARGS__)

static double value_in(real_format format, const char *expression)
{
    char text[256];
    double result = 0;
    snprintf(text, sizeof text, "%s r; r = %s;", format_names[format], expression);
    ok(RUN(text, 0, {&result}));
    return read_real(format, &result, 0);
}

#define assert_gives(format, expression, wanted) assert_true(same_real(value_in(format, expression), wanted))
#define AS_IN_C(expression) assert_gives(DOUBLE, #expression, expression)

#pragma GCC diagnostic ignored "-Wparentheses"
#pragma GCC diagnostic ignored "-Wlogical-not-parentheses"

static void operators_and_constants_are_as_in_c(void **state)
{
    AS_IN_C(2. - 3. - 4. * 5. / 8. / 2.);
    AS_IN_C(-2. * -3. + +1. - -.5);
    AS_IN_C(3. > 2. + 2. == 1. < 2. || 0. >= 1. != 1. <= 2.);
    AS_IN_C(1 || 0 && 0);
    AS_IN_C(!0 + 1 == !1 + 2);
    AS_IN_C(0 ? 1 : 0 ? 2 : 1 ? 0 ? 3 : 4 : 5);
    AS_IN_C(0x1.8p-3 + 0X10 + 1e2 + 1.E-2 + 0.1f + 7u + 8UL);
    AS_IN_C(0x1p-1074);
    AS_IN_C(-INFINITY);
    AS_IN_C(-0.0);
    assert_gives(DOUBLE, "1/2", 0.5);
    assert_gives(FLOAT, "1.00000005960464477539062500001", 1 + FLT_EPSILON); /* through double it would be 1 */
    assert_gives(FLOAT, "16777216 + 1 + 1", 16777216);
    assert_gives(DOUBLE, "(1 + 0x1p-30) * (1 - 0x1p-30) - 1", 0);
    assert_gives(DOUBLE, "fma(1 + 0x1p-30, 1 - 0x1p-30, -1)", -0x1p-60);
}

static void special_values_are_as_documented(void **state)
{
    EACH_OF(real_format, format, FLOAT, DOUBLE) {
        EACH_OF(const char *, text, "min(0/0, 1)", "min(1, 0/0)", "atan2(0/0, 0/0)", "max(0/0, 1)", "max(1, 0/0)",
                "sqrt(-1)")
            assert_gives(format, text, NAN);
        EACH_OF(const char *, text, "min(0, -0)", "min(-0, 0)", "max(-0, -0)", "copysign(0, -1)")
            assert_gives(format, text, -0.0);
        EACH_OF(const char *, text, "max(0, -0)", "max(-0, 0)", "abs(-0)", "!(0/0)", "isfinite(1/0)", "isnan(1/0)",
                "0/0 == 0/0", "INFINITY - INFINITY <= INFINITY - INFINITY")
            assert_gives(format, text, 0.0);
        EACH_OF(const char *, text, "copysign(-1, 0/0)", "copysign(1, -(0/0))", "0/0 ? 1 : 2", "0/0 && 1", "0/0 != 0/0")
            assert_gives(format, text, 1);
    }
}

static void text_may_come_from_any_editor(void **state)
{
    EACH_OF(const char *, text,
            "\xef\xbb\xbf"
            "double r;\r\n// \xc3\xa9 ; \r\nr = 3;\r\n",
            "double r; // one\rr = 3; // two", "\tdouble/**/r\f;;\vr/* * / \n*/=/*/ */3;;",
            "double r;\nsum = 1; max = max(sum, 3); r = max;") {
        double r = 0;
        ok(RUN(text, 1, {&r}));
        assert_true(r == 3);
    }
}

static void constants_ignore_the_rounding_mode(void **state)
{
    EACH_OF(int, mode, FE_UPWARD, FE_DOWNWARD) {
        fesetround(mode);
        const double wide = value_in(DOUBLE, "0.1"), single = value_in(FLOAT, "0.7");
        fesetround(FE_TONEAREST);
        assert_true(wide == 0.1 && single == 0.7F);
    }
}

static void constants_ignore_the_locale(void **state)
{
    char folder[] = "/tmp/vecblas-XXXXXX";
    assert_int_equal(setenv("LOCPATH", mkdtemp(folder), 1), 0);
    FILE *maker = popen("localedef -c \"$LOCPATH/comma\" 2>/dev/null", "w");
    fputs("LC_NUMERIC\ndecimal_point \",\"\nthousands_sep \".\"\ngrouping 3\nEND LC_NUMERIC\n", maker);
    pclose(maker);
    setlocale(LC_NUMERIC, "comma");
    int left = system("rm -r \"$LOCPATH\"");
    left |= unsetenv("LOCPATH");
    const double misread = strtod("1.5", NULL), got = value_in(DOUBLE, "max(1.5,2.25)");
    setlocale(LC_NUMERIC, "C");
    assert_true(misread == 1 && got == 2.25 && !left);
}

static void a_step_of_conjugate_gradients(void **state)
{
    const char *text = "double x[], r[], p[], q[], rr;\n pq = dot(p, q); a = pq > 0 ? rr / pq : 0; r -= a * q;"
                       "next = dot(r, r); x += a * p; p = r + (rr > 0 ? next / rr : 0) * p; rr = next;";
    EACH_OF(vecblas_pointer_mode, mode, VECBLAS_POINTER_MODE_HOST, VECBLAS_POINTER_MODE_DEVICE) {
        double *x = DOUBLES(0, 0), *r = DOUBLES(1, 1), *p = DOUBLES(1, 1), *q = DOUBLES(1, 3), rr = 2,
               *on_gpu = DOUBLES(2);
        ok(vecblas_set_pointer_mode(handle, mode));
        ok(RUN(text, 2, {x, 1}, {r, 1}, {p, 1}, {q, 1}, {mode ? on_gpu : &rr}));
        assert_holds(x, double, 0.5, 0.5);
        assert_holds(r, double, 0.5, -0.5);
        assert_holds(p, double, 0.75, -0.25);
        assert_holds(on_gpu, double, mode ? 0.5 : 2);
        assert_true(rr == (mode ? 2 : 0.5));
    }
}

static void reductions_of_nothing(void **state)
{
    EACH_OF(int64_t, n, 0, -5) {
        float k[6] = {9, 9, 9, 9, 9, 9};
        ok(RUN("float x[], a, b, c, d, e, count; a = sum(x); b = dot(x, x); c = nrm2(x); d = minval(x); x *= d;"
               "e = maxval(x); count += 1;",
               n, {NULL, 1}, {k}, {k + 1}, {k + 2}, {k + 3}, {k + 4}, {k + 5}));
        assert_memory_equal(k, ((float[]){0, 0, 0, INFINITY, -INFINITY, 10}), sizeof k);
        ok(RUN("float x[], a; x = a;", n, {NULL, 0}, {NULL}));
    }
}

static void later_statements_see_what_was_stored(void **state)
{
    float *f = DEVICE_ARRAY(float, 0), s = 0;
    double *x = DOUBLES(0.1), *lost = DOUBLES(0), also = 0;
    ok(RUN("float f[], s; double x[], lost[], also; f = x; lost = x - f; s = 0.1; also = 0.1 - s;", 1, {f, 1}, {&s},
           {x, 1}, {lost, 1}, {&also}));
    assert_holds(lost, double, 0.1 - 0.1F);
    assert_true(also == 0.1 - 0.1F && s == 0.1F);

    uint16_t h = 0, b = 0;
    ok(RUN("half h; bfloat16 b; double unused; h = 1 + 0x1p-11 + 0x1p-40; b = 1 + 0x1p-8 + 0x1p-40;", 1, {&h}, {&b},
           {NULL}));
    assert_true(h == 0x3c01 && b == 0x3f81); /* through float, both would be ties that go down */
}

static void outputs_may_be_inputs_and_inputs_broadcast(void **state)
{
    double *x = DOUBLES(1, 2, 3), *z = DOUBLES(0, 0, 0), *k = DOUBLES(10);
    ok(RUN("double x[], y[], z[], k[]; y = k * x; z = x;", 3, {x, 1}, {x, 1}, {z, -1}, {k, 0}));
    assert_holds(x, double, 10, 20, 30);
    assert_holds(z, double, 3, 2, 1);
}

static double *numbered(int64_t n)
{
    uint64_t seed = options.seed;
    double *x = on_host(n * sizeof *x);
    for (int64_t i = 0; i < n; i++)
        x[i] = ldexp(random_unit(&seed), (int)random_in(&seed, -40, 40));
    return on_device(x, n * sizeof *x);
}

static void an_input_means_its_value_before_the_call(void **state)
{
    double *a = DEVICE_ARRAY(double, 1, 3), *z = DEVICE_ARRAY(double, 0, 0);
    refused(RUN("double a[], out[], z[]; s = sum(a); out = 2 * a; z = a / s;", 2, {a, 1}, {a, 1}, {z, 1}),
            "a is the very vector of out, which pass 1 overwrites before pass 2 reads a");
    assert_holds(a, double, 1, 3);
    ok(RUN("double a[], out[], z[]; s = sum(a); z = a / s; out = 2 * a;", 2, {a, 1}, {a, 1}, {z, 1}));
    assert_holds(z, double, 0.25, 0.75);
    ok(RUN("double a[], out[], z[]; out = 2 * a; z = a / 4; out /= sum(out);", 2, {a, 1}, {a, 1}, {z, 1}));
    assert_holds(z, double, 0.5, 1.5);
    assert_holds(a, double, 0.25, 0.75);
}

static void a_place_that_float_cannot_hold_is_refused(void **state)
{
    enum { MOST = 1 << 24 };
    float *one = DEVICE_ARRAY(float, 1), last;
    double wide;
    refused(RUN("float x[], at; at = maxval(x * index());", MOST + 1, {one, 0}, {&last}),
            "declare any argument double");
    if (options.quick || options.emulated)
        return;
    ok(RUN("float x[], at; at = maxval(x * index());", MOST, {one, 0}, {&last}));
    ok(RUN("float x[]; double at; at = maxval(x * index());", MOST + 4, {one, 0}, {&wide}));
    assert_true(last == MOST - 1 && wide == MOST + 3);
}

static void every_element_reads_a_scalar_as_it_was(void **state)
{
    const int64_t n = options.quick ? 9001 : 3000001;
    double *x = on_device(NULL, n * sizeof *x), *k = DOUBLES(1, 5), ends[2];
    ok(vecblas_set_pointer_mode(handle, VECBLAS_POINTER_MODE_DEVICE));
    ok(RUN("double x[], a, b; x = a; t = a; a = b; b = t; x += a;", n, {x, 1}, {k}, {k + 1}));
    ok(RUN("double x[], a; old = a; a = maxval(x); x += old * a;", n, {x, 1}, {k}));
    assert_holds(k, double, 6, 1);
    ok(vecblas_set_pointer_mode(handle, VECBLAS_POINTER_MODE_HOST));
    ok(RUN("double x[], a, b; a = minval(x); b = maxval(x);", n, {x, 1}, {ends}, {ends + 1}));
    assert_true(ends[0] == 36 && ends[1] == 36);
}

/* These cancel so heavily that the order of the additions shows. Random formulas leave such sums out. */
static void ill_conditioned_sums_have_the_routines_bits(void **state)
{
    uint64_t seed = options.seed;
    bool order_shows = false;
    for (int64_t n = 70; n < 12000; n += 1002) {
        double *terms = on_host(n * sizeof *terms), wanted[2], got[2];
        for (int64_t i = 0; i < n / 2; i++) {
            const int exponent = (int)random_in(&seed, -100, 100);
            terms[i] = ldexp(random_unit(&seed), exponent);
            terms[n - 1 - i] = -terms[i];
        }
        double *x = on_device(terms, n * sizeof *x), *y = DOUBLES(0.1);
        ok(vecblas_dsum(handle, n, x, 1, wanted));
        ok(vecblas_ddot(handle, n, x, 1, y, 0, wanted + 1));
        ok(RUN("double x[], y[], a, b; a = sum(x); b = dot(x, y);", n, {x, 1}, {y, 0}, {got}, {got + 1}));
        assert_memory_equal(got, wanted, sizeof got);
        order_shows |= got[0] != 0 || got[1] != 0;
    }
    assert_true(order_shows == !options.exact);
}

/* The longest has several tiles in a part, and the last formula the most sums that a pass can have. */
static void sums_have_the_routines_bits(void **state)
{
    const int64_t most = options.quick ? 70001 : 5000003;
    double *x = numbered(most + 8);
    EACH_OF(int64_t, n, 1, 5, 255, 2049, 66000, most / 8, most) {
        double wanted[8], got[8];
        ok(vecblas_dsum(handle, n, x + 1, 1, wanted));
        ok(vecblas_ddot(handle, n, x, -1, x + 1, 1, wanted + 1));
        ok(RUN("double x[], y[], a, b; a = sum(y); b = dot(x, y);", n, {x, -1}, {x + 1, 1}, {got}, {got + 1}));
        assert_memory_equal(got, wanted, 2 * sizeof *got);

        char text[512] = "", body[256] = "";
        vecblas_arg args[16];
        for (int i = 0; i < 8; i++) {
            APPEND(text, "double x%d[], s%d; ", i, i);
            APPEND(body, "s%d = nrm2(x%d); ", i, i);
            args[2 * i] = (vecblas_arg){x + i, 1};
            args[2 * i + 1] = (vecblas_arg){got + i};
            ok(vecblas_dnrm2(handle, n, x + i, 1, wanted + i));
        }
        APPEND(text, "%s", body);
        ok(run_text(handle, text, n, 16, args));
        assert_memory_equal(got, wanted, sizeof got);
    }
    double norm;
    ok(RUN("double x[], r; r = nrm2(x);", 3, {DOUBLES(0x3p1000, 1e-300, 0x4p1000), 1}, {&norm}));
    assert_true(norm == 0x5p1000);
}

/* Too many for every thread to have slots at once. */
static void many_values_may_be_alive_at_once(void **state)
{
    enum { N = 5001, ALIVE = 120 };
    static char text[8192];
    strcpy(text, "double x[], y[], total;");
    for (int i = 0; i < ALIVE; i++)
        APPEND(text, "t%d = x + %d;", i, i);
    APPEND(text, "y = t0");
    for (int i = 1; i < ALIVE; i++)
        APPEND(text, " + t%d", i);
    APPEND(text, ";");
    double *x = numbered(N), *wanted = on_host(N * sizeof *x), total, sum;
    download(wanted, x, N * sizeof *x);
    for (int64_t e = 0; e < N; e++) {
        const double first = wanted[e];
        for (int i = 1; i < ALIVE; i++)
            wanted[e] += first + i;
    }
    EACH_OF(const char *, more, "", "total = sum(y);") {
        double *y = on_device(NULL, N * sizeof *y);
        APPEND(text, "%s", more);
        ok(RUN(text, N, {x, 1}, {y, 1}, {&total}));
        assert_device_equal(y, wanted, N * sizeof *y);
    }
    ok(vecblas_dsum(twin, N, wanted, 1, &sum));
    assert_true(total == sum);
}

static void bad_runs_are_refused_and_change_nothing(void **state)
{
    vecblas_formula f = compiled("double from[], to[], rate, total; to = rate * from; total = sum(to);");
    double *x = DOUBLES(1, 2, 3, 4, 5, 6), *y = x + 3, *k = DOUBLES(2, 0);
    ok(vecblas_set_pointer_mode(handle, VECBLAS_POINTER_MODE_DEVICE));
#define REFUSED(words, n, ...) refused(vecblas_formula_run(handle, f, n, ARGS(__VA_ARGS__)), words)
    fails(vecblas_formula_run(NULL, f, 3, ARGS({x, 1}, {y, 1}, {k}, {k + 1})), NOT_INITIALIZED, "handle is NULL");
    refused(vecblas_formula_run(handle, NULL, 3, ARGS({x, 1})), "formula is NULL");
    refused(vecblas_formula_run(handle, f, 3, 4, NULL), "args is NULL");
    REFUSED("arg_count = 3, but the formula declares 4 arguments", 0, {x, 1}, {y, 1}, {k});
    REFUSED("from is NULL", 3, {NULL, 1}, {y, 1}, {k}, {k + 1});
    REFUSED("rate is NULL", 3, {x, 1}, {y, 1}, {NULL}, {k + 1});
    REFUSED("total is NULL", 0, {x, 1}, {y, 1}, {k}, {NULL});
    REFUSED("is not aligned to 8", 2, {x, 1}, {(char *)y + 4, 1}, {k}, {k + 1});
    REFUSED("the extent of from", 3, {x, INT64_MIN}, {y, 1}, {k}, {k + 1});
    REFUSED("to has stride 0", 3, {x, 1}, {y, 0}, {k}, {k + 1});
    REFUSED("shares an element with from", 3, {x, 1}, {x + 2, 1}, {k}, {k + 1});
    REFUSED("shares an element with from", 3, {x, 1}, {x, -1}, {k}, {k + 1});
    REFUSED("shares an element with rate", 3, {x, 1}, {y, 1}, {y + 1}, {k + 1});
    REFUSED("shares an element with rate", 3, {x, 1}, {y, 1}, {k}, {k});
    REFUSED("shares an element with from", 3, {x, 1}, {y, 1}, {k}, {x + 1});
    refused(RUN("double a[], b[]; a = 1; b = 2;", 3, {x, 1}, {x, 1}), "shares an element with b");
    refused(RUN("double a[]; float b[]; a = b;", 3, {x, 1}, {x, 1}), "shares an element with b");
    if (options.gpu) {
        double own[3] = {0};
        refused(RUN("double x[]; host double tolerance; x = tolerance;", 3, {x, 1}, {k}), "tolerance = ");
        ok(vecblas_set_pointer_mode(handle, VECBLAS_POINTER_MODE_HOST));
        REFUSED("the pointer mode is host", 3, {x, 1}, {y, 1}, {own}, {k + 1});
        ok(vecblas_set_pointer_mode(handle, VECBLAS_POINTER_MODE_DEVICE));
    }
    refused(vecblas_dset_conditional(handle, 1, k), "not being captured");
    assert_holds(x, double, 1, 2, 3, 4, 5, 6);
    assert_holds(k, double, 2, 0);

    ok(vecblas_formula_run(handle, f, 3, ARGS({x, 2}, {x + 1, 2}, {k, INT64_MIN}, {k + 1})));
    assert_holds(x, double, 1, 2, 3, 6, 5, 10);
    assert_holds(k, double, 2, 18);
    ok(vecblas_formula_destroy(f));
    ok(vecblas_formula_destroy(NULL));
}

static void the_mode_is_set_by_a_call_or_the_environment(void **state)
{
    vecblas_handle made = NULL;
    vecblas_formula_mode mode;
    setenv("VECBLAS_FORMULA_MODE", "jit", 1);
    refused(vecblas_create(&made, VECBLAS_BACKEND_HOST), "VECBLAS_FORMULA_MODE is \"jit\"");
    EACH_OF(const char *, name, "compiled", "interpreted", "auto", "") {
        setenv("VECBLAS_FORMULA_MODE", name, 1);
        ok(vecblas_create(&made, options.gpu ? VECBLAS_BACKEND_CUDA : VECBLAS_BACKEND_HOST));
        refused(vecblas_set_formula_mode(made, (vecblas_formula_mode)3), "mode = 3");
        refused(vecblas_get_formula_mode(made, NULL), "mode is NULL");
        ok(vecblas_get_formula_mode(made, &mode));
        assert_int_equal(mode, *name == 'c' ? 1 : *name == 'i' ? 0 : 2);
        double *x = DOUBLES(3);
        ok(run_text(made, "double x[]; x *= x;", 1, ARGS({x, 1})) || vecblas_destroy(made));
        assert_holds(x, double, 9);
    }
    unsetenv("VECBLAS_FORMULA_MODE");
    fails(vecblas_set_formula_mode(NULL, mode), NOT_INITIALIZED, "handle is NULL");
}

/* In a compiled pass of this length, several blocks share each part. */
static void sums_of_long_formulas_have_the_routines_bits(void **state)
{
    enum { MOST = 70001 };
    char text[1024] = "double x[], y[], a, b; t = x;";
    for (int i = 0; i < 50; i++)
        APPEND(text, "t *= %s;", i % 2 ? "0.75" : "1.3");
    APPEND(text, "y = t; a = sum(t); b = nrm2(y * a) + maxval(y);");
    double *x = numbered(MOST), *y = numbered(MOST), got[2], sum, norm, highest;
    EACH_OF(int64_t, n, 2000, 2049, 4097, 6500, 30000, MOST) {
        ok(RUN(text, n, {x, 1}, {y, 1}, {got}, {got + 1}));
        ok(vecblas_dsum(handle, n, y, 1, &sum));
        ok(RUN("double y[], h; h = maxval(y);", n, {y, 1}, {&highest}));
        ok(vecblas_dscal(handle, n, &sum, y, 1) || vecblas_dnrm2(handle, n, y, 1, &norm));
        assert_true(got[0] == sum && got[1] == norm + highest);
    }
}

static void the_trace_shows_each_pass(void **state)
{
    double *x = DOUBLES(1, 2), *y = DOUBLES(0, 0), *z = DOUBLES(0, 0);
    start_listening();
    vecblas_handle traced = new_handle("VECBLAS_TRACE");
    const vecblas_status status =
        run_text(traced, "double x[], y[], z[]; t = 2 * x; s = sum(t); y = 1; z = y / s; x += z;", 2,
                 ARGS({x, 1}, {y, -1}, {z, 1}));
    vecblas_destroy(traced);
    const char *text = stop_listening();
    const bool is_interpreted_on_gpu = (options.gpu || options.emulated) && !options.compiled;
    ok(status);
    EACH_OF(const char *, words, "pass 1 of 2 reads x, writes y; reductions=1", "pass 2 of 2 reads x y, writes x z;",
            "vecblas_formula_run(n=2, x=0x", ":-1, z=0x", is_interpreted_on_gpu ? "launches=2" : "launches=1") {
        if (!strstr(text, words))
            fail_msg("\"%s\" is not in\n%s", words, text);
    }
    assert_int_equal(strstr(text, "path=formula_compiled") != NULL, options.compiled);
}

TEST_GROUP(formulas, TEST(operators_and_constants_are_as_in_c), TEST(special_values_are_as_documented),
           TEST(text_may_come_from_any_editor), TEST(constants_ignore_the_rounding_mode),
           TEST(constants_ignore_the_locale), TEST(a_step_of_conjugate_gradients), TEST(reductions_of_nothing),
           TEST(later_statements_see_what_was_stored), TEST(outputs_may_be_inputs_and_inputs_broadcast),
           TEST(an_input_means_its_value_before_the_call), TEST(a_place_that_float_cannot_hold_is_refused),
           TEST(every_element_reads_a_scalar_as_it_was), TEST(sums_have_the_routines_bits),
           TEST(ill_conditioned_sums_have_the_routines_bits), TEST(many_values_may_be_alive_at_once),
           TEST(bad_runs_are_refused_and_change_nothing), TEST(the_mode_is_set_by_a_call_or_the_environment),
           TEST(sums_of_long_formulas_have_the_routines_bits), TEST(the_trace_shows_each_pass))
