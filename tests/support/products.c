#include "products.h"

host_csr rows_of_lengths(uint64_t *seed, char type, int64_t rows, int64_t cols, const int64_t *lengths)
{
    host_csr m = {type, rows, cols, 0, on_host((rows + 1) * sizeof *m.offsets)};
    for (int64_t row = 0; row < rows; row++)
        m.offsets[row + 1] = m.nnz += lengths[row];
    m.columns = on_host(m.nnz * sizeof *m.columns);
    for (int64_t i = 0; i < m.nnz; i++)
        m.columns[i] = random_in(seed, 0, cols - 1);
    return m;
}

host_csr generated_matrix(char type, sparse_kind kind, int32_t rows)
{
    sparse_matrix made = make_sparse(kind, rows);
    const int parts = parts_of(type);
    const host_csr m = {type,
                        made.rows,
                        made.rows,
                        made.nnz,
                        on_host((made.rows + 1) * sizeof *m.offsets),
                        on_host(made.nnz * sizeof *m.columns),
                        on_host(made.nnz * element_size(type))};
    for (int64_t row = 0; row <= m.rows; row++)
        m.offsets[row] = made.offsets[row];
    for (int64_t i = 0; i < m.nnz; i++) {
        m.columns[i] = made.columns[i];
        for (int part = 0; part < parts; part++)
            set_real(type, m.values, i * parts + part, made.values[i] / (1 + 2 * part));
    }
    free_sparse(&made);
    return m;
}

void *random_elements(uint64_t *seed, char type, int64_t n, data_kind data)
{
    void *elements = on_host(n * element_size(type));
    for (int64_t i = 0; i < n * parts_of(type); i++)
        set_real(type, elements, i, random_real(seed, type, data));
    return elements;
}

void *stored_indices(const int64_t *indices, int64_t count, vecblas_index_type type, vecblas_index_base base)
{
    void *stored = on_host(count * sizeof *indices);
    for (int64_t i = 0; i < count; i++) {
        if (type == VECBLAS_INDEX_TYPE_INT64)
            ((int64_t *)stored)[i] = indices[i] + base;
        else
            ((int32_t *)stored)[i] = (int32_t)(indices[i] + base);
    }
    return stored;
}

vecblas_csr view_on_device(const host_csr *m, vecblas_index_type index_type, vecblas_index_base base)
{
    const int64_t size = index_type == VECBLAS_INDEX_TYPE_INT64 ? 8 : 4;
    vecblas_csr a;
    ok(vecblas_csr_view(m->rows, m->cols, m->nnz,
                        on_device(stored_indices(m->offsets, m->rows + 1, index_type, base), (m->rows + 1) * size),
                        on_device(stored_indices(m->columns, m->nnz, index_type, base), m->nnz * size),
                        on_device(m->values, m->nnz * element_size(m->type)), index_type, base, type_named(m->type),
                        &a));
    return a;
}

/* Each operation is done in double, and rounded to the type. For a sum or a product that is float's own result. */
typedef struct {
    double re, im;
} number;

static double in_type(char type, double x)
{
    const volatile float narrow = (float)x; /* gcc 12 drops the rounding where it vectorises a pair of these */
    return real_size(type) == 4 ? narrow : x;
}

static double fused(char type, double a, double b, double c)
{
    return real_size(type) == 4 ? fmaf((float)a, (float)b, (float)c) : fma(a, b, c);
}

static number number_at(char type, const void *elements, int64_t i)
{
    const int parts = parts_of(type);
    return (number){get_real(type, elements, i * parts), parts == 2 ? get_real(type, elements, 2 * i + 1) : 0};
}

static number sum_of(char type, number a, number b)
{
    return (number){in_type(type, a.re + b.re), in_type(type, a.im + b.im)};
}

static number product_of(char type, number a, number b)
{
    if (parts_of(type) == 1)
        return (number){in_type(type, a.re * b.re), 0};
    return (number){fused(type, a.re, b.re, -in_type(type, a.im * b.im)),
                    fused(type, a.re, b.im, in_type(type, a.im * b.re))};
}

static number scaled_by(char type, number factor, number x)
{
    return factor.re == 1 && factor.im == 0 ? x : product_of(type, factor, x);
}

static number in_order(char type, const number *terms, int64_t count, int64_t step)
{
    number sum = {0};
    for (int64_t i = 0; i < count; i += step)
        sum = sum_of(type, sum, terms[i]);
    return sum;
}

static number by_lanes(char type, const number *terms, int64_t count)
{
    number sum = {0};
    for (int64_t lane = 0; lane < 32 && lane < count; lane++)
        sum = sum_of(type, sum, in_order(type, terms + lane, count - lane, 32));
    return sum;
}

/* It spoils the terms. */
static number row_sum(char type, number *terms, int64_t count)
{
    if (count <= 256)
        return in_order(type, terms, count, 1);
    if (count <= 1024)
        return by_lanes(type, terms, count);
    int64_t pieces = 0;
    for (int64_t at = 0; at < count; at += 1024) {
        const int64_t length = count - at < 1024 ? count - at : 1024;
        terms[pieces++] = length <= 256 ? in_order(type, terms + at, length, 1) : by_lanes(type, terms + at, length);
    }
    return by_lanes(type, terms, pieces);
}

void multiply_by_the_manual(const host_csr *m, const void *alpha, const void *x, int64_t incx, const void *beta,
                            void *y, int64_t incy)
{
    const char type = m->type;
    const number a = number_at(type, alpha, 0), b = number_at(type, beta, 0);
    number *terms = calloc(m->nnz + 1, sizeof *terms);
    assert_non_null(terms);
    for (int64_t i = 0; i < m->nnz; i++)
        if (m->columns[i] >= 0 && m->columns[i] < m->cols)
            terms[i] = product_of(type, number_at(type, m->values, i),
                                  number_at(type, x, place_of(m->columns[i], m->cols, incx)));
    for (int64_t row = 0; row < m->rows; row++) {
        const int64_t at = place_of(row, m->rows, incy), from = m->offsets[row];
        number result = scaled_by(type, a, row_sum(type, terms + from, m->offsets[row + 1] - from));
        if (b.re != 0 || b.im != 0)
            result = sum_of(type, result, scaled_by(type, b, number_at(type, y, at)));
        for (int part = 0; part < parts_of(type); part++)
            set_real(type, y, at * parts_of(type) + part, part ? result.im : result.re);
    }
    free(terms);
}

static const double zero[2];

static const void *one_of(vecblas_type type)
{
    static const float single[2] = {1};
    static const double wide[2] = {1};
    return type == VECBLAS_TYPE_FLOAT || type == VECBLAS_TYPE_COMPLEX_FLOAT ? (const void *)single : wide;
}

vecblas_status multiply_on(vecblas_handle on, vecblas_csr_prepared prepared, const vecblas_csr *a, const void *x,
                           void *y)
{
    return vecblas_csr_multiply(on, prepared, (vecblas_operand){one_of(a->type), a->type, VECBLAS_ROLE_HOST_SCALAR}, a,
                                a->cols, (vecblas_operand){x, a->type, VECBLAS_ROLE_VECTOR, 1},
                                (vecblas_operand){zero, a->type, VECBLAS_ROLE_HOST_SCALAR}, a->rows,
                                (vecblas_operand){y, a->type, VECBLAS_ROLE_VECTOR, 1});
}

void *wanted_product(const host_csr *m, const void *x)
{
    void *y = on_host(m->rows * element_size(m->type));
    multiply_by_the_manual(m, one_of(type_named(m->type)), x, 1, zero, y, 1);
    return y;
}
