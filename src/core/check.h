/* Argument checks. They come in one order: NULL, alignment, extent, reach, then sharing. */
#ifndef VB_CHECK_H
#define VB_CHECK_H

#include "core/handle.h"
#include "core/planner.h"

static inline vb_region vb_vector_region(const char *name, const void *data, size_t size, int64_t n, int64_t inc)
{
    return (vb_region){name, data, (int64_t)size, n, inc, 1, 0};
}

/* What can be told without a back end. Measures the region too. */
vecblas_status vb_check_layout(const char *routine, vb_region *region, size_t alignment);

/* The same, and that the memory allows its use. */
vecblas_status vb_check_region(const vb_job *job, vb_region *region, size_t alignment, vb_use use);

/* The same, for memory that lies where the pointer mode says. */
vecblas_status vb_check_moded(const vb_job *job, vb_region *region, size_t alignment, bool written);

/* Describes and checks a scalar. */
vecblas_status vb_check_scalar(const vb_job *job, const char *name, const void *data, vb_shape shape, vb_type type,
                               size_t real_bytes, bool written, vb_region *region);

/* Checks a call's scalars, describes each in `regions`, and copies those on the host. */
vecblas_status vb_take_scalars(const vb_job *job, const vb_call *call, vb_region *regions, vb_scalars *scalars);

/* Refuses an output whose elements are not all different, but for a stride of zero if it `may_recur`. */
vecblas_status vb_check_output(const vb_job *job, const vb_region *region, bool may_recur);

/* Refuses an output that shares an element with another operand. */
vecblas_status vb_check_apart(const vb_job *job, const vb_region *output, const vb_region *other);

/* A vector routine's result, which has `rows` entries. */
vecblas_status vb_check_result(const vb_job *job, const vb_call *call, vb_region *region);

/* All the operands of a vector routine with n and rows positive. Fills in the request, whose `used` is 0 if host
 * scalars cancel the call. */
vecblas_status vb_check_call(const vb_job *job, const vb_call *call, vb_request *request);

#endif
