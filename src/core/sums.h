/* Reductions over one piece of some vectors, not yet rounded, so that other pieces' can join them. */
#ifndef VB_CORE_SUMS_H
#define VB_CORE_SUMS_H

#include "core/ops.h"
#include "steps.h"

#include <vecblas/vecblas.h>

typedef struct {
    uint64_t identity; /* of the routine or formula: pieces join only if theirs, and the rest of this, agree */
    vb_type type;
    bool exact;
    int kinds;
    vb_op ops[VB_FORMULA_REDUCTIONS];
    int64_t count; /* of each kind */
    size_t pitch;  /* words from one kind to the next */
    int64_t n;     /* elements in the piece */
    uint64_t *words;
} vb_sums;

/* Whoever holds the other pieces. Every one of them must call `exchange`, even after its own failure. It gives all the
 * same status, and if that is success, the sums of the whole. */
typedef struct vb_peers {
    vecblas_status (*exchange)(const struct vb_peers *peers, vecblas_status own, vb_sums *sums);
    const char *routine;
} vb_peers;

/* Takes in the words of the piece that follows, which has `n` elements. */
VECBLAS_API void vecblas_private_merge(vb_sums *sums, const uint64_t *later, int64_t n);

/* Rounds one kind. */
void vb_finish_sums(vecblas_handle handle, const vb_sums *sums, int kind, void *results);

/* One step of the FNV-1a hash, on a whole word, whose high bits are then folded down. */
static inline uint64_t vb_hashed(uint64_t hash, uint64_t word)
{
    hash = (hash ^ word) * UINT64_C(0x100000001b3);
    return hash ^ hash >> 32;
}

#endif
