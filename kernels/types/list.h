/* The element types. Each has a file here, and kernels/meson.build compiles the kernels once for each. */
#ifndef VB_TYPES_LIST_H
#define VB_TYPES_LIST_H

#include "portable.h"

/* name, bytes as stored, bytes of a real in arithmetic and scalars, parts. The order is vecblas_type's. */
#define VB_TYPES(ROW) ROW(S, 4, 4, 1) ROW(D, 8, 8, 1) ROW(C, 8, 4, 2) ROW(Z, 16, 8, 2)

/* Sets of them, for an operation to name. */
#define VB_REAL_TYPES(T, op) T(op, S) T(op, D)
#define VB_COMPLEX_TYPES(T, op) T(op, C) T(op, Z)
#define VB_ONE_TYPE(T, op) T(op, S)
#define VB_BLAS_TYPES(T, op) VB_REAL_TYPES(T, op) VB_COMPLEX_TYPES(T, op)

#define VB_TYPE_ENUM(name, ...) VB_##name,
typedef enum { VB_TYPES(VB_TYPE_ENUM) VB_TYPE_COUNT } vb_type;

typedef struct {
    size_t element_bytes, real_bytes, parts;
} vb_type_info;

#define VB_TYPE_INFO(name, ...) {__VA_ARGS__},
VB_CONSTANT vb_type_info vb_types[] = {VB_TYPES(VB_TYPE_INFO)};

static inline size_t vb_element_bytes(vb_type type) { return vb_types[type].element_bytes; }
static inline size_t vb_real_bytes(vb_type type) { return vb_types[type].real_bytes; }

/* What a vector must be aligned to: one part of an element. */
static inline size_t vb_alignment(vb_type type) { return vb_element_bytes(type) >> (vb_types[type].parts - 1); }

#endif
