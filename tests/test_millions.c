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

TEST_GROUP(millions, TEST(millions_of_elements), TEST(more_parts_than_the_scratch_area_holds))
