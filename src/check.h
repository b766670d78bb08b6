/* Argument checks. They come in one order: NULL, alignment, extent, reach, then sharing. */
#ifndef VB_CHECK_H
#define VB_CHECK_H

#include "call.h"
#include "handle.h"

static inline vb_region vb_vector_region(const char *name, const void *data, size_t size, int64_t n, int64_t inc)
{
    return (vb_region){name, data, (int64_t)size, n, inc, 1, 0};
}

/* What can be told without a back end. Measures the region too. */
vecblas_status vb_check_layout(const char *routine, vb_region *region, size_t alignment);

/* The same, and that code running at `place` can reach it. */
vecblas_status vb_check_region(const vb_job *job, vb_region *region, size_t alignment, vb_place place);

/* Describes and checks `count` scalars or results side by side, where the pointer mode puts them. */
vecblas_status vb_check_scalars(const vb_job *job, const char *name, const void *data, vb_shape shape, vb_type type,
                                int64_t count, vb_region *region);

/* Refuses an output that shares an element with another operand. */
vecblas_status vb_check_apart(const vb_job *job, const vb_region *output, const vb_region *other);

/* A vector routine's result, which has `rows` entries. */
vecblas_status vb_check_result(const vb_job *job, const vb_call *call, vb_region *region);

/* All the operands of a vector routine with n and rows positive. Sets what the call will touch, as far as the
 * host can tell, and copies host scalars out. */
vecblas_status vb_check_call(const vb_job *job, const vb_call *call, vb_scalars *scalars, vb_access *access);

const char *vb_vector_name(vb_op op, int vector);
const char *vb_scalar_name(vb_op op, int scalar);

#endif
