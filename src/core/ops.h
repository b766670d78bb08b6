/* The operations, as the core knows them: what each touches, and which kernels it has. */
#ifndef VB_CORE_OPS_H
#define VB_CORE_OPS_H

#include "ops/list.h"

/* These exist only where the kernel does, so an entry point that asks for another does not compile. */
#define VB_DECLARE_TYPE(op, type) VB_OP_##op##_##type = VB_OP_##op,
#define VB_DECLARE_PATH(op, path) VB_OP_##op##_has_##path = 0,
#define VB_DECLARE(op) VB_TYPES_##op(VB_DECLARE_TYPE, op) VB_PATHS_##op(VB_DECLARE_PATH, op)
enum { VB_OPS(VB_DECLARE) };

/* Two initialisers: an operation and a type. The second form also asks for a path, such as a batch needs. */
#define VB_OF(op, type) (vb_op) VB_OP_##op##_##type, VB_##type
#define VB_OF_PATH(op, type, path) (vb_op)(VB_OP_##op##_##type + VB_OP_##op##_has_##path), VB_##type

extern const vb_op_info *const vb_ops[VB_OP_COUNT];
extern const char *const vb_op_names[VB_OP_COUNT], *const vb_path_names[VB_PATH_COUNT],
                                                       *const vb_type_names[VB_TYPE_COUNT];
extern const uint64_t vb_op_paths[VB_OP_COUNT];
extern const uint8_t vb_engine_of[VB_PATH_COUNT];

static inline bool vb_has_path(vb_op op, vb_path path) { return vb_op_paths[op] >> path & 1; }

/* Whether an output's stride may be zero: the operation can run the plain loop, or its last step is all that counts. */
static inline bool vb_writes_at_stride_zero(vb_op op)
{
    return vb_has_path(op, VB_PATH_serial) || vb_ops[op]->moves_bits;
}

static inline size_t vb_shape_bytes(vb_shape shape, vb_type type, size_t real_bytes)
{
    return shape == VB_INDEX ? sizeof(int64_t) : vb_reals_in(shape, vb_types[type].components) * real_bytes;
}

#endif
