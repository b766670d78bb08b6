/* CSR views: validation, scaling, expansion and printing. */
#include "products.h"

#include <complex.h>

/* A matrix on the host, with 0-based indices and small integer values, so that every product is exact. */
typedef struct {
    int64_t rows, cols, nnz, *offsets, *columns;
    void *values;
    vecblas_index_type index_type;
    vecblas_index_base base;
    char type;
    bool is_shifted;
} matrix;

/* Shifted by a real, complex numbers are aligned only as their components are. */
static void *numbers_on_device(char type, bool is_shifted, const void *host, int64_t bytes)
{
    const int64_t shift = is_shifted ? real_size(type) : 0;
    char *padded = on_host(shift + bytes);
    memcpy(padded + shift, host, bytes);
    return (char *)on_device(padded, shift + bytes) + shift;
}

static void *indices_on_device(const matrix *m, const int64_t *indices, int64_t count)
{
    const int64_t size = m->index_type == VECBLAS_INDEX_TYPE_INT64 ? 8 : 4;
    return on_device(stored_indices(indices, count, m->index_type, m->base), count * size);
}

static vecblas_csr view_of(const matrix *m)
{
    vecblas_csr a;
    ok(vecblas_csr_view(m->rows, m->cols, m->nnz, indices_on_device(m, m->offsets, m->rows + 1),
                        indices_on_device(m, m->columns, m->nnz),
                        numbers_on_device(m->type, m->is_shifted, m->values, m->nnz * element_size(m->type)),
                        m->index_type, m->base, (vecblas_type)(strchr("sdcz", m->type) - "sdcz"), &a));
    return a;
}

static void *small_integers(uint64_t *seed, char type, int64_t count)
{
    void *reals = on_host(count * real_size(type));
    for (int64_t i = 0; i < count; i++)
        set_real(type, reals, i, (double)random_in(seed, 1, 50));
    return reals;
}

/* A row is empty with chance `empty` in 100, and one row may be full. Columns ascend. */
static matrix random_matrix(uint64_t *seed, int64_t rows, int64_t cols, int empty, int64_t longest)
{
    matrix m = {rows, cols, 0, on_host((rows + 1) * 8), on_host((rows * longest + cols) * 8)};
    const int64_t full = random_in(seed, 0, 2 * rows);
    for (int64_t row = 0; row < rows; row++) {
        const int64_t length = row == full ? cols : random_in(seed, 0, 99) < empty ? 0 : random_in(seed, 1, longest);
        for (int64_t k = 0, col = -1; k < length && col + 1 < cols; k++)
            m.columns[m.nnz++] = col = random_in(seed, col + 1, col + 1 + (cols - col - 2) / (length - k));
        m.offsets[row + 1] = m.nnz;
    }
    m.type = "sdcz"[random_in(seed, 0, 3)];
    m.index_type = (vecblas_index_type)random_in(seed, 0, 1);
    m.base = (vecblas_index_base)random_in(seed, 0, 1);
    m.is_shifted = random_in(seed, 0, 1);
    m.values = small_integers(seed, m.type, m.nnz * parts_of(m.type));
    return m;
}

static double complex number_at(char type, int parts, const void *reals, int64_t i)
{
    return get_real(type, reals, i * parts) + (parts == 2 ? I * get_real(type, reals, i * 2 + 1) : 0);
}

static void check_scaling(uint64_t *seed, matrix *m, const vecblas_csr *a)
{
    const bool real = random_in(seed, 0, 1);
    const int parts = real ? 1 : parts_of(m->type);
    void *host[2], *device[2];
    int64_t inc[2];
    for (int i = 0; i < 2; i++) {
        inc[i] = random_in(seed, -1, 2);
        const int64_t reals = ((i ? m->cols : m->rows) * llabs(inc[i]) + 1) * parts;
        host[i] = random_in(seed, 0, 4) ? small_integers(seed, m->type, reals) : NULL;
        device[i] =
            host[i] ? numbers_on_device(m->type, random_in(seed, 0, 1), host[i], reals * real_size(m->type)) : NULL;
    }
    ok((real ? vecblas_csr_scale_real : vecblas_csr_scale)(handle, a, device[0], inc[0], device[1], inc[1]));

    for (int64_t row = 0; row < m->rows; row++)
        for (int64_t k = m->offsets[row]; k < m->offsets[row + 1]; k++) {
            double complex value = number_at(m->type, parts_of(m->type), m->values, k);
            value *= host[0] ? number_at(m->type, parts, host[0], place_of(row, m->rows, inc[0])) : 1;
            value *= host[1] ? number_at(m->type, parts, host[1], place_of(m->columns[k], m->cols, inc[1])) : 1;
            for (int part = 0; part < parts_of(m->type); part++)
                set_real(m->type, m->values, k * parts_of(m->type) + part, part ? cimag(value) : creal(value));
        }
    assert_device_equal(a->values, m->values, m->nnz * element_size(m->type));
}

static void check_dense(uint64_t *seed, const matrix *m, const vecblas_csr *a)
{
    const bool by_rows = random_in(seed, 0, 1);
    const int64_t size = element_size(m->type), run = by_rows ? m->cols : m->rows, runs = by_rows ? m->rows : m->cols;
    const int64_t ld = (run ? run : 1) + random_in(seed, 0, 2), bytes = (ld * runs + 1) * size;
    char *dense = memset(on_host(bytes), 0x5a, bytes);
    char *b = numbers_on_device(m->type, random_in(seed, 0, 1), dense, bytes);
    ok(vecblas_csr_to_dense(handle, a, (vecblas_layout)by_rows, b, ld));
    for (int64_t i = 0; i < runs; i++)
        memset(dense + i * ld * size, 0, run * size);
    for (int64_t row = 0; row < m->rows; row++)
        for (int64_t k = m->offsets[row]; k < m->offsets[row + 1]; k++)
            memcpy(dense + (by_rows ? row * ld + m->columns[k] : m->columns[k] * ld + row) * size,
                   (char *)m->values + k * size, size);
    assert_device_equal(b, dense, bytes);
}

static void assert_fault(const matrix *m, vecblas_csr_order order, int64_t row, int64_t entry, const char *words)
{
    const vecblas_csr a = view_of(m);
    int64_t bad_row, bad_entry;
    refused(vecblas_csr_validate(handle, &a, order, &bad_row, &bad_entry), words);
    assert_int_equal(bad_row, row);
    assert_int_equal(bad_entry, entry);
}

static void check_matrix(uint64_t *seed, matrix m)
{
    const vecblas_csr a = view_of(&m);
    int64_t row = 0, entry = 0;
    ok(vecblas_csr_validate(handle, &a, VECBLAS_CSR_ORDER_ASCENDING, &row, &entry));
    assert_true(row == -1 && entry == -1);
    check_scaling(seed, &m, &a);
    if (m.rows * m.cols < 1000000)
        check_dense(seed, &m, &a);
    if (m.nnz > 0) { /* of two faults, the first is reported */
        entry = random_in(seed, 0, m.nnz - 1);
        m.columns[random_in(seed, entry, m.nnz - 1)] = -1;
        m.columns[entry] = m.cols;
        for (row = 0; m.offsets[row + 1] <= entry;)
            row++;
        assert_fault(&m, VECBLAS_CSR_ORDER_ANY, row, entry, "is not from");
    }
    release_test_memory();
}

void check_random_csr(uint64_t *seed)
{
    const int64_t rows = random_in(seed, 0, random_in(seed, 0, 7) ? 20 : 400), cols = random_in(seed, 0, 40);
    check_matrix(seed, random_matrix(seed, rows, cols, (int)random_in(seed, 0, 90), 12));
}

static void random_matrices(void **state)
{
    uint64_t seed = options.seed;
    for (int i = 0; i < (options.quick ? 20 : 500); i++)
        check_random_csr(&seed);
}

static void huge_rows_and_many_empty_ones(void **state)
{
    uint64_t seed = options.seed;
    for (int i = 0; i < (options.quick ? 1 : 4); i++) {
        check_matrix(&seed, random_matrix(&seed, 3, 200000, 50, 5));
        check_matrix(&seed, random_matrix(&seed, 300000, 20000, 98, 5));
    }
    if (!options.quick) /* several tiles to a block, on a GPU too */
        check_matrix(&seed, random_matrix(&seed, 300000, 20000, 0, 16));
}

static matrix example(void)
{
    static const int64_t offsets[] = {0, 2, 2, 3, 6}, columns[] = {0, 2, 2, 0, 1, 2};
    static const double values[] = {10, 20, 30, 40, 50, 0.1};
    return (matrix){4,
                    3,
                    6,
                    memcpy(on_host(sizeof offsets), offsets, sizeof offsets),
                    memcpy(on_host(sizeof columns), columns, sizeof columns),
                    (void *)values,
                    .type = 'd'};
}

static void each_kind_of_fault(void **state)
{
    const vecblas_csr_order any = VECBLAS_CSR_ORDER_ANY;
    matrix m = example();
    m.offsets[0] = 1;
    assert_fault(&m, any, 0, -1, "row_offsets[0] = 1");
    m = example();
    m.offsets[2] = 1;
    assert_fault(&m, any, 1, -1, "row 1: row_offsets falls from 2 to 1");
    m.offsets[2] = 7;
    assert_fault(&m, any, 1, -1, "row_offsets[2] = 7");
    m = example();
    m.offsets[4] = 5;
    assert_fault(&m, any, 3, -1, "the entries end at 6");
    m = example();
    m.columns[4] = 0;
    assert_fault(&m, any, 3, 4, "column 0 follows column 0");
    m.columns[3] = 1;
    assert_fault(&m, VECBLAS_CSR_ORDER_ASCENDING, 3, 4, "column 0 follows column 1");
    const vecblas_csr unsorted = view_of(&m);
    ok(vecblas_csr_validate(handle, &unsorted, any, NULL, NULL));
}

static void a_bad_structure_cannot_send_a_kernel_out_of_bounds(void **state)
{
    matrix m = example();
    m.columns[1] = 1 << 30;
    m.offsets[2] = -(1 << 30);
    const vecblas_csr a = view_of(&m);
    double *dense = on_device(NULL, 12 * sizeof *dense), *ones = DEVICE_ARRAY(double, 1, 1, 1, 1);
    late_fault(vecblas_csr_to_dense(handle, &a, VECBLAS_LAYOUT_ROW_MAJOR, dense, 3), "out of range");
    late_fault(vecblas_csr_scale(handle, &a, ones, 1, ones, 1), "out of range");

    vecblas_handle checked = new_handle("VECBLAS_CHECK");
    refused(vecblas_csr_scale(checked, &a, ones, 1, ones, 1), "row 1");
    ok(vecblas_destroy(checked));
}

static char *printed(const vecblas_csr *a, size_t room)
{
    char *text = on_host(room);
    FILE *file = fmemopen(text, room, "w");
    ok(vecblas_csr_print(handle, a, file));
    fclose(file);
    return text;
}

static void corrupt_offsets_are_reported_once(void **state)
{
    double *dense = on_device(NULL, 12 * sizeof *dense), *ones = DEVICE_ARRAY(double, 1, 1, 1, 1);
    for (int at = 0; at <= 4; at++) {
        matrix m = example();
        m.offsets[at] = at == 2 ? 1 : 7;
        const vecblas_csr a = view_of(&m);
        late_fault(vecblas_csr_to_dense(handle, &a, VECBLAS_LAYOUT_ROW_MAJOR, dense, 3), "row_offsets are corrupt");
        late_fault(vecblas_csr_scale(handle, &a, ones, 1, NULL, 1), "row_offsets are corrupt");
    }
}

static void a_matrix_with_no_rows_needs_no_offsets(void **state)
{
    vecblas_csr a;
    ok(vecblas_csr_view(0, 3, 0, NULL, NULL, NULL, VECBLAS_INDEX_TYPE_INT32, VECBLAS_INDEX_BASE_ZERO,
                        VECBLAS_TYPE_DOUBLE, &a));
    ok(vecblas_csr_validate(handle, &a, VECBLAS_CSR_ORDER_ASCENDING, NULL, NULL));
    ok(vecblas_csr_scale(handle, &a, NULL, 1, DEVICE_ARRAY(double, 1, 1, 1), 1));
    ok(vecblas_csr_to_dense(handle, &a, VECBLAS_LAYOUT_ROW_MAJOR, NULL, 3));
    assert_string_equal(printed(&a, 200), "%%MatrixMarket matrix coordinate real general\n0 3 0\n");
    a.rows = 1;
    refused(vecblas_csr_validate(handle, &a, VECBLAS_CSR_ORDER_ANY, NULL, NULL), "row_offsets is NULL");
}

static void assert_expands_to_sums_in_order(const matrix *m)
{
    const vecblas_csr a = view_of(m);
    const size_t bytes = m->rows * m->cols * sizeof(double);
    double *wanted = on_host(bytes), *dense = on_device(NULL, bytes);
    for (int64_t row = 0; row < m->rows; row++)
        for (int64_t k = m->offsets[row]; k < m->offsets[row + 1]; k++)
            wanted[row * m->cols + m->columns[k]] += ((double *)m->values)[k];
    ok(vecblas_csr_to_dense(handle, &a, VECBLAS_LAYOUT_ROW_MAJOR, dense, m->cols));
    assert_device_equal(dense, wanted, bytes);
}

static void repeated_columns_are_summed_in_order(void **state)
{
    assert_expands_to_sums_in_order(
        &(matrix){1, 2, 3, (int64_t[]){0, 3}, (int64_t[]){1, 0, 1}, (double[]){1, 2, 4}, .type = 'd'});
    uint64_t seed = options.seed;
    EACH_OF(int64_t, cols, 1, 7, 900) { /* rows that span several blocks, and sums that any other order would change */
        enum { ROWS = 30, LONGEST = 2500 };
        matrix m = {ROWS,
                    cols,
                    0,
                    on_host((ROWS + 1) * sizeof(int64_t)),
                    on_host(sizeof(int64_t) * ROWS * LONGEST),
                    on_host(sizeof(double) * ROWS * LONGEST),
                    .type = 'd'};
        for (int row = 0; row < ROWS; m.offsets[++row] = m.nnz)
            for (int64_t left = random_in(&seed, 0, row % 8 ? 9 : LONGEST); left > 0; left--, m.nnz++) {
                m.columns[m.nnz] = random_in(&seed, 0, cols - 1);
                ((double *)m.values)[m.nnz] = random_unit(&seed);
            }
        assert_expands_to_sums_in_order(&m);
    }
}

static void views_share_a_structure_and_their_values_are_vectors(void **state)
{
    const matrix m = example();
    vecblas_csr a = view_of(&m), b;
    ok(vecblas_csr_with_values(&a, DEVICE_ARRAY(double, 2, 4, 6, 8, 10, 12), &b));
    assert_true(a.row_offsets == b.row_offsets && a.col_indices == b.col_indices);
    ok(vecblas_dswap(handle, a.nnz, a.values, 1, b.values, 1));
    ok(vecblas_ddiv(handle, a.nnz, &(double){2}, a.values, 1));
    assert_holds(a.values, double, 1, 2, 3, 4, 5, 6);

    refused(vecblas_csr_with_values(&a, NULL, &b), "values is NULL");
    refused(vecblas_csr_scale(handle, &a, a.values, 1, NULL, 1), "shares an element with r");
    refused(vecblas_csr_to_dense(handle, &a, VECBLAS_LAYOUT_ROW_MAJOR, b.values, 2), "ldb = 2");
    refused(vecblas_csr_validate(handle, &a, (vecblas_csr_order)2, NULL, NULL), "order = 2");
    refused(vecblas_csr_print(handle, NULL, stdout), "a is NULL");
    a.nnz = INT64_C(1) << 31;
    refused(vecblas_csr_with_values(&a, b.values, &b), "nnz = 2147483648");
}

static void matrix_market(void **state)
{
    matrix m = example();
    m.base = VECBLAS_INDEX_BASE_ONE;
    vecblas_csr a = view_of(&m);
    assert_string_equal(printed(&a, 200), "%%MatrixMarket matrix coordinate real general\n4 3 6\n1 1 10\n1 3 20\n"
                                          "3 3 30\n4 1 40\n4 2 50\n4 3 0.10000000000000001\n");
    FILE *full = fopen("/dev/full", "w");
    fails(vecblas_csr_print(handle, &a, full), EXECUTION_FAILED, "No space left");
    fclose(full);

    uint64_t seed = options.seed; /* more rows and entries than are fetched at a time */
    m = random_matrix(&seed, 40000, 50, 50, 4);
    a = view_of(&m);
    char *text = strchr(strchr(printed(&a, m.nnz * 24 + 100), '\n') + 1, '\n');
    for (int64_t row = 0; row < m.rows; row++)
        for (int64_t k = m.offsets[row]; k < m.offsets[row + 1]; k++) {
            assert_int_equal(strtoll(text, &text, 10), row + 1);
            assert_int_equal(strtoll(text, &text, 10), m.columns[k] + 1);
            for (int part = 0; part < parts_of(m.type); part++)
                assert_true(strtod(text, &text) == get_real(m.type, m.values, k * parts_of(m.type) + part));
        }
    assert_string_equal(text, "\n");
}

TEST_GROUP(csr, TEST(random_matrices), TEST(huge_rows_and_many_empty_ones), TEST(each_kind_of_fault),
           TEST(a_bad_structure_cannot_send_a_kernel_out_of_bounds), TEST(corrupt_offsets_are_reported_once),
           TEST(a_matrix_with_no_rows_needs_no_offsets), TEST(repeated_columns_are_summed_in_order),
           TEST(views_share_a_structure_and_their_values_are_vectors), TEST(matrix_market))
