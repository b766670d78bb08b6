/* The handle's life, its settings and its memory calls. */
#include "handle.h"

#include "environment.h"

int vecblas_version(void) { return VECBLAS_VERSION; }

static vecblas_status backend_from_environment(const char *routine, vecblas_backend *backend)
{
    const char *name = getenv("VECBLAS_BACKEND");
    if (!name || !*name)
        return VB_OK;
    if (strcmp(name, "host") == 0)
        *backend = VECBLAS_BACKEND_HOST;
    else if (strcmp(name, "cuda") == 0)
        *backend = VECBLAS_BACKEND_CUDA;
    else
        return VB_REFUSE(routine, "VECBLAS_BACKEND is \"%s\", and must be \"host\" or \"cuda\"", name);
    return VB_OK;
}

static vecblas_status start(vecblas_handle handle, const char *routine, const vb_backend *backend)
{
    handle->backend = backend;
    VB_TRY(backend->attach(handle, routine));
    vb_job job;
    vecblas_status status = vb_begin(handle, routine, &job);
    if (status == VB_OK) {
        status = backend->create(&job);
        status = VB_END(&job, status, "handle=%p", (void *)handle);
    }
    if (status != VB_OK)
        backend->destroy(handle);
    return status;
}

vecblas_status vecblas_create(vecblas_handle *handle, vecblas_backend backend)
{
    VB_TRY(vb_need(__func__, "handle", handle));
    VB_TRY(vb_check_enum(__func__, "backend", (int)backend, VECBLAS_BACKEND_CUDA));
    if (backend == VECBLAS_BACKEND_AUTO)
        VB_TRY(backend_from_environment(__func__, &backend));

    vecblas_handle made = calloc(1, sizeof *made);
    if (!made)
        return VB_FAIL(ALLOC_FAILED, __func__, "no host memory for a handle");
    made->trace = vb_flag_is_set("VECBLAS_TRACE");
    made->check = vb_flag_is_set("VECBLAS_CHECK");

    vecblas_status status =
        start(made, __func__, backend == VECBLAS_BACKEND_HOST ? &vb_host_backend : &vb_cuda_backend);
    /* A GPU that is merely full is still the one that the caller's pointers belong to. */
    bool no_gpu = status == VECBLAS_STATUS_NOT_INITIALIZED || status == VECBLAS_STATUS_ARCH_MISMATCH;
    if (backend == VECBLAS_BACKEND_AUTO && no_gpu)
        status = start(made, __func__, &vb_host_backend);

    if (status == VB_OK)
        *handle = made;
    else
        free(made);
    return status;
}

static vecblas_status need_handle(const char *routine, vecblas_handle handle)
{
    return handle ? VB_OK : VB_FAIL(NOT_INITIALIZED, routine, "handle is NULL");
}

/* For calls that touch no device. */
static vecblas_status traced(vecblas_handle handle, const char *routine, const char *name, uintptr_t value)
{
    if (handle->trace)
        vb_trace(&(vb_job){handle, handle->backend, routine}, VB_OK, "%s=%#jx", name, (uintmax_t)value);
    return VB_OK;
}

vecblas_status vecblas_destroy(vecblas_handle handle)
{
    VB_TRY(need_handle(__func__, handle));
    traced(handle, __func__, "handle", (uintptr_t)handle);
    handle->backend->destroy(handle);
    free(handle);
    return VB_OK;
}

vecblas_status vecblas_get_backend(vecblas_handle handle, vecblas_backend *backend)
{
    VB_TRY(need_handle(__func__, handle));
    VB_TRY(vb_need(__func__, "backend", backend));
    *backend = handle->backend->id;
    return VB_OK;
}

vecblas_status vecblas_set_stream(vecblas_handle handle, struct CUstream_st *stream)
{
    VB_TRY(need_handle(__func__, handle));
    handle->stream = stream;
    return traced(handle, __func__, "stream", (uintptr_t)stream);
}

vecblas_status vecblas_get_stream(vecblas_handle handle, struct CUstream_st **stream)
{
    VB_TRY(need_handle(__func__, handle));
    VB_TRY(vb_need(__func__, "stream", stream));
    *stream = handle->stream;
    return VB_OK;
}

vecblas_status vecblas_set_pointer_mode(vecblas_handle handle, vecblas_pointer_mode mode)
{
    VB_TRY(need_handle(__func__, handle));
    VB_TRY(vb_check_enum(__func__, "mode", (int)mode, VECBLAS_POINTER_MODE_DEVICE));
    handle->pointer_mode = mode;
    return traced(handle, __func__, "mode", mode);
}

vecblas_status vecblas_get_pointer_mode(vecblas_handle handle, vecblas_pointer_mode *mode)
{
    VB_TRY(need_handle(__func__, handle));
    VB_TRY(vb_need(__func__, "mode", mode));
    *mode = handle->pointer_mode;
    return VB_OK;
}

vecblas_status vecblas_set_load_mode(vecblas_handle handle, vecblas_load_mode mode)
{
    VB_TRY(need_handle(__func__, handle));
    VB_TRY(vb_check_enum(__func__, "mode", (int)mode, VECBLAS_LOAD_MODE_TEXTURE));
    if (mode == VECBLAS_LOAD_MODE_TEXTURE && !VB_TEXTURE)
        return VB_FAIL(NOT_SUPPORTED, __func__, "this library was built with -Dtexture=disabled");
    handle->load_mode = mode;
    return traced(handle, __func__, "mode", mode);
}

vecblas_status vecblas_get_load_mode(vecblas_handle handle, vecblas_load_mode *mode)
{
    VB_TRY(need_handle(__func__, handle));
    VB_TRY(vb_need(__func__, "mode", mode));
    *mode = handle->load_mode;
    return VB_OK;
}

static vecblas_status synchronize(const vb_job *job)
{
    static const char *const causes[VB_FAULTS] = {
        [VB_FAULT_ZERO_DIVISOR] = "an earlier division's divisor, in device memory, was zero; x was left unchanged",
        [VB_FAULT_CSR_COLUMN] = "an earlier call passed over a CSR entry whose column was out of range; "
                                "vecblas_csr_validate tells which",
    };
    VB_TRY(vb_may_wait(job, "end the capture first"));
    VB_TRY(job->backend->synchronize(job));
    for (int fault = 0; fault < VB_FAULTS; fault++)
        if (__atomic_exchange_n(&job->handle->faults[fault], 0, __ATOMIC_RELAXED))
            return VB_REFUSE(job->routine, "%s", causes[fault]);
    return VB_OK;
}

vecblas_status vecblas_synchronize(vecblas_handle handle)
{
    vb_job job;
    VB_TRY(vb_begin(handle, __func__, &job));
    return VB_END(&job, synchronize(&job), "stream=%p", (void *)job.stream);
}

vecblas_status vecblas_malloc(vecblas_handle handle, void **ptr, size_t bytes)
{
    vb_job job;
    VB_TRY(vb_begin(handle, __func__, &job));
    void *made = NULL;
    vecblas_status status = vb_need(__func__, "ptr", ptr);
    if (status == VB_OK && bytes > INT64_MAX)
        status = VB_FAIL(ALLOC_FAILED, __func__, "bytes = %zu is more than any memory holds", bytes);
    if (status == VB_OK && bytes)
        status = job.backend->allocate(&job, &made, bytes);
    if (status == VB_OK)
        *ptr = made;
    return VB_END(&job, status, "ptr=%p, bytes=%zu", made, bytes);
}

vecblas_status vecblas_free(vecblas_handle handle, void *ptr)
{
    vb_job job;
    VB_TRY(vb_begin(handle, __func__, &job));
    return VB_END(&job, ptr ? job.backend->release(&job, ptr) : VB_OK, "ptr=%p", ptr);
}
