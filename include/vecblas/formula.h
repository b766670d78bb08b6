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

/* An argument as a formula declares it. */
typedef struct {
    const char *name;
    vecblas_type type;
    int is_vector, is_read, is_written;
} vecblas_parameter;

/* A scalar's role says where it lies, whatever the pointer mode. The device is the handle's back end. */
typedef enum { VECBLAS_ROLE_VECTOR = 1, VECBLAS_ROLE_HOST_SCALAR = 2, VECBLAS_ROLE_DEVICE_SCALAR = 3 } vecblas_role;

/* `data` is a scalar, or a vector's lowest address, in a batch's first member. A scalar's inc is ignored. */
typedef struct {
    const void *data;
    vecblas_type type;
    vecblas_role role;
    int64_t inc, dist; /* in elements; dist is from one member of a batch to the next */
    int is_const;
} vecblas_operand;

/* An operand without its type. A scalar lies where the pointer mode says, and its inc is ignored. */
typedef struct {
    const void *data;
    int64_t inc;
} vecblas_arg;

VECBLAS_API vecblas_status vecblas_formula_create(vecblas_formula *formula, const char *source);
/* Destroying NULL does nothing. */
VECBLAS_API vecblas_status vecblas_formula_destroy(vecblas_formula formula);

/* In the order of the declarations. They last as long as the formula does. */
VECBLAS_API vecblas_status vecblas_formula_parameters(vecblas_formula formula, int64_t *count,
                                                      const vecblas_parameter **parameters);

/* Runs the formula on each member of a batch. `operands` are in the order of the declarations, and are checked against
 * them. The call waits only if it assigns a scalar on the host. */
VECBLAS_API vecblas_status vecblas_formula_apply(vecblas_handle handle, vecblas_formula formula, int64_t n,
                                                 int64_t batch_count, int64_t operand_count,
                                                 const vecblas_operand *operands);

/* The same for one member, with no types to check. */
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
