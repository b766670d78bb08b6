/* Formulas on masks and integers, and their places and counts. */
#include "formulas.h"

enum { FLOAT_HOLDS = 1 << 24 };

#define APPLY(text, n, members, ...) \
    apply_text(text, n, members, COUNT_OF(((vecblas_operand[]){__VA_ARGS__})), (vecblas_operand[]){__VA_ARGS__})

static void any_byte_but_zero_is_true_and_one_is_stored(void **state)
{
    bool *m = (bool *)DEVICE_ARRAY(uint8_t, 0, 1, 2, 128, 255, 0),
         *out = (bool *)DEVICE_ARRAY(uint8_t, 9, 9, 9, 9, 9, 9, 9);
    float *x = DEVICE_ARRAY(float, 0.25F, -0.0F, NAN, -3, 0x1p-149F, 0), masks, stored;
    bool any = false;
    ok(APPLY("bool m[], out[], any; float x[], masks, stored; out = x; masks = sum(m); stored = sum(out); any = masks;",
             6, 1, VECBLAS_VECTOR(m, 1), VECBLAS_VECTOR(out, 1), VECBLAS_HOST_SCALAR(&any), VECBLAS_VECTOR(x, 1),
             VECBLAS_HOST_SCALAR(&masks), VECBLAS_HOST_SCALAR(&stored)));
    assert_holds(out, uint8_t, 1, 0, 1, 1, 1, 0, 9);
    assert_true(masks == 4 && stored == 4 && any);
}

static void integers_are_converted_as_in_c(void **state)
{
    const int64_t odd = (INT64_C(1) << 53) + 3;
    double *y = DEVICE_ARRAY(double, 0, 0, 0), sum;
    ok(RUN("uint8 k[]; double y[]; y = k;", 3, {DEVICE_ARRAY(uint8_t, 0, 128, 255), -1}, {y, 1}));
    assert_holds(y, double, 255, 128, 0);
    ok(RUN("int32 k[]; double y[]; y = k / 2;", 3, {DEVICE_ARRAY(int32_t, INT32_MIN, -1, INT32_MAX), 1}, {y, 1}));
    assert_holds(y, double, -0x1p30, -0.5, 0x1p30 - 0.5);
    ok(RUN("int64 k[]; double y[]; y = k;", 3, {DEVICE_ARRAY(int64_t, INT64_MIN, odd, INT64_MAX), 1}, {y, 1}));
    assert_holds(y, double, -0x1p63, 0x1p53 + 4, 0x1p63);
    ok(APPLY("uint8 a; int32 b; int64 c; bool d; double sum; sum = a + b + c + d;", 0, 1,
             VECBLAS_HOST_SCALAR(&(uint8_t){200}), VECBLAS_DEVICE_SCALAR(DEVICE_ARRAY(int32_t, -70000)),
             VECBLAS_HOST_SCALAR(&(long long){1LL << 40}), VECBLAS_DEVICE_SCALAR((bool *)DEVICE_ARRAY(uint8_t, 4)),
             VECBLAS_HOST_SCALAR(&sum)));
    assert_true(sum == 0x1p40 - 69799);
}

/* 1 + 2^-30 is 1 in float. */
static void only_a_wide_integer_that_is_read_makes_it_double(void **state)
{
    static const struct {
        const char *declaration, *statement;
        bool is_double;
    } cases[] = {
        {"bool k[]", "", false},
        {"uint8 k[]", "", false},
        {"uint8 k", "", false},
        {"int32 k[]", "", true},
        {"int32 k", "", true},
        {"int64 k[]", "", true},
        {"int64 k", "x = k == 1;", true},
        {"int64 k", "/* k = 1; */", true},
        {"int64 k", "k = count(x);", false},
        {"int64 k", "k = argmax(x); x = k;", false},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        char text[128];
        float small = -1;
        int64_t k = 0;
        snprintf(text, sizeof text, "float x[], small; %s; small = 1 + 0x1p-30 - 1; %s", cases[i].declaration,
                 cases[i].statement);
        ok(RUN(text, 1, {DEVICE_ARRAY(float, 1), 1}, {&small},
               {strchr(cases[i].declaration, '[') ? DEVICE_ARRAY(int64_t, 0) : &k, 1}));
        assert_true(small == (cases[i].is_double ? 0x1p-30F : 0));
    }
}

static void no_other_integer_is_assigned(void **state)
{
    char text[128];
    vecblas_formula formula;
    EACH_OF(const char *, statement, "u = 1;", "v = x;", "k = count(x);", "j = 0;", "j += count(x);",
            "j = count(x) + 0;", "j = sum(x);", "j = -argmax(x);", "w = count(x);") {
        snprintf(text, sizeof text, "float x[]; uint8 u; int32 k, v[]; int64 j, w[]; %s", statement);
        refused(vecblas_formula_create(&formula, text), "an integer is only read, unless");
    }
    refused(vecblas_formula_create(&formula, "float x[]; int64 k; k = count(x > k);"), "both an input and a result");
    refused(vecblas_formula_create(&formula, "complex int32 z[]; z = 1;"), "the complex types are");
}

static void the_new_words_are_still_free_as_names(void **state)
{
    float sum = 0;
    ok(RUN("float int64, count; int32 = 1; uint8 = int32 + int64; NAN = 4; sign = NAN * uint8; count = sign;", 0,
           {&(float){2}}, {&sum}));
    assert_true(sum == 12);
    ok(RUN("float s; s = isnan(NAN) + 2 * isnan(-NAN);", 0, {&sum}));
    assert_true(sum == 3);
}

static void places_are_numpys(void **state)
{
    static const struct {
        int n;
        double x[5];
        int64_t highest, lowest, count;
    } cases[] = {
        {0, {0}, -1, -1, 0},
        {5, {-7, 3, 3, -7, 0}, 1, 0, 4},
        {5, {INFINITY, -1, NAN, -INFINITY, NAN}, 2, 2, 5},
        {3, {-INFINITY, -INFINITY, -INFINITY}, 0, 0, 3},
        {3, {INFINITY, INFINITY, INFINITY}, 0, 0, 3},
        {4, {-0.0, 0, -0.0, 0}, 0, 0, 0},
    };
    EACH_OF(real_format, format, HALF, FLOAT, DOUBLE) {
        for (int i = 0; i < COUNT_OF(cases); i++) {
            char text[128], x[sizeof cases->x];
            int64_t got[3];
            for (int e = 0; e < 5; e++)
                write_real(format, x, e, cases[i].x[e]);
            snprintf(text, sizeof text, "%s x[]; int64 a, b, c; a = argmax(x); b = argmin(x); c = count(x);",
                     format_names[format]);
            ok(RUN(text, cases[i].n, {on_device(x, 5 * format_bytes(format)), 1}, {got}, {got + 1}, {got + 2}));
            assert_memory_equal(got, ((int64_t[]){cases[i].highest, cases[i].lowest, cases[i].count}), sizeof got);
        }
    }
}

/* Equals lie in different lanes, parts and blocks, and the later lane may have the earlier one. */
static void the_first_of_equals_wins_at_any_length(void **state)
{
    uint64_t seed = options.seed;
    EACH_OF(const char *, text, "uint8 x[]; int64 at, k; at = argmax(x); k = count(x);",
            "uint8 x[]; int64 at, k; at = argmin(x ? NAN : -INFINITY); k = count(complex(0, x));",
            "uint8 x[]; int64 at, k; double wide; at = argmax(x * sum(x)); k = count(x);") {
        vecblas_formula formula = compiled(text);
        EACH_OF(int64_t, n, 100, 4000, 30000, options.quick ? 70000 : 1500000) {
            uint8_t *x = on_host(3 * n);
            int64_t wanted[6] = {n, n, n}, *got = on_device(NULL, sizeof wanted);
            for (int i = 0; i < 30; i++) {
                const int64_t member = i % 3, at = random_in(&seed, n / 2, n - 1);
                wanted[member] = at < wanted[member] ? at : wanted[member];
                wanted[3 + member] += !x[member * n + at];
                x[member * n + at] = 5;
            }
            const vecblas_operand operands[] = {VECBLAS_VECTORS((uint8_t *)on_device(x, 3 * n), 1, n),
                                                VECBLAS_DEVICE_SCALARS(got, 1), VECBLAS_DEVICE_SCALARS(got + 3, 1),
                                                VECBLAS_HOST_SCALAR(&(double){0})};
            const int count = strstr(text, "wide") ? 4 : 3;
            ok(vecblas_formula_apply(handle, formula, n, 1, count, operands));
            assert_holds(got, int64_t, wanted[0], 0, 0, wanted[3], 0, 0);
            ok(vecblas_formula_apply(handle, formula, n, 3, count, operands));
            assert_device_equal(got, wanted, sizeof wanted);
        }
        ok(vecblas_formula_destroy(formula));
    }
}

/* Later passes hand the results on. */
static void float_arithmetic_gives_places_and_counts_past_its_range(void **state)
{
    if (options.quick)
        skip();
    const int64_t n = FLOAT_HOLDS + 4;
    uint8_t *host = memset(on_host(n), 1, n);
    host[n - 3] = 0;
    const bool *m = on_device(host, n);
    int64_t got[2];
    float last;
    ok(RUN("bool m[]; int64 at, k; at = argmin(m); k = count(m);", n, {m, 1}, {got}, {got + 1}));
    assert_true(got[0] == n - 3 && got[1] == n - 1);
    got[0] = got[1] = 0;
    ok(RUN("bool m[]; int64 at, k; float s; at = argmin(m); k = count(m); s = maxval(m * maxval(m * maxval(m)));", n,
           {m, 1}, {got}, {got + 1}, {&last}));
    assert_true(got[0] == n - 3 && got[1] == n - 1 && last == 1);
}

static void a_real_that_cannot_hold_one_is_refused(void **state)
{
    static const struct {
        const char *text, *words;
        int64_t most;
    } cases[] = {
        {"bool m[]; float r; r = count(m);", "float cannot hold an argmax, argmin or count beyond 2^24", FLOAT_HOLDS},
        {"bool m[]; float r; r = sum(m) / count(m);", "float cannot hold", FLOAT_HOLDS},
        {"bool m[], r; r = argmax(m) > 0;", "float cannot hold", FLOAT_HOLDS},
        {"bool m[]; int64 r; r = count(m > argmin(m));", "float cannot hold", FLOAT_HOLDS},
        {"bool m[]; half r; r = argmax(m);", "half cannot hold an argmax, argmin or count beyond 2^11", 2048},
        {"bool m[]; half r; r = maxval(m) ? argmax(m) + 1 : 0;", "half cannot hold", 2048},
        {"bool m[]; half r; r = argmax(m); r *= 1;", "half cannot hold", 2048},
        {"bool m[]; bfloat16 r; r = count(m);", "bfloat16 cannot hold an argmax, argmin or count beyond 2^8", 256},
    };
    const bool *m = DEVICE_ARRAY(bool, true);
    for (int i = 0; i < COUNT_OF(cases); i++) {
        int64_t r = -5;
        refused(RUN(cases[i].text, cases[i].most + 1, {m, 0}, {&r}), cases[i].words);
        assert_int_equal(r, -5);
        if (!options.quick || cases[i].most < FLOAT_HOLDS)
            ok(RUN(cases[i].text, cases[i].most, {m, 0}, {&r}));
    }
}

static void other_routines_refuse_them(void **state)
{
    void *data = on_device(NULL, 32);
    EACH_OF(vecblas_type, type, VECBLAS_TYPE_BOOL, VECBLAS_TYPE_UINT8, VECBLAS_TYPE_INT32, VECBLAS_TYPE_INT64) {
        refused(vecblas_convert(handle, 1, type, data, 1, VECBLAS_TYPE_FLOAT, data, 1), "only a formula takes");
        refused(vecblas_convert(handle, 1, VECBLAS_TYPE_FLOAT, data, 1, type, data, 1), "only a formula takes");
    }
}

/* Eight passes of sixteen, with every kind in either half. Pass p shifts x by what the one before found. */
static void every_pass_has_sixteen_reductions(void **state)
{
    static const char *const kinds[] = {"sum(y + %d)", "argmax(y == %d)", "maxval(y - %d)", "count(y > %d)"};
    EACH_OF(const char *, type, "float", "double") {
        char text[4096];
        const int passes = options.quick ? 2 : 8;
        snprintf(text, sizeof text, "uint8 x[]; %s r; r = 0;", type);
        for (int p = 0; p < passes; p++) {
            APPEND(text, "y = x + (r < 0); r = (r > 0) + nrm2(y == 20)");
            for (int i = 1; i < 16; i++) {
                APPEND(text, " + ");
                APPEND(text, kinds[i % 4], i);
            }
            APPEND(text, ";");
        }
        vecblas_formula formula = compiled(text);
        EACH_OF(int64_t, n, 50, 1500, 20000) {
            uint8_t *x = on_host(n);
            double wanted = 1 + 1, got[3] = {0};
            for (int64_t e = 0; e < n; e++)
                x[e] = e == n - 1 ? 20 : e % 17;
            for (int i = 1; i < 16; i++) {
                for (int64_t e = 0; e < n; e++)
                    wanted += i % 4 == 0 ? x[e] + i : i % 4 == 3 && x[e] > i;
                wanted += i % 4 == 1 ? i : i % 4 == 2 ? 20 - i : 0;
            }
            const real_format format = *type == 'f' ? FLOAT : DOUBLE;
            const vecblas_operand operands[] = {VECBLAS_VECTOR((uint8_t *)on_device(x, n), 1),
                                                {on_device(NULL, sizeof got),
                                                 format == FLOAT ? VECBLAS_TYPE_FLOAT : VECBLAS_TYPE_DOUBLE,
                                                 VECBLAS_ROLE_DEVICE_SCALAR, 0, 1}};
            EACH_OF(int64_t, members, 1, 3) {
                ok(vecblas_formula_apply(handle, formula, n, members, 2, operands));
                download(got, operands[1].data, sizeof got);
                assert_true(read_real(format, got, members - 1) == wanted);
            }
        }
        ok(vecblas_formula_destroy(formula));
    }
}

TEST_GROUP(integers, TEST(any_byte_but_zero_is_true_and_one_is_stored), TEST(integers_are_converted_as_in_c),
           TEST(only_a_wide_integer_that_is_read_makes_it_double), TEST(no_other_integer_is_assigned),
           TEST(the_new_words_are_still_free_as_names), TEST(places_are_numpys),
           TEST(the_first_of_equals_wins_at_any_length), TEST(float_arithmetic_gives_places_and_counts_past_its_range),
           TEST(a_real_that_cannot_hold_one_is_refused), TEST(other_routines_refuse_them),
           TEST(every_pass_has_sixteen_reductions))
