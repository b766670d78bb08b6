/* Exact mode, on the sums that are hardest for it. The other groups try its layouts, with --exact. */
#include "api/siblings.h"
#include "cases.h"
#include "formulas.h"
#include "oracle.h"

static void shuffle(uint64_t *seed, char type, int64_t n, char *x, char *y)
{
    const int64_t size = element_size(type);
    for (int64_t i = n - 1; i > 0; i--) {
        const int64_t j = random_in(seed, 0, i);
        EACH_OF(char *, v, x, y) {
            char held[16];
            memcpy(held, v + i * size, size);
            memmove(v + i * size, v + j * size, size);
            memcpy(v + j * size, held, size);
        }
    }
}

/* Checks the routine against big integers, and gives its result's first real. */
static double checked(const routine_row *r, int64_t n, void *x, void *y)
{
    const int64_t bytes = n * element_size(r->type);
    double result[2] = {0};
    ok(r->single(handle, &(arguments){n, .v = {on_device(x, bytes), on_device(y, bytes)}, {1, 1}, .result = result}));
    const double got = get_real(scalar_type(r->type), result, 0);
    if (!result_is_right(r, n, oracle(r, &(arguments){n, .v = {x, y}, {1, 1}}, 0), result))
        fail_msg("%s of %" PRId64 " elements is not %a", r->name, n, got);
    return got;
}

/* Alone, and then strewn among zeros, so that the terms fall to different threads and blocks. */
static void assert_gives(const char *name, double wanted, int count, const double *terms)
{
    const routine_row *r = routine_named(name);
    const int vectors = traits[r->kind].vectors;
    uint64_t seed = options.seed + count;
    EACH_OF(int64_t, n, count / vectors, 300, 20000) {
        char *v[2] = {on_host(n * element_size(r->type)), on_host(n * element_size(r->type))};
        for (int i = 0; i < count; i++)
            set_real(r->type, v[i % vectors], i / vectors, terms[i]);
        shuffle(&seed, r->type, n, v[0], v[1]);
        const double got = checked(r, n, v[0], v[1]);
        if (!same_real(got, wanted))
            fail_msg("%s of %a and so on, at n = %" PRId64 ", is %a and not %a", name, terms[0], n, got, wanted);
    }
    release_test_memory();
}

/* A dot's terms are pairs. */
#define gives(name, wanted, ...) \
    assert_gives(name, wanted, COUNT_OF(((double[]){__VA_ARGS__})), (double[]){__VA_ARGS__})

static void the_mode_is_set_and_read(void **state)
{
    vecblas_handle made = NULL;
    vecblas_sum_mode mode;
    setenv("VECBLAS_SUM_MODE", "Exact", 1);
    refused(vecblas_create(&made, VECBLAS_BACKEND_HOST), "VECBLAS_SUM_MODE is \"Exact\"");
    EACH_OF(const char *, name, "exact", "ordered", "") {
        setenv("VECBLAS_SUM_MODE", name, 1);
        ok(vecblas_create(&made, VECBLAS_BACKEND_HOST));
        refused(vecblas_set_sum_mode(made, (vecblas_sum_mode)2), "mode = 2");
        refused(vecblas_get_sum_mode(made, NULL), "mode is NULL");
        ok(vecblas_get_sum_mode(made, &mode));
        assert_int_equal(mode, *name == 'e');
        double sum;
        ok(vecblas_dsum(made, 4, (double[]){-1e308, 0, 1e308, 1e308}, 1, &sum));
        assert_true(sum == (*name == 'e' ? 1e308 : INFINITY));
        ok(vecblas_destroy(made));
    }
    unsetenv("VECBLAS_SUM_MODE");
    fails(vecblas_set_sum_mode(NULL, mode), NOT_INITIALIZED, "handle is NULL");
}

static void the_oracle_takes_only_the_nearest(void **state)
{
    big_sum sum = {0};
    big_add(&sum, 1, 1, 0);
    big_add(&sum, 1, 1, -53);
    assert_true(big_rounds_to(&sum, false, DOUBLE, 1) && !big_rounds_to(&sum, false, DOUBLE, 1 + 0x1p-52));
    big_add(&sum, DBL_TRUE_MIN, DBL_TRUE_MIN, 0);
    assert_true(!big_rounds_to(&sum, false, DOUBLE, 1) && big_rounds_to(&sum, false, DOUBLE, 1 + 0x1p-52));
    assert_true(big_rounds_to(&sum, true, DOUBLE, 1) && !big_rounds_to(&sum, true, DOUBLE, 1 + 0x1p-52));
    EACH_OF(double, wrong, 0, -1, 1 - 0x1p-53, DBL_MAX, INFINITY, NAN)
        assert_false(big_rounds_to(&sum, false, DOUBLE, wrong));
}

static void ties_go_to_even_unless_anything_breaks_them(void **state)
{
    gives("dsum", 1, 1, 0x1p-53);
    gives("dsum", 1 + 0x1p-51, 1 + 0x1p-52, 0x1p-53);
    gives("dsum", 1 + 0x1p-52, 1, 0x1p-53, DBL_TRUE_MIN);
    gives("dsum", -1 - 0x1p-52, -1 - 0x1p-52, -0x1p-53, DBL_TRUE_MIN);
    gives("dsum", 1 - 0x1p-53, 1, -0x1p-54, -DBL_TRUE_MIN);
    gives("ssum", 1 + 0x1p-23, 1, 0x1p-24, FLT_TRUE_MIN);
    gives("sasum", 1, -1, 0x1p-24);
    gives("bfasum", 1 + 0x1p-23, -1, 0x1p-24, -0x1p-133);
    gives("ddot", 1 + 0x1p-52, 1, 1, 0x1p-53, 1, DBL_TRUE_MIN, DBL_TRUE_MIN);
    gives("sdot", 1 + 0x1p-23, 1, 1, 0x1p-24, 1, FLT_TRUE_MIN, FLT_TRUE_MIN);

    /* The squares add up to that of 1 and half a last place. */
    gives("dnrm2", 1, 1, 0x1p-26, 0x1p-53);
    gives("dnrm2", 1 + 0x1p-52, 1, 0x1p-26, 0x1p-53, DBL_TRUE_MIN);
    gives("snrm2", 1, 1, 0x1p-12, 0x1p-12, 0x1p-24);
    gives("snrm2", 1 + 0x1p-23, 1, 0x1p-12, 0x1p-12, 0x1p-24, FLT_TRUE_MIN);
}

static void only_the_result_can_leave_the_range(void **state)
{
    gives("dsum", 1e308, -1e308, 0, 1e308, 1e308);
    gives("dsum", DBL_MAX, DBL_MAX, 0x1p970, -DBL_TRUE_MIN);
    gives("dsum", -INFINITY, -DBL_MAX, -0x1p970);
    gives("ssum", INFINITY, FLT_MAX, 0x1p103);
    gives("ddot", 3, DBL_MAX, DBL_MAX, 1.5, 2, -DBL_MAX, DBL_MAX);
    gives("sdot", FLT_TRUE_MIN, FLT_MAX, FLT_MAX, FLT_TRUE_MIN, 1, -FLT_MAX, FLT_MAX);
    gives("ddot", 0, DBL_TRUE_MIN, 0.5);
    gives("ddot", -0.0, DBL_TRUE_MIN, -0.25);
    gives("ddot", DBL_TRUE_MIN, DBL_TRUE_MIN, 0.5, 0x1p-1000, 0x1p-1000);
    gives("ddot", 2 * DBL_TRUE_MIN, DBL_TRUE_MIN, 1.5);
    gives("ddot", DBL_MIN, DBL_MIN, 1, DBL_TRUE_MIN, -0.5);
    gives("dnrm2", 5 * DBL_TRUE_MIN, 3 * DBL_TRUE_MIN, 4 * DBL_TRUE_MIN);
    gives("dnrm2", DBL_MAX, DBL_MAX, 1);
    gives("dnrm2", INFINITY, DBL_MAX, DBL_MAX);
}

static void zeros_infinities_and_nans(void **state)
{
    gives("dsum", 0, -0.0, -0.0);
    gives("sdot", 0, -1, 0, -2, 3, 3, 2);
    gives("dsum", -INFINITY, DBL_MAX, DBL_MAX, -INFINITY);
    gives("ddot", -INFINITY, DBL_MAX, DBL_MAX, -INFINITY, DBL_TRUE_MIN);
    gives("ssum", NAN, INFINITY, -INFINITY);
    gives("ddot", NAN, INFINITY, 0);
    gives("dasum", INFINITY, INFINITY, -INFINITY);
    gives("dnrm2", NAN, 1, INFINITY, NAN);
}

/* The second half cancels the first, but for a few terms. */
static void fill_cancelling(uint64_t *seed, char type, int64_t n, int spread, char *x, char *y)
{
    const int top = type == 'h'       ? 15
                    : is_single(type) ? 127
                                      : 1023,
              bottom = type == 'h'       ? -24
                       : is_single(type) ? -149
                                         : -1074;
    const int64_t high = random_in(seed, bottom / 2, top), low = high - spread < bottom ? bottom : high - spread;
    const int64_t reals = n / 2 * parts_of(type), spared = random_in(seed, 0, 3);
    for (int64_t i = 0; i < reals; i++) {
        set_real(type, x, i, ldexp(random_unit(seed), (int)random_in(seed, low, high)));
        set_real(type, y, i, ldexp(random_unit(seed), (int)(random_in(seed, low, high) - (low + high) / 2) / 2));
        set_real(type, x, reals + i, -get_real(type, x, i) * (i < spared ? 0.5 : 1));
        set_real(type, y, reals + i, get_real(type, y, i));
    }
}

static void any_order_gives_the_true_value(void **state)
{
    uint64_t seed = options.seed + options.reverse;
    EACH_ROUTINE(r) {
        if (r->kind < DOT || (r->kind > ASUM && r->kind != SUM))
            continue;
        EACH_OF(int, spread, 0, 20, 45, 60, 2100) {
            const int64_t n = 2 * random_in(&seed, 1, options.quick || random_in(&seed, 0, 2) ? 2000 : 30000);
            char *x = on_host(n * element_size(r->type)), *y = on_host(n * element_size(r->type));
            fill_cancelling(&seed, r->type, n, spread, x, y);
            const double first = checked(r, n, x, y);
            shuffle(&seed, r->type, n, x, y);
            assert_true(same_real(checked(r, n, x, y), first));
            release_test_memory();
        }
    }
}

/* Every bit of every term is set, so that a thread's integers fill up and carries run far. */
static void millions_of_terms_of_one_sign(void **state)
{
    enum { N = 1 << 23 };
    if (options.quick)
        skip();
    const double x = -0x1.fffffffffffffp-1, small = 0x1.fffffffffffffp-9;
    double *v = on_device(NULL, N * sizeof x), sum, dot, norm;
    ok(vecblas_dfill(handle, N, &x, v, 1));
    ok(vecblas_dfill(handle, N / 4, &small, v, 4));
    ok(vecblas_dsum(handle, N, v, 1, &sum));
    ok(vecblas_ddot(handle, N, v, 1, v, 1, &dot));
    ok(vecblas_dnrm2(handle, N, v, 1, &norm));
    big_sum sums[2] = {0};
    EACH_OF(double, term, x, x, x, small) {
        big_add(&sums[0], term, 1, 21);
        big_add(&sums[1], term, term, 21);
    }
    assert_true(big_rounds_to(&sums[0], false, DOUBLE, sum));
    assert_true(big_rounds_to(&sums[1], false, DOUBLE, dot) && big_rounds_to(&sums[1], true, DOUBLE, norm));
}

/* As cuBLAS's Ex calls have it. By way of a float, the last term would be lost and the tie would go down. */
static void a_result_of_16_bits_is_rounded_once(void **state)
{
    uint16_t x[3], result = 0;
    EACH_OF(vb_type, type, VB_H, VB_BF) {
        const real_format format = type == VB_H ? HALF : BFLOAT16;
        const double root = type == VB_H ? 0x1p-5 : 0x1p-4, place = type == VB_H ? 0x1p-10 : 0x1p-7;
        uint16_t y[3];
        for (int i = 0; i < 3; i++) {
            write_real(format, x, i, i == 0 ? 1 : i == 1 ? root : 0x1p-20);
            write_real(format, y, i, i == 0 ? 1 : i == 1 ? place / 2 / root : 0x1p-20);
        }
        vb_operand operands[] = {{on_device(x, sizeof x), 1}, {on_device(y, sizeof y), 1}, {&result}};
        ok(vecblas_private_call(handle, &(vb_call){"dot", VB_OP_dot, type, 3, 1, operands, .stored_scalars = true}));
        assert_true(read_real(format, &result, 0) == 1 + place);
    }
}

static void a_formula_has_exact_sums_beside_its_other_reductions(void **state)
{
    uint64_t seed = options.seed;
    EACH_OF(int64_t, n, 2, 1000, 40000, options.quick ? 6 : 600000) {
        double *x = on_host(n * sizeof *x), *y = on_host(n * sizeof *y), k[6], highest = -INFINITY;
        fill_cancelling(&seed, 'd', n, 2100, (char *)x, (char *)y);
        for (int64_t i = 0; i < n; i++)
            highest = fmax(highest, x[i]);
        ok(RUN("double x[], y[], a, b, c, d, e, f; a = sum(x); b = maxval(x); c = dot(x, y); d = nrm2(y);"
               "e = dot(y, y); f = sum(b == x ? 0 : 1);",
               n, {on_device(x, n * sizeof *x), 1}, {on_device(y, n * sizeof *y), 1}, {k}, {k + 1}, {k + 2}, {k + 3},
               {k + 4}, {k + 5}));
        assert_true(k[0] == checked(routine_named("dsum"), n, x, x) && k[1] == highest);
        assert_true(k[2] == checked(routine_named("ddot"), n, x, y) &&
                    k[3] == checked(routine_named("dnrm2"), n, y, y));
        assert_true(k[4] == checked(routine_named("ddot"), n, y, y) && k[5] == (double)n - 1);
    }
}

static int start(void **state)
{
    use_exact_sums(true);
    return 0;
}

static int end(void **state)
{
    use_exact_sums(options.exact);
    return restore_handle(state);
}

#define EXACTLY(function) cmocka_unit_test_setup_teardown(function, start, end)
TEST_GROUP(exact, TEST(the_mode_is_set_and_read), TEST(the_oracle_takes_only_the_nearest),
           EXACTLY(ties_go_to_even_unless_anything_breaks_them), EXACTLY(only_the_result_can_leave_the_range),
           EXACTLY(zeros_infinities_and_nans), EXACTLY(any_order_gives_the_true_value),
           EXACTLY(millions_of_terms_of_one_sign), EXACTLY(a_result_of_16_bits_is_rounded_once),
           EXACTLY(a_formula_has_exact_sums_beside_its_other_reductions))
