/* select, and views of dense matrices. */
#include "cases.h"

typedef struct {
    char type;
    vecblas_layout layout;
    int64_t rows, cols, row_begin, row_end, col_begin, col_end, padding[2];
} selection;

static int select_any(const selection *s, const void *a, int64_t lda, void *b, int64_t ldb)
{
#define SELECT(function) \
    function(handle, s->layout, s->rows, s->cols, a, lda, s->row_begin, s->row_end, s->col_begin, s->col_end, b, ldb)
    if (is_sixteen(s->type))
        return s->type == 'h' ? SELECT(vecblas_hselect) : SELECT(vecblas_bfselect);
    if (parts_of(s->type) == 1)
        return s->type == 's' ? SELECT(vecblas_sselect) : SELECT(vecblas_dselect);
    return s->type == 'c' ? SELECT(vecblas_cselect) : SELECT(vecblas_zselect);
}

static void check_selection(selection s, uint64_t *seed)
{
    enum { GUARD = 256 };
    const bool by_rows = s.layout == VECBLAS_LAYOUT_ROW_MAJOR;
    const int64_t size = element_size(s.type), rows = s.row_end - s.row_begin, cols = s.col_end - s.col_begin;
    const int64_t lda = (by_rows ? s.cols : s.rows) + s.padding[0], ldb = (by_rows ? cols : rows) + s.padding[1];
    const int64_t a_bytes = lda * (by_rows ? s.rows : s.cols) * size,
                  b_bytes = ldb * (by_rows ? rows : cols) * size + 2 * (int64_t)GUARD;
    char *a = on_host(a_bytes), *b = memset(on_host(b_bytes), 0x5a, b_bytes);
    for (int64_t i = 0; i < a_bytes / 2; i++)
        ((uint16_t *)a)[i] = (uint16_t)random_bits(seed);

    char *device_b = on_device(b, b_bytes);
    ok(select_any(&s, on_device(a, a_bytes), lda, device_b + GUARD, ldb));
    for (int64_t i = 0; i < rows; i++)
        for (int64_t j = 0; j < cols; j++) {
            const int64_t row = s.row_begin + i, col = s.col_begin + j;
            memcpy(b + GUARD + (by_rows ? i * ldb + j : j * ldb + i) * size,
                   a + (by_rows ? row * lda + col : col * lda + row) * size, size);
        }
    assert_device_equal(device_b, b, b_bytes);
    release_test_memory();
}

void check_random_select(uint64_t *seed)
{
    selection s = {"sdczhb"[random_in(seed, 0, 5)], (vecblas_layout)random_in(seed, 0, 1)};
    s.rows = random_in(seed, 1, random_in(seed, 0, 3) ? 12 : 300);
    s.cols = random_in(seed, 1, random_in(seed, 0, 3) ? 12 : 300);
    s.row_begin = random_in(seed, 0, 1) * random_in(seed, 0, s.rows - 1);
    s.col_begin = random_in(seed, 0, 1) * random_in(seed, 0, s.cols - 1);
    s.row_end = random_in(seed, 0, 1) ? s.rows : random_in(seed, s.row_begin + 1, s.rows);
    s.col_end = random_in(seed, 0, 1) ? s.cols : random_in(seed, s.col_begin + 1, s.cols);
    for (int i = 0; i < 2; i++)
        s.padding[i] = random_in(seed, 0, 1) * random_in(seed, 1, 5);
    check_selection(s, seed);
}

static void random_blocks(void **state)
{
    uint64_t seed = options.seed;
    for (int i = 0; i < (options.quick ? 40 : 1000); i++)
        check_random_select(&seed);
}

static void millions_of_rows_or_columns(void **state)
{
    uint64_t seed = options.seed;
    const int64_t many = options.quick ? 9001 : 2000003;
    EACH_OF(vecblas_layout, layout, VECBLAS_LAYOUT_COL_MAJOR, VECBLAS_LAYOUT_ROW_MAJOR) {
        check_selection((selection){'s', layout, many, 5, 1, many, 1, 4}, &seed);
        check_selection((selection){'d', layout, 4, many, 1, 3, 0, many - 1, {0, 1}}, &seed);
    }
}

static void bad_selections(void **state)
{
    const vecblas_layout by_columns = VECBLAS_LAYOUT_COL_MAJOR, by_rows = VECBLAS_LAYOUT_ROW_MAJOR;
    float *a = DEVICE_ARRAY(float, 1, 2, 3, 4, 5, 6, 7, 8), *b = DEVICE_ARRAY(float, 0, 0, 0, 0);
    refused(vecblas_sselect(handle, by_columns, 4, 2, a, 4, 1, 1, 0, 2, b, 2), "row_begin = 1 to row_end = 1");
    refused(vecblas_sselect(handle, by_columns, 4, 2, a, 4, -1, 1, 0, 2, b, 2), "row_begin = -1");
    refused(vecblas_sselect(handle, by_columns, 4, 2, a, 4, 0, 1, 0, 3, b, 2), "col_end = 3");
    refused(vecblas_sselect(handle, by_columns, 4, 2, a, 3, 0, 2, 0, 2, b, 2), "lda = 3");
    refused(vecblas_sselect(handle, by_rows, 2, 4, a, 4, 0, 1, 0, 3, b, 2), "ldb = 2");
    refused(vecblas_sselect(handle, (vecblas_layout)2, 4, 2, a, 4, 0, 2, 0, 2, b, 2), "layout = 2");
    refused(vecblas_sselect(handle, by_columns, 4, 2, NULL, 4, 0, 2, 0, 2, b, 2), "a is NULL");
    refused(vecblas_sselect(handle, by_columns, 4, 2, a, INT64_MAX / 2, 0, 2, 0, 1, b, 2), "63 bits");
    refused(vecblas_sselect(handle, by_columns, 4, 2, a, 4, 0, 2, 0, 2, a + 1, 4), "shares");
    assert_holds(b, float, 0, 0, 0, 0);
    ok(vecblas_sselect(handle, by_columns, 4, 2, a, 4, 0, 2, 0, 2, a + 2, 4)); /* interleaved, not shared */
    assert_holds(a, float, 1, 2, 1, 2, 5, 6, 5, 6);
}

static void assert_vector(vecblas_vector v, int64_t n, const double *expected)
{
    assert_int_equal(v.n, n);
    double *packed = on_device(NULL, n * sizeof *packed);
    ok(vecblas_dcopy(handle, v.n, v.data, v.inc, packed, 1));
    assert_device_equal(packed, expected, n * sizeof *packed);
}

static void views_in_both_layouts(void **state)
{
    double *const data[] = {DEVICE_ARRAY(double, 11, 21, 31, 0, 12, 22, 32, 0, 13, 23, 33, 0, 14, 24, 34),
                            DEVICE_ARRAY(double, 11, 12, 13, 14, 21, 22, 23, 24, 31, 32, 33, 34)};
    for (int layout = 0; layout < 2; layout++) {
        vecblas_matrix a, block;
        vecblas_vector v;
        ok(vecblas_matrix_view(VECBLAS_TYPE_DOUBLE, (vecblas_layout)layout, 3, 4, data[layout], 4, &a));
        ok(vecblas_matrix_row(&a, 1, &v));
        assert_vector(v, 4, (double[]){21, 22, 23, 24});
        ok(vecblas_matrix_diagonal(&a, 2, &v));
        assert_vector(v, 2, (double[]){13, 24});
        ok(vecblas_matrix_diagonal(&a, -1, &v));
        assert_vector(v, 2, (double[]){21, 32});
        ok(vecblas_matrix_block(&a, 1, 3, 1, 4, &block));
        ok(vecblas_matrix_diagonal(&block, 0, &v));
        assert_vector(v, 2, (double[]){22, 33});
        ok(vecblas_matrix_col(&block, 2, &v));

        refused(vecblas_matrix_row(&a, 3, &v), "row = 3");
        refused(vecblas_matrix_col(&a, -1, &v), "col = -1");
        refused(vecblas_matrix_diagonal(&a, -3, &v), "offset = -3");
        refused(vecblas_matrix_block(&a, 0, 4, 0, 1, &block), "row_end = 4");
        refused(vecblas_matrix_row(NULL, 0, &v), "a is NULL");
        refused(vecblas_matrix_row(&a, 0, NULL), "view is NULL");
        refused(vecblas_matrix_view((vecblas_type)10, a.layout, 3, 4, a.data, 4, &a), "type = 10");
        refused(vecblas_matrix_view(a.type, a.layout, 3, 4, a.data, 2, &a), "ld = 2");
        assert_vector(v, 2, (double[]){24, 34});
    }
}

TEST_GROUP(matrix, TEST(random_blocks), TEST(millions_of_rows_or_columns), TEST(bad_selections),
           TEST(views_in_both_layouts))
