/* A vector's life, and the ways to its elements. */
#include "call.h"

#include "api/managed.h"
#include "core/job.h"

#include <stdlib.h>

void vb_nv_destroy(N_Vector v)
{
    vb_nv_call call = {"N_VDestroy_Vecblas", v->sunctx};
    vb_content *content = vb_content_of(v);
    vb_nv_put_back_refusal(v);
    if (content->allocation)
        vb_nv_check(&call, vecblas_free(content->handle, content->allocation));
    free(content);
    N_VFreeEmpty(v);
}

/* It has no operations yet. With no context, a failure cannot be reported. */
static N_Vector new_vector(vb_nv_call *call, bool allocates)
{
    if (call->n < 0 || call->n > INT64_MAX / (int64_t)sizeof(double))
        vb_nv_fail(call, SUN_ERR_ARG_OUTOFRANGE, "the length is negative or too great");
    if (call->error || !call->sunctx)
        return NULL;
    const size_t bytes = (size_t)call->n * sizeof(double);
    void *memory = NULL;
    N_Vector v = N_VNewEmpty(call->sunctx);
    vb_content *content = malloc(sizeof *content);
    if (!v || !content)
        vb_nv_fail(call, SUN_ERR_MALLOC_FAIL, "no host memory for a vector");
    else if (allocates && call->is_managed)
        vb_nv_check(call, vecblas_private_malloc_managed(call->handle, &memory, bytes));
    else if (allocates)
        vb_nv_check(call, vecblas_malloc(call->handle, &memory, bytes));
    if (!v || !content || call->error) {
        free(content);
        N_VFreeEmpty(v);
        return NULL;
    }
    const unsigned reach = call->is_managed ? VB_HANDLE_REACHES | VB_HOST_REACHES : VB_HANDLE_REACHES;
    *content = (vb_content){{(sunindextype)call->n, SUNFALSE, memory}, call->handle, reach, memory, call->is_managed};
    v->content = content;
    return v;
}

/* An element that is never set must not pass for a number. The caller may write to it next from any stream, so this
 * waits. Gives v, or destroys it and gives NULL. */
static N_Vector filled_with_nan(const char *name, N_Vector v)
{
    vb_nv_call call = {name, v->sunctx};
    vecblas_handle handle = vb_content_of(v)->handle;
    if (handle->backend->capturing(&(vb_job){handle, .stream = handle->stream}))
        vb_nv_fail(&call, SUN_ERR_EXT_FAIL, "making a vector waits, which a stream capture does not allow");
    else
        vb_nv_check(&call, vb_nv_fill_with_nan(v));
    if (!call.error)
        return v;
    vb_nv_destroy(v);
    return NULL;
}

static sunindextype N_VGetLength_Vecblas(N_Vector v) { return vb_content_of(v)->as_serial.length; }

static N_Vector clone_of(const char *name, N_Vector w, bool allocates)
{
    vb_nv_call call = {name, w->sunctx, vb_content_of(w)->handle, N_VGetLength_Vecblas(w),
                       .is_managed = vb_content_of(w)->is_managed};
    N_Vector v = new_vector(&call, allocates);
    if (!v)
        return NULL;
    *v->ops = *w->ops;
    return allocates ? filled_with_nan(name, v) : v;
}

static N_Vector N_VClone_Vecblas(N_Vector w)
{
    N_Vector v = clone_of(__func__, w, true);
    if (v)
        vb_nv_hold_refusal(v);
    return v;
}

static N_Vector N_VCloneEmpty_Vecblas(N_Vector w) { return clone_of(__func__, w, false); }
static N_Vector_ID N_VGetVectorID_Vecblas(N_Vector v) { return SUNDIALS_NVEC_CUSTOM; }

static void N_VSpace_Vecblas(N_Vector v, sunindextype *reals, sunindextype *integers)
{
    *reals = N_VGetLength_Vecblas(v);
    *integers = 1;
}

/* The caller's own kernels and formulas may still be at work on the elements. */
static double *N_VGetArrayPointer_Vecblas(N_Vector v)
{
    vb_nv_call call = {__func__, v->sunctx, vb_content_of(v)->handle, .is_managed = vb_content_of(v)->is_managed};
    vb_nv_end(&call, 0, NULL);
    return vb_data_of(v); /* even after a failure, since solvers do not check it */
}

static void N_VSetArrayPointer_Vecblas(double *data, N_Vector v)
{
    vb_content *content = vb_content_of(v);
    content->as_serial.data = data;
    content->reach = data ? vecblas_private_reach(content->handle, data) : VB_HANDLE_REACHES;
}

static SUNErrCode N_VBufSize_Vecblas(N_Vector v, sunindextype *bytes)
{
    vb_nv_call call = {__func__, v->sunctx};
    const int64_t size = N_VGetLength_Vecblas(v) * (int64_t)sizeof(double); /* new_vector saw that this fits */
    if ((sunindextype)size == size)
        *bytes = (sunindextype)size;
    else
        vb_nv_fail(&call, SUN_ERR_ARG_OUTOFRANGE, "the size in bytes does not fit in a sunindextype");
    return call.error;
}

static SUNErrCode N_VBufPack_Vecblas(N_Vector v, void *host)
{
    vb_nv_call call = VB_BEGIN(v);
    VB_RUN(&call, vecblas_get_vector, sizeof(double), vb_data_of(v), 1, host, 1);
    return vb_nv_end(&call, 0, NULL);
}

static SUNErrCode N_VBufUnpack_Vecblas(N_Vector v, void *host)
{
    vb_nv_call call = VB_BEGIN(v);
    VB_RUN(&call, vecblas_set_vector, sizeof(double), host, 1, vb_data_of(v), 1);
    return vb_nv_end(&call, 1, &v);
}

static void N_VPrintFile_Vecblas(N_Vector v, FILE *file)
{
    enum { PIECE = 512 };
    double piece[PIECE];
    vb_nv_call call = VB_BEGIN(v);
    for (int64_t at = 0; at < call.n && vb_nv_runner(&call); at += PIECE) {
        const int64_t count = call.n - at < PIECE ? call.n - at : PIECE;
        vb_nv_check(&call, vecblas_get_vector(&call.runner, count, sizeof *piece, vb_data_of(v) + at, 1, piece, 1));
        for (int i = 0; i < count && !call.error; i++)
            fprintf(file, "% .16e\n", piece[i]);
    }
    vb_nv_end(&call, 0, NULL);
}

static void N_VPrint_Vecblas(N_Vector v) { N_VPrintFile_Vecblas(v, stdout); }

static N_Vector construct(vb_nv_call call, bool allocates)
{
    vecblas_backend backend = VECBLAS_BACKEND_AUTO;
    vb_nv_check(&call, vecblas_get_backend(call.handle, &backend));
    N_Vector v = new_vector(&call, allocates);
    if (!v)
        return NULL;
    N_Vector_Ops ops = v->ops;
    ops->nvgetvectorid = N_VGetVectorID_Vecblas;
    ops->nvclone = N_VClone_Vecblas;
    ops->nvcloneempty = N_VCloneEmpty_Vecblas;
    ops->nvdestroy = vb_nv_destroy;
    ops->nvspace = N_VSpace_Vecblas;
    ops->nvgetlength = ops->nvgetlocallength = N_VGetLength_Vecblas;
    ops->nvgetdevicearraypointer = vb_data_of;
#if SUNDIALS_VERSION_MINOR >= 9
    ops->nvsetdevicearraypointer = N_VSetArrayPointer_Vecblas;
#endif
    /* SUNDIALS' direct solvers ask for these, and read what they give. */
    if (backend == VECBLAS_BACKEND_HOST || call.is_managed) {
        ops->nvgetarraypointer = N_VGetArrayPointer_Vecblas;
        ops->nvsetarraypointer = N_VSetArrayPointer_Vecblas;
    }
    ops->nvbufsize = N_VBufSize_Vecblas;
    ops->nvbufpack = N_VBufPack_Vecblas;
    ops->nvbufunpack = N_VBufUnpack_Vecblas;
    ops->nvprint = N_VPrint_Vecblas;
    ops->nvprintfile = N_VPrintFile_Vecblas;
    vb_nv_set_standard(ops);
    vb_nv_set_fused(ops);
    return v;
}

N_Vector N_VNew_Vecblas(sunindextype length, vecblas_handle handle, SUNContext sunctx)
{
    N_Vector v = construct((vb_nv_call){__func__, sunctx, handle, length}, true);
    return v ? filled_with_nan(__func__, v) : NULL;
}

N_Vector N_VNewManaged_Vecblas(sunindextype length, vecblas_handle handle, SUNContext sunctx)
{
    N_Vector v = construct((vb_nv_call){__func__, sunctx, handle, length, .is_managed = true}, true);
    return v ? filled_with_nan(__func__, v) : NULL;
}

N_Vector N_VMake_Vecblas(sunindextype length, sunrealtype *data, vecblas_handle handle, SUNContext sunctx)
{
    N_Vector v = construct((vb_nv_call){__func__, sunctx, handle, length}, false);
    if (v)
        N_VSetArrayPointer_Vecblas(data, v);
    return v;
}
