/* Typed entry points of the batches. */
#include "api/rows.h"
#include "map/map.h"
#include "reduce/reduce.h"

/* The shapes of argument list. */
#define SWAP(name, type) \
    ROW(name, (vecblas_handle handle, int64_t n, ROWS_OUT(type, x), ROWS_OUT(type, y), int64_t batch_count), \
        vb_map(handle, BATCH(VB_OF_PATH(swap, type, rows), ROWS(x), ROWS(y))))

#define COPY(name, type) \
    ROW(name, (vecblas_handle handle, int64_t n, ROWS_IN(type, x), ROWS_OUT(type, y), int64_t batch_count), \
        vb_map(handle, BATCH(VB_OF_PATH(copy, type, rows), ROWS(x), ROWS(y))))

#define ALPHA_X(name, op, type, ALPHA) \
    ROW(name, (vecblas_handle handle, int64_t n, const ALPHA(type) * alpha, ROWS_OUT(type, x), int64_t batch_count), \
        vb_map(handle, BATCH(VB_OF_PATH(op, type, rows), {alpha}, ROWS(x))))

#define AXPY(name, type) \
    ROW(name, \
        (vecblas_handle handle, int64_t n, const SCALAR(type) * alpha, ROWS_IN(type, x), ROWS_OUT(type, y), \
         int64_t batch_count), \
        vb_map(handle, BATCH(VB_OF_PATH(axpy, type, rows), {alpha}, ROWS(x), ROWS(y))))

#define DOT(name, op, type) \
    ROW(name, \
        (vecblas_handle handle, int64_t n, ROWS_IN(type, x), ROWS_IN(type, y), int64_t batch_count, \
         SCALAR(type) * result), \
        vb_reduce(handle, BATCH(VB_OF_PATH(op, type, reduce_rows), ROWS(x), ROWS(y), {result})))

#define X_RESULT(name, op, type, RESULT) \
    ROW(name, (vecblas_handle handle, int64_t n, ROWS_IN(type, x), int64_t batch_count, RESULT(type) * result), \
        vb_reduce(handle, BATCH(VB_OF_PATH(op, type, reduce_rows), ROWS(x), {result})))

#define AXPY_EACH(name, type) \
    ROW(name, \
        (vecblas_handle handle, int64_t n, IN(type, alpha), ROWS_IN(type, x), ROWS_OUT(type, y), int64_t batch_count), \
        vb_map_each(handle, BATCH(VB_OF_PATH(axpy, type, each), VECTOR(alpha), ROWS(x), ROWS(y))))

#define ALPHA_X_EACH(name, op, type, ALPHA) \
    ROW(name, \
        (vecblas_handle handle, int64_t n, const ALPHA(type) * alpha, int64_t incalpha, ROWS_OUT(type, x), \
         int64_t batch_count), \
        vb_map_each(handle, BATCH(VB_OF_PATH(op, type, each), VECTOR(alpha), ROWS(x))))

SWAP(vecblas_sswap_strided_batched, S)
SWAP(vecblas_dswap_strided_batched, D)
SWAP(vecblas_cswap_strided_batched, C)
SWAP(vecblas_zswap_strided_batched, Z)

COPY(vecblas_scopy_strided_batched, S)
COPY(vecblas_dcopy_strided_batched, D)
COPY(vecblas_ccopy_strided_batched, C)
COPY(vecblas_zcopy_strided_batched, Z)

ALPHA_X(vecblas_sscal_strided_batched, scal, S, SCALAR)
ALPHA_X(vecblas_dscal_strided_batched, scal, D, SCALAR)
ALPHA_X(vecblas_cscal_strided_batched, scal, C, SCALAR)
ALPHA_X(vecblas_zscal_strided_batched, scal, Z, SCALAR)
ALPHA_X(vecblas_csscal_strided_batched, scal_real, C, REAL)
ALPHA_X(vecblas_zdscal_strided_batched, scal_real, Z, REAL)

ALPHA_X(vecblas_sdiv_strided_batched, div, S, SCALAR)
ALPHA_X(vecblas_ddiv_strided_batched, div, D, SCALAR)
ALPHA_X(vecblas_cdiv_strided_batched, div, C, SCALAR)
ALPHA_X(vecblas_zdiv_strided_batched, div, Z, SCALAR)
ALPHA_X(vecblas_csdiv_strided_batched, div_real, C, REAL)
ALPHA_X(vecblas_zddiv_strided_batched, div_real, Z, REAL)

AXPY(vecblas_saxpy_strided_batched, S)
AXPY(vecblas_daxpy_strided_batched, D)
AXPY(vecblas_caxpy_strided_batched, C)
AXPY(vecblas_zaxpy_strided_batched, Z)

DOT(vecblas_sdot_strided_batched, dot, S)
DOT(vecblas_ddot_strided_batched, dot, D)
DOT(vecblas_cdotu_strided_batched, dot, C)
DOT(vecblas_zdotu_strided_batched, dot, Z)
DOT(vecblas_cdotc_strided_batched, dotc, C)
DOT(vecblas_zdotc_strided_batched, dotc, Z)

X_RESULT(vecblas_snrm2_strided_batched, nrm2, S, REAL)
X_RESULT(vecblas_dnrm2_strided_batched, nrm2, D, REAL)
X_RESULT(vecblas_scnrm2_strided_batched, nrm2, C, REAL)
X_RESULT(vecblas_dznrm2_strided_batched, nrm2, Z, REAL)

X_RESULT(vecblas_sasum_strided_batched, asum, S, REAL)
X_RESULT(vecblas_dasum_strided_batched, asum, D, REAL)
X_RESULT(vecblas_scasum_strided_batched, asum, C, REAL)
X_RESULT(vecblas_dzasum_strided_batched, asum, Z, REAL)

X_RESULT(vecblas_isamax_strided_batched, iamax, S, INDEX)
X_RESULT(vecblas_idamax_strided_batched, iamax, D, INDEX)
X_RESULT(vecblas_icamax_strided_batched, iamax, C, INDEX)
X_RESULT(vecblas_izamax_strided_batched, iamax, Z, INDEX)

AXPY_EACH(vecblas_saxpy_each, S)
AXPY_EACH(vecblas_daxpy_each, D)
AXPY_EACH(vecblas_caxpy_each, C)
AXPY_EACH(vecblas_zaxpy_each, Z)

ALPHA_X_EACH(vecblas_sscal_each, scal, S, SCALAR)
ALPHA_X_EACH(vecblas_dscal_each, scal, D, SCALAR)
ALPHA_X_EACH(vecblas_cscal_each, scal, C, SCALAR)
ALPHA_X_EACH(vecblas_zscal_each, scal, Z, SCALAR)
ALPHA_X_EACH(vecblas_csscal_each, scal_real, C, REAL)
ALPHA_X_EACH(vecblas_zdscal_each, scal_real, Z, REAL)

ALPHA_X_EACH(vecblas_sdiv_each, div, S, SCALAR)
ALPHA_X_EACH(vecblas_ddiv_each, div, D, SCALAR)
ALPHA_X_EACH(vecblas_cdiv_each, div, C, SCALAR)
ALPHA_X_EACH(vecblas_zdiv_each, div, Z, SCALAR)
ALPHA_X_EACH(vecblas_csdiv_each, div_real, C, REAL)
ALPHA_X_EACH(vecblas_zddiv_each, div_real, Z, REAL)
