/* mdot and maxpy, beside the single calls that define them. */
#include "arena.h"
#include "oracle.h"

typedef struct {
    operand x, y;
    int64_t *members; /* their offsets */
    char what[160];
} many;

static const routine_row *row_of(char type, const char *name)
{
    char full[16];
    snprintf(full, sizeof full, "%c%s%s", type, name, strcmp(name, "dot") == 0 && parts_of(type) == 2 ? "c" : "");
    return routine_named(full);
}

/* A matrix's members in order; or with some exchanged, repeated or replaced by a vector that is elsewhere. */
static many lay_out(arena *a, operand x, int64_t incy, bool evenly, uint64_t *seed)
{
    many m = {x, {x.n, incy, 1}, calloc(x.count + 1, sizeof(int64_t))};
    operand apart = {x.n, x.inc, !evenly && llabs(x.inc) < 4};
    add_operand(a, &m.x, random_nudge(seed, a->type));
    add_operand(a, &m.y, random_nudge(seed, a->type));
    add_operand(a, &apart, random_nudge(seed, a->type));
    for (int64_t j = 0; j < x.count; j++)
        m.members[j] = member_at(a, &m.x, evenly || random_in(seed, 0, 2) ? j : random_in(seed, 0, x.count - 1));
    if (apart.count && x.count)
        m.members[random_in(seed, 0, x.count - 1)] = apart.at;
    if (!evenly && x.inc == incy && x.count)
        m.members[x.count - 1] = m.y.at;
    snprintf(m.what, sizeof m.what,
             "n=%" PRId64 " k=%" PRId64 " inc=%" PRId64 ",%" PRId64 " dist=%" PRId64 " evenly=%d", x.n, x.count, x.inc,
             incy, x.dist, evenly);
    return m;
}

static arguments arguments_of(const arena *a, const many *m)
{
    char **xs = calloc(m->x.count + 1, sizeof *xs);
    for (int64_t j = 0; j < m->x.count; j++)
        xs[j] = a->device + m->members[j];
    return (arguments){m->x.n, m->x.count, {xs, a->device + m->y.at}, {m->x.inc, m->y.inc}};
}

static void check_mdot(arena a, operand x, int64_t incy, bool evenly, uint64_t *seed)
{
    const routine_row *dot = row_of(a.type, "dot");
    many m = lay_out(&a, x, incy, evenly, seed);
    operand results = {1, 1, x.count, 1};
    add_operand(&a, &results, random_nudge(seed, a.type));
    if (x.n >= 80 && x.inc == 1 && incy == 1 && x.count) /* so that the order of the additions shows */
        ill_conditioned(seed, a.type, x.n, a.wanted + m.members[0], a.wanted + m.y.at);
    for (int64_t i = 0; x.n >= 80 && x.inc > 1 && x.count && i < x.n / 2; i++) {
        const double large = ldexp(random_unit(seed), (int)random_in(seed, 0, is_single(a.type) ? 40 : 100));
        set_real(a.type, a.wanted + offset_in(&a, &m.x, 0, i), 0, large);
        set_real(a.type, a.wanted + offset_in(&a, &m.x, 0, x.n - 1 - i), 0, -large);
        memmove(a.wanted + offset_in(&a, &m.y, 0, x.n - 1 - i), a.wanted + offset_in(&a, &m.y, 0, i),
                element_size(a.type));
    }

    a.in_graph &= a.device_scalars;
    begin_call(&a);
    arguments call = arguments_of(&a, &m);
    call.result = moded(&a) + results.at;
    const int status = any_mdot(a.type, handle, &call);
    free(call.v[0]);
    end_call(&a, status, results.at, x.count * element_size(a.type));
    for (int64_t j = 0; j < x.count; j++) {
        const arguments one = {x.n,
                               1,
                               {a.wanted + m.members[j], a.wanted + m.y.at},
                               {x.inc, incy},
                               .result = a.wanted + member_at(&a, &results, j)};
        ok(dot->single(twin, &one));
        assert_true(j > 0 || result_is_right(dot, x.n, oracle(dot, &one, 0), one.result));
    }
    assert_as_wanted(&a, true, m.what);
    free(m.members);
}

static bool is_zero(char type, const void *x)
{
    return get_real(type, x, 0) == 0 && get_real(type, x, parts_of(type) - 1) == 0;
}

static void check_maxpy(arena a, operand x, int64_t incy, bool evenly, uint64_t *seed)
{
    const routine_row *scal = row_of(a.type, "scal"), *axpy = row_of(a.type, "axpy");
    const int64_t size = element_size(a.type);
    many m = lay_out(&a, x, incy, evenly, seed);
    operand k = {1, 1, x.count + 2, 1}; /* alpha, beta, and the coefficients */
    add_operand(&a, &k, random_nudge(seed, a.type));
    for (int64_t j = 0; j < k.count; j++) {
        const int64_t plain = random_in(seed, 0, j ? 5 : 15);
        for (int part = 0; part < parts_of(a.type) && plain < 2; part++)
            set_real(a.type, a.wanted + member_at(&a, &k, j), part, part ? 0 : (double)plain);
    }

    begin_call(&a);
    arguments call = arguments_of(&a, &m);
    call.k[0] = moded(&a) + k.at;
    call.k[1] = moded(&a) + k.at + size;
    const int status = any_maxpy(a.type, handle, &call, moded(&a) + k.at + 2 * size);
    free(call.v[0]);
    end_call(&a, status, 0, 0);

    char *y = calloc(x.n + 1, size), *alpha = a.wanted + k.at, *beta = alpha + size;
    for (int64_t i = 0; i < x.n && !is_zero(a.type, beta); i++) {
        memcpy(y + i * size, a.wanted + offset_in(&a, &m.y, 0, i), size);
        oracle(scal, &(arguments){1, 1, {y + i * size}, {1}, .k = {beta}}, 0);
    }
    for (int64_t j = 0; j < x.count; j++) {
        double weight[2];
        memcpy(weight, beta + (j + 1) * size, size);
        oracle(scal, &(arguments){1, 1, {weight}, {1}, .k = {alpha}}, 0);
        oracle(axpy, &(arguments){x.n, 1, {a.wanted + m.members[j], y}, {x.inc, 1}, .k = {weight}}, 0);
    }
    for (int64_t i = 0; i < x.n; i++)
        memcpy(a.wanted + offset_in(&a, &m.y, 0, i), y + i * size, size);
    assert_as_wanted(&a, true, m.what);
    free(y);
    free(m.members);
}

void check_random_many(uint64_t *seed)
{
    const int64_t k = random_in(seed, 0, 7) ? random_in(seed, 0, 20) : random_in(seed, 60, 300);
    const int64_t n = random_in(seed, 0, (int64_t)1 << random_in(seed, 0, k > 20 ? 8 : 13));
    operand x = random_operand(seed, n, k);
    x.inc = random_in(seed, 0, 15) ? x.inc : 0;
    const int64_t incs[] = {1, 1, -2, x.inc ? x.inc : 1}, incy = incs[random_in(seed, 0, 3)];
    const bool dots = random_in(seed, 0, 1), evenly = random_in(seed, 0, 1);
    (dots ? check_mdot : check_maxpy)(random_arena(seed, "sdcz"), x, incy, evenly, seed);
}

void check_long_many(uint64_t *seed)
{
    const int64_t k = random_in(seed, 0, 1) ? 7 : 300;
    check_mdot(random_arena(seed, "sdcz"), random_operand(seed, 140000 / k, k), 1, random_in(seed, 0, 1), seed);
    check_maxpy(random_arena(seed, "sdcz"), random_operand(seed, 140000 / k, k), 1, random_in(seed, 0, 1), seed);
}

static void random_calls(void **state)
{
    uint64_t seed = options.seed;
    for (int i = 0; i < (options.quick ? 120 : 1200); i++)
        check_random_many(&seed);
}

/* Enough parts that members share blocks, that their slots take several rounds, and that a part has two tiles. */
static void long_members_in_both_layouts(void **state)
{
    uint64_t seed = options.seed;
    const int64_t shapes[][2] = {{80000, 37}, {900000, 9}, {5000000, 3}, {17000000, 2}}; /* bytes of each, and k */
    for (int i = 0; i < (options.quick ? 1 : COUNT_OF(shapes)); i++) {
        EACH_OF(const char *, type, "s", "d", "c", "z") {
            const int64_t n = shapes[i][0] / element_size(*type) + 1, k = shapes[i][1];
            EACH_OF(operand, x, {n, 1, k, n + (-n & 3)}, {n, k, k, 1}) {
                arena a = random_arena(&seed, type);
                a.data = UNIFORM;
                if (i < 3 || *type == 'd')
                    check_mdot(a, x, 1, i % 2, &seed);
                if (i < 2)
                    check_maxpy(a, x, 1, !(i % 2), &seed);
            }
        }
    }
}

static void y_is_read_as_it_was_however_long_the_list(void **state)
{
    enum { K = 700 };
    double *y = DEVICE_ARRAY(double, 1, 2), *x = DEVICE_ARRAY(double, 10, 20), coefs[K];
    const double *xs[K];
    for (int j = 0; j < K; j++) {
        xs[j] = j % 100 == 99 ? y : x;
        coefs[j] = 1;
    }
    ok(vecblas_dmaxpy(handle, 2, K, &(double){1}, coefs, xs, 1, &(double){0}, y, 1));
    assert_holds(y, double, 6937, 13874);
}

static void zeros_spare_what_they_multiply(void **state)
{
    float *y = DEVICE_ARRAY(float, NAN, INFINITY);
    const float *xs[] = {DEVICE_ARRAY(float, NAN, NAN), DEVICE_ARRAY(float, 3, 4)};
    ok(vecblas_smaxpy(handle, 2, 2, &(float){2}, (float[]){0, 1}, xs, 1, &(float){0}, y, 1));
    assert_holds(y, float, 6, 8);
    ok(vecblas_smaxpy(handle, 2, 0, &(float){2}, NULL, NULL, 1, &(float){-1}, y, 1));
    assert_holds(y, float, -6, -8);
}

static void empty_calls_read_nothing(void **state)
{
    double results[2] = {7, 7};
    ok(vecblas_dmdot(handle, 5, 0, NULL, 1, NULL, 1, NULL));
    ok(vecblas_dmdot(handle, 5, -1, NULL, 1, NULL, 1, NULL));
    ok(vecblas_dmaxpy(handle, -1, 2, NULL, NULL, NULL, 1, NULL, NULL, 1));
    ok(vecblas_dmdot(handle, 0, 2, NULL, 1, NULL, 1, results));
    assert_true(results[0] == 0 && results[1] == 0);
}

static void a_bad_member_is_named_and_nothing_changes(void **state)
{
    enum { K = 100 };
    double *y = DEVICE_ARRAY(double, 1, 2, 3), *x = DEVICE_ARRAY(double, 4, 5), one = 1, k[K] = {9};
    const double *xs[K];
    for (int j = 0; j < K; j++)
        xs[j] = j == 90 ? NULL : x;
    refused(vecblas_dmdot(handle, 2, K, xs, 1, y, 1, k), "xs[j] is NULL (j = 90)");
    refused(vecblas_dmaxpy(handle, 2, K, &one, k, xs, 1, &one, y, 1), "xs[j] is NULL (j = 90)");
    xs[90] = y + 1;
    refused(vecblas_dmaxpy(handle, 2, K, &one, k, xs, 1, &one, y, 1), "shares an element with xs[j]");
    xs[90] = (const double *)((char *)x + 4);
    refused(vecblas_dmdot(handle, 2, K, xs, 1, y, 1, k), "not aligned");
    refused(vecblas_dmdot(handle, 2, 2, NULL, 1, y, 1, k), "xs is NULL");
    refused(vecblas_dmdot(handle, 2, 2, xs, 1, y, 1, NULL), "is NULL");
    refused(vecblas_dmdot(handle, 2, 2, xs, INT64_MAX, y, 1, k), "63 bits");
    refused(vecblas_dmdot(handle, 2, 2, xs, 1, y, 1, (double *)xs), "shares an element with xs");
    refused(vecblas_dmaxpy(handle, 2, 2, &one, NULL, xs, 1, &one, y, 1), "coefs is NULL");
    refused(vecblas_dmaxpy(handle, 2, 2, &one, k, xs, 1, NULL, y, 1), "beta is NULL");
    refused(vecblas_dmaxpy(handle, 2, 2, &one, k, xs, 1, &one, y, 0), "incy = 0");
    if (options.gpu)
        refused(vecblas_dmdot(handle, 2, 2, on_device(xs, sizeof xs), 1, y, 1, k), "device memory");
    ok(vecblas_set_pointer_mode(handle, VECBLAS_POINTER_MODE_DEVICE));
    refused(vecblas_dmaxpy(handle, 2, 2, x, y + 1, xs, 1, x, y, 1), "shares an element with coefs");
    refused(vecblas_dmaxpy(handle, 2, 2, x, x, xs, 1, y, y, 1), "shares an element with beta");
    refused(vecblas_dmdot(handle, 2, 2, xs, 1, y, 1, y + 1), "shares an element with y");
    refused(vecblas_dmdot(handle, 2, 2, xs, 1, y, 1, x), "shares an element with xs[j]");
    assert_holds(y, double, 1, 2, 3);
    assert_true(k[0] == 9);
}

static void a_batch_with_one_vector_has_the_single_calls_bits(void **state)
{
    EACH_ROUTINE(r) {
        if (!r->batched || (r->kind != DOT && r->kind != DOTC))
            continue;
        const int64_t n = 5003, k = options.quick ? 3 : 21;
        check_case((test_case){r, n, {k, 1}, .batch = k, {1, 0}, .seed = options.seed});
        check_case((test_case){r, n, {-1, k}, .batch = k, {0, -1}, true, .seed = options.seed});
    }
    if (!options.quick) /* more members than a launch has counters */
        check_case((test_case){routine_named("zdotu"), 1030, {1, 1}, .batch = 1100, {1, 0}, .seed = options.seed});
    skip_if_no_case_ran();
}

TEST_GROUP(many, TEST(random_calls), TEST(long_members_in_both_layouts),
           TEST(y_is_read_as_it_was_however_long_the_list), TEST(zeros_spare_what_they_multiply),
           TEST(empty_calls_read_nothing), TEST(a_bad_member_is_named_and_nothing_changes),
           TEST(a_batch_with_one_vector_has_the_single_calls_bits))
