/* Reductions against a stored table, so that a change in the order of additions shows even where the back ends
 * change together. After a deliberate change, the failures print the table's new rows. */
#include "cases.h"

static const struct {
    const char *routine;
    int64_t n;
    uint64_t result[2];
} stored[] = {
#include "stored_bits.inc"
};

static bool matches(const routine_row *r, int64_t n, void *const data[2])
{
    const int64_t bytes = n * element_size(r->type);
    double alpha[2] = {0};
    uint64_t result[2] = {0};
    set_real(r->type, alpha, 0, 0.75);
    void *x = on_device(data[0], bytes), *y = on_device(data[r->kind != AXPY_DOT], bytes);
    void *z = r->kind == AXPY_DOT ? on_device(data[1], bytes) : NULL;
    ok(r->single(handle, &(arguments){n, .v = {x, y, z}, {1, 1, 1}, .k = {alpha}, result}));
    for (int i = 0; i < COUNT_OF(stored); i++)
        if (stored[i].n == n && strcmp(stored[i].routine, r->name) == 0 && memcmp(stored[i].result, result, 16) == 0)
            return true;
    print_error("{\"%s\", %" PRId64 ", {0x%" PRIx64 ", 0x%" PRIx64 "}},\n", r->name, n, result[0], result[1]);
    return false;
}

/* Part of a warp, part of a block, a few parts, many, and more tiles than there are parts. */
static void reductions_have_the_stored_bits(void **state)
{
    int rows = 0, wrong = 0;
    EACH_OF(char, type, 's', 'd', 'c', 'z', 'h', 'b') {
        EACH_OF(int64_t, n, 90, 1002, 9002, 300002, 17600032 / element_size(type)) {
            uint64_t seed = (uint64_t)n;
            void *data[2] = {on_host(n * element_size(type)), on_host(n * element_size(type))};
            ill_conditioned(&seed, type, n, data[0], data[1]);
            EACH_ROUTINE(r) {
                if (r->type == type && is_reduction(r) && (n < 1000000 || r->kind == DOT)) {
                    wrong += !matches(r, n, data);
                    rows++;
                }
            }
            release_test_memory();
        }
    }
    assert_int_equal(wrong, 0);
    assert_int_equal(rows, COUNT_OF(stored));
}

TEST_GROUP(stored_bits, TEST(reductions_have_the_stored_bits))
