/* The GPU's entry points for one element type. src/cuda/launch.c finds them by name. */
#include "kernels.h"

/* From sm_90 on a kernel may start while the one before it still runs, so it waits here before it touches
 * memory. Until then it has time to bring its plan into the cache. */
VB_FN void await_predecessor(const vb_plan *plan)
{
#if __CUDA_ARCH__ >= 900
    enum { LINE_WORDS = 16, WORDS = sizeof *plan / sizeof(uint32_t) };
    const uint32_t *words = (const uint32_t *)plan;
    uint32_t any = plan->threads | words[WORDS - 1];
    VB_UNROLL
    for (int i = LINE_WORDS; i < WORDS; i += LINE_WORDS)
        any |= words[i];
    if (any == 0) /* never, but the compiler must now make those loads first */
        __trap();
    if (plan->release == VB_RELEASE_AT_START)
        asm volatile("griddepcontrol.launch_dependents;");
    asm volatile("griddepcontrol.wait;" ::: "memory");
    if (plan->release == VB_RELEASE_AFTER_WAIT)
        asm volatile("griddepcontrol.launch_dependents;");
#endif
}

/* Left to itself the compiler holds back loads to save registers, or spends too many. This gives it a budget. */
constexpr int resident_blocks(vb_op op, vb_path path)
{
    if (path == VB_PATH_shift)
        return __CUDA_ARCH__ == 900 ? VB_SHIFT_BLOCKS : VB_PACKED_BLOCKS; /* others would spill, or hold fewer */
    if (path != VB_PATH_reduce_packed && path != VB_PATH_reduce_strided)
        return 0;
    if (__CUDA_ARCH__ >= 1000) /* there, tighter budgets would spill */
        return op == VB_OP_axpy_dot && VB_COMPLEX ? 1 : 2;
    if (op == VB_OP_axpy_dot)
        return VB_FUSED_BLOCKS;
    return path == VB_PATH_reduce_packed ? VB_PACKED_BLOCKS : VB_STRIDED_BLOCKS;
}

#define KERNEL(op, path) \
    extern "C" __global__ void __launch_bounds__(resident_blocks(VB_OP_##op, VB_PATH_##path) ? VB_BLOCK : 0, \
                                                 resident_blocks(VB_OP_##op, VB_PATH_##path)) \
        vb_##op##_##path(const __grid_constant__ vb_plan plan) \
    { \
        await_predecessor(&plan); \
        VB_RUN_##path(VB_OP_##op, &plan, vb_this_thread()); \
    }

VB_KERNELS(KERNEL)
