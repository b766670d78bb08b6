/* cuSPARSE's product of a view and a contiguous vector, with its preprocessing. Each function gives 0 or an error. */
#ifndef CUSPARSE_PRODUCT_H
#define CUSPARSE_PRODUCT_H

#include <cuda_runtime_api.h>
#include <cusparse.h>
#include <vecblas/vecblas.h>

/* The caller sets the first three. The scalars are on the host. */
typedef struct {
    cusparseSpMVAlg_t algorithm;
    const void *alpha, *beta;

    cusparseHandle_t handle;
    cusparseSpMatDescr_t a;
    cusparseDnVecDescr_t x, y;
    cudaDataType type;
    void *buffer;
} cusparse_product;

#define PRODUCT_ARGUMENTS(p) \
    (p)->handle, CUSPARSE_OPERATION_NON_TRANSPOSE, (p)->alpha, (p)->a, (p)->x, (p)->beta, (p)->y, (p)->type, \
        (p)->algorithm

static inline int start_cusparse(cusparse_product *p, cudaStream_t stream, const vecblas_csr *a, void *x, void *y)
{
    static const cudaDataType types[] = {CUDA_R_32F, CUDA_R_64F, CUDA_C_32F, CUDA_C_64F};
    const cusparseIndexType_t index =
        a->index_type == VECBLAS_INDEX_TYPE_INT64 ? CUSPARSE_INDEX_64I : CUSPARSE_INDEX_32I;
    const cusparseIndexBase_t base = a->index_base ? CUSPARSE_INDEX_BASE_ONE : CUSPARSE_INDEX_BASE_ZERO;
    size_t bytes = 0;
    p->type = types[a->type];
    return cusparseCreate(&p->handle) || cusparseSetStream(p->handle, stream) ||
           cusparseCreateCsr(&p->a, a->rows, a->cols, a->nnz, (void *)a->row_offsets, (void *)a->col_indices, a->values,
                             index, index, base, p->type) ||
           cusparseCreateDnVec(&p->x, a->cols, x, p->type) || cusparseCreateDnVec(&p->y, a->rows, y, p->type) ||
           cusparseSpMV_bufferSize(PRODUCT_ARGUMENTS(p), &bytes) || cudaMalloc(&p->buffer, bytes + 1) ||
           cusparseSpMV_preprocess(PRODUCT_ARGUMENTS(p), p->buffer);
}

static inline int call_cusparse(const cusparse_product *p)
{
    return (int)cusparseSpMV(PRODUCT_ARGUMENTS(p), p->buffer);
}

static inline int end_cusparse(const cusparse_product *p)
{
    return cudaFree(p->buffer) || cusparseDestroyDnVec(p->x) || cusparseDestroyDnVec(p->y) ||
           cusparseDestroySpMat(p->a) || cusparseDestroy(p->handle);
}

#endif
