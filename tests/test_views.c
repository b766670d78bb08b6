/* Formulas on arrays of several dimensions. */
#include "beside_host.h"
#include "core/overlap.h"
#include "tuning.h"

#define LIST(...) ((int64_t[]){__VA_ARGS__})

static void check_view(subject *s, view_shape v)
{
    const char *difference = compare_view_with_host(s, v);
    if (difference)
        fail_msg("%s, in\n%.3000s", difference, s->text);
    release_test_memory();
}

static vecblas_status apply_nd(const char *text, int64_t dims, int64_t batch_dims, const int64_t *shape, int count,
                               const vecblas_operand *operands, const int64_t *strides)
{
    vecblas_formula formula = compiled(text);
    const vecblas_status status =
        vecblas_formula_apply_nd(handle, formula, dims, batch_dims, shape, count, operands, strides);
    vecblas_formula_destroy(formula);
    return status;
}

#define OPERANDS(...) COUNT_OF(((vecblas_operand[]){__VA_ARGS__})), ((vecblas_operand[]){__VA_ARGS__})

static void random_formulas_on_random_views(void **state)
{
    static formula_case c;
    uint64_t seed = options.seed + options.reverse;
    for (int64_t left = options.calls / (options.quick ? 2000 : 200) + 2; left > 0; left--) {
        make_formula_case(&seed, 0, left % 4 == 0, &c);
        subject s = subject_of(c.text, c.arguments, random_bits(&seed));
        EACH_OF(int64_t, most, 40, 1500, 20000) {
            if (!options.compiled || most == (left % 2 ? 1500 : 20000))
                check_view(&s, random_view_shape(&seed, most));
        }
        ok(vecblas_formula_destroy(s.formula));
    }
}

/* The terms of `total` range widely and add up to 0, so their sum is all rounding errors, and tells their order. */
static const char *const known[] = {
    ("float x[], y[], a, total; int64 at; c = index() - (length() - 1) / 2;"
     "total = sum(a * c * exp(30 * sin(c * c)));"
     "y += dot(x, y) + total / 1e5; at = argmax(y); y /= nrm2(y - x);"),
    "complex double z[], a; half x[]; double calls; z = z * a + x + index(); a = conj(a); calls += length();",
    "double x[], y[], z[]; bool m[]; host double a; z = m ? a * x + y : z;",
};

static void every_form_of_run(void **state)
{
    const view_shape shapes[] = {
        {3, 0, {5, 3, 7}},
        {3, 0, {5, 14, 67}},
        {4, 2, {5, 3, 7, 9}},
        {3, 1, {3, 70, 101}},
        {3, 2, {30, 21, 3}},
        {2, 2, {40, 30}},
        {8, 3, {2, 3, 2, 2, 3, 2, 2, 3}},
        {4, 1, {1, 6, 1, 5}},
        {0},
    };
    for (int i = 0; i < COUNT_OF(known); i++) {
        subject s = subject_of(known[i], NULL, options.seed);
        formula_argument kinds[] = {
            {.same_as = 0}, {.same_as = 1}, {.same_as = 2}, {.same_as = 3}, {.same_as = 4, .is_host = i == 2}};
        s.arguments = kinds;
        for (int k = 0; k < COUNT_OF(shapes); k++)
            for (int turn = 0; turn < (options.quick ? 1 : 4); turn++)
                check_view(&s, shapes[k]);
        ok(vecblas_formula_destroy(s.formula));
    }
}

/* Many parts, more members than one launch has scratch for, and on the host, several threads. */
static void long_views(void **state)
{
    if (options.quick)
        skip();
    const bool has_threads = !options.gpu && !options.emulated && !vecblas_set_num_threads(handle, 3);
    for (int i = 0; i < 2; i++) {
        subject s = subject_of(known[i], NULL, options.seed);
        check_view(&s, (view_shape){3, 0, {41, 70, 101}});
        check_view(&s, (view_shape){3, 1, {3, 3, 40001}});
        if (i == 0 && !options.emulated)
            check_view(&s, (view_shape){3, 2, {33, 35, 4100}});
        ok(vecblas_formula_destroy(s.formula));
    }
    ok(has_threads ? vecblas_set_num_threads(handle, 1) : 0);
}

/* Its kernels call a function for each portion. */
static void a_huge_formula(void **state)
{
    static char text[16000] = "complex float z[]; half h[]; float s;";
    for (int i = 0; i < 400; i++)
        APPEND(text, "h = fma(h, 0.5, real(z));%s", i % 100 ? "" : "s = nrm2(h); z /= s;");
    subject s = subject_of(text, NULL, options.seed);
    check_view(&s, (view_shape){4, 2, {2, 3, 9, 11}});
    ok(vecblas_formula_destroy(s.formula));
}

static void a_stencil_and_its_residual(void **state)
{
    double *u = DEVICE_ARRAY(double, 0, 1, 4, 9, 1, 2, 5, 10, 8, 9, 12, 17, 27, 28, 31, 36),
           *next = on_device(NULL, 16 * sizeof *u), total;
    ok(apply_nd(
        "double next[], u[], w[], e[], n[], s[], total; next = w + e + n + s - 4 * u; total = dot(next, index());", 2,
        0, LIST(2, 2),
        OPERANDS(VECBLAS_VECTOR(next + 5, 0), VECBLAS_VECTOR(u + 5, 0), VECBLAS_VECTOR(u + 4, 0),
                 VECBLAS_VECTOR(u + 6, 0), VECBLAS_VECTOR(u + 1, 0), VECBLAS_VECTOR(u + 9, 0),
                 VECBLAS_HOST_SCALAR(&total)),
        LIST(4, 1, 4, 1, 4, 1, 4, 1, 4, 1, 4, 1, 0, 0)));
    assert_holds(next, double, 0, 0, 0, 0, 0, 8, 8, 0, 0, 14, 14, 0, 0, 0, 0, 0);
    assert_true(total == 8 + 28 + 42);
}

/* On such rows, a thread takes a column of elements. */
static void a_stencil_on_long_rows(void **state)
{
    enum {
        ROWS_INSIDE = VB_LEAST_ROWS + 1,
        COLUMNS = VB_LEAST_COLUMNS + 1,
        LD = COLUMNS + 2,
        ALL = (ROWS_INSIDE + 2) * LD
    };
    float *host = on_host(ALL * sizeof *host), *wanted = on_host(ALL * sizeof *wanted);
    for (int i = 0; i < ALL; i++)
        host[i] = (float)(i * 7 % 101);
    for (int i = 0; i < ROWS_INSIDE * COLUMNS; i++) {
        const int at = i / COLUMNS * LD + i % COLUMNS;
        wanted[at] = host[at] - host[at + LD] + (float)i;
    }
    float *u = on_device(host, ALL * sizeof *u), *y = on_device(NULL, ALL * sizeof *y);
    ok(apply_nd("float y[], u[], below[]; y = u - below + index();", 2, 0, LIST(ROWS_INSIDE, COLUMNS),
                OPERANDS(VECBLAS_VECTOR(y, 0), VECBLAS_VECTOR(u, 0), VECBLAS_VECTOR(u + LD, 0)),
                LIST(LD, 1, LD, 1, LD, 1)));
    assert_device_equal(y, wanted, ALL * sizeof *y);
}

static void the_pointer_is_the_lowest_address(void **state)
{
    float *x = DEVICE_ARRAY(float, 7, 7, 7, 7, 7, 7), *a = DEVICE_ARRAY(float, 10, 20);
    ok(apply_nd("float x[], a; x = a + index();", 2, 1, LIST(2, 2),
                OPERANDS(VECBLAS_VECTOR(x, 0), VECBLAS_DEVICE_SCALAR(a)), LIST(-3, -1, 1, 99)));
    assert_holds(x, float, 21, 20, 7, 11, 10, 7);
}

static void empty_arrays_touch_nothing(void **state)
{
    static const char *const text = "float x[], s; x += 1; s = sum(x) + 5;";
    float *s = DEVICE_ARRAY(float, 1, 1, 1, 1, 1);
    const vecblas_operand operands[] = {VECBLAS_VECTOR((float *)NULL, 0), VECBLAS_DEVICE_SCALAR(s)};
    const int64_t strides[] = {0, 0, 0, 0, 3, 1, 0, 0};
    ok(apply_nd(text, 4, 2, LIST(2, 0, 2, 2), 2, operands, strides));
    assert_holds(s, float, 1, 1, 1, 1, 1);
    ok(apply_nd(text, 4, 2, LIST(2, 2, INT64_MAX, -1), 2, operands, strides));
    assert_holds(s, float, 5, 5, 1, 5, 5);
    ok(apply_nd("float x[], s; x += 1; s += 1;", 4, 2, LIST(2, 2, 0, 3), 2, operands, strides));
    assert_holds(s, float, 6, 6, 1, 6, 6);
}

static void mistakes_are_refused(void **state)
{
    static const char *const text = "float x[], y[], a; y = a * x;";
    float *x = on_device(NULL, 1 << 16), *y = x + 8192, a = 2;
    const vecblas_operand operands[] = {VECBLAS_VECTOR(x, 0), VECBLAS_VECTOR(y, 0), VECBLAS_HOST_SCALAR(&a)};
    const int64_t shape[] = {3, 4}, strides[] = {5, 1, 5, 1, 0, 0}, big = INT64_C(1) << 61;
    upload(y, &a, sizeof a);
    refused(apply_nd(text, -1, 0, shape, 3, operands, strides), "dims = -1");
    refused(apply_nd(text, 65, 0, shape, 3, operands, strides), "dims = 65");
    refused(apply_nd(text, 2, 3, shape, 3, operands, strides), "batch_dims = 3");
    refused(apply_nd(text, 2, 0, NULL, 3, operands, strides), "shape is NULL");
    refused(apply_nd(text, 2, 0, shape, 3, operands, NULL), "strides is NULL");
    refused(apply_nd(text, 2, 0, shape, 2, operands, strides), "operand_count = 2");
    refused(apply_nd(text, 2, 0, LIST(big, 8), 3, operands, strides), "product of shape");
    refused(apply_nd(text, 2, 0, shape, 3, operands, LIST(-big, 1, 5, 1, 0, 0)), "extent of x");
    refused(apply_nd(text, 2, 0, shape, 3, operands, LIST(INT64_MIN, INT64_MIN, 5, 1, 0, 0)), "extent of x");
    refused(apply_nd(text, 2, 0, shape, 3, operands, LIST(5, 1, 0, 1, 0, 0)),
            "y is written, and with its strides it shares");
    refused(apply_nd(text, 2, 0, shape, 3, operands, LIST(5, 1, 3, 1, 0, 0)), "shares an element with itself");
    refused(apply_nd(text, 2, 1, shape, 3, operands, LIST(5, 1, 5, 1, 1, 0)), "only a device scalar can differ");
    refused(apply_nd(text, 2, 0, shape, OPERANDS(VECBLAS_VECTOR(y + 5, 0), operands[1], operands[2]), strides),
            "shares an element with x");
    refused(apply_nd(text, 2, 0, LIST(3, 3), OPERANDS(operands[1], operands[1], operands[2]), LIST(5, 1, 1, 5, 0, 0)),
            "shares");
    refused(apply_nd("float x[], s; s = sum(x);", 3, 2, LIST(2, 2, 2), OPERANDS(operands[0], VECBLAS_DEVICE_SCALAR(y)),
                     LIST(4, 2, 1, 1, 1, 0)),
            "s is written");

    int64_t twos[12], gapped[12], dense[12];
    for (int k = 11; k >= 0; k--) {
        twos[k] = 2;
        gapped[k] = k == 11 ? 1 : 2 * gapped[k + 1] + 1;
        dense[k] = 1 << (11 - k);
    }
    refused(apply_nd("float y[]; y = 1;", 9, 0, twos, 1, operands + 1, gapped + 3), "more than 8 dimensions");
    assert_holds(y, float, 2, 0);
    ok(apply_nd("float y[]; y = index();", 12, 0, twos, 1, operands + 1, dense));
    assert_holds(y + 4094, float, 4094, 4095, 0);
}

/* The arguments of a launch have room for only so many. */
static void many_different_strides(void **state)
{
    enum { COUNT = 64 };
    char text[4000] = "";
    vecblas_operand operands[COUNT];
    int64_t strides[COUNT][4];
    vecblas_complex_float *z = on_device(NULL, 1 << 16);
    float *ones = on_host(4096);
    for (int i = 0; i < 1024; i++)
        ones[i] = 1;
    ones = on_device(ones, 4096);
    for (int i = 0; i < COUNT; i++) {
        APPEND(text, i < 32 ? "complex float v%d[];" : "float v%d;", i);
        operands[i] = i == 0   ? VECBLAS_VECTORS(z, 1, 3)
                      : i < 32 ? VECBLAS_VECTORS((vecblas_complex_float *)ones, i, 1)
                               : VECBLAS_DEVICE_SCALARS(ones, i);
        memcpy(strides[i], LIST(30, 12, 4 + i, 1), sizeof *strides);
    }
    for (int i = 1; i < COUNT; i++)
        APPEND(text, "v0 += v%d;", i);
    refused(apply_nd(text, 4, 0, LIST(2, 2, 2, 2), COUNT, operands, (int64_t *)strides), "different sets of strides");
    ok(apply_text(text, 2, 2, COUNT, operands));
    assert_holds((float *)z, float, 63, 31, 63, 31, 0, 0, 63, 31, 63, 31);
}

enum { CELLS = 1 << 12 };

/* Gives whether it meets itself. */
static bool mark(int *cells, int turn, const vb_operand *x, int64_t first)
{
    int64_t count = 1;
    bool meets = false;
    for (int k = 0; k < x->dim_count; k++)
        count *= x->dims[k].extent;
    for (int64_t e = 0; e < count; e++) {
        int64_t at = first, left = e;
        for (int k = 0; k < x->dim_count; left /= x->dims[k++].extent)
            at += left % x->dims[k].extent * llabs(x->strides[k]);
        meets |= cells[at] == turn;
        cells[at] = turn;
    }
    return meets;
}

static vb_operand array_at(int64_t first, int count, const vb_dimension *dims, const int64_t *strides)
{
    return (vb_operand){(void *)(uintptr_t)(4096 + 4 * first), 1,    0,      "", 1, 1, 4,
                        .dim_count = (uint8_t)count,           dims, strides};
}

/* Against brute force. */
static void sharing_is_found_exactly(void **state)
{
    static int cells[2][CELLS];
    uint64_t seed = options.seed;
    int shared = 0, recurring = 0;
    const int cases = options.quick ? 1000 : 20000;
    for (int turn = 1; turn <= cases; turn++) {
        const int count = (int)random_in(&seed, 2, 4);
        vb_dimension dims[4];
        int64_t strides[2][4];
        vb_operand x[2];
        for (int k = 0; k < count; k++) {
            dims[k] = (vb_dimension){random_in(&seed, 2, 4), k};
            strides[0][k] = random_in(&seed, -40, 40);
            strides[1][k] = random_in(&seed, -150, 150);
        }
        for (int v = 0; v < 2; v++) {
            const int64_t first = random_in(&seed, 0, 100);
            x[v] = array_at(first, count, dims, strides[v]);
            const bool recurs = mark(cells[v], turn, &x[v], first);
            assert_int_equal(vb_overlap_within(&x[v]), recurs ? VB_SHARED : VB_APART);
            recurring += recurs;
        }
        bool share = false;
        for (int at = 0; at < 1000; at++)
            share |= cells[0][at] == turn && cells[1][at] == turn;
        assert_int_equal(vb_overlap_of(&x[0], &x[1]), share ? VB_SHARED : VB_APART);
        shared += share;
    }
    assert_in_range(shared, cases / 10, cases * 9 / 10);
    assert_in_range(recurring, cases / 10, cases);
}

/* Blocks and faces, with steps too, share an element if they share a place along every axis. */
static void slices_of_one_array_are_always_told_apart(void **state)
{
    uint64_t seed = options.seed;
    int shared = 0;
    const int cases = options.quick ? 1000 : 20000;
    for (int turn = 0; turn < cases; turn++) {
        vb_dimension dims[2][4];
        int64_t strides[2][4], first[2] = {0}, pitch = 1;
        bool share = true;
        for (int k = 0; k < 4; k++) {
            const int64_t side = random_in(&seed, 4, 5000), step = random_in(&seed, 1, 2);
            int64_t from[2], last[2];
            for (int v = 0; v < 2; v++) {
                const int64_t extent = random_in(&seed, 0, 7) ? random_in(&seed, side / 3, side) / step + 1 : 1;
                from[v] = random_in(&seed, 0, side - (extent - 1) * step);
                last[v] = from[v] + (extent - 1) * step;
                dims[v][k] = (vb_dimension){extent, k};
                strides[v][k] = step * pitch;
                first[v] += from[v] * pitch;
            }
            share &= from[0] <= last[1] && from[1] <= last[0] && (from[0] - from[1]) % step == 0;
            pitch *= side + 1;
        }
        const vb_operand a = array_at(first[0], 4, dims[0], strides[0]), b = array_at(first[1], 4, dims[1], strides[1]);
        assert_int_equal(vb_overlap_of(&a, &b), share ? VB_SHARED : VB_APART);
        assert_int_equal(vb_overlap_within(&a), VB_APART);
        shared += share;
    }
    assert_in_range(shared, cases / 50, cases / 2);
}

static void matrices_of_either_layout(void **state)
{
    float *in_rows = DEVICE_ARRAY(float, 1, 2, 3, -1, 4, 5, 6), *in_columns = on_device(NULL, 8 * sizeof(float)),
          a = 10, total;
    vecblas_matrix m[2];
    ok(vecblas_matrix_view(VECBLAS_TYPE_FLOAT, VECBLAS_LAYOUT_COL_MAJOR, 2, 3, in_columns, 3, &m[0]));
    ok(vecblas_matrix_view(VECBLAS_TYPE_FLOAT, VECBLAS_LAYOUT_ROW_MAJOR, 2, 3, in_rows, 4, &m[1]));
    vecblas_formula f = compiled("float a, y[], total, x[]; y = a * x + index(); total = sum(x);");
    const vecblas_operand scalars[] = {VECBLAS_HOST_SCALAR(&a), VECBLAS_HOST_SCALAR(&total)};
    ok(vecblas_formula_apply_matrices(handle, f, 2, m, 2, scalars));
    assert_true(total == 21);

    refused(vecblas_formula_apply_matrices(handle, f, 1, m, 2, scalars), "declares 2 vectors and 2 scalars");
    refused(vecblas_formula_apply_matrices(handle, f, 2, NULL, 2, scalars), "matrices is NULL");
    refused(vecblas_formula_apply_matrices(handle, f, 2, m, 2, NULL), "operands is NULL");
    m[1].type = VECBLAS_TYPE_HALF;
    refused(vecblas_formula_apply_matrices(handle, f, 2, m, 2, scalars), "x is declared float");
    m[1].cols = 2;
    refused(vecblas_formula_apply_matrices(handle, f, 2, m, 2, scalars), "x is 2 by 2, but the first matrix is 2 by 3");
    m[1].ld = 1;
    refused(vecblas_formula_apply_matrices(handle, f, 2, m, 2, scalars), "ld = 1");
    assert_holds(in_columns, float, 10, 41, 0, 22, 53, 0, 34, 65);
    ok(vecblas_formula_destroy(f));
}

static void blocks_of_masks_and_integers(void **state)
{
    uint8_t *mask = DEVICE_ARRAY(uint8_t, 1, 1, 1, 1, 0, 1, 1, 1, 0);
    int32_t *narrow = DEVICE_ARRAY(int32_t, 1, 2, 3, 4, 5, 6, 7, 8, 9);
    int64_t *wide = DEVICE_ARRAY(int64_t, 10, 20, 30, 40, 50, 60, 70, 80, 90);
    vecblas_matrix whole[3], blocks[3];
    ok(vecblas_matrix_view(VECBLAS_TYPE_BOOL, VECBLAS_LAYOUT_ROW_MAJOR, 3, 3, mask, 3, &whole[0]));
    ok(vecblas_matrix_view(VECBLAS_TYPE_INT32, VECBLAS_LAYOUT_COL_MAJOR, 3, 3, narrow, 3, &whole[1]));
    ok(vecblas_matrix_view(VECBLAS_TYPE_INT64, VECBLAS_LAYOUT_ROW_MAJOR, 3, 3, wide, 3, &whole[2]));
    for (int i = 0; i < 3; i++)
        ok(vecblas_matrix_block(&whole[i], 1, 3, 1, 3, &blocks[i]));
    vecblas_formula f = compiled("bool m[]; int32 a[]; int64 b[]; double total; m = !m; total = sum(m ? a : b);");
    double total;
    ok(vecblas_formula_apply_matrices(handle, f, 3, blocks, 1, &VECBLAS_HOST_SCALAR(&total)));
    assert_true(total == 5 + 60 + 80 + 9);
    assert_holds(mask, uint8_t, 1, 1, 1, 1, 1, 0, 1, 0, 1);
    refused(vecblas_matrix_view(VECBLAS_TYPE_INT64, VECBLAS_LAYOUT_ROW_MAJOR, 1, 1, narrow + 1, 1, whole), "aligned");
    ok(vecblas_formula_destroy(f));
}

TEST_GROUP(views, TEST(random_formulas_on_random_views), TEST(every_form_of_run), TEST(long_views),
           TEST(a_huge_formula), TEST(a_stencil_and_its_residual), TEST(a_stencil_on_long_rows),
           TEST(the_pointer_is_the_lowest_address), TEST(empty_arrays_touch_nothing), TEST(mistakes_are_refused),
           TEST(many_different_strides), TEST(sharing_is_found_exactly),
           TEST(slices_of_one_array_are_always_told_apart), TEST(matrices_of_either_layout),
           TEST(blocks_of_masks_and_integers))
