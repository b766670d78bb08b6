/* A vector routine's arguments, with the types taken off. */
#ifndef VB_CALL_H
#define VB_CALL_H

#include "arguments.h"
#include "core/ops.h"

#include <vecblas/vecblas.h>

/* As the caller gave it: `data` is the lowest address of the first member. */
typedef struct {
    const void *data;
    int64_t inc, dist;
} vb_operand;

typedef enum {
    VB_RESULT_USUAL,
    VB_RESULT_INDEX32,    /* for cuBLAS's 32-bit iamax and iamin */
    VB_RESULT_UNFINISHED, /* a vb_partial, on the host in either pointer mode */
    VB_RESULT_LONG,       /* the same for an exact sum: the words of each of its reals */
} vb_result_form;

typedef struct {
    const char *routine;
    vb_op op;
    vb_type type;
    int64_t n;
    vb_operand v[VB_MAX_VECTORS];
    const void *scalar[VB_MAX_SCALARS];
    void *result;
    vb_result_form form;
    bool stored_scalars; /* the scalars and the result have the 16-bit type too */
    bool batched;
    bool each; /* member has a scalar of its own, `scalar_inc` on from the last one's */
    int64_t scalar_inc;
    int64_t rows; /* members of the batch; 1 for a single call */
} vb_call;

/* Checks, plans and launches. They may change `call`. */
vecblas_status vb_run(vecblas_handle handle, vb_call *call);
vecblas_status vb_run_batch(vecblas_handle handle, int64_t batch_count, vb_call *call);
vecblas_status vb_run_each(vecblas_handle handle, int64_t batch_count, int64_t scalar_inc, vb_call *call);

/* vb_run, for the sibling libraries. */
VECBLAS_API vecblas_status vecblas_private_run(vecblas_handle handle, vb_call *call);

static inline int vb_exact_words(vb_type type) { return VB_EXACT_WORDS(vb_real_bytes(type) == sizeof(double)); }

/* Of each real in the scalars and the result. */
static inline size_t vb_scalar_real_bytes(const vb_call *call)
{
    return call->stored_scalars ? vb_alignment(call->type) : vb_real_bytes(call->type);
}

static inline bool vb_is_unfinished(const vb_call *call) { return call->form >= VB_RESULT_UNFINISHED; }

static inline size_t vb_result_bytes(const vb_call *call)
{
    if (call->form == VB_RESULT_USUAL)
        return vb_shape_bytes(vb_ops[call->op]->result, call->type, vb_scalar_real_bytes(call));
    if (call->form == VB_RESULT_LONG)
        return vb_shape_bytes(vb_ops[call->op]->result, call->type, vb_exact_words(call->type) * sizeof(int64_t));
    return call->form == VB_RESULT_INDEX32 ? sizeof(int32_t) : sizeof(vb_partial);
}

#endif
