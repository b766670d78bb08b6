/* Calls on one piece of some vectors. Their reductions are left unrounded, join those of the other pieces, and are then
 * rounded. Nothing here knows MPI. */
#ifndef VB_RANKS_RANKS_H
#define VB_RANKS_RANKS_H

#include "core/job.h"

typedef struct vb_sums {
    uint64_t identity; /* of the routine or formula: pieces join only if theirs, and the rest of this, agree */
    vb_type type;
    bool exact;
    int kinds;
    vb_op ops[VB_FORMULA_REDUCTIONS];
    int64_t count; /* of each kind */
    size_t pitch;  /* words from one kind to the next */
    int64_t n;     /* elements in the piece */
    uint64_t *words;

    /* Takes in the words of the piece that follows, which has `n` elements. */
    void (*merge)(struct vb_sums *sums, const uint64_t *later, int64_t n);
    vecblas_handle handle;
} vb_sums;

/* Whoever holds the other pieces. Every one of them must make each exchange, even after its own failure, which it gives
 * as `own`. All get the same status, and if that is success, the sums of the whole. A call may fail before its first
 * exchange, and that one is then its maker's to make. */
typedef struct vb_ranks {
    vecblas_status (*exchange)(struct vb_ranks *ranks, vecblas_status own, vb_sums *sums);
} vb_ranks;

/* For a call that has its ranks, and is otherwise as a reduction's, mdot's or a formula's. */
VECBLAS_API vecblas_status vecblas_private_reduce_across(vecblas_handle handle, vb_call *call);
VECBLAS_API vecblas_status vecblas_private_mdot_across(vecblas_handle handle, vb_call *call);
VECBLAS_API vecblas_status vecblas_private_formula_across(vecblas_handle handle, vb_call *call, vecblas_formula formula,
                                                          int64_t count, const void *given, bool is_typed);

vecblas_status vb_exchange_sums(const vb_job *job, vecblas_status own, vb_sums *sums);

/* Rounds one kind. */
void vb_finish_sums(const vb_sums *sums, int kind, void *results);

#define VB_WHY_RANKS_WAIT "the ranks exchange their results on the host"

#endif
