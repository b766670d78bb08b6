/* The host's kernels, compiled once for each element type and instruction set. */
#ifndef VB_HOST_KERNELS_H
#define VB_HOST_KERNELS_H

#include "core/plan.h"
#include "formula/code.h"
#include "sync.h"

/* A formula needs the most. */
enum {
    VB_HOST_REGISTER_BYTES = 128 << 10,
    VB_HOST_SUM_WORDS = VB_FORMULA_REDUCTIONS * VB_SUM_WORDS(VB_ALL_KINDS, true),
    VB_HOST_SLOTS = VB_HOST_SUM_WORDS * VB_MAX_PARTS / VB_PARTIAL_WORDS,
};

/* What one thread works in. It is too much for a small stack. */
typedef struct {
    _Alignas(
        VB_LINE_BYTES) double lanes[VB_HOST_SUM_WORDS + VB_PARTIAL_WORDS][VB_BLOCK]; /* a formula merges in the last */
    union {
        struct {
            char gathered[VB_MAX_VECTORS][2 * VB_BLOCK * VB_PACK_BYTES], factors[2][2 * VB_BLOCK * VB_PACK_BYTES];
            vb_partial totals[VB_MAX_PARTS];
        };
        struct {
            char registers[VB_HOST_REGISTER_BYTES];
            const void *in_register[VB_MOST_REGISTERS];
            double scalar_registers[VB_MOST_REGISTERS];
        };
        vb_block_memory block;
    };
    vb_partial slots[VB_HOST_SLOTS]; /* a launch is lent the first worker's */
} vb_host_memory;

/* One of the threads that run a kernel together. */
typedef struct {
    int index, count;
    vb_host_memory *memory; /* the next worker's follows it */
} vb_worker;

/* Waits for the others. */
void vb_meet(const vb_worker *me);

/* A worker's share of so many items starts here, and ends where the next one's starts. */
static inline int64_t vb_share_from(int64_t items, int index, int count)
{
    return count == 1 ? items * index : items / count * index + vb_min(index, items % count);
}

typedef void (*vb_host_kernel)(const vb_plan *plan, const vb_loan *loan, const vb_worker *me);

typedef vb_host_kernel vb_host_kernels[VB_OP_COUNT][VB_ENGINE_COUNT];

/* They all give the same bits. */
#ifdef __x86_64__
#define VB_HOST_VARIANTS(ROW, type) ROW(portable, type) ROW(avx2, type) ROW(avx512, type)
#else
#define VB_HOST_VARIANTS(ROW, type) ROW(portable, type)
#endif

#define VB_HOST_VARIANT_ENUM(variant, type) VB_HOST_##variant,
typedef enum { VB_HOST_VARIANTS(VB_HOST_VARIANT_ENUM, ) VB_HOST_VARIANT_COUNT } vb_host_variant;

#define VB_HOST_TABLE(variant, type) extern const vb_host_kernels vb_host_##variant##_##type;
#define VB_HOST_TABLES(type, ...) VB_HOST_VARIANTS(VB_HOST_TABLE, type)
VB_TYPES(VB_HOST_TABLES)

#endif
