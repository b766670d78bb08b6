/* Complex formulas, on values that are known and beside the named routines. */
#include "formulas.h"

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

    /* As complex numbers, these operands would bring NaN and +0. */
    assert_gives("2 * complex(INFINITY, -0)", INFINITY, -0.0);
    assert_gives("complex(1, INFINITY) / 4", 0.25, INFINITY);
    assert_gives("complex(1, -0) + 1", 2, -0.0);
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

TEST_GROUP(complex_formulas, TEST(known_values), TEST(each_spelling_declares_the_same),
           TEST(products_and_quotients_have_the_routines_bits), TEST(exact_sums_have_the_routines_bits))
