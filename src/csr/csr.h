/* What the CSR routines share. */
#ifndef VB_CSR_CSR_H
#define VB_CSR_CSR_H

#include "core/check.h"
#include "core/launch.h"

/* A call's operands are the matrix's arrays, and then up to two more. */
enum { VB_CSR_OFFSETS, VB_CSR_COLUMNS, VB_CSR_VALUES, VB_CSR_ARRAYS, VB_CSR_OPERANDS = VB_CSR_ARRAYS + 2 };

/* A call's details. */
typedef struct {
    const vecblas_csr *a;
    vb_column_rule rule;     /* of a validation */
    vecblas_csr_order order; /* as that was asked for */
    bool real_factors;       /* of a scaling */
    vecblas_matrix dense;    /* of an expansion */
    FILE *file;              /* to print to */
} vb_csr_details;

/* A prepared matrix. Its tiles are in the back end's memory, and a CPU has none. */
struct vecblas_csr_structure {
    const vb_backend *backend;
    int64_t rows, cols, nnz;
    vb_csr_tile *tiles;
    int64_t tile_count, pieces; /* the pieces come first */
    uint32_t split_rows;
};

static inline const vecblas_csr *vb_csr_of(const vb_job *job)
{
    return ((const vb_csr_details *)job->call->details)->a;
}
static inline bool vb_has_tiles(const vb_job *job) { return vb_runs(&job->handle->device, VB_PATH_csr_tiles32); }
static inline bool vb_has_index64(const vecblas_csr *a) { return a->index_type == VECBLAS_INDEX_TYPE_INT64; }
static inline size_t vb_index_bytes(const vecblas_csr *a) { return vb_has_index64(a) ? 8 : 4; }

/* Runs `work` on a call with these two further operands, which have only their arguments and names yet. */
vecblas_status vb_run_csr(vecblas_handle handle, const char *routine, const vb_csr_details *details, vb_operand first,
                          vb_operand second, vecblas_status (*work)(vb_job *job));

/* Checks what needs no handle, and describes the arrays. */
vecblas_status vb_check_csr_shape(const char *routine, const vecblas_csr *a, vb_operand arrays[VB_CSR_ARRAYS]);

/* Checks the view, and that its arrays can be read. An empty array is not touched. */
vecblas_status vb_check_csr(const vb_job *job);

/* Checks the content of a checked view's index arrays. Sets the fault's row and entry, where it has them. */
vecblas_status vb_csr_validate(vb_job *job, int64_t *row, int64_t *entry);

/* Brings `count` indices from place `first` of one of the index arrays to the host. */
vecblas_status vb_csr_fetch(vb_job *job, const void *array, int64_t first, int64_t count, int64_t *indices);

/* That it is not NULL, and belongs to the job's back end. */
vecblas_status vb_check_prepared(const vb_job *job, vecblas_csr_prepared prepared);

/* The planners. The third delivers the first fault's number, or -1. */
bool vb_plan_csr_scaling(const vb_job *job, vb_plan *plan);
bool vb_plan_csr_expansion(const vb_job *job, vb_plan *plan);
bool vb_plan_csr_validation(const vb_job *job, vb_plan *plan);

#endif
