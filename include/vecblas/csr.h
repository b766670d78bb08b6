/* Views of compressed sparse row matrices, laid out as cuSPARSE expects, and their product with a vector. */
#ifndef VECBLAS_CSR_H
#define VECBLAS_CSR_H

#include "formula.h"
#include "matrix.h"

#include <stdio.h>

#ifdef __cplusplus
extern "C" {
#endif

/* What validation asks of the columns within a row. Neither allows the same column twice running. */
typedef enum { VECBLAS_CSR_ORDER_ANY = 0, VECBLAS_CSR_ORDER_ASCENDING = 1 } vecblas_csr_order;

/* A shape over arrays that the caller owns. `nnz, values, 1` is a vector for any routine. */
typedef struct {
    int64_t rows, cols, nnz;
    const void *row_offsets; /* rows + 1 of them; may be NULL if there are no rows */
    const void *col_indices; /* nnz of them; entries that repeat a row's column add up */
    void *values;
    vecblas_index_type index_type;
    vecblas_index_base index_base;
    vecblas_type type;
} vecblas_csr;

VECBLAS_API vecblas_status vecblas_csr_view(int64_t rows, int64_t cols, int64_t nnz, const void *row_offsets,
                                            const void *col_indices, void *values, vecblas_index_type index_type,
                                            vecblas_index_base index_base, vecblas_type type, vecblas_csr *view);
/* A view with a's structure and other values of the same type. */
VECBLAS_API vecblas_status vecblas_csr_with_values(const vecblas_csr *a, void *values, vecblas_csr *view);

/* Checks the index arrays where they lie, and waits. A fault is an invalid value. bad_row and bad_entry, on the
 * host and optional, get the first fault's place, counted from 0, or -1. Offsets are checked before entries. */
VECBLAS_API vecblas_status vecblas_csr_validate(vecblas_handle handle, const vecblas_csr *a, vecblas_csr_order order,
                                                int64_t *bad_row, int64_t *bad_entry);

/* What products need to know of a structure. It never changes, so any threads and streams may use it at once. */
typedef struct vecblas_csr_structure *vecblas_csr_prepared;

/* Validates a, whose columns may repeat, and waits. The result serves every view with a's offsets and shape. */
VECBLAS_API vecblas_status vecblas_csr_prepare(vecblas_handle handle, const vecblas_csr *a,
                                               vecblas_csr_prepared *prepared);
/* Waits for the handle's stream. Products on other streams, and in graphs, must have ended. It takes NULL too. */
VECBLAS_API vecblas_status vecblas_csr_release(vecblas_handle handle, vecblas_csr_prepared prepared);

/* y = alpha a x + beta y. With a zero beta, y is not read. The operands are made as a formula's are, and have a's type.
 * nx and ny are the vectors' lengths. The scalars are both on the host or both on the device, in any pointer mode. */
VECBLAS_API vecblas_status vecblas_csr_multiply(vecblas_handle handle, vecblas_csr_prepared prepared,
                                                vecblas_operand alpha, const vecblas_csr *a, int64_t nx,
                                                vecblas_operand x, vecblas_operand beta, int64_t ny, vecblas_operand y);

/* a(i, j) = r[i] * a(i, j) * c[j]. The factors have a's type, and either vector may be NULL for ones. */
VECBLAS_API vecblas_status vecblas_csr_scale(vecblas_handle handle, const vecblas_csr *a, const void *r, int64_t incr,
                                             const void *c, int64_t incc);
/* The same with real factors of a's precision. */
VECBLAS_API vecblas_status vecblas_csr_scale_real(vecblas_handle handle, const vecblas_csr *a, const void *r,
                                                  int64_t incr, const void *c, int64_t incc);

/* b = a, with zeros where a has no entry. b has a's type, and its padding is left alone. */
VECBLAS_API vecblas_status vecblas_csr_to_dense(vecblas_handle handle, const vecblas_csr *a, vecblas_layout layout,
                                                void *b, int64_t ldb);

/* Validates a and writes it in Matrix Market coordinate format, with values that read back exactly. Waits. */
VECBLAS_API vecblas_status vecblas_csr_print(vecblas_handle handle, const vecblas_csr *a, FILE *file);

#ifdef __cplusplus
}
#endif
#endif
