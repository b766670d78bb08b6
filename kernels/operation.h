/* How an operation describes itself to the checks, the planner and the engines. Its file in ops/ has:
 *
 *   VB_TYPES_name, VB_PATHS_name   its kernels: one for each of these types and paths
 *   name_info                      its operands
 *   name_op(info)                  its arithmetic, seen only where kernels are compiled (VB_TYPE is defined) */
#ifndef VB_OPERATION_H
#define VB_OPERATION_H

#include "paths.h"
#include "types/list.h"

/* A set of an operation's vectors is a mask. */
enum { VB_MAX_VECTORS = 3, VB_MAX_SCALARS = 2 };
enum { VB_X = 1, VB_Y = 2, VB_W = 4 };

/* What a scalar or a result is. */
typedef enum { VB_NONE, VB_ELEMENT, VB_REAL, VB_FIVE_REALS, VB_INDEX } vb_shape;

/* Scalar s starts at real s * VB_SCALAR_PITCH. One of five reals is alone. */
enum { VB_SCALAR_PITCH = 2, VB_SCALAR_REALS = 5 };
static_assert(VB_MAX_SCALARS * VB_SCALAR_PITCH <= VB_SCALAR_REALS, "the scalars fit");

typedef enum { VB_NEVER, VB_ZERO, VB_COMPLEX_ONE, VB_MINUS_TWO } vb_special;

typedef struct {
    const char *name;
    vb_shape shape;
    vb_special when;            /* the value at which the rest applies */
    unsigned unread, unwritten; /* these vectors are spared */
    bool cancels;               /* the call does nothing */
    bool is_error;              /* and is a division by zero */
} vb_scalar_info;

typedef struct {
    const char *vectors[VB_MAX_VECTORS];
    unsigned reads, writes;
    vb_scalar_info scalars[VB_MAX_SCALARS];
    vb_shape result;
    bool positive_stride;  /* a stride of zero or less makes the vector empty */
    bool moves_bits;       /* no arithmetic, so any type of the same size will do */
    bool stores_backwards; /* where two outputs are the same vector, the first one's value stands */
    bool takes_stored;     /* its scalars may be 16-bit, as cuBLAS's Ex call has them */
    bool heavy;            /* its arithmetic needs many registers */

    /* A variant runs another operation's kernels, with its own output in the place of theirs. */
    bool is_variant;
    int variant_of; /* a vb_op */
} vb_op_info;

/* A variant's paths: the planner may choose them, but no kernel is compiled for them. */
#ifdef VB_TYPE
#define VB_BORROWED(paths)
#else
#define VB_BORROWED(paths) paths
#endif

VB_FN size_t vb_reals_in(vb_shape shape, size_t components)
{
    switch (shape) {
    case VB_ELEMENT: return components;
    case VB_REAL: return 1;
    case VB_FIVE_REALS: return 5;
    case VB_NONE:
    case VB_INDEX: break;
    }
    return 0;
}

/* A real's bits, at the top of 64. The checks compare these, since the caller's floating-point mode may read
 * subnormals as zero, and a comparison may raise a flag. */
VB_FN uint64_t vb_top_bits(const void *reals, size_t real_bytes, size_t i)
{
    uint32_t single;
    uint64_t bits;
    if (real_bytes == sizeof single) {
        memcpy(&single, (const char *)reals + i * sizeof single, sizeof single);
        return (uint64_t)single << 32;
    }
    memcpy(&bits, (const char *)reals + i * sizeof bits, sizeof bits);
    return bits;
}

VB_FN bool vb_is_special(const vb_op_info *op, int s, const void *reals, size_t real_bytes, size_t components)
{
    const bool is_complex = op->scalars[s].shape == VB_ELEMENT && components == 2;
    const uint64_t re = vb_top_bits(reals, real_bytes, s * VB_SCALAR_PITCH);
    const uint64_t im = is_complex ? vb_top_bits(reals, real_bytes, s * VB_SCALAR_PITCH + 1) : 0;
    const uint64_t one = (uint64_t)(real_bytes == 4 ? 0x3f80 : 0x3ff0) << 48, minus_two = (uint64_t)0xc000 << 48;
    switch (op->scalars[s].when) {
    case VB_ZERO: return (re | im) << 1 == 0;
    case VB_COMPLEX_ONE: return is_complex && re == one && im << 1 == 0;
    case VB_MINUS_TWO: return re == minus_two;
    case VB_NEVER: break;
    }
    return false;
}

/* What a call touches, given its scalars, unless it is cancelled. */
typedef struct {
    unsigned reads, writes;
    bool cancelled, is_error;
} vb_access;

VB_FN vb_access vb_access_of(const vb_op_info *op, const void *reals, size_t real_bytes, size_t components,
                             bool takes_zero)
{
    vb_access access = {op->reads, op->writes, false, false};
    VB_UNROLL
    for (int s = 0; s < VB_MAX_SCALARS; s++) {
        const bool may_be_special = op->scalars[s].when != VB_NEVER && !(op->scalars[s].is_error && takes_zero);
        const bool special = may_be_special && vb_is_special(op, s, reals, real_bytes, components);
        access.reads &= special ? ~op->scalars[s].unread : ~0U;
        access.writes &= special ? ~op->scalars[s].unwritten : ~0U;
        access.cancelled |= special && op->scalars[s].cancels;
        access.is_error |= special && op->scalars[s].is_error;
    }
    return access;
}

#endif
