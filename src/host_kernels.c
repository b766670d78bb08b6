/* The host's entry points for the element type VB_LETTER: the GPU's own code, over the same grid. */
#include "host.h"
#include "kernels.h"

/* Baseline x86-64 has no fused multiply-add, and libm's is many times slower. The loader picks the clone. */
#if defined(__x86_64__) && defined(__GLIBC__) && !defined(__clang__) && !defined(__FMA__) && \
    !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__)
#define WITH_FMA __attribute__((target_clones("default", "fma")))
#else
#define WITH_FMA
#endif

/* The plan is copied so that the compiler knows that no store changes it. */
#define KERNEL(op, path) \
    WITH_FMA static void op##_##path(const vb_plan *given, bool reverse) \
    { \
        const vb_plan plan = *given; \
        vb_thread t = {.grid = plan.grid, .block = {plan.threads, 1}, .reverse = reverse}; \
        VB_EACH_BLOCK(t) { \
            VB_RUN_##path(VB_OP_##op, &plan, t); \
        } \
    }

VB_KERNELS(KERNEL)

static vb_access host_access(vb_op op, const vb_scalars *given)
{
    scalars k;
    memcpy(&k, given, sizeof k);
    return access_of(op, &k);
}

static void combine(vb_op op, const vb_piece *pieces, size_t pitch, int count, void *result)
{
    vb_partial total = empty(op);
    int64_t before = 0;
    for (int i = 0; i < count; i++) {
        vb_piece piece = *(const vb_piece *)((const char *)pieces + i * pitch);
        if (piece.n <= 0)
            continue;
        if (finds_index(op))
            set_index(&piece.partial, before + index_of(&piece.partial));
        total = merge(op, total, piece.partial);
        before += piece.n;
    }
    total = finish(op, total, before > 0);
    memcpy(result, &total, vb_shape_bytes(vb_ops[op].result, ELEMENT_TYPE));
}

#define ENTRY(op, path) [VB_OP_##op][VB_PATH_##path] = op##_##path,

const vb_host_type VB_JOIN(vb_host_, VB_LETTER) = {{VB_KERNELS(ENTRY)}, host_access, combine};
