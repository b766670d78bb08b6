/* What the CSR routines share. */
#ifndef VB_CSR_CSR_H
#define VB_CSR_CSR_H

#include "core/check.h"

enum { VB_CSR_OFFSETS, VB_CSR_COLUMNS, VB_CSR_VALUES, VB_CSR_ARRAYS };

static inline bool vb_has_index64(const vecblas_csr *a) { return a->index_type == VECBLAS_INDEX_TYPE_INT64; }
static inline size_t vb_index_bytes(const vecblas_csr *a) { return vb_has_index64(a) ? 8 : 4; }

/* Checks a view and that its arrays can be reached. An empty array's region has n = 0. */
vecblas_status vb_check_csr(const vb_job *job, const vecblas_csr *a, vb_region arrays[VB_CSR_ARRAYS]);

/* A kernel's argument for a checked view, short of its other operands. */
static inline vb_csr_arg vb_csr_arg_of(const vecblas_csr *a)
{
    return (vb_csr_arg){a->rows, a->cols, a->nnz, a->index_base, a->row_offsets, a->col_indices, a->values};
}

/* Checks the view and the content of its index arrays. Sets the fault's row and entry, where it has them. */
vecblas_status vb_csr_validate(vb_job *job, const vecblas_csr *a, vb_column_rule rule, int64_t *row, int64_t *entry);

/* Brings `count` indices from place `first` of one of a's index arrays to the host. */
vecblas_status vb_csr_fetch(vb_job *job, const vecblas_csr *a, const void *array, int64_t first, int64_t count,
                            int64_t *indices);

/* Ends the job. The trace shows the view, then `rest`. */
vecblas_status vb_csr_end(vb_job *job, vecblas_status status, const vecblas_csr *a, const char *rest);

#endif
