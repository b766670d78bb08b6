/* Many random formulas beside the host. Only this finds the faults of CUDA's assembler, each of which needs a rare
 * pattern of instructions. scripts/compare-formulas runs it at length. */
#include "beside_host.h"

enum { TILE = 4096 }; /* elements in a whole number of any kernel's tiles */

typedef struct {
    arrangement how;
    int64_t n, members;
} layout;

/* Each form of run has kernels of its own, so a formula gets one form, in several layouts. Gives their number. */
static int choose_layouts(uint64_t *seed, layout *l)
{
    const int64_t tiles = random_in(seed, 2, 4) * TILE, ragged = random_in(seed, 1, 3 * TILE);
    const int64_t row = INT64_C(4) << random_in(seed, 0, 9), members = random_in(seed, 2, 3 * TILE / row);
    const int64_t form = random_in(seed, 0, 9);
    if (form < 4) {
        l[0] = (layout){ROWS, tiles, 1};
        l[1] = (layout){ROWS, TILE + ragged, 1};
        l[2] = (layout){RAGGED, TILE + ragged, 1};
        return 3;
    }
    if (form < 6) {
        l[0] = (layout){ROWS, row, 1};
        l[1] = (layout){RAGGED, ragged / 6, 1};
        return 2;
    }
    if (form < 9) {
        l[0] = (layout){ROWS, row, members};
        l[1] = (layout){SIDE_BY_SIDE, row, members};
        l[2] = (layout){RAGGED, row - 1, members};
        return 3;
    }
    l[0] = (layout){ROWS, tiles, 3};
    l[1] = (layout){RAGGED, TILE + ragged, 2};
    return 2;
}

static void formulas_have_the_hosts_bits(void **state)
{
    static formula_case c;
    const int64_t formulas = options.calls / (options.quick ? 2000 : 200);
    int64_t runs = 0, differing = 0;
    uint64_t seed = options.seed;
    for (int64_t i = 0; i < formulas; i++) {
        make_formula_case(&seed, 0, i % 4 != 3, &c);
        subject s = subject_of(c.text, c.arguments, random_bits(&seed));
        s.has_special_data = random_in(&seed, 0, 1);
        layout layouts[3];
        const bool takes_view = i % 3 == 2;
        const int count = takes_view ? 0 : choose_layouts(&seed, layouts);
        const char *difference = NULL;
        if (takes_view) {
            difference =
                compare_view_with_host(&s, random_view_shape(&seed, random_in(&seed, 0, 3) ? 5 * TILE : TILE / 4));
            release_test_memory();
            runs++;
        }
        for (const layout *l = layouts; l < layouts + count && !difference; l++, runs++) {
            difference = compare_with_host(&s, l->how, l->n, l->members);
            release_test_memory();
        }
        if (difference)
            print_error("%s, in\n%s", difference, c.text);
        differing += difference != NULL;
        ok(vecblas_formula_destroy(s.formula));
    }
    print_message("compared %" PRId64 " formulas in %" PRId64 " runs, and %" PRId64 " differ\n", formulas, runs,
                  differing);
    assert_true(formulas > 0 && differing == 0);
}

/* CUDA 12.4 to 13.4 stored the integer 1 here, where four 16-bit values were packed into 64 bits. */
static void truth_values_are_stored_in_16_bits_and_summed(void **state)
{
    EACH_OF(const char *, text, "half m[], x[]; float k; m = x > 0 && x < 6; k = sum(m);",
            "bfloat16 m[], x[]; float k; m = x > 0 && x < 6; k = sum(m);") {
        subject s = subject_of(text, NULL, options.seed);
        EACH_OF(int64_t, members, 1, 3) {
            const char *difference = compare_with_host(&s, ROWS, 4 * TILE, members);
            if (difference)
                fail_msg("%s, in\n%s", difference, text);
        }
        ok(vecblas_formula_destroy(s.formula));
    }
}

TEST_GROUP(comparison, TEST(formulas_have_the_hosts_bits), TEST(truth_values_are_stored_in_16_bits_and_summed))
