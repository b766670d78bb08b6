/* One operation on vectors: checking them, choosing where it runs, and telling SUNDIALS of a failure. After one,
 * nothing more is run. */
#ifndef VB_SUNDIALS_CALL_H
#define VB_SUNDIALS_CALL_H

#include "core/handle.h"

#include <nvector/nvector_serial.h>
#include <vecblas/sundials.h>

typedef struct {
    /* SUNDIALS takes an operation from just one of its vectors. If that is a serial one, it reads ours as its own. */
    struct _N_VectorContent_Serial as_serial;

    vecblas_handle handle;
    unsigned reach;   /* of the elements: see vecblas_private_reach */
    void *allocation; /* which the elements may have left; or NULL */
    bool is_managed;
    SUNErrCode held_error;
} vb_content;

typedef struct {
    const char *name;
    SUNContext sunctx;
    vecblas_handle handle; /* of its vectors: a GPU's, if any has one */
    int64_t n;
    SUNErrCode error;
    bool is_managed;               /* one of its vectors is */
    bool needs_host, needs_gpu;    /* to reach one of them */
    struct vecblas_context runner; /* see vb_nv_runner */
} vb_nv_call;

static inline vb_content *vb_content_of(N_Vector v) { return v->content; }

/* Its address tells our vectors from others. */
void vb_nv_destroy(N_Vector v);
void vb_nv_set_standard(N_Vector_Ops ops);
void vb_nv_set_fused(N_Vector_Ops ops);

static inline bool vb_nv_is_ours(N_Vector v) { return v && v->ops->nvdestroy == vb_nv_destroy; }

/* Whether the host cannot reach its elements. */
bool vb_nv_needs_gpu(N_Vector v);

/* NULL for a vector that is neither ours nor serial. */
double *vb_data_of(N_Vector v);

void vb_nv_fail(vb_nv_call *call, SUNErrCode error, const char *message);
void vb_nv_check(vb_nv_call *call, vecblas_status status);

/* While the context has an unread error, N_VCloneVectorArray gives NULL, on which SUNDIALS' GMRES solvers crash. So a
 * clone takes an unread refusal from the context, and puts it back at its first operation or its end. */
void vb_nv_hold_refusal(N_Vector clone);
void vb_nv_put_back_refusal(N_Vector v);

/* False unless each is ours or serial. */
bool vb_nv_is_shorter(N_Vector x, N_Vector y);

/* Every vector goes through one of these before its elements are touched. The first that vb_nv_begin gets gives the
 * call its length, and the others may be longer. Solvers rely on its being the one that the serial vector takes. */
vb_nv_call vb_nv_begin(const char *name, int count, const N_Vector *vectors);
void vb_nv_admit(vb_nv_call *call, int count, const N_Vector *vectors);

/* The handle to run it on, once all its vectors are admitted; or NULL if it has failed. That is a copy of theirs, with
 * scalars on the host. If only the host reaches some vector, it is one of the host back end, which has the same bits.
 */
vecblas_handle vb_nv_runner(vb_nv_call *call);

/* Waits if a vector is managed: callers and solvers keep its pointer, and use that right after an operation. Solvers
 * ignore statuses, so if the call has failed, this fills those of the outputs that are ours with NaN. */
SUNErrCode vb_nv_end(vb_nv_call *call, int count, const N_Vector *outputs);

/* The same for an operation whose outputs are numbers. */
SUNErrCode vb_nv_end_with_results(vb_nv_call *call, int count, double *results);

/* Waits, unless the stream is being captured. It leaves any late fault for a later call. */
vecblas_status vb_nv_fill_with_nan(N_Vector v);

#define VB_BEGIN(...) \
    vb_nv_begin(__func__, sizeof((N_Vector[]){__VA_ARGS__}) / sizeof(N_Vector), (N_Vector[]){__VA_ARGS__})

/* Calls a routine that takes the handle and n first. */
#define VB_RUN(call, routine, ...) \
    (vb_nv_runner(call) ? vb_nv_check(call, routine(&(call)->runner, (call)->n, __VA_ARGS__)) : (void)0)

#endif
