/* Formulas: a few lines of C-like arithmetic on vectors and scalars, run in as few passes over memory as they allow.
 * The manual describes the language. */
#ifndef VECBLAS_FORMULA_H
#define VECBLAS_FORMULA_H

#include "core.h"
#include "half.h"
#include "matrix.h"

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

/* Each gives a vecblas_operand with the type and constness of what the pointer points to, and evaluates its arguments
 * once. A pointer to void, or to anything else that has no vecblas_type, does not compile. */
#define VECBLAS_VECTOR(x, inc) VECBLAS_PRIVATE_OPERAND(x, VECBLAS_ROLE_VECTOR, inc, 0)
#define VECBLAS_HOST_SCALAR(a) VECBLAS_PRIVATE_OPERAND(a, VECBLAS_ROLE_HOST_SCALAR, 0, 0)
#define VECBLAS_DEVICE_SCALAR(a) VECBLAS_PRIVATE_OPERAND(a, VECBLAS_ROLE_DEVICE_SCALAR, 0, 0)

/* One for each member of a batch. */
#define VECBLAS_VECTORS(x, inc, dist) VECBLAS_PRIVATE_OPERAND(x, VECBLAS_ROLE_VECTOR, inc, dist)
#define VECBLAS_DEVICE_SCALARS(a, dist) VECBLAS_PRIVATE_OPERAND(a, VECBLAS_ROLE_DEVICE_SCALAR, 0, dist)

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
 * them. The call waits only if it assigns a scalar on the host, or has kernels to build. */
VECBLAS_API vecblas_status vecblas_formula_apply(vecblas_handle handle, vecblas_formula formula, int64_t n,
                                                 int64_t batch_count, int64_t operand_count,
                                                 const vecblas_operand *operands);

/* The same for one member, with no types to check. */
VECBLAS_API vecblas_status vecblas_formula_run(vecblas_handle handle, vecblas_formula formula, int64_t n,
                                               int64_t arg_count, const vecblas_arg *args);

/* formula_apply on arrays of any shape. The first `batch_dims` dimensions number the members, and the rest a member's
 * elements, in row-major order. `strides` has `dims` entries for each operand, in elements, in place of its inc and
 * dist. Each pointer is its operand's lowest address. */
VECBLAS_API vecblas_status vecblas_formula_apply_nd(vecblas_handle handle, vecblas_formula formula, int64_t dims,
                                                    int64_t batch_dims, const int64_t *shape, int64_t operand_count,
                                                    const vecblas_operand *operands, const int64_t *strides);

/* The same on matrices of one size, each of which is one vector, in the order of the first one's layout. The formula's
 * vectors take the matrices in turn, and its scalars the operands. */
VECBLAS_API vecblas_status vecblas_formula_apply_matrices(vecblas_handle handle, vecblas_formula formula,
                                                          int64_t matrix_count, const vecblas_matrix *matrices,
                                                          int64_t operand_count, const vecblas_operand *operands);

/* Only during a stream capture: records a node that gives a cudaGraphConditionalHandle its value, from a scalar that
 * is on the device in either pointer mode. 0 and NaN are false. A switch takes the case of that whole number. */
VECBLAS_API vecblas_status vecblas_sset_conditional(vecblas_handle handle, unsigned long long conditional,
                                                    const float *value);
VECBLAS_API vecblas_status vecblas_dset_conditional(vecblas_handle handle, unsigned long long conditional,
                                                    const double *value);

#ifdef __cplusplus
}
#endif

/* The rest serves the macros above, and may change in any release. */

#ifdef __STDC_NO_COMPLEX__
#define VECBLAS_PRIVATE_C_COMPLEX(ROW)
#else
__extension__ typedef float _Complex vecblas_private_complex_float;
__extension__ typedef double _Complex vecblas_private_complex_double;
#define VECBLAS_PRIVATE_C_COMPLEX(ROW) \
    ROW(vecblas_private_complex_float, VECBLAS_TYPE_COMPLEX_FLOAT) \
    ROW(vecblas_private_complex_double, VECBLAS_TYPE_COMPLEX_DOUBLE)
#endif

/* nvcc, and g++ before 13 except on x86, may define the macro and lack the type. */
#if defined(__FLT16_MANT_DIG__) && !defined(__CUDACC__) && \
    (!defined(__cplusplus) || defined(__clang__) || __GNUC__ >= 13 || defined(__SSE2__))
__extension__ typedef _Float16 vecblas_private_float16;
#define VECBLAS_PRIVATE_FLOAT16(ROW) ROW(vecblas_private_float16, VECBLAS_TYPE_HALF)
#else
#define VECBLAS_PRIVATE_FLOAT16(ROW)
#endif

#ifdef __cplusplus
typedef bool vecblas_private_bool;
#else
typedef _Bool vecblas_private_bool;
#endif

/* Both of the last two have 64 bits wherever vecblas builds. */
#define VECBLAS_PRIVATE_INTEGERS(ROW) \
    ROW(vecblas_private_bool, VECBLAS_TYPE_BOOL) \
    ROW(uint8_t, VECBLAS_TYPE_UINT8) \
    ROW(int32_t, VECBLAS_TYPE_INT32) \
    ROW(long, VECBLAS_TYPE_INT64) \
    ROW(long long, VECBLAS_TYPE_INT64)

#define VECBLAS_PRIVATE_ELEMENTS(ROW) \
    ROW(float, VECBLAS_TYPE_FLOAT) \
    ROW(double, VECBLAS_TYPE_DOUBLE) \
    ROW(vecblas_complex_float, VECBLAS_TYPE_COMPLEX_FLOAT) \
    ROW(vecblas_complex_double, VECBLAS_TYPE_COMPLEX_DOUBLE) \
    ROW(vecblas_half, VECBLAS_TYPE_HALF) \
    ROW(vecblas_bfloat16, VECBLAS_TYPE_BFLOAT16) \
    VECBLAS_PRIVATE_INTEGERS(ROW) \
    VECBLAS_PRIVATE_C_COMPLEX(ROW) \
    VECBLAS_PRIVATE_FLOAT16(ROW)

#ifdef __cplusplus
extern "C++" {
/* It is defined only for the types that an operand can have. vecblas.hpp adds C++'s and CUDA's. */
template <class T> struct vecblas_private_element;

#define VECBLAS_PRIVATE_ELEMENT(T, its_type) \
    template <> struct vecblas_private_element<T> { \
        static const vecblas_type type = its_type; \
        static const int is_const = 0; \
    };
VECBLAS_PRIVATE_ELEMENTS(VECBLAS_PRIVATE_ELEMENT)

template <class T> struct vecblas_private_element<const T> : vecblas_private_element<T> {
    static const int is_const = 1;
};

template <class T> vecblas_operand vecblas_private_operand(T *data, vecblas_role role, int64_t inc, int64_t dist)
{
    typedef vecblas_private_element<T> element;
    const vecblas_operand operand = {data, element::type, role, inc, dist, element::is_const};
    return operand;
}
}
#define VECBLAS_PRIVATE_OPERAND(data, role, inc, dist) vecblas_private_operand(data, role, inc, dist)
#else
/* __extension__ lets C99 have _Generic. Beside a void *, the ?: keeps only the qualifiers of what `data` points to. */
#define VECBLAS_PRIVATE_ELEMENT(T, its_type) , T : its_type /* NOLINT(bugprone-macro-parentheses) */
#define VECBLAS_PRIVATE_TYPE(data) (__extension__ _Generic(*(data)VECBLAS_PRIVATE_ELEMENTS(VECBLAS_PRIVATE_ELEMENT)))
#define VECBLAS_PRIVATE_IS_CONST(data) (__extension__ _Generic(1 ? (data) : (void *)1, const void * : 1, void * : 0))
#define VECBLAS_PRIVATE_OPERAND(data, role, inc, dist) \
    ((vecblas_operand){(data), VECBLAS_PRIVATE_TYPE(data), role, (inc), (dist), VECBLAS_PRIVATE_IS_CONST(data)})
#endif

#endif
