#include "call.h"

#include "api/managed.h"

/* SUNDIALS has no public way to raise an error, and its own vectors use this. */
#include <sundials/priv/sundials_errors_impl.h>

void vb_nv_fail(vb_nv_call *call, SUNErrCode error, const char *message)
{
    if (call->error)
        return;
    call->error = error;
    if (call->sunctx)
        SUNHandleErrWithMsg(__LINE__, call->name, "vecblas", message, error, call->sunctx);
}

void vb_nv_check(vb_nv_call *call, vecblas_status status)
{
    if (status != VECBLAS_STATUS_SUCCESS)
        vb_nv_fail(call, status == VECBLAS_STATUS_ALLOC_FAILED ? SUN_ERR_MALLOC_FAIL : SUN_ERR_EXT_FAIL,
                   vecblas_last_error());
}

static bool is_ours(N_Vector v) { return v && v->ops->nvdestroy == vb_nv_destroy; }

bool vb_nv_is_shorter(N_Vector x, N_Vector y)
{
    return is_ours(x) && is_ours(y) && vb_content_of(x)->n < vb_content_of(y)->n;
}

void vb_nv_hold_refusal(N_Vector clone)
{
    const SUNErrCode error = SUNContext_PeekLastError(clone->sunctx);
    if (error == SUN_ERR_ARG_WRONGTYPE || error == SUN_ERR_ARG_DIMSMISMATCH || error == SUN_ERR_ARG_INCOMPATIBLE ||
        error == SUN_ERR_ARG_CORRUPT || error == SUN_ERR_ARG_OUTOFRANGE)
        vb_content_of(clone)->held_error = SUNContext_GetLastError(clone->sunctx);
}

void vb_nv_put_back_refusal(N_Vector v)
{
    if (!is_ours(v) || !vb_content_of(v)->held_error)
        return;
    if (v->sunctx->last_err == SUN_SUCCESS) /* else a later error stands */
        v->sunctx->last_err = vb_content_of(v)->held_error;
    vb_content_of(v)->held_error = SUN_SUCCESS;
}

void vb_nv_admit(vb_nv_call *call, int count, const N_Vector *vectors)
{
    if (count < 1)
        vb_nv_fail(call, SUN_ERR_ARG_OUTOFRANGE, "a count of vectors is below 1");
    for (int i = 0; i < count && !call->error; i++) {
        vb_nv_put_back_refusal(vectors[i]);
        if (!is_ours(vectors[i]))
            vb_nv_fail(call, SUN_ERR_ARG_WRONGTYPE, "a vector is not one of vecblas's");
        else if (vb_content_of(vectors[i])->n < call->n)
            vb_nv_fail(call, SUN_ERR_ARG_DIMSMISMATCH, "a vector is shorter than the one that gives the length");
        else if (vb_content_of(vectors[i])->handle != call->handle)
            vb_nv_fail(call, SUN_ERR_ARG_INCOMPATIBLE, "the vectors have different handles");
        else if (call->n && !vb_data_of(vectors[i]))
            vb_nv_fail(call, SUN_ERR_ARG_CORRUPT, "a vector has no data");
        else
            call->is_managed |= vb_content_of(vectors[i])->is_managed;
    }
}

/* SUNDIALS took the operation from one of `vectors`, so that one is ours. */
vb_nv_call vb_nv_begin(const char *name, int count, const N_Vector *vectors)
{
    int own = 0;
    while (own < count - 1 && !is_ours(vectors[own]))
        own++;
    const vb_content *content = vb_content_of(vectors[own]);
    vb_nv_call call = {name, vectors[own]->sunctx, content->handle, content->n};
    vb_nv_admit(&call, count, vectors);
    return call;
}

bool vb_nv_use_host_scalars(vb_nv_call *call)
{
    vecblas_pointer_mode mode = VECBLAS_POINTER_MODE_HOST;
    if (!call->error)
        vb_nv_check(call, vecblas_get_pointer_mode(call->handle, &mode));
    if (mode == VECBLAS_POINTER_MODE_DEVICE) {
        vb_nv_check(call, vecblas_set_pointer_mode(call->handle, VECBLAS_POINTER_MODE_HOST));
        call->left_device_mode = true;
    }
    return !call->error;
}

SUNErrCode vb_nv_end(vb_nv_call *call)
{
    if (call->left_device_mode)
        vb_nv_check(call, vecblas_set_pointer_mode(call->handle, VECBLAS_POINTER_MODE_DEVICE));
    if (call->is_managed)
        vb_nv_check(call, vecblas_private_wait(call->handle));
    return call->error;
}
