/* The element types. Each has a file here, and kernels/meson.build compiles the kernels once for each. */
#ifndef VB_TYPES_LIST_H
#define VB_TYPES_LIST_H

#include "types/formats.h"

/* name, bytes as stored, bytes of a real in arithmetic and scalars, components, their format. The order is
 * vecblas_type's.
 */
/* clang-format off */
#define VB_TYPES(ROW) \
    ROW(S, 4, 4, 1, VB_AS_FLOAT) ROW(D, 8, 8, 1, VB_AS_DOUBLE) ROW(C, 8, 4, 2, VB_AS_FLOAT) \
    ROW(Z, 16, 8, 2, VB_AS_DOUBLE) ROW(H, 2, 4, 1, VB_AS_HALF) ROW(BF, 2, 4, 1, VB_AS_BFLOAT16)
/* clang-format on */

/* Sets of them, for an operation to name. */
#define VB_REAL_TYPES(T, op) T(op, S) T(op, D)
#define VB_COMPLEX_TYPES(T, op) T(op, C) T(op, Z)
#define VB_ONE_TYPE(T, op) T(op, S)
#define VB_BLAS_TYPES(T, op) VB_REAL_TYPES(T, op) VB_COMPLEX_TYPES(T, op)
#define VB_ALL_REAL_TYPES(T, op) VB_REAL_TYPES(T, op) T(op, H) T(op, BF)
#define VB_ALL_TYPES(T, op) VB_ALL_REAL_TYPES(T, op) VB_COMPLEX_TYPES(T, op)
#define VB_WIDTH_TYPES(T, op) VB_REAL_TYPES(T, op) T(op, Z) /* one of each size */
#define VB_MOVED_TYPES(T, op) VB_BLAS_TYPES(T, op) T(op, H) /* see vb_type_to_move */

#define VB_TYPE_ENUM(name, ...) VB_##name,
typedef enum { VB_TYPES(VB_TYPE_ENUM) VB_TYPE_COUNT } vb_type;

typedef struct {
    size_t element_bytes, real_bytes, components;
    vb_format format;
} vb_type_info;

#define VB_TYPE_INFO(name, ...) {__VA_ARGS__},
VB_CONSTANT vb_type_info vb_types[] = {VB_TYPES(VB_TYPE_INFO)};

static inline size_t vb_element_bytes(vb_type type) { return vb_types[type].element_bytes; }
static inline size_t vb_real_bytes(vb_type type) { return vb_types[type].real_bytes; }

/* Moving bits needs only one type of each size. */
static inline vb_type vb_type_to_move(vb_type type) { return type == VB_BF ? VB_H : type; }

/* What a vector must be aligned to: one component of an element. */
static inline size_t vb_alignment(vb_type type) { return vb_element_bytes(type) >> (vb_types[type].components - 1); }

#endif
