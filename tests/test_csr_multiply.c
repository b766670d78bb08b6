/* The sparse product, and its preparation. */
#include "arena.h"
#include "products.h"

#define INT32 VECBLAS_INDEX_TYPE_INT32
#define INT64 VECBLAS_INDEX_TYPE_INT64
#define FROM_0 VECBLAS_INDEX_BASE_ZERO
#define FROM_1 VECBLAS_INDEX_BASE_ONE

static vecblas_csr_prepared prepared_from(const vecblas_csr *a)
{
    vecblas_csr_prepared prepared = NULL;
    ok(vecblas_csr_prepare(handle, a, &prepared));
    return prepared;
}

/* Around each length at which the order of additions, or the way through memory, changes. */
static int64_t awkward_length(uint64_t *seed)
{
    static const int64_t edges[] = {1, 8, 32, 256, 288, 512, 1024, 1024 + 256, 2048, 3000};
    return edges[random_in(seed, 0, COUNT_OF(edges) - 1)] + random_in(seed, -1, 1);
}

static host_csr random_structure(uint64_t *seed, char type)
{
    const int64_t form = random_in(seed, 0, 4), usual = random_in(seed, 0, 20);
    const int64_t rows = random_in(seed, 1, form == 0 ? 12 : form == 1 ? 3000 : 600);
    int64_t *lengths = on_host(rows * sizeof *lengths);
    for (int64_t row = 0; row < rows; row++) {
        if (form == 0 || (form != 2 && random_in(seed, 0, rows / 2) == 0))
            lengths[row] = awkward_length(seed);
        else if (form != 1)
            lengths[row] = form == 4 ? random_in(seed, 0, usual) : usual;
    }
    return rows_of_lengths(seed, type, rows, random_in(seed, 1, 400), lengths);
}

static int64_t add_scalar(arena *a, uint64_t *seed)
{
    operand k = {1, 1, 1};
    add_operand(a, &k, random_nudge(seed, a->type));
    const int64_t form = random_in(seed, 0, 4);
    for (int part = 0; part < parts_of(a->type) && form < 3; part++)
        set_real(a->type, a->wanted + k.at, part, form == 0 && part == 0 ? 1 : form == 1 ? -0.0 : 0);
    return k.at;
}

/* The structure is prepared from a view with other arrays, of its own index type and base. */
static void check_random_product(uint64_t *seed, bool has_strays)
{
    arena r = random_arena(seed, "sdcz");
    r.data = random_in(seed, 0, 1) ? UNIFORM : r.data;
    host_csr m = random_structure(seed, r.type);
    m.values = on_host(m.nnz * element_size(r.type));
    const vecblas_csr other = view_on_device(&m, random_in(seed, 0, 1), random_in(seed, 0, 1));
    vecblas_csr_prepared prepared = prepared_from(&other);

    const vecblas_index_type index = random_in(seed, 0, 1);
    const vecblas_index_base base = random_in(seed, 0, 1);
    const int64_t size = index == INT64 ? 8 : 4, far = index == INT64 ? INT64_C(1) << 32 : INT32_MAX - 1;
    for (int i = 0; i < 5 && has_strays && m.nnz; i++) {
        m.columns[random_in(seed, 0, m.nnz - 1)] = (int64_t[]){-1, m.cols, far, -far, -2 - far}[i];
        r.fault = "column being out of range";
    }
    operand values = {m.nnz, 1, 1}, x = {m.cols, random_in(seed, -2, 2), 1};
    operand y = {m.rows, random_in(seed, 0, 1) ? 1 : 2 * random_in(seed, -2, 1) + 1, 1};
    add_operand(&r, &values, random_nudge(seed, r.type));
    add_operand(&r, &x, random_nudge(seed, r.type));
    add_operand(&r, &y, random_nudge(seed, r.type));
    const int64_t alpha = add_scalar(&r, seed), beta = add_scalar(&r, seed);
    const int64_t offsets = add_bytes(&r, stored_indices(m.offsets, m.rows + 1, index, base), (m.rows + 1) * size);
    const int64_t columns = add_bytes(&r, stored_indices(m.columns, m.nnz, index, base), m.nnz * size);

    begin_call(&r);
    const vecblas_type type = type_named(r.type);
    const vecblas_role role = r.device_scalars ? VECBLAS_ROLE_DEVICE_SCALAR : VECBLAS_ROLE_HOST_SCALAR;
    const vecblas_csr a = {m.rows, m.cols, m.nnz, r.device + offsets, r.device + columns, r.device + values.at,
                           index,  base,   type};
    ok(vecblas_set_pointer_mode(handle, random_in(seed, 0, 1))); /* which has no say */
    const vecblas_status status =
        vecblas_csr_multiply(handle, prepared, (vecblas_operand){moded(&r) + alpha, type, role}, &a, m.cols,
                             (vecblas_operand){r.device + x.at, type, VECBLAS_ROLE_VECTOR, x.inc},
                             (vecblas_operand){moded(&r) + beta, type, role}, m.rows,
                             (vecblas_operand){r.device + y.at, type, VECBLAS_ROLE_VECTOR, y.inc});
    end_call(&r, status, 0, 0);
    m.values = r.wanted + values.at;
    multiply_by_the_manual(&m, r.wanted + alpha, r.wanted + x.at, x.inc, r.wanted + beta, r.wanted + y.at, y.inc);
    assert_as_wanted(&r, true, "csr_multiply");
    ok(vecblas_csr_release(handle, prepared));
    release_test_memory();
}

static void random_products_have_the_manuals_bits(void **state)
{
    uint64_t seed = options.seed;
    for (int i = 0; i < (options.quick ? 60 : 600); i++)
        check_random_product(&seed, false);
}

static void a_column_that_leaves_the_matrix_is_passed_over(void **state)
{
    uint64_t seed = options.seed;
    for (int i = 0; i < (options.quick ? 20 : 100); i++)
        check_random_product(&seed, true);
}

/* With 1, 3 and 8 threads, where the back end has them. */
static void check_product(uint64_t *seed, const host_csr *m)
{
    const int64_t size = element_size(m->type);
    const void *x = random_elements(seed, m->type, m->cols, UNIFORM), *wanted = wanted_product(m, x);
    const vecblas_csr a = view_on_device(m, random_in(seed, 0, 1), random_in(seed, 0, 1));
    vecblas_csr_prepared prepared = prepared_from(&a);
    EACH_OF(int, threads, 8, 3, 1) {
        if (threads > 1 && (options.gpu || options.emulated || vecblas_set_num_threads(handle, threads)))
            continue;
        ok(vecblas_set_num_threads(handle, threads));
        void *y = on_device(memset(on_host(m->rows * size), 0xff, m->rows * size), m->rows * size);
        ok(multiply_on(handle, prepared, &a, on_device(x, m->cols * size), y));
        assert_device_equal(y, wanted, m->rows * size);
    }
    ok(vecblas_csr_release(handle, prepared));
    release_test_memory();
}

static void solvers_matrices(void **state)
{
    uint64_t seed = options.seed;
    for (sparse_kind kind = 0; kind < SPARSE_KINDS; kind++) {
        const int32_t rows = options.quick ? 1500 : kind == POINTS_27 || kind == UNKNOWNS_3 ? 6000 : 70000;
        const host_csr m = generated_matrix("sdcz"[(kind + options.reverse) % 4], kind, rows);
        check_product(&seed, &m);
    }
}

static void huge_rows_among_millions_of_empty_ones(void **state)
{
    uint64_t seed = options.seed;
    const int64_t rows = options.quick ? 70000 : 3000000;
    int64_t *lengths = on_host(rows * sizeof *lengths);
    lengths[0] = 33 * 1024 + 1;
    lengths[65535] = lengths[65536] = 1025;
    lengths[rows - 1] = options.quick ? 300000 : 1000000;
    host_csr m = rows_of_lengths(&seed, 's', rows, 1000, lengths);
    m.values = random_elements(&seed, 's', m.nnz, UNIFORM);
    check_product(&seed, &m);
}

/* Their scratch outgrows what a stream has at first. */
static void thousands_of_split_rows(void **state)
{
    enum { ROWS = 2100 };
    if (options.quick)
        skip();
    uint64_t seed = options.seed;
    int64_t *lengths = on_host(ROWS * sizeof *lengths);
    for (int row = 0; row < ROWS; row++)
        lengths[row] = 1025;
    host_csr m = rows_of_lengths(&seed, 'z', ROWS, 50, lengths);
    m.values = random_elements(&seed, 'z', m.nnz, UNIFORM);
    check_product(&seed, &m);
}

static vecblas_csr small_matrix(void)
{
    return (vecblas_csr){2,
                         3,
                         3,
                         DEVICE_ARRAY(int32_t, 0, 2, 3),
                         DEVICE_ARRAY(int32_t, 2, 2, 0),
                         DEVICE_ARRAY(double, 1, 2, 3),
                         INT32,
                         FROM_0,
                         VECBLAS_TYPE_DOUBLE};
}

#define NUMBER(x) VECBLAS_HOST_SCALAR(&(double){x})

static void a_small_product_in_two_types(void **state)
{
    vecblas_csr a = small_matrix();
    vecblas_csr_prepared prepared = prepared_from(&a);
    double *x = DEVICE_ARRAY(double, 10, NAN, 100), *y = DEVICE_ARRAY(double, NAN, INFINITY);
    ok(multiply_on(handle, prepared, &a, x, y));
    assert_holds(y, double, 300, 30);
    ok(vecblas_csr_multiply(handle, prepared, NUMBER(3), &a, 3, VECBLAS_VECTOR(x, -1), NUMBER(-1), 2,
                            VECBLAS_VECTOR(y, -1)));
    assert_holds(y, double, 600, 60);
    ok(vecblas_csr_multiply(handle, prepared, NUMBER(0.5), &a, 3, VECBLAS_VECTOR(x, 0), NUMBER(1), 2,
                            VECBLAS_VECTOR(y, 1)));
    assert_holds(y, double, 615, 75);

    a.type = VECBLAS_TYPE_FLOAT;
    a.values = DEVICE_ARRAY(float, 4, 5, 6);
    float *narrow = DEVICE_ARRAY(float, 1, 2, 3, 0, 0);
    ok(multiply_on(handle, prepared, &a, narrow, narrow + 3));
    assert_holds(narrow, float, 1, 2, 3, 27, 6);
    ok(vecblas_csr_release(handle, prepared));
}

static void matrices_with_no_rows_or_no_entries(void **state)
{
    vecblas_csr a = {0, 5, .type = VECBLAS_TYPE_DOUBLE};
    vecblas_csr_prepared prepared = prepared_from(&a);
    ok(multiply_on(handle, prepared, &a, NULL, NULL));
    ok(vecblas_csr_release(handle, prepared));

    EACH_OF(int64_t, cols, 0, 4) {
        double *y = DEVICE_ARRAY(double, 1, 2);
        a = (vecblas_csr){2, cols, 0, DEVICE_ARRAY(int64_t, 1, 1, 1), NULL, NULL, INT64, FROM_1, VECBLAS_TYPE_DOUBLE};
        prepared = prepared_from(&a);
        ok(vecblas_csr_multiply(handle, prepared, NUMBER(1), &a, cols, VECBLAS_VECTOR((double *)NULL, INT64_MIN),
                                NUMBER(3), 2, VECBLAS_VECTOR(y, 1)));
        assert_holds(y, double, 3, 6);
        ok(vecblas_csr_release(handle, prepared));
    }
    ok(vecblas_csr_release(handle, NULL));
}

static void preparing_refuses_a_bad_structure(void **state)
{
    const vecblas_csr good = small_matrix();
    vecblas_csr a = good;
    vecblas_csr_prepared prepared = NULL;
    a.row_offsets = DEVICE_ARRAY(int32_t, 0, 4, 3);
    refused(vecblas_csr_prepare(handle, &a, &prepared), "row 0: row_offsets[1] = 4, but the entries end at 3");
    a.row_offsets = DEVICE_ARRAY(int32_t, 1, 2, 3);
    refused(vecblas_csr_prepare(handle, &a, &prepared), "is not the index base");
    a = good;
    a.col_indices = DEVICE_ARRAY(int32_t, 0, 1, 3);
    refused(vecblas_csr_prepare(handle, &a, &prepared), "row 1, entry 2: column 3 is not from 0 to 2");
    refused(vecblas_csr_prepare(handle, NULL, &prepared), "a is NULL");
    refused(vecblas_csr_prepare(handle, &good, NULL), "prepared is NULL");
    fails(vecblas_csr_prepare(NULL, &good, &prepared), NOT_INITIALIZED, "handle is NULL");
    assert_null(prepared);
}

static void a_refused_product_changes_nothing(void **state)
{
    const vecblas_csr a = small_matrix();
    vecblas_csr_prepared p = prepared_from(&a);
    double *v = DEVICE_ARRAY(double, 1, 2, 3, 4, 5, 6);
    const vecblas_operand one = NUMBER(1), x = VECBLAS_VECTOR(v, 1), y = VECBLAS_VECTOR(v + 3, 1);
    refused(vecblas_csr_multiply(handle, NULL, one, &a, 3, x, one, 2, y), "prepared is NULL");
    refused(vecblas_csr_multiply(handle, p, one, NULL, 3, x, one, 2, y), "a is NULL");
    refused(vecblas_csr_multiply(handle, p, one, &a, 2, x, one, 2, y),
            "x has 2 elements, but the matrix has 3 columns");
    refused(vecblas_csr_multiply(handle, p, one, &a, 3, x, one, 3, y), "y has 3 elements, but the matrix has 2 rows");
    refused(vecblas_csr_multiply(handle, p, VECBLAS_HOST_SCALAR(&(float){1}), &a, 3, x, one, 2, y),
            "alpha does not have the matrix's type, which is double");
    refused(vecblas_csr_multiply(handle, p, one, &a, 3, VECBLAS_VECTOR((float *)v, 1), one, 2, y), "x does not have");
    refused(vecblas_csr_multiply(handle, p, one, &a, 3, one, one, 2, y), "x is not a vector");
    refused(vecblas_csr_multiply(handle, p, one, &a, 3, x, x, 2, y), "beta is not a scalar");
    refused(vecblas_csr_multiply(handle, p, one, &a, 3, x, VECBLAS_DEVICE_SCALAR(v), 2, y), "both be host scalars");
    refused(vecblas_csr_multiply(handle, p, one, &a, 3, x, VECBLAS_HOST_SCALAR((double *)NULL), 2, y), "beta is NULL");
    refused(vecblas_csr_multiply(handle, p, one, &a, 3, x, one, 2, VECBLAS_VECTOR((const double *)v + 3, 1)), "const");
    refused(vecblas_csr_multiply(handle, p, one, &a, 3, x, one, 2, VECBLAS_VECTOR(v + 3, 0)), "y has stride 0");
    refused(vecblas_csr_multiply(handle, p, one, &a, 3, VECBLAS_VECTOR(v, INT64_MAX), one, 2, y), "extent of x");
    refused(vecblas_csr_multiply(handle, p, VECBLAS_DEVICE_SCALAR(v + 4), &a, 3, x, VECBLAS_DEVICE_SCALAR(v), 2, y),
            "an element with alpha");
    refused(multiply_on(handle, p, &a, NULL, v), "x is NULL");
    refused(multiply_on(handle, p, &a, v, (char *)v + 28), "not aligned");
    refused(multiply_on(handle, p, &a, v, v), "an element with x");
    refused(multiply_on(handle, p, &a, v, v + 2), "an element with x");
    refused(multiply_on(handle, p, &a, v, a.values), "an element with values");
    vecblas_csr other = a;
    other.col_indices = v + 4;
    refused(multiply_on(handle, p, &other, v, v + 3), "an element with col_indices");
    other = a;
    other.row_offsets = v + 4;
    refused(multiply_on(handle, p, &other, v, v + 3), "an element with row_offsets");
    other = a;
    other.nnz = 2;
    refused(multiply_on(handle, p, &other, v, v + 3), "2 by 3 with 2 entries, but it was 2 by 3 with 3");
    refused(multiply_on(twin, p, &a, v, v + 3), "was prepared on the");
    refused(vecblas_csr_release(twin, p), "was prepared on the");
    assert_holds(v, double, 1, 2, 3, 4, 5, 6);

    ok(vecblas_csr_multiply(handle, p, one, &a, 3, VECBLAS_VECTOR(v, 2), one, 2, VECBLAS_VECTOR(v + 1, 2)));
    assert_holds(v, double, 1, 17, 3, 7, 5, 6);
    ok(vecblas_csr_release(handle, p));
}

/* Each array is an allocation of its own, so that a sanitiser sees any access out of bounds. */
static void changed_offsets_give_the_new_product_or_a_fault(void **state)
{
    uint64_t seed = options.seed;
    int faults = 0, products = 0;
    for (int i = 0; i < (options.quick ? 40 : 300); i++) {
        host_csr m = random_structure(&seed, 'd');
        m.values = random_elements(&seed, 'd', m.nnz, UNIFORM);
        const vecblas_index_type index = random_in(&seed, 0, 1);
        vecblas_csr a = view_on_device(&m, index, FROM_1);
        vecblas_csr_prepared prepared = prepared_from(&a);

        const int64_t at = random_in(&seed, 0, m.rows), far = index == INT64 ? INT64_MAX - 1 : INT32_MAX - 1;
        const int64_t low = at > 0 ? m.offsets[at - 1] : 0, high = at < m.rows ? m.offsets[at + 1] : m.nnz;
        const bool is_valid = i % 2;
        m.offsets[at] = is_valid ? random_in(&seed, low, high) : (int64_t[]){-1, m.nnz + 1, far, -2 - far}[i / 2 % 4];
        a = view_on_device(&m, index, FROM_1);
        double *x = random_elements(&seed, 'd', m.cols, UNIFORM), *y = on_device(NULL, m.rows * sizeof *y);
        vecblas_status status = multiply_on(handle, prepared, &a, on_device(x, m.cols * sizeof *x), y);
        status = status ? status : vecblas_synchronize(handle);
        if (status || !is_valid) {
            refused(status, "row_offsets are corrupt or not those prepared");
            faults++;
        } else {
            assert_device_equal(y, wanted_product(&m, x), m.rows * sizeof *y);
            products++;
        }
        ok(vecblas_csr_release(handle, prepared));
        release_test_memory();
    }
    assert_true(faults > 0 && products > 0);
}

/* Some steps of conjugate gradients on `on`. Gives x, and then the last r . r, on the host. */
static double *solve_on(vecblas_handle on, const host_csr *m, const double *b)
{
    const int64_t n = m->rows, doubles = 4 * n + 1 + m->nnz, bytes = (doubles + n + 1 + m->nnz) * 8;
    double *host = on_host(bytes), *x, *solution = on_host((n + 1) * sizeof *solution);
    memcpy(host + n + 1, b, n * sizeof *b);
    memcpy(host + 2 * n + 1, b, n * sizeof *b);
    memcpy(host + 4 * n + 1, m->values, m->nnz * 8);
    memcpy(host + doubles, m->offsets, (n + 1) * 8);
    memcpy(host + doubles + n + 1, m->columns, m->nnz * 8);
    ok(vecblas_malloc(on, (void **)&x, bytes));
    ok(vecblas_set_vector(on, bytes, 1, host, 1, x, 1));
    double *rr = x + n, *r = rr + 1, *p = r + n, *q = p + n;
    const vecblas_csr a = {n, n, m->nnz, x + doubles, x + doubles + n + 1, q + n, INT64, FROM_0, VECBLAS_TYPE_DOUBLE};

    vecblas_csr_prepared prepared;
    vecblas_formula step;
    ok(vecblas_csr_prepare(on, &a, &prepared));
    ok(vecblas_formula_create(&step, "double x[], r[], p[], q[], rr; last = dot(r, r); a = last / dot(p, q);"
                                     "x += a * p; r -= a * q; rr = dot(r, r); p = r + rr / last * p;"));
    const vecblas_operand operands[] = {VECBLAS_VECTOR(x, 1), VECBLAS_VECTOR(r, 1), VECBLAS_VECTOR(p, 1),
                                        VECBLAS_VECTOR(q, 1), VECBLAS_DEVICE_SCALAR(rr)};
    for (int i = 0; i < (options.quick ? 4 : 25); i++) {
        ok(multiply_on(on, prepared, &a, p, q));
        ok(vecblas_formula_apply(on, step, n, 1, COUNT_OF(operands), operands));
    }
    ok(vecblas_get_vector(on, n + 1, sizeof *x, x, 1, solution, 1));
    ok(vecblas_formula_destroy(step) || vecblas_csr_release(on, prepared) || vecblas_free(on, x));
    return solution;
}

/* The twin is another back end. A GPU takes each formula mode in turn, and the host each count of threads. */
static void a_whole_solve_has_the_same_bits_everywhere(void **state)
{
    uint64_t seed = options.seed;
    const host_csr m = generated_matrix('d', POINTS_7, options.quick ? 3000 : 27000);
    const double *b = random_elements(&seed, 'd', m.rows, UNIFORM);
    vecblas_handle own = new_handle(NULL);
    EACH_OF(vecblas_sum_mode, sums, VECBLAS_SUM_MODE_ORDERED, VECBLAS_SUM_MODE_EXACT) {
        ok(vecblas_set_sum_mode(twin, sums) || vecblas_set_sum_mode(own, sums));
        const double *wanted = solve_on(twin, &m, b);
        assert_true(wanted[m.rows] > 0 && wanted[m.rows] < (double)m.rows / (options.quick ? 10 : 1000));
        for (int way = 0; way < (options.emulated ? 1 : options.gpu ? 2 : 3); way++) {
            if (options.gpu)
                ok(vecblas_set_formula_mode(own, way && !options.quick ? VECBLAS_FORMULA_MODE_COMPILED
                                                                       : VECBLAS_FORMULA_MODE_INTERPRETED));
            else if (vecblas_set_num_threads(own, 1 + way * way) == VECBLAS_STATUS_NOT_SUPPORTED)
                break;
            assert_memory_equal(solve_on(own, &m, b), wanted, (m.rows + 1) * sizeof *wanted);
        }
    }
    use_exact_sums(options.exact);
    ok(vecblas_destroy(own));
}

TEST_GROUP(csr_multiply, TEST(a_small_product_in_two_types), TEST(random_products_have_the_manuals_bits),
           TEST(solvers_matrices), TEST(huge_rows_among_millions_of_empty_ones), TEST(thousands_of_split_rows),
           TEST(matrices_with_no_rows_or_no_entries), TEST(preparing_refuses_a_bad_structure),
           TEST(a_refused_product_changes_nothing), TEST(a_column_that_leaves_the_matrix_is_passed_over),
           TEST(changed_offsets_give_the_new_product_or_a_fault), TEST(a_whole_solve_has_the_same_bits_everywhere))
