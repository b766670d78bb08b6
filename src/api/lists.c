/* Typed entry points of the calls on lists. The last operand of each is left for its list. */
#include "lists/lists.h"
#include "api/rows.h"

/* The shapes of argument list. */
#define MDOT(name, op, type) \
    ROW(name, \
        (vecblas_handle handle, int64_t n, int64_t k, const ELEMENT(type) *const *xs, int64_t incx, IN(type, y), \
         SCALAR(type) * results), \
        vb_mdot(handle, &(vb_call){__func__, VB_OF(op, type), n, k, \
                                   OPERANDS({NULL, incx}, VECTOR(y), {results}, {NULL}), .details = xs}))

#define MAXPY(name, type) \
    ROW(name, \
        (vecblas_handle handle, int64_t n, int64_t k, const SCALAR(type) * alpha, const SCALAR(type) * coefs, \
         const ELEMENT(type) *const *xs, int64_t incx, const SCALAR(type) * beta, OUT(type, y)), \
        vb_maxpy(handle, \
                 &(vb_call){__func__, VB_OF(maxpy, type), n, k, \
                            OPERANDS({alpha}, {beta}, {NULL, incx}, VECTOR(y), {coefs}, {NULL}), .details = xs}))

#define GATHER(name, op, type) \
    ROW(name, (vecblas_handle handle, int64_t n, const vecblas_indices *at, ROWS_IN(type, x), ROWS_OUT(type, y)), \
        vb_index(handle, &(vb_call){__func__, VB_OP_##op, VB_##type, n, \
                                    .operands = OPERANDS(ROWS(x), ROWS(y), {NULL}), .details = &(vb_indexed){at}}))

#define LASWP(name, type) \
    ROW(name, \
        (vecblas_handle handle, int64_t n, ELEMENT(type) * a, int64_t inc, int64_t dist, int64_t first, \
         const vecblas_indices *pivots, int direction), \
        vb_index(handle, \
                 &(vb_call){__func__, VB_OP_laswp, VB_##type, n, .operands = OPERANDS({a, inc, dist}, {NULL}, {NULL}), \
                            .details = &(vb_indexed){pivots, first, direction}}))

GATHER(vecblas_sgather, gather, S)
GATHER(vecblas_dgather, gather, D)
GATHER(vecblas_cgather, gather, C)
GATHER(vecblas_zgather, gather, Z)
GATHER(vecblas_hgather, gather, H)
GATHER(vecblas_bfgather, gather, BF)

GATHER(vecblas_sscatter, scatter, S)
GATHER(vecblas_dscatter, scatter, D)
GATHER(vecblas_cscatter, scatter, C)
GATHER(vecblas_zscatter, scatter, Z)
GATHER(vecblas_hscatter, scatter, H)
GATHER(vecblas_bfscatter, scatter, BF)

LASWP(vecblas_slaswp, S)
LASWP(vecblas_dlaswp, D)
LASWP(vecblas_claswp, C)
LASWP(vecblas_zlaswp, Z)

MDOT(vecblas_smdot, dot, S)
MDOT(vecblas_dmdot, dot, D)
MDOT(vecblas_cmdotc, dotc, C)
MDOT(vecblas_zmdotc, dotc, Z)

MAXPY(vecblas_smaxpy, S)
MAXPY(vecblas_dmaxpy, D)
MAXPY(vecblas_cmaxpy, C)
MAXPY(vecblas_zmaxpy, Z)
