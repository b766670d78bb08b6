/* Typed entry points are rows: a shape of argument list, the routine's whole name, its operation and its type. The
 * compiler holds each to its prototype in include/vecblas/. */
#ifndef VB_API_ROWS_H
#define VB_API_ROWS_H

#include "core/call.h"

/* For each type: an element; one in arithmetic, as a scalar or a sum is; a real there; and an index. */
#define ELEMENT_S float
#define ELEMENT_D double
#define ELEMENT_C vecblas_complex_float
#define ELEMENT_Z vecblas_complex_double
#define ELEMENT_H vecblas_half
#define ELEMENT_BF vecblas_bfloat16

#define SCALAR_S float
#define SCALAR_D double
#define SCALAR_C vecblas_complex_float
#define SCALAR_Z vecblas_complex_double
#define SCALAR_H float
#define SCALAR_BF float

#define REAL_S float
#define REAL_D double
#define REAL_C float
#define REAL_Z double
#define REAL_H float
#define REAL_BF float

#define ELEMENT(type) ELEMENT_##type
#define SCALAR(type) SCALAR_##type
#define REAL(type) REAL_##type
#define INDEX(type) int64_t

/* Parameters. NOLINTBEGIN(bugprone-macro-parentheses): they are declarations. */
#define IN(type, x) const ELEMENT(type) * x, int64_t inc##x
#define OUT(type, x) ELEMENT(type) * x, int64_t inc##x
#define ROWS_IN(type, x) IN(type, x), int64_t dist##x
#define ROWS_OUT(type, x) OUT(type, x), int64_t dist##x
/* NOLINTEND(bugprone-macro-parentheses) */

/* Their operands. */
#define OPERANDS(...) ((vb_operand[]){__VA_ARGS__})
/* clang-format off */
#define VECTOR(x) {x, inc##x}
#define ROWS(x) {x, inc##x, dist##x}
/* clang-format on */

/* A row defines `name`. `what` is an operation and a type. */
#define ROW(name, parameters, ...) \
    vecblas_status name parameters { return __VA_ARGS__; }
#define SINGLE(what, ...) (&(vb_call){__func__, what, n, 1, OPERANDS(__VA_ARGS__)})
#define BATCH(what, ...) \
    (&(vb_call){__func__, what, n, batch_count, OPERANDS(__VA_ARGS__), .is_batch = true, .plain_strides = true})

#endif
