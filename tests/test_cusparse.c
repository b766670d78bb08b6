/* The sparse product beside cuSPARSE's, on the same arrays. They differ by the order of their additions. */
#include "products.h"

#if HAVE_CUSPARSE
#include "cusparse_product.h"

static void compare(uint64_t *seed, const host_csr *m)
{
    const char type = m->type;
    const int64_t bytes = m->rows * element_size(type), parts = parts_of(type);
    const vecblas_csr a = view_on_device(m, random_in(seed, 0, 1), random_in(seed, 0, 1));
    const void *alpha = random_elements(seed, type, 1, UNIFORM), *beta = random_elements(seed, type, 1, UNIFORM);
    void *got = random_elements(seed, type, m->rows, UNIFORM), *wanted = on_host(bytes);
    void *x = on_device(random_elements(seed, type, m->cols, UNIFORM), bytes);
    void *ours = on_device(got, bytes), *theirs = on_device(got, bytes);

    vecblas_csr_prepared prepared;
    ok(vecblas_csr_prepare(handle, &a, &prepared));
    ok(vecblas_csr_multiply(handle, prepared, (vecblas_operand){alpha, a.type, VECBLAS_ROLE_HOST_SCALAR}, &a, a.cols,
                            (vecblas_operand){x, a.type, VECBLAS_ROLE_VECTOR, 1},
                            (vecblas_operand){beta, a.type, VECBLAS_ROLE_HOST_SCALAR}, a.rows,
                            (vecblas_operand){ours, a.type, VECBLAS_ROLE_VECTOR, 1}));
    ok(vecblas_csr_release(handle, prepared));
    cusparse_product product = {CUSPARSE_SPMV_CSR_ALG1, alpha, beta};
    cuda_ok(start_cusparse(&product, NULL, &a, x, theirs) || call_cusparse(&product));
    download(got, ours, bytes);
    download(wanted, theirs, bytes);
    cuda_ok(end_cusparse(&product));

    for (int64_t row = 0; row < m->rows; row++) {
        double mass = 1;
        for (int64_t i = m->offsets[row] * parts; i < m->offsets[row + 1] * parts; i++)
            mass += fabs(get_real(type, m->values, i));
        const double slack = 16 * mass * (real_size(type) == 4 ? FLT_EPSILON : DBL_EPSILON);
        for (int64_t i = row * parts; i < (row + 1) * parts; i++)
            if (!(fabs(get_real(type, got, i) - get_real(type, wanted, i)) <= slack))
                fail_msg("type %c, row %" PRId64 ": %a, but cuSPARSE has %a", type, row, get_real(type, got, i),
                         get_real(type, wanted, i));
    }
}
#endif

static void products_agree_to_rounding(void **state)
{
#if HAVE_CUSPARSE
    uint64_t seed = options.seed;
    for (sparse_kind kind = 0; kind < SPARSE_KINDS; kind++) {
        EACH_OF(char, type, 's', 'd', 'c', 'z') {
            const host_csr m = generated_matrix(type, kind, 20000);
            compare(&seed, &m);
            release_test_memory();
        }
    }
#else
    skip();
#endif
}

TEST_GROUP(cusparse, TEST(products_agree_to_rounding))
