/* The GPU's entry points for one element type. src/cuda/kernels.c finds them by name. */
#include "instances.h"

/* Left to itself the compiler holds back loads to save registers, or spends too many. This gives it a budget. */
constexpr int resident_blocks(vb_path path, bool writes)
{
    const bool packed = path == VB_PATH_reduce_packed || path == VB_PATH_reduce_packed_rows;
    const bool many = path == VB_PATH_many_packed || path == VB_PATH_many_strided;
    if (many && !VB_COMPLEX && !(VB_DOUBLE && path == VB_PATH_many_strided) &&
        __CUDA_ARCH__ == 900) /* others would spill */
        return VB_PACKED_BLOCKS;
    if (many || path == VB_PATH_fold)
        return (VB_COMPLEX && VB_DOUBLE) || __CUDA_ARCH__ >= 1000 ? VB_FUSED_BLOCKS : VB_STRIDED_BLOCKS;
    if (path == VB_PATH_exact)
        return writes && VB_COMPLEX ? VB_FUSED_BLOCKS : VB_COMPLEX ? VB_STRIDED_BLOCKS : VB_PACKED_BLOCKS;
    if (path == VB_PATH_pivots)
        return sizeof(stored) == 16 && __CUDA_ARCH__ != 900 ? VB_FUSED_BLOCKS : VB_STRIDED_BLOCKS;
    if (path == VB_PATH_formula_plain || path == VB_PATH_formula_general) /* others would spill */
        return __CUDA_ARCH__ == 900 && path == VB_PATH_formula_plain ? VB_STRIDED_BLOCKS : VB_FUSED_BLOCKS;
    if (path == VB_PATH_shift) /* others would spill, or hold fewer */
        return __CUDA_ARCH__ == 900 && sizeof(stored) >= 4 ? VB_SHIFT_BLOCKS : VB_PACKED_BLOCKS;
    if (path == VB_PATH_csr_tiles32 && !VB_COMPLEX && __CUDA_ARCH__ == 900) /* registers for all its loads at once */
        return VB_DOUBLE ? VB_CSR_DOUBLE_BLOCKS : VB_CSR_FLOAT_BLOCKS;
    if (path == VB_PATH_csr_tiles32 || path == VB_PATH_csr_tiles64)
        return sizeof(stored) == 16 ? VB_FUSED_BLOCKS : VB_PACKED_BLOCKS;
    if (!packed && path != VB_PATH_reduce_strided && path != VB_PATH_reduce_rows)
        return 0;
    if (__CUDA_ARCH__ >= 1000) /* there, tighter budgets would spill */
        return writes && VB_COMPLEX ? 1 : 2;
    if (path == VB_PATH_reduce_packed_rows &&
        (VB_COMPLEX || (VB_DOUBLE && __CUDA_ARCH__ != 900))) /* some would spill */
        return VB_STRIDED_BLOCKS;
    return writes ? VB_FUSED_BLOCKS : packed ? VB_PACKED_BLOCKS : VB_STRIDED_BLOCKS;
}

#define BUDGET(op, path) resident_blocks(VB_PATH_##path, op##_info.writes != 0)

#define KERNEL(op, path) \
    extern "C" __global__ void __launch_bounds__(BUDGET(op, path) ? VB_BLOCK : 0, BUDGET(op, path)) \
        VB_JOIN(VB_JOIN(vb_, VB_TYPE), _##op##_##path)( \
            const __grid_constant__ VB_##path(VB_ITS_ARG, op) given, \
            const __grid_constant__ VB_##path(VB_ITS_LOAN, op) \
                lent VB_WHEN(VB_HAS_CODE_##path, , const __grid_constant__ VB_CODE_##path its_code)) \
    { \
        constexpr vb_op_info known = op##_info; /* a local copy folds away, and leaves no data in the image */ \
        [[maybe_unused]] const auto *info = &known; \
        [[maybe_unused]] const auto *a = &given; \
        [[maybe_unused]] const auto *loan = &lent; \
        VB_WHEN(VB_HAS_CODE_##path, const auto *code = &its_code;) \
        [[maybe_unused]] const vb_thread t = vb_this_thread(); \
        VB_##path(VB_ITS_BLOCK, op); \
    }

VB_KERNELS
