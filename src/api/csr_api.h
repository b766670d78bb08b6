/* What the CSR routines share. */
#ifndef VB_CSR_API_H
#define VB_CSR_API_H

#include "check.h"

enum { VB_CSR_OFFSETS, VB_CSR_COLUMNS, VB_CSR_VALUES, VB_CSR_ARRAYS };

static inline size_t vb_index_bytes(const vecblas_csr *a) { return a->index_type == VECBLAS_INDEX_TYPE_INT64 ? 8 : 4; }

/* Checks a view and that its arrays can be reached. An empty array's region has n = 0. */
vecblas_status vb_check_csr(const vb_job *job, const vecblas_csr *a, vb_region arrays[VB_CSR_ARRAYS]);

/* A plan over a checked view, short of its other operands and its grid. */
vb_plan vb_csr_start_plan(vb_op op, const vecblas_csr *a);

/* Checks the view and the content of its index arrays. Sets the fault's row and entry, where it has them. */
vecblas_status vb_csr_validate(vb_job *job, const vecblas_csr *a, bool sorted, int64_t *row, int64_t *entry);

/* Brings `count` indices from place `first` of one of a's index arrays to the host. */
vecblas_status vb_csr_fetch(vb_job *job, const vecblas_csr *a, const void *array, int64_t first, int64_t count,
                            int64_t *indices);

/* Ends the job. The trace shows the view, then `rest`. */
vecblas_status vb_csr_end(vb_job *job, vecblas_status status, const vecblas_csr *a, const char *rest);

#endif
