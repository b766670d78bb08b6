/* The GPU's kernels, compiled for the host once per element type. */
#ifndef EMULATED_KERNELS_H
#define EMULATED_KERNELS_H

#include "core/ops.h"
#include "sync.h"

/* Runs the block that `t` names; or if it is a formula's, the present thread. `loan` is a vb_full_loan, as far as the
 * kernel takes one. */
typedef void (*emulated_kernel)(const void *arg, const void *loan, const void *code, vb_thread t);

typedef struct {
    emulated_kernel run;
    uint32_t arg_bytes, loan_bytes, code_bytes;
    bool is_for_thread;
} emulated_entry;

/* Runs the block that `t` names, whichever kind of kernel it has. */
void emulate_block(const emulated_entry *kernel, const void *arg, const void *loan, const void *code, vb_thread t);

typedef emulated_entry emulated_table[VB_OP_COUNT][VB_PATH_COUNT];

#define DECLARE_TABLE(type, ...) extern const emulated_table emulated_##type;
VB_TYPES(DECLARE_TABLE)

/* Its `run` is NULL if there is no such kernel. */
static inline const emulated_entry *emulated_entry_of(vb_type type, vb_op op, vb_path path)
{
#define TABLE(type, ...) &emulated_##type,
    static const emulated_table *const tables[] = {VB_TYPES(TABLE)};
    return &(*tables[type])[op][path];
}

#endif
