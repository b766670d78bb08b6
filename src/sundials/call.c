#include "call.h"

#include "api/managed.h"

#include <math.h>
#include <pthread.h>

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

/* One of SUNDIALS' own, with its elements in the host's memory. */
static bool is_serial(N_Vector v)
{
    const N_Vector_ID id = v && v->ops->nvgetvectorid ? N_VGetVectorID(v) : SUNDIALS_NVEC_CUSTOM;
    return id == SUNDIALS_NVEC_SERIAL || id == SUNDIALS_NVEC_OPENMP || id == SUNDIALS_NVEC_PTHREADS;
}

static bool is_known(N_Vector v) { return vb_nv_is_ours(v) || is_serial(v); }

double *vb_data_of(N_Vector v)
{
    if (vb_nv_is_ours(v))
        return vb_content_of(v)->as_serial.data;
    return is_serial(v) ? N_VGetArrayPointer(v) : NULL;
}

bool vb_nv_is_shorter(N_Vector x, N_Vector y)
{
    return is_known(x) && is_known(y) && N_VGetLength(x) < N_VGetLength(y);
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
    if (!vb_nv_is_ours(v) || !vb_content_of(v)->held_error)
        return;
    if (v->sunctx->last_err == SUN_SUCCESS) /* else a later error stands */
        v->sunctx->last_err = vb_content_of(v)->held_error;
    vb_content_of(v)->held_error = SUN_SUCCESS;
}

static bool is_gpus(vecblas_handle handle) { return handle && handle->backend->id == VECBLAS_BACKEND_CUDA; }

bool vb_nv_needs_gpu(N_Vector v)
{
    return vb_nv_is_ours(v) && is_gpus(vb_content_of(v)->handle) && !(vb_content_of(v)->reach & VB_HOST_REACHES);
}

static void admit_ours(vb_nv_call *call, N_Vector v)
{
    const vb_content *content = vb_content_of(v);
    if (is_gpus(content->handle) && is_gpus(call->handle) && content->handle != call->handle)
        vb_nv_fail(call, SUN_ERR_ARG_INCOMPATIBLE, "the vectors have different handles");
    if (!is_gpus(call->handle) && (!call->handle || is_gpus(content->handle)))
        call->handle = content->handle;
    call->is_managed |= content->is_managed;
    call->needs_host |= !is_gpus(content->handle) || content->reach == VB_HOST_REACHES;
    call->needs_gpu |= vb_nv_needs_gpu(v);
}

void vb_nv_admit(vb_nv_call *call, int count, const N_Vector *vectors)
{
    if (count < 1)
        vb_nv_fail(call, SUN_ERR_ARG_OUTOFRANGE, "a count of vectors is below 1");
    for (int i = 0; i < count && !call->error; i++) {
        N_Vector v = vectors[i];
        vb_nv_put_back_refusal(v);
        if (!is_known(v))
            vb_nv_fail(call, SUN_ERR_ARG_WRONGTYPE, "a vector is neither one of vecblas's nor a serial one");
        else if (N_VGetLength(v) < call->n)
            vb_nv_fail(call, SUN_ERR_ARG_DIMSMISMATCH, "a vector is shorter than the one that gives the length");
        else if (call->n && !vb_data_of(v))
            vb_nv_fail(call, SUN_ERR_ARG_CORRUPT, "a vector has no data");
        else if (vb_nv_is_ours(v))
            admit_ours(call, v);
        else
            call->needs_host = true;
    }
}

/* SUNDIALS took the operation from one of `vectors`, so that one is ours. */
vb_nv_call vb_nv_begin(const char *name, int count, const N_Vector *vectors)
{
    int own = 0;
    while (own < count - 1 && !vb_nv_is_ours(vectors[own]))
        own++;
    vb_nv_call call = {name, vectors[own]->sunctx, .n = is_known(vectors[0]) ? N_VGetLength(vectors[0]) : 0};
    vb_nv_admit(&call, count, vectors);
    return call;
}

/* The process keeps one. NULL if it cannot be made. */
static vecblas_handle host_handle(vb_nv_call *call)
{
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    static vecblas_handle kept;
    pthread_mutex_lock(&lock);
    const vecblas_status status = kept ? VB_OK : vecblas_create(&kept, VECBLAS_BACKEND_HOST);
    vecblas_handle host = kept;
    pthread_mutex_unlock(&lock);
    vb_nv_check(call, status);
    return host;
}

static void move_to_host(vb_nv_call *call)
{
    if (call->needs_gpu) {
        vb_nv_fail(call, SUN_ERR_ARG_INCOMPATIBLE,
                   "one vector lies in a GPU's memory, and another in the host's: use N_VNewManaged_Vecblas");
        return;
    }
    vb_nv_check(call, vecblas_synchronize(call->handle));
    vecblas_handle host = call->error ? NULL : host_handle(call);
    if (!host)
        return;
    call->runner = vb_copy_of_handle(host);
    call->runner.sum_mode = call->handle->sum_mode;
    call->is_managed = false; /* nothing is left to wait for */
}

vecblas_handle vb_nv_runner(vb_nv_call *call)
{
    if (!call->error && !call->runner.backend) {
        call->runner = vb_copy_of_handle(call->handle);
        if (is_gpus(call->handle) && call->needs_host && call->n > 0)
            move_to_host(call);
        call->runner.pointer_mode = VECBLAS_POINTER_MODE_HOST;
        if (call->runner.formula_mode == VECBLAS_FORMULA_MODE_AUTO) /* the vector's formulas are many and short */
            call->runner.formula_mode = VECBLAS_FORMULA_MODE_INTERPRETED;
    }
    return call->error ? NULL : &call->runner;
}

vecblas_status vb_nv_fill_with_nan(N_Vector v)
{
    const vb_content *content = vb_content_of(v);
    double *data = content->as_serial.data;
    if (content->reach == VB_HOST_REACHES) {
        for (sunindextype i = 0; i < content->as_serial.length; i++)
            data[i] = NAN;
        return VB_OK;
    }
    struct vecblas_context own = vb_copy_of_handle(content->handle);
    own.pointer_mode = VECBLAS_POINTER_MODE_HOST;
    own.faults = NULL;
    VB_TRY(vecblas_dfill(&own, content->as_serial.length, &(double){NAN}, data, 1));
    return vecblas_private_wait(&own);
}

SUNErrCode vb_nv_end(vb_nv_call *call, int count, const N_Vector *outputs)
{
    if (call->is_managed)
        vb_nv_check(call, vecblas_private_wait(call->handle));
    for (int i = 0; i < count && call->error; i++)
        if (vb_nv_is_ours(outputs[i]) && vb_data_of(outputs[i]))
            vb_nv_fill_with_nan(outputs[i]);
    return call->error;
}

SUNErrCode vb_nv_end_with_results(vb_nv_call *call, int count, double *results)
{
    vb_nv_end(call, 0, NULL);
    for (int i = 0; i < count && call->error; i++)
        results[i] = NAN;
    return call->error;
}
