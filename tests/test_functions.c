/* The functions of formulas, on every back end. accuracy.c measures their errors, on the host. */
#include "functions.h"

static const struct function {
    const char *name;
    uint64_t digests[2]; /* of its results on the samples, in float and in double */
    double (*of_one)(double), (*of_two)(double, double);
} functions[] = {
    {"exp", {0x64263c84a73cfedb, 0x10000547630d7c92}, exp},
    {"expm1", {0xc882dd39b7ee7540, 0x649c719689ad5289}, expm1},
    {"log", {0x3eaea76f4ce20851, 0x4f84dca8d701a449}, log},
    {"log1p", {0x92fcc32290d6444d, 0xe93f904fd3294359}, log1p},
    {"pow", {0xdcb4913f2ac499bd, 0x017dfe51b5a4f477}, NULL, pow},
    {"sin", {0xbb2213348f235938, 0x3d33ba8a828bcefd}, sin},
    {"cos", {0x8d035476fa0b7333, 0x1ca6f1dc621524d4}, cos},
    {"tanh", {0x85f027cbbc5f97df, 0xb29458ac7b8c3475}, tanh},
    {"atan2", {0x0928985aa2633e88, 0x78993aba1c8e16d9}, NULL, atan2},
    {"hypot", {0xccb44cd45a84282b, 0xdf765cf2b540223a}, NULL, hypot},
    {"floor", {0x77dfd65fbf1d4019, 0xb5c337870aa61393}, floor},
    {"ceil", {0x406e8b9dbaa57886, 0xc257781542014fa5}, ceil},
    {"rint", {0x8c30a3401f2cad47, 0xb5763f3040180e6a}, rint},
    {"trunc", {0x2255ba6ea9453e55, 0xffacf4bf56d4511e}, trunc},
    {"fmod", {0xdf2de08ba705aeda, 0x47ce3b3889bad560}, NULL, fmod},
    {"log2", {0x8decd817d47f1b1c, 0x67487a5812f690ed}, log2},
    {"log10", {0xb95ac20713878fba, 0xc79cba69bf8a4e7f}, log10},
    {"tan", {0x665900923e36a33d, 0xd3a2861f369415a4}, tan},
    {"asin", {0x9bd394aac1077a54, 0x0cfbf8341fe3a05b}, asin},
    {"acos", {0x12e7b265aebf3344, 0x102dcea7c53a356f}, acos},
    {"atan", {0x05d71b42f327aff5, 0x9b6fc8cb07aca5a5}, atan},
    {"sinh", {0xf0eeb15bc62aec8e, 0xd5eebb316fc8aa75}, sinh},
    {"cosh", {0xcc6c515273a40058, 0x9c1475d0036b8da9}, cosh},
    {"erf", {0xf036974b868f1cbd, 0x0c506cefce072d9d}, erf},
    {"erfc", {0xb4791f17b222cbf8, 0x634f680a43300d32}, erfc},
};

#define EACH_FUNCTION(f) for (const struct function *f = functions; (f) < functions + COUNT_OF(functions); (f)++)

static double in_libm(const struct function *f, real_format format, double x, double y)
{
    return rounded_to(format, f->of_one ? f->of_one(x) : f->of_two(x, y));
}

static bool is_special(double x) { return x == 0 || !isfinite(x); }

static bool is_near(real_format format, double got, double wanted)
{
    return fabs(got - wanted) <= 2 * (format == FLOAT ? FLT_EPSILON : DBL_EPSILON) * fabs(wanted);
}

/* The C library follows Annex F. Besides its operands, these are odd, even, and no whole number, at each size. */
static void special_cases_are_as_in_annex_f(void **state)
{
    EACH_OF(real_format, format, FLOAT, DOUBLE) {
        const double most = format == FLOAT ? FLT_MAX : DBL_MAX, least = format == FLOAT ? FLT_TRUE_MIN : DBL_TRUE_MIN;
        const double last_odd = format == FLOAT ? 0x1p24 - 1 : 0x1p53 - 1;
        const double sizes[] = {0,   least,        0.25,     0.5,          1,    1.5,      2,  2.5, 3,
                                4.5, last_odd / 2, last_odd, last_odd + 1, most, INFINITY, NAN};
        enum { VALUES = 2 * COUNT_OF(sizes), PAIRS = VALUES * VALUES };
        double x[PAIRS], y[PAIRS], got[PAIRS];
        for (int i = 0; i < PAIRS; i++) {
            x[i] = copysign(sizes[i % VALUES / 2], i % 2 ? -1 : 1);
            y[i] = x[i / VALUES];
        }
        EACH_FUNCTION(f)
        {
            apply_function(handle, f->name, format, PAIRS, x, y, got);
            for (int i = 0; i < PAIRS; i++) {
                const double wanted = in_libm(f, format, x[i], y[i]);
                const bool is_fixed =
                    is_special(wanted) || fabs(wanted) == 1 || is_special(x[i]) || (f->of_two && is_special(y[i]));
                if (is_fixed ? !same_real(got[i], wanted) : !is_near(format, got[i], wanted))
                    fail_msg("%s %s(%a, %a) is %a, not %a", format_names[format], f->name, x[i], y[i], got[i], wanted);
            }
        }
    }
}

/* Every way to write a whole number below 2^20 as (b^root)^(power / root) or its like with 1 / b. */
static void whole_powers_are_exact(void **state)
{
    enum { BELOW = 1 << 20, MOST = 2 * BELOW };
    double *x = on_host(MOST * sizeof *x), *y = on_host(MOST * sizeof *y), *wanted = on_host(MOST * sizeof *wanted);
    double *got = on_host(MOST * sizeof *got);
    EACH_OF(real_format, format, FLOAT, DOUBLE) {
        int64_t n = 0;
        for (int64_t b = 2; b < BELOW; b += b < 1024 ? 1 : options.quick || !options.gpu ? 997 : 7) {
            double base = (double)b;
            for (int root = 1; rounded_to(format, base) == base && base < 0x1p53; root *= 2, base *= base) {
                for (int64_t power = 1, whole = b; whole < BELOW; power++, whole *= b) {
                    const bool inverts = (b & (b - 1)) == 0 && power % 2, negates = root == 1 && b % 2;
                    x[n] = inverts ? 1 / base : negates ? -base : base;
                    y[n] = (double)(inverts ? -power : power) / root;
                    wanted[n++] = (double)(negates && power % 2 ? -whole : whole);
                }
            }
        }
        apply_function(handle, "pow", format, n, x, y, got);
        assert_memory_equal(got, wanted, n * sizeof *got);
    }
}

static void logarithms_of_their_bases_powers_are_exact(void **state)
{
    static double x[DBL_MAX_EXP - DBL_MIN_EXP + DBL_MANT_DIG], wanted[COUNT_OF(x)], got[COUNT_OF(x)];
    EACH_OF(real_format, format, FLOAT, DOUBLE) {
        EACH_OF(int, base, 2, 10) {
            const int first = base == 10 ? 0 : format == FLOAT ? -149 : -1074;
            const int last = base == 10 ? (format == FLOAT ? 10 : 22) : (format == FLOAT ? 127 : 1023);
            const int n = last - first + 1;
            for (int i = 0; i < n; i++) {
                x[i] = i ? x[i - 1] * base : ldexp(1, first);
                wanted[i] = first + i;
            }
            apply_function(handle, base == 2 ? "log2" : "log10", format, n, x, x, got);
            assert_memory_equal(got, wanted, n * sizeof *got);
        }
    }
}

/* The host takes another way when all of a piece's operands are easy, so the second round has no others. */
static void remainders_and_whole_parts_are_exact(void **state)
{
    enum { N = 20000 };
    static double x[N], y[N], got[2][N];
    uint64_t seed = options.seed;
    EACH_OF(real_format, format, FLOAT, DOUBLE) {
        EACH_OF(bool, only_easy, false, true) {
            const double modest = format == FLOAT ? 0x1p24 : 0x1p53;
            for (int i = 0; i < N; i++) {
                do
                    draw_operands(&seed, "fmod", format, &x[i], &y[i]);
                while (only_easy && !(isfinite(y[i]) && fabs(x[i]) < fabs(y[i]) * modest));
            }
            apply_function(handle, "fmod", format, N, x, y, got[0]);
            apply_function(handle, "trunc", format, N, x, y, got[1]);
            for (int i = 0; i < N; i++)
                if (!same_real(got[0][i], fmod(x[i], y[i])) || !same_real(got[1][i], trunc(x[i])))
                    fail_msg("%s fmod(%a, %a) is %a, and the first's trunc %a", format_names[format], x[i], y[i],
                             got[0][i], got[1][i]);
        }
    }
}

/* Of all floats and of all doubles, these are nearest to a multiple of pi / 2. The cosines are mpmath's. */
static void the_hardest_angles_keep_their_digits(void **state)
{
    EACH_OF(real_format, format, FLOAT, DOUBLE) {
        const double angle = format == FLOAT ? 16367173 * 0x1p72 : 6381956970095103 * 0x1p797;
        const double cosine = format == FLOAT ? -0x1.bbdd52a58eafbp-30 : -0x1.14ae72e6ba22fp-61;
        const double x[] = {angle, -angle, 2 * angle}, sines[] = {1, -1, 2 * cosine}, cosines[] = {cosine, cosine, -1};
        const double tangents[] = {1 / cosine, -1 / cosine, -2 * cosine};
        double got[3][3];
        apply_function(handle, "sin", format, 3, x, x, got[0]);
        apply_function(handle, "cos", format, 3, x, x, got[1]);
        apply_function(handle, "tan", format, 3, x, x, got[2]);
        for (int i = 0; i < 3; i++) {
            assert_true(is_near(format, got[0][i], sines[i]) && is_near(format, got[1][i], cosines[i]));
            assert_true(is_near(format, got[2][i], tangents[i]));
        }
    }
}

/* After a deliberate change, the failures print the new digests. */
static void functions_have_the_stored_bits(void **state)
{
    enum { SAMPLES = 5000 };
    static double x[SAMPLES], y[SAMPLES], got[SAMPLES];
    int wrong = 0;
    EACH_FUNCTION(f)
    {
        uint64_t digests[2], seed = 1;
        for (int d = 0; d < 2; d++) {
            for (int i = 0; i < SAMPLES; i++)
                draw_operands(&seed, f->name, d ? DOUBLE : FLOAT, &x[i], &y[i]);
            apply_function(handle, f->name, d ? DOUBLE : FLOAT, SAMPLES, x, y, got);
            digests[d] = digest_of(SAMPLES, got);
        }
        if (memcmp(digests, f->digests, sizeof digests) != 0) {
            print_error("{\"%s\", {0x%016" PRIx64 ", 0x%016" PRIx64 "}\n", f->name, digests[0], digests[1]);
            wrong++;
        }
    }
    assert_int_equal(wrong, 0);
}

/* So many that a compiled kernel calls them, where it would write out a few. */
static void many_calls_have_the_bits_of_single_ones(void **state)
{
    enum { N = 301, ROUNDS = 12 };
    static const char *const round = "x = pow(1.5 + sin(x * 1e9), y) + real(complex(x, 1) / complex(y, 3));";
    char text[2048] = "float x[], y[];", single[256] = "float x[], y[];";
    float start[2][N];
    uint64_t seed = options.seed;
    for (int i = 0; i < 2 * N; i++)
        start[i / N][i % N] = (float)random_unit(&seed);
    float *x = on_device(start, sizeof start);
    APPEND(single, "%s", round);
    for (int i = 0; i < ROUNDS; i++) {
        APPEND(text, "%s", round);
        ok(run_text(twin, single, N, ARGS({start[0], 1}, {start[1], 1})));
    }
    ok(RUN(text, N, {x, 1}, {x + N, 1}));
    assert_device_equal(x, start, sizeof start);
}

static void a_word_is_a_function_only_before_a_bracket(void **state)
{
    double exp = 0, index = 3, length = 0;
    ok(RUN("double exp, index, length; real = exp(exp); exp = index + real; length = length();", 5, {&exp}, {&index},
           {&length}));
    assert_true(exp == 4 && length == 5);
}

static void places_count_from_zero_in_the_formulas_order(void **state)
{
    double *x = DEVICE_ARRAY(double, 9, 9, 9, 9, 9), total = 0, n = 1;
    ok(RUN("double x[], total; x = index() - length(); total = sum(index());", 3, {x, -2}, {&total}));
    assert_holds(x, double, -1, 9, -2, 9, -3);
    assert_true(total == 3);
    ok(RUN("double n; n = length();", -4, {&n}));
    assert_true(n == 0);

    float last = 0, length = 0;
    const int64_t many = options.quick || options.emulated ? 70001 : 1 << 24;
    ok(RUN("float last, n; last = maxval(index()); n = length();", many, {&last}, {&length}));
    assert_true(last == (float)(many - 1) && length == (float)many);
}

TEST_GROUP(functions, TEST(special_cases_are_as_in_annex_f), TEST(whole_powers_are_exact),
           TEST(logarithms_of_their_bases_powers_are_exact), TEST(remainders_and_whole_parts_are_exact),
           TEST(the_hardest_angles_keep_their_digits), TEST(functions_have_the_stored_bits),
           TEST(many_calls_have_the_bits_of_single_ones), TEST(a_word_is_a_function_only_before_a_bracket),
           TEST(places_count_from_zero_in_the_formulas_order))
