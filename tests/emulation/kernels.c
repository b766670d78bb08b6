/* The emulation's entry points for one element type: the GPU's own code, a block at a time. */
#include VB_TYPE_FILE

#include "kernels.h"
#include "instances.h"

/* The arguments are copied so that the compiler knows that no store changes them. */
#define KERNEL(op, path) \
    static void op##_##path##_block(const void *given, const void *lent, const void *its_code, vb_thread t) \
    { \
        const VB_##path(VB_ITS_ARG, op) own_arg = *(const VB_##path(VB_ITS_ARG, op) *)given; \
        const VB_##path(VB_ITS_LOAN, op) own_loan = *(const VB_##path(VB_ITS_LOAN, op) *)lent; \
        __attribute__((unused)) const vb_op_info *info = &op##_info; \
        __attribute__((unused)) __typeof__(own_arg) *a = &own_arg; \
        __attribute__((unused)) __typeof__(own_loan) *loan = &own_loan; \
        VB_WHEN(VB_HAS_CODE_##path, const VB_CODE_##path *code = its_code;) \
        VB_##path(VB_ITS_BLOCK, op); \
    }

VB_KERNELS

#undef KERNEL
#define KERNEL(op, path) \
    [VB_OP_##op][VB_PATH_##path] = {op##_##path##_block, sizeof(VB_##path(VB_ITS_ARG, op)), \
                                    sizeof(VB_##path(VB_ITS_LOAN, op)), \
                                    VB_WHEN(VB_HAS_CODE_##path, sizeof(VB_CODE_##path), true)},

const emulated_table VB_JOIN(emulated_, VB_TYPE) = {VB_KERNELS};
