/* A square sparse matrix of doubles in the back end's memory, ready for products. */
#ifndef SPARSE_H
#define SPARSE_H

#include "example.h"

typedef struct {
    vecblas_csr view;
    vecblas_csr_prepared prepared;
} sparse;

static inline void *upload_indices(vecblas_handle handle, int64_t n, const int32_t *host)
{
    void *device = NULL;
    check(vecblas_malloc(handle, &device, (size_t)n * sizeof *host));
    check(vecblas_set_vector(handle, n, sizeof *host, host, 1, device, 1));
    return device;
}

static inline sparse upload_sparse(vecblas_handle handle, int n, const int32_t *offsets, const int32_t *columns,
                                   const double *values)
{
    const int nnz = offsets[n];
    sparse a;
    check(vecblas_csr_view(n, n, nnz, upload_indices(handle, n + 1, offsets), upload_indices(handle, nnz, columns),
                           upload(handle, nnz, values), VECBLAS_INDEX_TYPE_INT32, VECBLAS_INDEX_BASE_ZERO,
                           VECBLAS_TYPE_DOUBLE, &a.view));
    check(vecblas_csr_prepare(handle, &a.view, &a.prepared));
    return a;
}

/* y = alpha A x + beta y */
static inline void multiply(vecblas_handle handle, double alpha, const sparse *a, const double *x, double beta,
                            double *y)
{
    check(vecblas_csr_multiply(handle, a->prepared, VECBLAS_HOST_SCALAR(&alpha), &a->view, a->view.cols,
                               VECBLAS_VECTOR(x, 1), VECBLAS_HOST_SCALAR(&beta), a->view.rows, VECBLAS_VECTOR(y, 1)));
}

static inline void free_sparse(vecblas_handle handle, const sparse *a)
{
    check(vecblas_csr_release(handle, a->prepared));
    check(vecblas_free(handle, (void *)a->view.row_offsets));
    check(vecblas_free(handle, (void *)a->view.col_indices));
    check(vecblas_free(handle, a->view.values));
}

#endif
