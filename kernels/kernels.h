/* Every kernel of one element type. launch.cu and src/host_kernels.c each instantiate VB_KERNELS. */
#ifndef VB_KERNELS_H
#define VB_KERNELS_H

#include "csr.h"
#include "givens.h"
#include "map.h"
#include "reduce.h"
#include "zero_stride.h"

#if VB_COMPLEX
#define VB_KERNELS(K) VB_KERNELS_OF_EVERY_TYPE(K) VB_KERNELS_OF_COMPLEX_TYPES(K)
#else
#define VB_KERNELS(K) VB_KERNELS_OF_EVERY_TYPE(K) VB_KERNELS_OF_REAL_TYPES(K)
#endif

VB_FN void csr_kernel(vb_op op, bool wide, const vb_plan *p, vb_thread t)
{
    if (op == VB_OP_csr_validate)
        validate_kernel(wide, p, t);
    else
        entries_kernel(op, wide, p, t);
}

/* What a block runs on each path. Macros, so that a compiler does not inline every engine into every kernel. */
#define VB_RUN_packed(op, p, t) map_kernel(op, VB_PATH_packed, p, t)
#define VB_RUN_strided(op, p, t) map_kernel(op, VB_PATH_strided, p, t)
#define VB_RUN_rows(op, p, t) map_kernel(op, VB_PATH_rows, p, t)
#define VB_RUN_packed_texture(op, p, t) map_kernel(op, VB_PATH_packed_texture, p, t)
#define VB_RUN_strided_texture(op, p, t) map_kernel(op, VB_PATH_strided_texture, p, t)
#define VB_RUN_shift(op, p, t) shift_kernel(p, t)
#define VB_RUN_serial(op, p, t) serial_kernel(op, p, t)
#define VB_RUN_reduce_packed(op, p, t) reduce_kernel(op, true, p, t)
#define VB_RUN_reduce_strided(op, p, t) reduce_kernel(op, false, p, t)
#define VB_RUN_scalar(op, p, t) givens_kernel(op, p, t)
#define VB_RUN_csr32(op, p, t) csr_kernel(op, false, p, t)
#define VB_RUN_csr64(op, p, t) csr_kernel(op, true, p, t)

#endif
