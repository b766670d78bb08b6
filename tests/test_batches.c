/* Strided batches. check_case holds each member to the bits of the single call. */
#include "cases.h"

static void check_shapes(const routine_row *r, int64_t n, int64_t batch)
{
    const uint64_t seed = options.seed + n + batch;
    check_case((test_case){r, n, {1, 1}, .batch = batch, {n, n}, .seed = seed});
    check_case((test_case){r, n, {1, 1}, .batch = batch, {n + 4, -n - 1}, true, .seed = seed});
    if (options.quick)
        return;
    check_case((test_case){r, n, {batch, -2}, {1, 0}, .batch = batch, {1, 2 * n}, .seed = seed});
    if (!(traits[r->kind].writes & 1))
        check_case((test_case){r, n, {1, 1}, .batch = batch, {0, n + 8}, true, .seed = seed});
}

static void many_short_members(void **state)
{
    EACH_ROUTINE(r) {
        EACH_OF(int64_t, n, 0, 1, 3, 16, 33, 130, 600) {
            if (r->batched && (!options.quick || n == 33))
                check_shapes(r, n, n < 40 ? 301 : 9);
        }
    }
}

static void a_few_long_members(void **state)
{
    EACH_ROUTINE(r) {
        if (r->batched)
            check_shapes(r, 9001, 3);
    }
}

/* Cancellation makes the order of the additions show in the result. */
static void split_members_keep_the_order_of_the_single_call(void **state)
{
    uint64_t seed = options.seed;
    const int64_t n = options.quick ? 30000 : 1300000;
    float *data = on_host(n * sizeof *data), single, results[1100];
    for (int64_t i = 0; i < n / 2; i++) {
        data[i] = ldexpf((float)random_unit(&seed), (int)random_in(&seed, 0, 60));
        data[n - 1 - i] = -data[i];
    }
    const float *x = on_device(data, n * sizeof *data), *one = DEVICE_ARRAY(float, 1);
    EACH_OF(int64_t, batch, 7, 18, 70, 1100) {
        const int64_t length = batch < 100 ? n : 20000, inc = n / length;
        for (int64_t i = 0; i < length / 2; i++)
            data[(length - 1 - i) * inc] = -data[i * inc];
        upload((void *)x, data, n * sizeof *data);
        ok(vecblas_sdot(handle, length, x, inc, one, 0, &single));
        ok(vecblas_sdot_strided_batched(handle, length, x, inc, 0, one, 0, 0, batch, results));
        assert_true((single == 0) == options.exact);
        for (int64_t b = 0; b < batch; b++)
            assert_memory_equal(&results[b], &single, sizeof single);
    }
}

static void members_walk_backwards_and_only_inputs_broadcast(void **state)
{
    EACH_ROUTINE(r) {
        for (int64_t x = -1; x <= 1 && r->batched; x++)
            for (int64_t y = -1; y <= 1; y++)
                check_case((test_case){r, 11 + (x == y), {x, y}, .batch = 5, {13, 14}, .seed = options.seed});
    }
    skip_if_no_case_ran();
}

static void an_empty_batch_does_nothing(void **state)
{
    EACH_ROUTINE(r) {
        for (int64_t batch = -1; batch <= 0 && r->batched; batch++)
            ok(r->batched(handle, &(arguments){4, batch, .inc = {1, 1}}));
    }
}

TEST_GROUP(batches, TEST(many_short_members), TEST(a_few_long_members),
           TEST(split_members_keep_the_order_of_the_single_call),
           TEST(members_walk_backwards_and_only_inputs_broadcast), TEST(an_empty_batch_does_nothing))
