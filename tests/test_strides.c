/* Every vector routine against the plain loop, over strides, sizes, alignments and kinds of data. */
#include "cases.h"

static uint64_t cases_seen;

/* Varies what the test leaves open. */
static void check(test_case c)
{
    c.seed = options.seed + cases_seen++;
    uint64_t seed = c.seed;
    c.device_scalars = random_in(&seed, 0, 1);
    if (!options.quick || random_in(&seed, 0, 39) == 0)
        check_case(c);
}

static void every_pairing_of_strides(void **state)
{
    EACH_ROUTINE(r) {
        const int vectors = traits[r->kind].vectors;
        EACH_OF(int64_t, n, -1, 0, 1, 2, 5, 300) {
            for (int64_t x = -2; x <= 3; x++)
                for (int64_t y = vectors > 1 ? -2 : 3; y <= 3; y++)
                    for (int64_t w = vectors > 2 ? -1 : 2; w <= 2; w++)
                        check((test_case){r, n, {x, y, w}});
        }
    }
    skip_if_no_case_ran();
}

static void sizes_around_each_pack_warp_and_tile(void **state)
{
    EACH_ROUTINE(r) {
        for (int64_t edge = 4; edge <= 8192; edge *= 2)
            for (int64_t n = edge - 1; n <= edge + 1; n++) {
                check((test_case){r, n, {1, 1, 1}});
                check((test_case){r, n, {2, -1, 1}});
            }
    }
}

static void each_misalignment(void **state)
{
    EACH_ROUTINE(r) {
        EACH_OF(int64_t, n, 2, 7, 2500) {
            EACH_OF(int, x, 0, 1, 2, 3, 4, 31) {
                check((test_case){r, n, {1, 1, 1}, {x, x, x}});
                for (int y = 0; y < 4 && traits[r->kind].vectors > 1 && x < 4; y++)
                    check((test_case){r, n, {1, 1, 1}, {x, y, 0}});
            }
        }
    }
}

static void special_values(void **state)
{
    EACH_ROUTINE(r) {
        EACH_OF(data_kind, data, SPECIAL, SPREAD, TIES) {
            for (int64_t n = 1; n < 1200; n += 1 + n / 2) {
                check((test_case){r, n, {1, 1, 1}, .data = data});
                check((test_case){r, n, {3, -1, 2}, .data = data});
            }
        }
    }
    skip_if_no_case_ran();
}

static void the_very_same_vector_twice(void **state)
{
    EACH_ROUTINE(r) {
        const int vectors = traits[r->kind].vectors;
        for (int y_is = 0; y_is < 2 && vectors > 1; y_is++)
            for (int w_is = 0; w_is < (vectors > 2 ? 3 : 1); w_is++)
                EACH_OF(int64_t, inc, 1, -2, 0) {
                    check((test_case){r, 6, {inc, inc, inc}, .same_as = {0, y_is, w_is}});
                    check((test_case){r, 4099, {inc, inc, inc}, .same_as = {0, y_is, w_is}});
                }
    }
}

static void zero_strides_over_many_tiles(void **state)
{
    EACH_ROUTINE(r) {
        if (r->kind != SWAP && r->kind != COPY && r->kind != AXPY)
            continue;
        EACH_OF(int64_t, n, 1023, 1024, 1025, 2048, 2049, 4095, 4096, 4097, 12289) {
            EACH_OF(int64_t, inc, 1, -1, 2, 0) {
                check((test_case){r, n, {0, inc}, .data = r->kind == AXPY ? UNIFORM : SPECIAL});
                check((test_case){r, n, {inc, 0}, {1, 1}});
            }
        }
    }
    check_case((test_case){routine_named("zswap"), 1024 * 1024 + 1, {0, 1}}); /* three launches */
    skip_if_no_case_ran();
}

/* Rows of a matrix. A reduction's parts are then split among blocks. */
static void wide_strides(void **state)
{
    EACH_ROUTINE(r) {
        EACH_OF(int64_t, n, 390, 1101, 9003) {
            check((test_case){r, n, {33, -32, 1}, .data = n == 1101 ? TIES : UNIFORM});
        }
    }
}

/* Cancellation makes the order of the additions show in the result. */
static void wide_strides_keep_the_order_of_additions(void **state)
{
    enum { WIDE = 32 };
    uint64_t seed = options.seed;
    EACH_OF(int64_t, n, 2602, 4096, 12290, 200002) {
        float *data = on_host(n * sizeof *data), close, apart;
        for (int64_t i = 0; i < n / 2; i++) {
            data[i] = ldexpf((float)random_unit(&seed), (int)random_in(&seed, 0, 60));
            data[n - 1 - i] = -data[i];
        }
        float *x = on_device(data, n * sizeof *x), *y = on_device(NULL, WIDE * n * sizeof *y);
        ok(vecblas_scopy(handle, n, x, 1, y, WIDE));
        ok(vecblas_ssum(handle, n, x, 1, &close));
        ok(vecblas_ssum(handle, n, y, WIDE, &apart));
        assert_true(close == apart);
        assert_true((close == 0) == options.exact);
    }
}

static void seeded_random_cases(void **state)
{
    uint64_t seed = options.seed;
    for (int i = 0; i < (options.quick ? 300 : 8000); i++)
        check_case(random_case(&seed));
}

static void zero_strides_as_the_manual_shows_them(void **state)
{
    float *one = DEVICE_ARRAY(float, 1), *four = DEVICE_ARRAY(float, 11, 12, 13, 14);
    ok(vecblas_sswap(handle, 4, one, 0, four, 1));
    assert_holds(one, float, 14);
    assert_holds(four, float, 1, 11, 12, 13);

    one = DEVICE_ARRAY(float, 11);
    four = DEVICE_ARRAY(float, 1, 2, 3, 4);
    ok(vecblas_sswap(handle, 4, four, 1, one, 0));
    assert_holds(four, float, 11, 1, 2, 3);
    assert_holds(one, float, 4);

    ok(vecblas_sswap(handle, INT64_MAX - 1, four, 0, one, 0));
    assert_holds(one, float, 4);
    ok(vecblas_sswap(handle, INT64_MAX, four, 0, one, 0));
    assert_holds(one, float, 11);

    four = DEVICE_ARRAY(float, 1, 2, 3, 4);
    ok(vecblas_scopy(handle, 4, four, 1, one, 0));
    assert_holds(one, float, 4);

    one = DEVICE_ARRAY(float, 9);
    ok(vecblas_saxpy(handle, 4, &(float){1}, four, 1, one, 0));
    assert_holds(one, float, 19);
}

static void one_element_takes_any_stride(void **state)
{
    double *x = DEVICE_ARRAY(double, 2), *y = DEVICE_ARRAY(double, 3), result;
    ok(vecblas_dswap(handle, 1, x, INT64_MIN, y, INT64_MAX));
    ok(vecblas_ddiv(handle, 1, &(double){2}, x, 0));
    ok(vecblas_ddot(handle, 1, x, INT64_MAX, y, INT64_MIN, &result));
    assert_true(result == 3);
}

TEST_GROUP(strides, TEST(every_pairing_of_strides), TEST(sizes_around_each_pack_warp_and_tile), TEST(each_misalignment),
           TEST(special_values), TEST(the_very_same_vector_twice), TEST(zero_strides_over_many_tiles),
           TEST(wide_strides), TEST(wide_strides_keep_the_order_of_additions), TEST(seeded_random_cases),
           TEST(zero_strides_as_the_manual_shows_them), TEST(one_element_takes_any_stride))
