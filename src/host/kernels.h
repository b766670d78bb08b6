/* The GPU's kernels, compiled for the host once per element type. */
#ifndef VB_HOST_KERNELS_H
#define VB_HOST_KERNELS_H

#include "core/ops.h"
#include "sync.h"

/* Runs the block that `t` names. `loan` is a vb_full_loan, as far as the kernel takes one. */
typedef void (*vb_host_kernel)(const void *arg, const void *loan, const void *code, vb_thread t);

typedef struct {
    vb_host_kernel run;
    uint32_t arg_bytes, loan_bytes, code_bytes;
} vb_host_entry;

typedef vb_host_entry vb_host_table[VB_OP_COUNT][VB_PATH_COUNT];

/* The fast kernels need a fused multiply-add, which baseline x86-64 lacks. The plain ones have the same bits. */
#define VB_HOST_TABLES_OF(type, ...) extern const vb_host_table vb_host_fast_##type, vb_host_plain_##type;
VB_TYPES(VB_HOST_TABLES_OF)

/* Its `run` is NULL if there is no such kernel. */
static inline const vb_host_entry *vb_host_entry_of(vb_type type, vb_op op, vb_path path, bool plain)
{
#define VB_HOST_TABLE_PAIR(type, ...) {&vb_host_fast_##type, &vb_host_plain_##type},
    static const vb_host_table *const tables[][2] = {VB_TYPES(VB_HOST_TABLE_PAIR)};
#ifdef __x86_64__
    plain = plain || !__builtin_cpu_supports("fma");
#endif
    return &(*tables[type][plain])[op][path];
}

#endif
