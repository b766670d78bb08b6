/* Formulas: a few lines of C-like arithmetic on vectors and scalars, run in as few passes over memory as they allow.
 * The manual describes the language. */
#ifndef VECBLAS_FORMULA_H
#define VECBLAS_FORMULA_H

#include "core.h"

#ifdef __cplusplus
extern "C" {
#endif

/* It belongs to no handle and never changes. Threads may share it, and it may be destroyed while its work is in
 * flight or in a graph. */
typedef struct vecblas_formula_code *vecblas_formula;

/* A vector's lowest address and its stride, or a scalar's address. A scalar's inc is ignored. */
typedef struct {
    const void *data;
    int64_t inc;
} vecblas_arg;

VECBLAS_API vecblas_status vecblas_formula_create(vecblas_formula *formula, const char *source);
/* Destroying NULL does nothing. */
VECBLAS_API vecblas_status vecblas_formula_destroy(vecblas_formula formula);

/* `args` are in the order of the declarations. The call waits only if it assigns a scalar on the host. */
VECBLAS_API vecblas_status vecblas_formula_run(vecblas_handle handle, vecblas_formula formula, int64_t n,
                                               int64_t arg_count, const vecblas_arg *args);

/* Only during a stream capture: records a node that gives a cudaGraphConditionalHandle its value, from a scalar that
 * is on the device in either pointer mode. 0 and NaN are false. A switch takes the case of that whole number. */
VECBLAS_API vecblas_status vecblas_sset_conditional(vecblas_handle handle, unsigned long long conditional,
                                                    const float *value);
VECBLAS_API vecblas_status vecblas_dset_conditional(vecblas_handle handle, unsigned long long conditional,
                                                    const double *value);

#ifdef __cplusplus
}
#endif
#endif
