/* Complex formulas, on values that are known and beside the named routines. */
#include "functions.h"

#include <complex.h>

static void assert_gives(const char *expression, double re, double im)
{
    char text[128];
    double z[2];
    snprintf(text, sizeof text, "complex double z; z = %s;", expression);
    ok(RUN(text, 0, {z}));
    if (!same_real(z[0], re) || !same_real(z[1], im))
        fail_msg("%s is (%a, %a), not (%a, %a)", expression, z[0], z[1], re, im);
}

static void known_values(void **state)
{
    assert_gives("complex(1, 2) * conj(complex(3, 4)) - 1", 10, 2);
    assert_gives("25 / complex(3, 4) + abs(complex(3, 4))", 8, -4);
    assert_gives("complex(0x3p1000, 0x4p1000) / complex(0, 0x1p1020)", 0x4p-20, -0x3p-20);
    assert_gives("complex(1, 2) == 1 ? complex(7, 7) : complex(1, 0) != 1", 0, 0);
    assert_gives("complex(isnan(complex(1, 0/0)), isfinite(complex(1, 1/0)))", 1, 0);
    assert_gives("exp(complex(INFINITY, -0))", INFINITY, -0.0);
    assert_gives("exp(complex(0, 0x1.921fb54442d18p1))", -1, 0x1.1a62633145c07p-53);
    assert_gives("sqrt(complex(-3, 4))", 1, 2);
    assert_gives("sqrt(complex(-4, -0))", 0, -2);
    assert_gives("log(complex(1, 0x1p-400))", 0x1p-801, 0x1p-400);

    /* As complex numbers, these operands would bring NaN and +0. */
    assert_gives("2 * complex(INFINITY, -0)", INFINITY, -0.0);
    assert_gives("complex(1, INFINITY) / 4", 0.25, INFINITY);
    assert_gives("complex(1, -0) + 1", 2, -0.0);
}

static bool is_near(real_format format, double got, double wanted)
{
    const double ulp = format == FLOAT ? fmax(FLT_EPSILON * fabs(wanted), FLT_TRUE_MIN)
                                       : fmax(DBL_EPSILON * fabs(wanted), DBL_TRUE_MIN);
    return wanted == 0 || !isfinite(wanted) ? same_real(got, wanted) : fabs(got - wanted) <= 4 * ulp;
}

static const struct function {
    const char *name;
    uint64_t digests[2]; /* of its results on the samples, in float and in double */
    long double complex (*in_libm)(long double complex);
} functions[] = {
    {"exp", {0x9af8121d84242c86, 0x5a6342268f6f10c0}, cexpl},
    {"sqrt", {0x41fee36cfa370094, 0xfed68b9cedbbadeb}, csqrtl},
    {"log", {0x56f4a6ea6ddd02b0, 0x518f2b3ce77df35a}, clogl},
};

#define EACH_FUNCTION(f) for (const struct function *f = functions; (f) < functions + COUNT_OF(functions); (f)++)

/* Annex G leaves the signs open in these. */
static bool has_open_signs(const struct function *f, double x, double y)
{
    if (f->in_libm == cexpl)
        return isinf(x) && !isfinite(y);
    return f->in_libm == csqrtl && x == -INFINITY && isnan(y);
}

/* The C library follows Annex G. The sizes reach the cuts from both sides, and each end of exp's range. */
static void special_cases_are_as_in_annex_g(void **state)
{
    EACH_OF(real_format, format, FLOAT, DOUBLE) {
        const double most = format == FLOAT ? FLT_MAX : DBL_MAX, least = format == FLOAT ? FLT_TRUE_MIN : DBL_TRUE_MIN;
        const double overflows = format == FLOAT ? 89 : 710, last_in_range = format == FLOAT ? 191 : 1454;
        const double sizes[] = {0, least, 0.75, 1, 2, 4, overflows, last_in_range, 2000, most, INFINITY, NAN};
        enum { VALUES = 2 * COUNT_OF(sizes), PAIRS = VALUES * VALUES };
        double x[PAIRS], y[PAIRS], re[PAIRS], im[PAIRS];
        for (int i = 0; i < PAIRS; i++) {
            x[i] = copysign(sizes[i % VALUES / 2], i % 2 ? -1 : 1);
            y[i] = x[i / VALUES];
        }
        EACH_FUNCTION(f)
        {
            apply_complex_function(handle, f->name, format, PAIRS, x, y, re, im);
            for (int i = 0; i < PAIRS; i++) {
                const long double complex truth = f->in_libm(__builtin_complex((long double)x[i], (long double)y[i]));
                double wanted[] = {rounded_to(format, (double)creall(truth)),
                                   rounded_to(format, (double)cimagl(truth))};
                if (has_open_signs(f, x[i], y[i])) {
                    wanted[0] = copysign(wanted[0], re[i]);
                    wanted[1] = copysign(wanted[1], im[i]);
                }
                if (!is_near(format, re[i], wanted[0]) || !is_near(format, im[i], wanted[1]))
                    fail_msg("%s %s(%a, %a) is (%a, %a), not (%a, %a)", format_names[format], f->name, x[i], y[i],
                             re[i], im[i], wanted[0], wanted[1]);
            }
        }
    }
}

/* Programs may rely on these bits. */
static void exp_is_a_plain_product_where_its_size_is_finite(void **state)
{
    enum { N = 20000 };
    static double x[N], y[N], re[N], im[N], size[N], cosine[N], sine[N];
    uint64_t seed = options.seed;
    EACH_OF(real_format, format, FLOAT, DOUBLE) {
        for (int i = 0; i < N; i++)
            draw_complex_operand(&seed, "exp", format, &x[i], &y[i]);
        for (int i = 0; i < N / 10; i++)
            x[i] = rounded_to(format, (format == FLOAT ? 88 : 709) + random_unit(&seed));
        apply_complex_function(handle, "exp", format, N, x, y, re, im);
        apply_function(handle, "exp", format, N, x, x, size);
        apply_function(handle, "cos", format, N, y, y, cosine);
        apply_function(handle, "sin", format, N, y, y, sine);
        for (int i = 0; i < N; i++)
            assert_true(isinf(size[i]) || (same_real(re[i], rounded_to(format, size[i] * cosine[i])) &&
                                           same_real(im[i], rounded_to(format, size[i] * sine[i]))));
    }
}

/* After a deliberate change, the failures print the new digests. accuracy.c measures the errors, on the host. */
static void complex_functions_have_the_stored_bits(void **state)
{
    enum { SAMPLES = 5000 };
    static double x[SAMPLES], y[SAMPLES], got[2 * SAMPLES];
    int wrong = 0;
    EACH_FUNCTION(f)
    {
        uint64_t digests[2], seed = 1;
        for (int d = 0; d < 2; d++) {
            for (int i = 0; i < SAMPLES; i++)
                draw_complex_operand(&seed, f->name, d ? DOUBLE : FLOAT, &x[i], &y[i]);
            apply_complex_function(handle, f->name, d ? DOUBLE : FLOAT, SAMPLES, x, y, got, got + SAMPLES);
            digests[d] = digest_of(COUNT_OF(got), got);
        }
        if (memcmp(digests, f->digests, sizeof digests) != 0) {
            print_error("{\"%s\", {0x%016" PRIx64 ", 0x%016" PRIx64 "}\n", f->name, digests[0], digests[1]);
            wrong++;
        }
    }
    assert_int_equal(wrong, 0);
}

static void each_spelling_declares_the_same(void **state)
{
    float *z = DEVICE_ARRAY(float, 1, 2, 3, 4), a[2] = {0, 1};
    EACH_OF(const char *, text, "complex float z[]; host complex float a; z *= a;",
            "float complex z[]; host float complex a; z *= a;")
        ok(RUN(text, 2, {z, 1}, {a}));
    assert_holds(z, float, -1, -2, -3, -4);
}

static void *drawn(uint64_t *seed, char type, int64_t n, int binades)
{
    void *x = on_host(n * element_size(type));
    for (int64_t i = 0; i < 2 * n; i++)
        set_real(type, x, i, ldexp(random_unit(seed), (int)random_in(seed, -binades, binades)));
    return on_device(x, n * element_size(type));
}

static const routine_row *routine_of(char type, const char *name)
{
    char full[16];
    snprintf(full, sizeof full, "%s%s", strcmp(name, "nrm2") ? (char[]){type, 0} : type == 'c' ? "sc" : "dz", name);
    return routine_named(full);
}

/* The operands' sizes span the whole range. */
static void products_and_quotients_have_the_routines_bits(void **state)
{
    enum { N = 3001 };
    uint64_t seed = options.seed;
    EACH_OF(char, type, 'c', 'z') {
        const int64_t bytes = N * element_size(type);
        void *x = drawn(&seed, type, N, type == 'c' ? 127 : 1023), *y = drawn(&seed, type, N, type == 'c' ? 127 : 1023);
        char *got = on_device(NULL, 4 * bytes), *wanted = got + 2 * bytes, *here = on_host(4 * bytes), text[128];
        snprintf(text, sizeof text, "complex %s x[], y[], p[], q[]; p = x * y; q = x / y;",
                 format_names[format_of(type)]);
        ok(RUN(text, N, {x, 1}, {y, -1}, {got, 1}, {got + bytes, 1}));
        ok(routine_of(type, "vmul")->single(handle, &(arguments){N, .v = {x, y, wanted}, {1, -1, 1}}));
        ok(routine_of(type, "vdiv")->single(handle, &(arguments){N, .v = {x, y, wanted + bytes}, {1, -1, 1}}));
        download(here, got, 4 * bytes);
        for (int64_t i = 0; i < 4 * N; i++)
            assert_true(same_real(get_real(type, here, i), get_real(type, here + 2 * bytes, i)));
    }
}

static void exact_sums_have_the_routines_bits(void **state)
{
    static const char *const names[] = {"dotu", "dotc", "sum", "nrm2"};
    uint64_t seed = options.seed;
    ok(vecblas_set_sum_mode(handle, VECBLAS_SUM_MODE_EXACT));
    EACH_OF(char, type, 'c', 'z') {
        EACH_OF(int64_t, n, 1, 777, 20001) {
            void *x = drawn(&seed, type, n, 40), *y = drawn(&seed, type, n, 40);
            double got[4][2] = {{0}}, wanted[4][2] = {{0}};
            char text[256];
            snprintf(text, sizeof text,
                     "complex %s x[], y[], u, c, s; %s r; u = dotu(x, y); c = dotc(x, y); s = sum(x); r = nrm2(x);",
                     format_names[format_of(type)], format_names[format_of(type)]);
            ok(RUN(text, n, {x, 1}, {y, -1}, {got[0]}, {got[1]}, {got[2]}, {got[3]}));
            for (int i = 0; i < 4; i++)
                ok(routine_of(type, names[i])
                       ->single(handle, &(arguments){n, .v = {x, y}, {1, -1}, .result = wanted[i]}));
            assert_memory_equal(got, wanted, sizeof got);
        }
    }
}

TEST_GROUP(complex_formulas, TEST(known_values), TEST(special_cases_are_as_in_annex_g),
           TEST(exp_is_a_plain_product_where_its_size_is_finite), TEST(complex_functions_have_the_stored_bits),
           TEST(each_spelling_declares_the_same), TEST(products_and_quotients_have_the_routines_bits),
           TEST(exact_sums_have_the_routines_bits))
