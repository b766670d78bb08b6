/* A batch's members against single runs on the host, bit for bit. test_random_formulas.c checks those. */
#include "beside_host.h"
#include "core/job.h"

typedef struct {
    int64_t n, members;
} shape;

static void check_batch(subject *s, arrangement how, int64_t n, int64_t members)
{
    const char *difference = compare_with_host(s, how, n, members);
    if (difference)
        fail_msg("%s, in\n%.3000s", difference, s->text);
}

static void check_shapes(const char *text, const shape *shapes, int count)
{
    subject s = subject_of(text, NULL, options.seed);
    for (int i = 0; i < count; i++) {
        EACH_OF(arrangement, how, ROWS, SIDE_BY_SIDE, RAGGED) {
            check_batch(&s, how, shapes[i].n, shapes[i].members);
            release_test_memory();
        }
    }
    ok(vecblas_formula_destroy(s.formula));
}

static void random_formulas_in_random_batches(void **state)
{
    static formula_case c;
    uint64_t seed = options.seed + options.reverse;
    for (int64_t left = options.calls / (options.quick ? 1000 : 100) + 2; left > 0; left--) {
        make_formula_case(&seed, 0, left % 4 == 0, &c);
        subject s = subject_of(c.text, c.arguments, random_bits(&seed));
        EACH_OF(int64_t, most, 8, 70, 700, 9000) {
            const int64_t n = random_in(&seed, 0, most), most_members = most < 100 ? 2000 / most : most < 1000 ? 20 : 3;
            check_batch(&s, (arrangement)random_in(&seed, ROWS, RAGGED), n, random_in(&seed, 2, most_members));
            release_test_memory();
        }
        ok(vecblas_formula_destroy(s.formula));
    }
}

/* These terms have a wide range and add up to 0, so their sum is all rounding errors, and tells their order. */
#define CANCELLING(range) "c = index() - (length() - 1) / 2; total = sum(a * c * exp(" #range " * sin(c * c)));"

static const char *const known[] = {
    "float x[], y[], a, total;" CANCELLING(30) "y += dot(x, y) + total / 1e5; a = maxval(y); y /= nrm2(y - x);",
    "double x[], y[], a, total; y += dot(x, y);" CANCELLING(60) "a = minval(y); y /= nrm2(y - x);",
    "half x[]; complex float z[], s; x = x / 3 + sum(x); s += dotc(z, z * x); z *= x / s;",
    "float x[], y[], a; y += a * x + index();",
    "bfloat16 x[]; complex double z[], a; double calls; z = z * a + x; a = conj(a); calls += length();",
};

static void members_of_every_size(void **state)
{
    const shape shapes[] = {{0, 3},    {1, 300},   {3, 1000}, {16, 77},  {64, 33},  {100, 19},
                            {1001, 3}, {1024, 17}, {2048, 2}, {4096, 3}, {12000, 2}};
    for (int i = 0; i < COUNT_OF(known); i++)
        check_shapes(known[i], shapes, COUNT_OF(shapes));
}

static void very_many_members(void **state)
{
    if (options.quick && !options.compiled)
        skip();
    check_shapes(known[3], (shape[]){{3, 140001}}, 1);
    if (options.compiled) { /* so many side by side that blocks take their lines in turn */
        subject s = subject_of(known[3], NULL, options.seed);
        check_batch(&s, SIDE_BY_SIDE, 3, VB_LONG_LINE + 5);
        ok(vecblas_formula_destroy(s.formula));
    }
}

/* Enough that no blocks share one, even on a large GPU; and so few that they do, down to columns of several parts. */
static void long_members(void **state)
{
    if (options.quick)
        skip();
    const shape shapes[] = {{9000, 140}, {70001, 18}, {1 << 19 | 1 << 13, 2}, {1 << 21 | 1 << 12, 2}};
    for (int i = 0; i < COUNT_OF(known); i++)
        check_shapes(known[i], shapes, i < 2 ? COUNT_OF(shapes) : 2);
}

static void the_hosts_threads_share_members_or_each_one(void **state)
{
    if (options.gpu || options.emulated || vecblas_set_num_threads(handle, 3) != VECBLAS_STATUS_SUCCESS)
        skip();
    check_shapes(known[1], (shape[]){{50, 1000}, {70001, 2}}, 2);
    ok(vecblas_set_num_threads(handle, 1));
}

/* So many values are alive that few of a block's threads have room; and then too many steps for one launch. */
static void the_largest_formulas(void **state)
{
    static char text[40000];
    if (options.compiled) /* neither is a limit of its */
        skip();
    strcpy(text, "double x[], s;");
    for (int i = 0; i < 300; i++)
        APPEND(text, "t%d = x * %d;", i, i);
    for (int i = 0; i < 300; i++)
        APPEND(text, "x += t%d;", i);
    APPEND(text, "s = sum(x); x /= s;");
    check_shapes(text, (shape[]){{5, 40}, {3000, 2}}, 2);

    strcpy(text, "half x[]; float s;");
    for (int i = 0; i < 885; i++)
        APPEND(text, "x = fma(x, 0.5, 0.25);%s", i % 130 ? "" : "x -= sum(x) / 64;");
    APPEND(text, "s += 1;");
    check_shapes(text, (shape[]){{5, 3}}, 1);
}

/* Their generated kernels have loops and calls where others have everything written out. */
static void huge_formulas(void **state)
{
    static char text[16000] = "complex double z[], c; half h[]; double x[], s;";
    for (int pass = 0; pass < 7; pass++) {
        APPEND(text, "z = z / (c + x) + exp(h) / 9; h = sin(x * s) + pow(abs(z), 0.5); x = sqrt(abs(x + h)); s = 0");
        for (int i = 0; i < 6; i++)
            APPEND(text, "+ nrm2(%s + %d)", i % 2 ? "z" : "x", i);
        APPEND(text, "; s = (maxval(-abs(h)) + dot(x, h)) / s; c = c / complex(s, 1);");
        for (int i = 0; i < 200; i++)
            APPEND(text, "h = h;");
    }
    check_shapes(text, (shape[]){{700, 1}, {5001, 1}, {37, 3}, {2500, 2}}, 4);
}

/* Such a batch has several launches, and the first changes the scalar's memory. */
static void a_host_scalar_is_read_before_anything_is_written(void **state)
{
    enum { N = 20000 };
    if (options.gpu) /* the emulation has the same planner, and one memory */
        skip();
    double *x = on_host(2 * N * sizeof *x), sums[2];
    for (int i = 0; i < 2 * N; i++)
        x[i] = 2;
    vecblas_formula formula = compiled("double x[], a, s; x *= a; s = a * sum(x);");
    const vecblas_operand operands[] = {VECBLAS_VECTORS(x, 1, N), VECBLAS_HOST_SCALAR(x),
                                        VECBLAS_DEVICE_SCALARS(sums, 1)};
    ok(vecblas_formula_apply(handle, formula, N, 2, 3, operands));
    ok(vecblas_formula_destroy(formula));
    assert_true(sums[0] == 8 * N && sums[1] == 8 * N);
}

static void members_may_be_empty_rows_or_of_any_length(void **state)
{
    double *lengths = DEVICE_ARRAY(double, 7, 7);
    vecblas_formula of_rows = compiled("double x[], s; x += 1; s = sum(x);"),
                    of_none = compiled("double s; s = length();");
    const vecblas_operand operands[] = {VECBLAS_VECTORS((double *)NULL, 1, 0), VECBLAS_DEVICE_SCALARS(lengths, 1)};
    ok(vecblas_formula_apply(handle, of_rows, 0, 2, 2, operands));
    assert_holds(lengths, double, 0, 0);
    ok(vecblas_formula_apply(handle, of_none, INT64_MAX, 2, 1, operands + 1));
    assert_holds(lengths, double, 0x1p63, 0x1p63);
    ok(vecblas_formula_destroy(of_rows) || vecblas_formula_destroy(of_none));
}

static struct {
    size_t most_slots;
    int64_t members;
} planned;

static vecblas_status only_note_plan(vb_job *job, const vb_plan *plan, vb_path *taken)
{
    const vb_formula_shape *b = &plan->arg.formula.shape;
    assert_true((int64_t)plan->grid.x << b->member_bits >= b->count);
    planned.most_slots = plan->slots > planned.most_slots ? plan->slots : planned.most_slots;
    planned.members += b->first_pass == 0 ? b->count : 0;
    return VECBLAS_STATUS_SUCCESS;
}

/* Nothing runs, so the operands need no memory, and the last count can be more than a grid has room for. */
static void every_member_is_planned_in_bounded_scratch(void **state)
{
    if (!options.emulated)
        skip();
    vecblas_handle own = new_handle(NULL);
    vb_backend noting = *own->backend;
    noting.launch = only_note_plan;
    own->backend = &noting;
    vecblas_formula formula = compiled("float x[]; x -= sum(x); x /= nrm2(x) + maxval(x);");
    float *x = on_host(sizeof *x);
    planned.most_slots = 0;
    EACH_OF(int64_t, n, 3, 5000, 1 << 22) {
        for (int64_t members = 2; n * members < INT64_C(1) << 36; members *= 3) {
            EACH_OF(vecblas_operand, operand, VECBLAS_VECTORS(x, 1, n), VECBLAS_VECTORS(x, members, 1)) {
                planned.members = 0;
                ok(vecblas_formula_apply(own, formula, n, members, 1, &operand));
                assert_int_equal(planned.members, members);
            }
        }
    }
    assert_in_range(planned.most_slots * sizeof(vb_partial), 1, 1 << 20);
    ok(vecblas_formula_destroy(formula) || vecblas_destroy(own));
}

static int launches_of(const char *text, int64_t n, int64_t members)
{
    vecblas_formula formula = compiled(text);
    float *x = on_device(NULL, n * members * sizeof *x);
    start_listening();
    vecblas_handle traced = new_handle("VECBLAS_TRACE");
    const vecblas_status status =
        vecblas_formula_apply(traced, formula, n, members, 1, (vecblas_operand[]){VECBLAS_VECTORS(x, 1, n)});
    vecblas_destroy(traced);
    const char *launches = strstr(stop_listening(), "launches=");
    ok(status);
    ok(vecblas_formula_destroy(formula));
    assert_non_null(launches);
    return (int)strtol(launches + strlen("launches="), NULL, 10);
}

static void short_members_have_all_their_passes_in_one_launch(void **state)
{
    static const char *const text = "float x[]; x -= sum(x); x /= nrm2(x) + 1;";
    assert_int_equal(launches_of(text, 3, 5000), 1);
    assert_int_equal(launches_of(text, 4096, 2), 1);
    assert_int_equal(launches_of(text, 4096, 1), (options.gpu || options.emulated) && !options.compiled ? 3 : 1);
    assert_int_equal(launches_of(text, 100000, 5), options.gpu || options.emulated ? 3 : 1);
}

TEST_GROUP(formula_batches, TEST(random_formulas_in_random_batches), TEST(members_of_every_size),
           TEST(very_many_members), TEST(long_members), TEST(the_hosts_threads_share_members_or_each_one),
           TEST(the_largest_formulas), TEST(huge_formulas), TEST(a_host_scalar_is_read_before_anything_is_written),
           TEST(members_may_be_empty_rows_or_of_any_length), TEST(every_member_is_planned_in_bounded_scratch),
           TEST(short_members_have_all_their_passes_in_one_launch))
