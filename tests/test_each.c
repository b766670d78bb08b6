/* Batches with a scalar for each member, beside the single calls. */
#include "arena.h"

static void check_each(const routine_row *r, int64_t n, int64_t count, uint64_t *seed)
{
    arena a = random_arena(seed, (char[]){r->type, 0});
    operand x = random_operand(seed, n, count), y = random_operand(seed, n, r->kind == AXPY ? count : 0);
    if (r->kind == AXPY)
        x.dist = random_in(seed, 0, 2) ? x.dist : 0;
    add_operand(&a, &x, random_nudge(seed, a.type));
    add_operand(&a, &y, random_nudge(seed, a.type));

    const int reals = scalar_reals(r, 0);
    const int64_t inc = random_in(seed, 0, 1) ? 1 : random_in(seed, -2, 2), size = reals * real_size(a.type);
    operand all = {count * 2, 1, 1};
    add_operand(&a, &all, random_nudge(seed, a.type));
    bool divides_by_zero = false;
    for (int64_t b = 0; b < (inc ? count : count > 0); b++) {
        char *k = a.wanted + all.at + place_of(b, count, inc) * size;
        const int64_t plain = random_in(seed, 0, 9);
        for (int part = 0; part < reals && plain < 2; part++)
            set_real(a.type, k, part, part ? 0 : (double)plain);
        const bool zero = r->kind == DIV && get_real(a.type, k, 0) == 0 && get_real(a.type, k, reals - 1) == 0;
        if (zero && !a.device_scalars)
            set_real(a.type, k, 0, 3);
        divides_by_zero |= zero && a.device_scalars && n > 0;
    }

    a.fault = divides_by_zero ? "divisor" : NULL;
    begin_call(&a);
    const arguments call = {
        n, count, {a.device + x.at, a.device + y.at}, {x.inc, y.inc}, {x.dist, y.dist}, {moded(&a) + all.at}};
    end_call(&a, any_each(r, handle, &call, inc), 0, 0);
    ok(vecblas_synchronize(handle));
    for (int64_t b = 0; b < count; b++) {
        const int64_t x_inc = r->kind == SCAL ? llabs(x.inc) : x.inc; /* the single scal does not walk backwards */
        const int status = r->single(
            twin, &(arguments){n,
                               0,
                               {a.wanted + member_at(&a, &x, b), a.wanted + (y.count ? member_at(&a, &y, b) : 0)},
                               {x_inc, y.inc},
                               .k = {a.wanted + all.at + place_of(b, count, inc) * size}});
        assert_true(status == VECBLAS_STATUS_SUCCESS || divides_by_zero);
    }
    char what[160];
    snprintf(what, sizeof what,
             "%s n=%" PRId64 " count=%" PRId64 " inc=%" PRId64 ",%" PRId64 " dist=%" PRId64 ",%" PRId64, r->name, n,
             count, x.inc, y.inc, x.dist, y.dist);
    assert_as_wanted(&a, true, what);
}

static const routine_row *random_routine(uint64_t *seed)
{
    const routine_row *r;
    do
        r = &routines[random_in(seed, 0, routine_count - 1)];
    while (!has_each(r));
    return r;
}

void check_long_each(uint64_t *seed) { check_each(random_routine(seed), 470, 301, seed); }

void check_random_each(uint64_t *seed)
{
    const routine_row *r = random_routine(seed);
    const int64_t bits = random_in(seed, 0, 9), n = random_in(seed, 0, 4096 >> bits);
    check_each(r, n, random_in(seed, 0, (int64_t)1 << bits), seed);
}

static void random_calls(void **state)
{
    uint64_t seed = options.seed;
    for (int i = 0; i < (options.quick ? 150 : 1500); i++)
        check_random_each(&seed);
}

/* More scalars than are staged at once, and several elements for each thread. */
static void large_batches(void **state)
{
    uint64_t seed = options.seed;
    EACH_ROUTINE(r) {
        if (has_each(r) && (!options.quick || r->kind == AXPY))
            check_each(r, options.quick || random_in(&seed, 0, 2) ? 2 : 70, 9000, &seed);
    }
}

static void rows_are_divided_by_their_own_norms(void **state)
{
    double *x = DEVICE_ARRAY(double, 3, 4, 0, -2), norms[2];
    ok(vecblas_dnrm2_strided_batched(handle, 2, x, 1, 2, 2, norms));
    ok(vecblas_ddiv_each(handle, 2, norms, 1, x, 1, 2, 2));
    assert_holds(x, double, 0.6, 0.8, 0, -1);
}

static void a_negative_stride_walks_backwards(void **state)
{
    double *x = DEVICE_ARRAY(double, 3, 4, 1, -2), norms[2];
    int64_t places[2];
    ok(vecblas_dscal_each(handle, 2, (double[]){2, 3}, 1, x, -1, 2, 2));
    assert_holds(x, double, 6, 8, 3, -6);
    ok(vecblas_dnrm2_strided_batched(handle, 2, x, -1, 0, 2, norms));
    ok(vecblas_idamax_strided_batched(handle, 2, x, -1, 2, 2, places));
    assert_true(norms[0] == 10 && norms[1] == 10 && places[0] == 1 && places[1] == 1);
}

static void bad_arguments_change_nothing(void **state)
{
    float *x = DEVICE_ARRAY(float, 1, 2, 3, 4), k[] = {2, -0.0F};
    refused(vecblas_sdiv_each(handle, 2, k, 1, x, 1, 2, 2), "divisor of member 1 is zero");
    refused(vecblas_sdiv_each(handle, 2, k, 0, x, 0, 2, 2), "incx = 0");
    refused(vecblas_sscal_each(handle, 2, k, 0, x, 0, 2, 2), "incx = 0");
    refused(vecblas_saxpy_each(handle, 2, k, 0, x, 1, 0, x + 2, 0, 1, 2), "incy = 0");
    refused(vecblas_sscal_each(handle, 2, NULL, 1, x, 1, 2, 2), "alpha is NULL");
    refused(vecblas_sscal_each(handle, 2, k, INT64_MAX, x, 1, 2, 2), "63 bits");
    refused(vecblas_sscal_each(handle, 2, k, 1, x, 1, 0, 2), "distx = 0");
    ok(vecblas_set_pointer_mode(handle, VECBLAS_POINTER_MODE_DEVICE));
    refused(vecblas_sscal_each(handle, 1, x, 3, x + 1, 1, 2, 2), "shares an element with alpha");
    assert_holds(x, float, 1, 2, 3, 4);
    ok(vecblas_sscal_each(handle, 1, x, 2, x + 1, 1, 2, 2));
    assert_holds(x, float, 1, 2, 3, 12);
}

TEST_GROUP(each, TEST(random_calls), TEST(large_batches), TEST(rows_are_divided_by_their_own_norms),
           TEST(a_negative_stride_walks_backwards), TEST(bad_arguments_change_nothing))
