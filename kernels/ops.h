/* The operations: what each reads and writes, and which kernels exist for it. */
#ifndef VB_OPS_H
#define VB_OPS_H

#include "portable.h"

typedef enum { VB_S, VB_D, VB_C, VB_Z, VB_TYPES } vb_type;

VB_FN size_t vb_real_bytes(vb_type type) { return type == VB_S || type == VB_C ? 4 : 8; }
VB_FN size_t vb_element_bytes(vb_type type) { return vb_real_bytes(type) * (type >= VB_C ? 2 : 1); }

/* An operation has up to three vectors. A set of them is a mask. */
enum { VB_X = 1, VB_Y = 2, VB_W = 4, VB_XY = 3, VB_XYW = 7, VB_VECTORS = 3 };

/* What a scalar or a result is. */
typedef enum { VB_NONE, VB_ELEMENT, VB_REAL, VB_ROTM_PARAM, VB_INDEX } vb_shape;

typedef enum {
    VB_ANY_STRIDE,      /* the plain loop, even where an output's stride is zero */
    VB_POSITIVE_STRIDE, /* a stride of zero or less makes the vector empty */
    VB_DISTINCT_OUTPUT, /* an output's stride may not be zero */
} vb_stride_rule;

/* name, reads, writes, first scalar, second scalar, result, stride rule, whether it divides */
/* clang-format off */
#define VB_OPS(ROW) \
    ROW(swap,          VB_XY,  VB_XY, NONE,       NONE,    NONE,    ANY_STRIDE,      false) \
    ROW(copy,          VB_X,   VB_Y,  NONE,       NONE,    NONE,    ANY_STRIDE,      false) \
    ROW(scal,          VB_X,   VB_X,  ELEMENT,    NONE,    NONE,    POSITIVE_STRIDE, false) \
    ROW(scal_real,     VB_X,   VB_X,  REAL,       NONE,    NONE,    POSITIVE_STRIDE, false) \
    ROW(axpy,          VB_XY,  VB_Y,  ELEMENT,    NONE,    NONE,    ANY_STRIDE,      false) \
    ROW(rot,           VB_XY,  VB_XY, REAL,       ELEMENT, NONE,    ANY_STRIDE,      false) \
    ROW(rot_real,      VB_XY,  VB_XY, REAL,       REAL,    NONE,    ANY_STRIDE,      false) \
    ROW(rotm,          VB_XY,  VB_XY, ROTM_PARAM, NONE,    NONE,    ANY_STRIDE,      false) \
    ROW(div,           VB_X,   VB_X,  ELEMENT,    NONE,    NONE,    DISTINCT_OUTPUT, true)  \
    ROW(div_real,      VB_X,   VB_X,  REAL,       NONE,    NONE,    DISTINCT_OUTPUT, true)  \
    ROW(div_saturate,  VB_X,   VB_X,  REAL,       NONE,    NONE,    DISTINCT_OUTPUT, true)  \
    ROW(div_threshold, VB_X,   VB_X,  REAL,       NONE,    NONE,    DISTINCT_OUTPUT, true)  \
    ROW(fill,          0,      VB_X,  ELEMENT,    NONE,    NONE,    DISTINCT_OUTPUT, false) \
    ROW(axpby,         VB_XY,  VB_Y,  ELEMENT,    ELEMENT, NONE,    DISTINCT_OUTPUT, false) \
    ROW(waxpby,        VB_XY,  VB_W,  ELEMENT,    ELEMENT, NONE,    DISTINCT_OUTPUT, false) \
    ROW(vmul,          VB_XY,  VB_W,  NONE,       NONE,    NONE,    DISTINCT_OUTPUT, false) \
    ROW(vdiv,          VB_XY,  VB_W,  NONE,       NONE,    NONE,    DISTINCT_OUTPUT, false) \
    ROW(dot,           VB_XY,  0,     NONE,       NONE,    ELEMENT, ANY_STRIDE,      false) \
    ROW(dotc,          VB_XY,  0,     NONE,       NONE,    ELEMENT, ANY_STRIDE,      false) \
    ROW(nrm2,          VB_X,   0,     NONE,       NONE,    REAL,    POSITIVE_STRIDE, false) \
    ROW(asum,          VB_X,   0,     NONE,       NONE,    REAL,    POSITIVE_STRIDE, false) \
    ROW(iamax,         VB_X,   0,     NONE,       NONE,    INDEX,   POSITIVE_STRIDE, false) \
    ROW(iamin,         VB_X,   0,     NONE,       NONE,    INDEX,   POSITIVE_STRIDE, false) \
    ROW(sum,           VB_X,   0,     NONE,       NONE,    ELEMENT, DISTINCT_OUTPUT, false) \
    ROW(amax,          VB_X,   0,     NONE,       NONE,    REAL,    DISTINCT_OUTPUT, false) \
    ROW(axpy_dot,      VB_XYW, VB_Y,  ELEMENT,    NONE,    ELEMENT, DISTINCT_OUTPUT, false) \
    /* These have operands of their own kinds. */ \
    ROW(rotg,          0,      0,     NONE,       NONE,    NONE,    ANY_STRIDE,      false) \
    ROW(rotmg,         0,      0,     NONE,       NONE,    NONE,    ANY_STRIDE,      false) \
    ROW(csr_scale,     0,      0,     NONE,       NONE,    NONE,    ANY_STRIDE,      false) \
    ROW(csr_scatter,   0,      0,     NONE,       NONE,    NONE,    ANY_STRIDE,      false) \
    ROW(csr_validate,  0,      0,     NONE,       NONE,    NONE,    ANY_STRIDE,      false)

#define VB_PATHS(ROW) \
    ROW(packed)          /* contiguous and equally aligned: 16 bytes at a time */ \
    ROW(strided)         /* any strides */ \
    ROW(rows)            /* a sub-matrix or a batch, under one flat index */ \
    ROW(packed_texture)  \
    ROW(strided_texture) \
    ROW(shift)           /* swap with one zero stride */ \
    ROW(serial)          /* any other output of stride zero: a recurrence */ \
    ROW(reduce_packed)   \
    ROW(reduce_strided)  \
    ROW(scalar)          \
    ROW(csr32)           \
    ROW(csr64)

#define VB_MAP(K, op) K(op, packed) K(op, strided)
#define VB_REDUCE(K, op) K(op, reduce_packed) K(op, reduce_strided)
#define VB_CSR(K, op) K(op, csr32) K(op, csr64)
#if VB_TEXTURE
#define VB_TEXTURED(K, op) VB_MAP(K, op) K(op, packed_texture) K(op, strided_texture)
#else
#define VB_TEXTURED(K, op) VB_MAP(K, op)
#endif

#define VB_KERNELS_OF_EVERY_TYPE(K) \
    VB_TEXTURED(K, swap) K(swap, rows) K(swap, serial) K(swap, shift) \
    VB_TEXTURED(K, copy) K(copy, rows) \
    VB_TEXTURED(K, scal) K(scal, rows) \
    VB_TEXTURED(K, div)  K(div, rows) \
    VB_MAP(K, axpy)      K(axpy, rows) K(axpy, serial) \
    VB_MAP(K, rot)       K(rot, serial) \
    VB_MAP(K, fill)      K(fill, rows) \
    VB_MAP(K, axpby) VB_MAP(K, waxpby) VB_MAP(K, vmul) VB_MAP(K, vdiv) \
    VB_REDUCE(K, dot) VB_REDUCE(K, nrm2) VB_REDUCE(K, asum) VB_REDUCE(K, iamax) VB_REDUCE(K, iamin) \
    VB_REDUCE(K, sum) VB_REDUCE(K, amax) VB_REDUCE(K, axpy_dot) \
    K(rotg, scalar) \
    VB_CSR(K, csr_scale) VB_CSR(K, csr_scatter) VB_CSR(K, csr_validate)

#define VB_KERNELS_OF_REAL_TYPES(K) \
    VB_TEXTURED(K, div_saturate) VB_TEXTURED(K, div_threshold) \
    VB_MAP(K, rotm) K(rotm, serial) K(rotmg, scalar)

#define VB_KERNELS_OF_COMPLEX_TYPES(K) \
    VB_TEXTURED(K, scal_real) K(scal_real, rows) \
    VB_TEXTURED(K, div_real)  K(div_real, rows) \
    VB_MAP(K, rot_real)       K(rot_real, serial) \
    VB_REDUCE(K, dotc)
/* clang-format on */

#define VB_OP_ENUM(name, ...) VB_OP_##name,
typedef enum { VB_OPS(VB_OP_ENUM) VB_OP_COUNT } vb_op;

#define VB_PATH_ENUM(name) VB_PATH_##name,
typedef enum { VB_PATHS(VB_PATH_ENUM) VB_PATH_COUNT } vb_path;

typedef struct {
    unsigned reads, writes;
    vb_shape scalar[2], result;
    vb_stride_rule strides;
    bool divides; /* by its scalar, so that a zero there is an error */
} vb_op_info;

#define VB_OP_INFO(name, reads, writes, first, second, result, strides, divides) \
    {reads, writes, {VB_##first, VB_##second}, VB_##result, VB_##strides, divides},
VB_TABLE vb_op_info vb_ops[] = {VB_OPS(VB_OP_INFO)};

VB_FN size_t vb_shape_bytes(vb_shape shape, vb_type type)
{
    switch (shape) {
    case VB_ELEMENT: return vb_element_bytes(type);
    case VB_REAL: return vb_real_bytes(type);
    case VB_ROTM_PARAM: return 5 * vb_real_bytes(type);
    case VB_INDEX: return sizeof(int64_t);
    default: return 0;
    }
}

#endif
