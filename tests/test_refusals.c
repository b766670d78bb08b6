/* Bad input gets a status and a message, changes nothing, and leaves the handle usable. */
#include "cases.h"
#include "core/overlap.h"

static void each_mistake_in_each_routine(void **state)
{
    EACH_ROUTINE(r) {
        for (int mistake = NULL_OPERAND; mistake < MISTAKES; mistake++)
            for (int form = 0; form < (options.quick ? 1 : 4); form++)
                check_case((test_case){r, 9, {1, 2, -1}, .device_scalars = form / 2, .mistake = mistake, .seed = form});
        check_case((test_case){r, 9, {1, 2, -1}});
        fails(r->single(NULL, &(arguments){0}), NOT_INITIALIZED, "handle is NULL");
    }
}

static void messages_name_the_routine_argument_and_value(void **state)
{
    float *x = on_device(NULL, 64), two = 2;
    refused(vecblas_sswap(handle, 4, x, 1, NULL, 1), "vecblas_sswap: y is NULL");
    refused(vecblas_sscal(handle, 4, NULL, x, 1), "vecblas_sscal: alpha is NULL");
    refused(vecblas_srot(handle, 4, x, 1, x + 4, 1, &two, NULL), "s is NULL");
    refused(vecblas_sdot(handle, 0, NULL, 1, NULL, 1, NULL), "result is NULL");
    refused(vecblas_zswap(handle, 1, (void *)(x + 1), 1, (void *)(x + 8), 1), "is not aligned to 8 bytes");
    refused(vecblas_sscal(handle, 3, &two, x, INT64_C(1) << 60), "3 elements at stride 1152921504606846976");
    refused(vecblas_sswap(handle, 2, x, INT64_MIN, x + 4, 1), "63 bits");
    refused(vecblas_sfill(handle, INT64_MAX, &two, x, 1), "63 bits");
    refused(vecblas_sdiv(handle, 4, &two, x, 0), "incx = 0");
    refused(vecblas_scopy(handle, 4, x, 1, x + 3, 1), "shares an element with x");
    refused(vecblas_sswap(handle, 4, x, 1, x, -1), "shares an element");
}

static void an_empty_call_needs_no_pointers(void **state)
{
    EACH_ROUTINE(r) {
        int64_t result[2] = {-1, -1};
        ok(r->single(handle, &(arguments){0, .inc = {1, 1, 1}, .result = is_reduction(r) ? result : NULL}));
        assert_memory_equal(result, (int64_t[2]){0}, result_size(r));
    }
}

static void scalars_need_only_a_reals_alignment(void **state)
{
    _Alignas(16) double reals[] = {0, 2, 0, -1, -1};
    vecblas_complex_double *x = (void *)DEVICE_ARRAY(double, 1, 2, 0, 0, 0, 0);
    ok(vecblas_zscal(handle, 1, (void *)&reals[1], x, 1));
    ok(vecblas_zdotc(handle, 1, x, 1, x, 1, (void *)&reals[3]));
    assert_true(reals[3] == 20 && reals[4] == 0);
    refused(vecblas_zscal(handle, 1, (void *)((char *)reals + 4), x, 1), "alpha");
    ok(vecblas_set_pointer_mode(handle, VECBLAS_POINTER_MODE_DEVICE));
    double *k = DEVICE_ARRAY(double, 9, 0, 1, 9, 9);
    ok(vecblas_zscal(handle, 1, (void *)(k + 1), x, 1));
    ok(vecblas_zdotu(handle, 1, x, 1, x, 1, (void *)(k + 3)));
    assert_holds(k, double, 9, 0, 1, 12, -16);
    refused(vecblas_zscal(handle, 1, (void *)((char *)k + 4), x, 1), "not aligned to 8");
}

static void scalars_and_results_may_not_lie_in_an_output(void **state)
{
    float *x = DEVICE_ARRAY(float, 1, 2, 3, 4, 5, 6, 7, 8);
    ok(vecblas_set_pointer_mode(handle, VECBLAS_POINTER_MODE_DEVICE));
    refused(vecblas_sscal(handle, 3, x + 2, x, 2), "shares an element with alpha");
    refused(vecblas_csscal(handle, 2, x + 5, (void *)x, 2), "shares an element with alpha");
    refused(vecblas_srotm(handle, 1, x + 7, 1, x + 4, 1, x), "param");
    refused(vecblas_sasum(handle, 4, x, 1, x + 3), "result");
    refused(vecblas_isamax(handle, 2, x + 3, 4, (void *)(x + 2)), "result");
    refused(vecblas_saxpy_dot(handle, 1, x, x + 1, 1, x + 2, 1, x + 3, 1, x), "alpha");
    assert_holds(x, float, 1, 2, 3, 4, 5, 6, 7, 8);

    ok(vecblas_sscal(handle, 3, x + 1, x, 2));               /* in a gap */
    ok(vecblas_saxpy(handle, 1, x + 1, x + 1, 1, x + 7, 1)); /* in an input */
    assert_holds(x, float, 2, 2, 6, 4, 10, 6, 7, 12);
}

static void copy_may_broadcast_an_element_of_its_output(void **state)
{
    enum { N = 5000 };
    float *data = on_host(N * sizeof *data);
    data[4321] = 7;
    float *y = on_device(data, N * sizeof *data);
    ok(vecblas_scopy(handle, N, y + 4321, 0, y, 1));
    for (int i = 0; i < N; i++)
        data[i] = 7;
    assert_device_equal(y, data, N * sizeof *data);
    refused(vecblas_saxpy(handle, N, &(float){1}, y + 4321, 0, y, 1), "shares");
    refused(vecblas_scopy(handle, N, y, 1, y + 4321, 0), "shares");
}

enum { CELLS = 4096 };

/* Marks the cells that a batch covers. True if two of its members meet. */
static bool mark(char *cells, int64_t at, const arguments *a, int v)
{
    bool meet = false;
    memset(cells, 0, CELLS);
    for (int64_t member = 0; member < a->batch; member++)
        for (int64_t i = 0; i < a->n; i++) {
            char *cell = &cells[at + member * a->dist[v] + place_of(i, a->n, a->inc[v])];
            meet |= *cell && *cell != member + 1;
            *cell = (char)(member + 1);
        }
    return meet;
}

/* Against brute force. Batches this small are decided exactly too. */
static void sharing_is_refused_exactly(void **state)
{
    uint64_t seed = options.seed;
    float *memory = on_device(NULL, CELLS * sizeof *memory);
    int refusals = 0, cases = options.quick ? 200 : options.gpu ? 20000 : 200000;
    for (int i = 0; i < cases; i++) {
        arguments a = {random_in(&seed, 1, 12), i % 2 ? 1 : random_in(&seed, 2, 5)};
        char cells[2][CELLS];
        bool share = false;
        for (int v = 0; v < 2; v++) {
            const int64_t at = random_in(&seed, 1000, 1060);
            a.v[v] = memory + at;
            a.inc[v] = random_in(&seed, -13, 13);
            a.dist[v] = random_in(&seed, -200, 200);
            share |= mark(cells[v], at, &a, v);
        }
        const bool same =
            a.v[0] == a.v[1] && (a.n == 1 || a.inc[0] == a.inc[1]) && (a.batch == 1 || a.dist[0] == a.dist[1]);
        for (int cell = 0; cell < CELLS && !same; cell++)
            share |= cells[0][cell] && cells[1][cell];
        share |= a.batch > 1 && a.n > 1 && (!a.inc[0] || !a.inc[1]); /* only a single call recurs */
        const routine_row *r = routine_named("sswap");
        assert_int_equal((a.batch > 1 ? r->batched : r->single)(handle, &a), share ? VECBLAS_STATUS_INVALID_VALUE : 0);
        refusals += share;
    }
    assert_in_range(refusals, cases / 10, cases * 9 / 10);
}

static vb_operand rows_at(int64_t first, int64_t n, int64_t inc, int64_t rows, int64_t dist)
{
    return (vb_operand){(const void *)(uintptr_t)(4096 + 4 * first), inc, dist, "", n, rows, 4};
}

/* Thin batches with unrelated leading dimensions may meet in just one element, far from their ends. */
static void long_batches_are_told_apart_exactly(void **state)
{
    enum { ROOM = 1 << 20 };
    uint64_t seed = options.seed;
    int *marks = on_host(ROOM * sizeof *marks), shared = 0;
    const int cases = options.quick ? 2000 : 30000;
    for (int i = 1; i <= cases; i++) {
        const int64_t n = random_in(&seed, 1, 4), rows = random_in(&seed, 2, 300);
        vb_operand x[2];
        bool share = false;
        for (int v = 0; v < 2; v++) {
            const int64_t first = random_in(&seed, 0, 2000);
            x[v] = rows_at(first, n, random_in(&seed, 1, 3), rows, random_in(&seed, 100, 3000));
            for (int64_t e = 0; e < n * rows; e++) {
                int *mark = &marks[first + e / n * x[v].dist + e % n * x[v].inc];
                share |= v == 1 && *mark == i;
                *mark = v == 0 ? i : *mark;
            }
        }
        assert_int_equal(vb_overlap_of(&x[0], &x[1]), share ? VB_SHARED : VB_APART);
        shared += share;
    }
    assert_in_range(shared, cases / 10, cases * 9 / 10);
}

static void blocks_of_one_array_are_always_told_apart(void **state)
{
    uint64_t seed = options.seed;
    for (int i = 0; i < 20000; i++) {
        const int64_t ld = random_in(&seed, 2, 1 << 30), rows = random_in(&seed, 1, 1 << 24);
        const int64_t n = random_in(&seed, 1, ld / 2);
        const int64_t cols[2] = {random_in(&seed, 0, ld - n), random_in(&seed, 0, ld - n)};
        const int64_t down = random_in(&seed, 0, 2 * rows);
        const vb_operand a = rows_at(cols[0], n, 1, rows, ld), b = rows_at(down * ld + cols[1], n, 1, rows, ld);
        assert_int_equal(vb_overlap_of(&a, &b), down < rows && llabs(cols[0] - cols[1]) < n ? VB_SHARED : VB_APART);
    }
}

/* These would meet at their last elements, so nothing runs. */
static void sharing_is_found_among_huge_strides(void **state)
{
    float *x = on_device(NULL, 64);
    const int64_t n = 1000000007, inc = 1000000009;
    refused(vecblas_sswap(handle, n, x, inc, x + 4, inc - 4), "shares");
    refused(vecblas_sswap(handle, 2, x, (INT64_C(1) << 60) + 1, x + 1, INT64_C(1) << 60), "shares");
}

TEST_GROUP(refusals, TEST(each_mistake_in_each_routine), TEST(messages_name_the_routine_argument_and_value),
           TEST(an_empty_call_needs_no_pointers), TEST(scalars_need_only_a_reals_alignment),
           TEST(scalars_and_results_may_not_lie_in_an_output), TEST(copy_may_broadcast_an_element_of_its_output),
           TEST(sharing_is_refused_exactly), TEST(long_batches_are_told_apart_exactly),
           TEST(blocks_of_one_array_are_always_told_apart), TEST(sharing_is_found_among_huge_strides))
