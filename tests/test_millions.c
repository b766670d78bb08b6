/* Few calls on many elements. The time goes to the oracle, so these can share a GPU with other tests. */
#include "cases.h"

/* On a GPU, threads take several elements each only from here on. */
static void millions_of_elements(void **state)
{
    if (options.quick)
        skip();
    uint64_t seed = options.seed;
    EACH_OF(int, kind, SWAP, COPY, AXPY, DOT, NRM2, IAMAX, AXPY_DOT) {
        EACH_ROUTINE(r) {
            if ((int)r->kind != kind || (r->type != 's' && r->type != 'z' && r->type != 'h'))
                continue;
            const int64_t n = r->type != 'z' ? (is_reduction(r) ? 4300003 : 2300003) : 1100003;
            test_case c = {r, n, {1, r->type == 's' ? -1 : 1, 1}, {r->type != 'h', 0, 0}, .seed = random_bits(&seed)};
            c.device_scalars = random_in(&seed, 0, 1);
            check_case(c);
        }
    }
}

/* Each block then does several parts of a member: with one block a member, with a few, and with 256. */
static void more_parts_than_the_scratch_area_holds(void **state)
{
    const struct {
        const char *name;
        int64_t n, batch;
    } shapes[] = {{"zdotc", 1100, 1030}, {"snrm2", 13001, 600}, {"idamax", 25001, 200}, {"dznrm2", 360001, 6}};
    for (int i = 0; i < (options.quick ? 2 : COUNT_OF(shapes)); i++) {
        const int64_t n = shapes[i].n;
        check_case((test_case){routine_named(shapes[i].name), n, {1, 1}, .batch = shapes[i].batch, {n, n}, i % 2});
    }
    skip_if_no_case_ran();
}

/* The terms cancel, so the sum is all rounding errors, and tells their order. */
static void a_long_sum_is_the_same_anywhere_in_a_cache_line(void **state)
{
    enum { PAIRS = 100001, N = 2 * PAIRS, LINE = 8 };
    static double terms[N];
    uint64_t seed = options.seed;
    for (int i = 0; i < PAIRS; i++) {
        terms[i] = ldexp((double)(random_bits(&seed) >> 11), (int)random_in(&seed, -200, 0));
        terms[PAIRS + i] = -terms[i];
    }
    const double *given = on_device(terms, sizeof terms);
    double *x = on_device(NULL, (N + LINE) * sizeof *x), *ones = on_device(NULL, (N + LINE) * sizeof *x), first[2];
    ok(vecblas_dfill(handle, N + LINE, &(double){1}, ones, 1));
    for (int offset = 0; offset < LINE; offset++) {
        double got[2];
        ok(vecblas_dcopy(handle, N, given, 1, x + offset, 1));
        ok(vecblas_ddot(handle, N, x + offset, 1, ones + offset / 2, 1, &got[0]));
        ok(vecblas_dsum(handle, N, x + offset, 1, &got[1]));
        if (offset == 0)
            memcpy(first, got, sizeof got);
        assert_memory_equal(got, first, sizeof got);
        assert_true(fabs(got[0]) < 1e-6 && fabs(got[1]) < 1e-6); /* the largest terms are near 1e16 */
    }
}

TEST_GROUP(millions, TEST(millions_of_elements), TEST(a_long_sum_is_the_same_anywhere_in_a_cache_line),
           TEST(more_parts_than_the_scratch_area_holds))
