/* gather, scatter and laswp, beside plain loops. */
#include "arena.h"
#include "formulas.h"

typedef struct {
    vecblas_indices list;
    int64_t *members, at; /* from 0, or -1 for a bad index; and the list's offset */
    bool any_bad;
} indices;

/* No member twice, while there are others; or any; or very few. */
typedef enum { DISTINCT, ANY, FEW } draw;

static indices add_indices(arena *a, int64_t count, int64_t limit, draw how, uint64_t *seed)
{
    indices at = {{NULL, count, limit}, calloc(count + limit + 1, sizeof(int64_t))};
    at.list.type = (vecblas_index_type)random_in(seed, 0, 1);
    at.list.base = (vecblas_index_base)random_in(seed, 0, 1);
    const bool wide = at.list.type == VECBLAS_INDEX_TYPE_INT64, spoilt = random_in(seed, 0, 3) == 0;
    for (int64_t j = 0; j < limit; j++) {
        const int64_t other = random_in(seed, 0, j);
        at.members[j] = at.members[other];
        at.members[other] = j;
    }
    int64_t *stored = calloc(count + 1, sizeof *stored);
    for (int64_t j = 0; j < count; j++) {
        if (how != DISTINCT && limit)
            at.members[j] = random_in(seed, 0, how == FEW && limit > 3 ? 2 : limit - 1);
        const bool bad = !limit || (how == DISTINCT && j >= limit) || (spoilt && random_in(seed, 0, 9) == 0);
        const int64_t wrong[] = {(int64_t)at.list.base - 1, limit + at.list.base, wide ? INT64_MIN : INT32_MIN,
                                 wide ? (INT64_C(1) << 32) + 1 : INT32_MAX};
        const int64_t index = bad ? wrong[random_in(seed, 0, 3)] : at.members[j] + at.list.base;
        *(wide ? &stored[j] : &(int64_t){0}) = index;
        *(wide ? &(int32_t){0} : (int32_t *)stored + j) = (int32_t)index;
        at.members[j] = bad ? -1 : at.members[j];
        at.any_bad |= bad;
    }
    at.at = add_bytes(a, stored, count * (wide ? 8 : 4));
    free(stored);
    return at;
}

static void finish(arena *a, indices *at, const char *name, const operand *x, const operand *y)
{
    char what[200];
    snprintf(what, sizeof what,
             "%s n=%" PRId64 " count=%" PRId64 " limit=%" PRId64 " inc=%" PRId64 ",%" PRId64 " dist=%" PRId64
             ",%" PRId64,
             name, x->n, at->list.count, at->list.limit, x->inc, y->inc, x->dist, y->dist);
    ok(vecblas_synchronize(handle));
    assert_as_wanted(a, false, what);
    free(at->members);
}

static void check_moves(arena a, bool scatters, int64_t n, int64_t count, int64_t limit, uint64_t *seed)
{
    operand x = random_operand(seed, n, scatters ? count : limit),
            y = random_operand(seed, n, scatters ? limit : count);
    x.inc = random_in(seed, 0, 15) ? x.inc : 0;
    x.dist = random_in(seed, 0, 15) ? x.dist : 0;
    add_operand(&a, &x, random_nudge(seed, a.type));
    add_operand(&a, &y, random_nudge(seed, a.type));
    indices at = add_indices(&a, count, limit, (draw)random_in(seed, 0, FEW), seed);

    a.fault = at.any_bad && n > 0 ? "out of range" : NULL;
    begin_call(&a);
    at.list.data = a.device + at.at;
    const arguments call = {n, 0, {a.device + x.at, a.device + y.at}, {x.inc, y.inc}, {x.dist, y.dist}};
    end_call(&a, (scatters ? any_scatter : any_gather)(a.type, handle, &call, &at.list), 0, 0);
    for (int64_t j = 0; j < count; j++)
        for (int64_t i = 0; i < n && at.members[j] >= 0; i++)
            memcpy(a.wanted + offset_in(&a, &y, scatters ? at.members[j] : j, i),
                   a.wanted + offset_in(&a, &x, scatters ? j : at.members[j], i), element_size(a.type));
    finish(&a, &at, scatters ? "scatter" : "gather", &x, &y);
}

static void check_laswp(arena a, int64_t n, int64_t count, int64_t limit, uint64_t *seed)
{
    const int64_t first = random_in(seed, 0, limit - count), size = element_size(a.type);
    const int direction = random_in(seed, 0, 1) ? 1 : -1;
    operand x = random_operand(seed, n, limit);
    add_operand(&a, &x, random_nudge(seed, a.type));
    indices at = add_indices(&a, count, limit, (draw)random_in(seed, 0, FEW), seed);

    a.fault = at.any_bad && n > 0 ? "out of range" : NULL;
    begin_call(&a);
    at.list.data = a.device + at.at;
    const arguments call = {n, 0, {a.device + x.at}, {x.inc}, {x.dist}};
    end_call(&a, any_laswp(a.type, handle, &call, first, &at.list, direction), 0, 0);
    for (int64_t j = direction > 0 ? 0 : count - 1; j >= 0 && j < count; j += direction) {
        for (int64_t i = 0; i < n && at.members[j] >= 0; i++) {
            char *p = a.wanted + offset_in(&a, &x, first + j, i), *q = a.wanted + offset_in(&a, &x, at.members[j], i);
            char kept[16];
            memcpy(kept, p, size);
            memmove(p, q, size);
            memcpy(q, kept, size);
        }
    }
    finish(&a, &at, "laswp", &x, &x);
}

void check_random_indexed(uint64_t *seed)
{
    const int64_t kind = random_in(seed, 0, 2), bits = random_in(seed, 0, 10);
    const int64_t count = random_in(seed, 0, (int64_t)1 << bits), spare = random_in(seed, 0, count + 2);
    const int64_t n = random_in(seed, 0, 1) ? random_in(seed, 0, 8192 >> bits) : 8 * random_in(seed, 1, 1024 >> bits);
    if (kind == 2)
        check_laswp(random_arena(seed, "sdcz"), n, count, count + spare, seed);
    else
        check_moves(random_arena(seed, "sdczhb"), kind, n, count, spare + count / 2, seed);
}

void check_long_indexed(uint64_t *seed)
{
    check_moves(random_arena(seed, "sdczh"), random_in(seed, 0, 1), 470, 301, 330, seed);
    check_laswp(random_arena(seed, "sdcz"), 470, 301, 330, seed);
}

static void random_calls(void **state)
{
    uint64_t seed = options.seed;
    for (int i = 0; i < (options.quick ? 150 : 2000); i++)
        check_random_indexed(&seed);
}

/* Threads take several elements, and blocks several strips. */
static void large_calls(void **state)
{
    if (options.quick)
        skip();
    uint64_t seed = options.seed;
    for (int i = 0; i < 6; i++) {
        check_moves(random_arena(&seed, "sdzh"), i % 2, i < 2 ? 1 : 784, i < 2 ? 700000 : 1500, i < 2 ? 700001 : 1600,
                    &seed);
        check_laswp(random_arena(&seed, "sdz"), 4100, 300, 400, &seed);
    }
}

static void iamax_gives_a_list_of_one(void **state)
{
    double *a = DEVICE_ARRAY(double, 1, -9, 3, 10, 20, 30);
    int64_t *pivot = DEVICE_ARRAY(int64_t, 0);
    ok(vecblas_set_pointer_mode(handle, VECBLAS_POINTER_MODE_DEVICE));
    ok(vecblas_idamax(handle, 3, a, 1, pivot));
    ok(vecblas_dlaswp(handle, 2, a, 3, 1, 0,
                      &(vecblas_indices){pivot, 1, 3, VECBLAS_INDEX_TYPE_INT64, VECBLAS_INDEX_BASE_ONE}, 1));
    assert_holds(a, double, -9, 1, 3, 20, 10, 30);
}

static void the_last_of_repeated_indices_wins(void **state)
{
    float *y = DEVICE_ARRAY(float, 0, 0);
    ok(vecblas_sscatter(handle, 1, &(vecblas_indices){DEVICE_ARRAY(int32_t, 1, 1, 1), 3, 2},
                        DEVICE_ARRAY(float, 4, 5, 6), 1, 1, y, 1, 1));
    assert_holds(y, float, 0, 6);

    /* The host's threads share long members and short ones in different ways. */
    const bool has_threads = !options.emulated && vecblas_set_num_threads(handle, 3) == VECBLAS_STATUS_SUCCESS;
    uint64_t seed = options.seed;
    for (int i = 0; i < (options.quick ? 1 : 6); i++) {
        check_moves(random_arena(&seed, "sdz"), true, 2, 70000, 999, &seed);
        check_moves(random_arena(&seed, "sdh"), true, 3000, 50, 7, &seed);
    }
    if (has_threads)
        ok(vecblas_set_num_threads(handle, 1));
}

typedef enum { RESULT, EMPTY_RESULT, FORMULA, TRANSFER, VALIDATION, DESTROY, WAITING_CALLS } waiting_call;

/* Gives the call's status, and sees that it has done its own work. */
static vecblas_status wait_by(waiting_call how, vecblas_handle own, const double *y, const int32_t *offsets)
{
    double got = 6;
    vecblas_status status = VECBLAS_STATUS_SUCCESS;
    if (how == RESULT || how == EMPTY_RESULT)
        status = vecblas_dasum(own, how == RESULT, y, 1, &got);
    if (how == FORMULA)
        status = run_text(own, "double y[], s; s = sum(y);", 1, ARGS({y, 1}, {&got}));
    if (how == TRANSFER)
        status = vecblas_get_vector(own, 1, sizeof got, y, 1, &got, 1);
    if (how == VALIDATION) {
        vecblas_csr empty;
        ok(vecblas_csr_view(1, 1, 0, offsets, NULL, NULL, VECBLAS_INDEX_TYPE_INT32, VECBLAS_INDEX_BASE_ZERO,
                            VECBLAS_TYPE_DOUBLE, &empty));
        status = vecblas_csr_validate(own, &empty, VECBLAS_CSR_ORDER_ANY, NULL, NULL);
    }
    assert_true(got == (how == EMPTY_RESULT ? 0 : how < VALIDATION ? 20 : 6));
    return how == DESTROY ? vecblas_destroy(own) : status;
}

static void the_first_call_that_waits_reports_a_bad_index(void **state)
{
    const vecblas_indices at = {DEVICE_ARRAY(int32_t, 1, 2, 3), 3, 3};
    const int32_t *offsets = DEVICE_ARRAY(int32_t, 0, 0);
    double *x = DEVICE_ARRAY(double, 10, 20, 30), *y = DEVICE_ARRAY(double, 0, 0, 0);
    for (waiting_call how = 0; how < WAITING_CALLS; how++) {
        vecblas_handle own = new_handle(NULL);
        const vecblas_status status = vecblas_dgather(own, 1, &at, x, 1, 1, y, 1, 1);
        if (options.gpu) {
            ok(status || vecblas_dscal(own, 1, &(double){1}, x, 1));
            refused(wait_by(how, own, y, offsets), "out of range");
        } else {
            refused(status, "vecblas_dgather: an index of a gather, scatter or laswp was out of range");
            ok(wait_by(how, own, y, offsets));
        }
        if (how != DESTROY)
            ok(vecblas_synchronize(own) || vecblas_destroy(own));
    }
}

static void bad_arguments_change_nothing(void **state)
{
    float *x = DEVICE_ARRAY(float, 1, 2, 3, 4), *y = DEVICE_ARRAY(float, 5, 6, 7, 8);
    const int32_t *data = DEVICE_ARRAY(int32_t, 1, 0);
    const vecblas_indices at = {data, 2, 2};
    ok(vecblas_sgather(handle, 2, &(vecblas_indices){NULL, 0, 2}, NULL, 1, 2, NULL, 1, 2));
    ok(vecblas_slaswp(handle, 0, NULL, 1, 2, 0, &(vecblas_indices){NULL, 2, 2}, 1));
    refused(vecblas_sgather(handle, 2, NULL, x, 1, 2, y, 1, 2), "at is NULL");
    refused(vecblas_sgather(handle, 2, &(vecblas_indices){NULL, 2, 2}, x, 1, 2, y, 1, 2), "at->data is NULL");
    refused(vecblas_sgather(handle, 2, &(vecblas_indices){data, 2, -1}, x, 1, 2, y, 1, 2), "limit = -1");
    refused(vecblas_sgather(handle, 2, &(vecblas_indices){data, 2, 2, 2}, x, 1, 2, y, 1, 2), "type = 2");
    refused(vecblas_sgather(handle, 2, &(vecblas_indices){data, 2, 2, 0, 2}, x, 1, 2, y, 1, 2), "base = 2");
    refused(vecblas_sgather(handle, 1, &(vecblas_indices){data + 1, 1, 2, 1}, x, 1, 2, y, 1, 2), "not aligned to 8");
    refused(vecblas_sgather(handle, 2, &(vecblas_indices){data, 2, INT64_MAX}, x, 1, 2, y, 1, 2), "63 bits");
    refused(vecblas_sgather(handle, 2, &(vecblas_indices){y, 2, 2}, x, 1, 2, y, 1, 2),
            "shares an element with at->data");
    refused(vecblas_sgather(handle, 2, &at, NULL, 1, 2, y, 1, 2), "x is NULL");
    refused(vecblas_sgather(handle, 2, &at, y, 1, 2, y, 1, 2), "shares an element with x");
    refused(vecblas_sgather(handle, 2, &at, x, 1, 2, y, 0, 2), "incy = 0");
    refused(vecblas_sscatter(handle, 2, &at, x, 1, 2, y, 1, 1), "disty = 1");
    refused(vecblas_slaswp(handle, 2, y, 1, 1, 0, &at, 1), "dist = 1");
    refused(vecblas_slaswp(handle, 2, y, 1, 2, 0, &at, 0), "direction = 0");
    refused(vecblas_slaswp(handle, 2, y, 1, 2, 1, &at, 1), "first = 1");
    refused(vecblas_slaswp(handle, 2, y, 1, 2, -1, &at, 1), "first = -1");
    if (options.gpu)
        refused(vecblas_slaswp(handle, 2, y, 1, 2, 0, on_device(&at, sizeof at), 1), "device memory");
    assert_holds(y, float, 5, 6, 7, 8);
}

static void check_mode_reports_a_bad_index_at_once(void **state)
{
    vecblas_handle checking = new_handle("VECBLAS_CHECK");
    float *x = DEVICE_ARRAY(float, 1, 2), *y = DEVICE_ARRAY(float, 5, 6);
    refused(vecblas_sgather(checking, 1, &(vecblas_indices){DEVICE_ARRAY(int32_t, 2, 0), 2, 2}, x, 1, 1, y, 1, 1),
            "out of range");
    ok(vecblas_synchronize(checking));
    ok(vecblas_destroy(checking));
    assert_holds(y, float, 5, 1);
}

TEST_GROUP(indexed, TEST(random_calls), TEST(large_calls), TEST(iamax_gives_a_list_of_one),
           TEST(the_last_of_repeated_indices_wins), TEST(the_first_call_that_waits_reports_a_bad_index),
           TEST(bad_arguments_change_nothing), TEST(check_mode_reports_a_bad_index_at_once))
