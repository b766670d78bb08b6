/* Sparse products: a matrix and its vectors on both sides, and the oracle. */
#ifndef PRODUCTS_H
#define PRODUCTS_H

#include "cases.h"
#include "sparse.h"

/* On the host, with indices from 0. An entry whose column is out of range counts for nothing. */
typedef struct {
    char type;
    int64_t rows, cols, nnz, *offsets, *columns;
    void *values;
} host_csr;

/* All memory here lasts to the end of the test. The first has random columns, and no values yet. */
host_csr rows_of_lengths(uint64_t *seed, char type, int64_t rows, int64_t cols, const int64_t *lengths);
host_csr generated_matrix(char type, sparse_kind kind, int32_t rows);
void *random_elements(uint64_t *seed, char type, int64_t n, data_kind data);
void *stored_indices(const int64_t *indices, int64_t count, vecblas_index_type type, vecblas_index_base base);
vecblas_csr view_on_device(const host_csr *m, vecblas_index_type index_type, vecblas_index_base base);

/* y = alpha m x + beta y, in the order that the manual gives. */
void multiply_by_the_manual(const host_csr *m, const void *alpha, const void *x, int64_t incx, const void *beta,
                            void *y, int64_t incy);

static inline vecblas_type type_named(char type) { return (vecblas_type)(strchr("sdcz", type) - "sdcz"); }

/* y = a x, on contiguous vectors; and what that should leave in y. */
vecblas_status multiply_on(vecblas_handle on, vecblas_csr_prepared prepared, const vecblas_csr *a, const void *x,
                           void *y);
void *wanted_product(const host_csr *m, const void *x);

#endif
