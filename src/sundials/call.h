/* One operation on vectors: checking them, and telling SUNDIALS of a failure. After one, nothing more is run. */
#ifndef VB_SUNDIALS_CALL_H
#define VB_SUNDIALS_CALL_H

#include <stdbool.h>
#include <vecblas/sundials.h>

typedef struct {
    vecblas_handle handle;
    int64_t n;
    double *data;
    void *allocation; /* which `data` may have left; or NULL */
    bool is_managed;
    SUNErrCode held_error;
} vb_content;

typedef struct {
    const char *name;
    SUNContext sunctx;
    vecblas_handle handle;
    int64_t n;
    SUNErrCode error;
    bool left_device_mode;
    bool is_managed; /* one of its vectors is */
} vb_nv_call;

static inline vb_content *vb_content_of(N_Vector v) { return v->content; }
static inline double *vb_data_of(N_Vector v) { return vb_content_of(v)->data; }

/* Its address tells our vectors from others. */
void vb_nv_destroy(N_Vector v);
void vb_nv_set_standard(N_Vector_Ops ops);
void vb_nv_set_fused(N_Vector_Ops ops);

void vb_nv_fail(vb_nv_call *call, SUNErrCode error, const char *message);
void vb_nv_check(vb_nv_call *call, vecblas_status status);

/* While the context has an unread error, N_VCloneVectorArray gives NULL, on which SUNDIALS' GMRES solvers crash. So a
 * clone takes an unread refusal from the context, and puts it back at its first operation or its end. */
void vb_nv_hold_refusal(N_Vector clone);
void vb_nv_put_back_refusal(N_Vector v);

/* False unless both are ours. */
bool vb_nv_is_shorter(N_Vector x, N_Vector y);

/* Every vector goes through one of these before its content is touched. The first that vb_nv_begin gets gives the
 * call its length, and the others may be longer. Solvers rely on its being the one that the serial vector takes. */
vb_nv_call vb_nv_begin(const char *name, int count, const N_Vector *vectors);
void vb_nv_admit(vb_nv_call *call, int count, const N_Vector *vectors);

/* Waits if a vector is managed: callers and solvers keep its pointer, and use that right after an operation. */
SUNErrCode vb_nv_end(vb_nv_call *call);

/* SUNDIALS' scalars are on the host, which a named routine learns only from the pointer mode. vb_nv_end puts the mode
 * back. False if the call has failed. */
bool vb_nv_use_host_scalars(vb_nv_call *call);

#define VB_BEGIN(...) \
    vb_nv_begin(__func__, sizeof((N_Vector[]){__VA_ARGS__}) / sizeof(N_Vector), (N_Vector[]){__VA_ARGS__})

/* Calls a routine that takes the handle and n first. */
#define VB_RUN(call, routine, ...) \
    (vb_nv_use_host_scalars(call) ? vb_nv_check(call, routine((call)->handle, (call)->n, __VA_ARGS__)) : (void)0)

#endif
