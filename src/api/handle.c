/* The handle's end, its settings and its waits. */
#include "api/managed.h"
#include "core/float_flags.h"
#include "core/job.h"
#include "host/workers.h"

#include <stdlib.h>

vecblas_status vecblas_destroy(vecblas_handle handle)
{
    VB_TRY(vb_need_handle(__func__, handle));
    vb_trace_setting(handle, __func__, "handle", (uintptr_t)handle);
    const int flags = vb_float_flags();
    uint32_t faults[VB_FAULTS] = {0};
    handle->backend->detach(handle, faults);
    vb_restore_float_flags(flags);
    free(handle);
    return vb_report_faults(__func__, faults);
}

vecblas_status vecblas_get_backend(vecblas_handle handle, vecblas_backend *backend)
{
    VB_TRY(vb_need_handle(__func__, handle));
    VB_TRY(vb_need(__func__, "backend", backend));
    *backend = handle->backend->id;
    return VB_OK;
}

vecblas_status vecblas_set_stream(vecblas_handle handle, struct CUstream_st *stream)
{
    VB_TRY(vb_need_handle(__func__, handle));
    handle->stream = stream;
    return vb_trace_setting(handle, __func__, "stream", (uintptr_t)stream);
}

vecblas_status vecblas_get_stream(vecblas_handle handle, struct CUstream_st **stream)
{
    VB_TRY(vb_need_handle(__func__, handle));
    VB_TRY(vb_need(__func__, "stream", stream));
    *stream = handle->stream;
    return VB_OK;
}

vecblas_status vecblas_set_pointer_mode(vecblas_handle handle, vecblas_pointer_mode mode)
{
    VB_TRY(vb_need_handle(__func__, handle));
    VB_TRY(vb_check_enum(__func__, "mode", (int)mode, VECBLAS_POINTER_MODE_DEVICE));
    handle->pointer_mode = mode;
    return vb_trace_setting(handle, __func__, "mode", mode);
}

vecblas_status vecblas_get_pointer_mode(vecblas_handle handle, vecblas_pointer_mode *mode)
{
    VB_TRY(vb_need_handle(__func__, handle));
    VB_TRY(vb_need(__func__, "mode", mode));
    *mode = handle->pointer_mode;
    return VB_OK;
}

vecblas_status vecblas_set_load_mode(vecblas_handle handle, vecblas_load_mode mode)
{
    VB_TRY(vb_need_handle(__func__, handle));
    VB_TRY(vb_check_enum(__func__, "mode", (int)mode, VECBLAS_LOAD_MODE_TEXTURE));
    if (mode == VECBLAS_LOAD_MODE_TEXTURE && !VB_TEXTURE)
        return VB_FAIL(NOT_SUPPORTED, __func__, "this library was built with -Dtexture=disabled");
    handle->load_mode = mode;
    return vb_trace_setting(handle, __func__, "mode", mode);
}

vecblas_status vecblas_get_load_mode(vecblas_handle handle, vecblas_load_mode *mode)
{
    VB_TRY(vb_need_handle(__func__, handle));
    VB_TRY(vb_need(__func__, "mode", mode));
    *mode = handle->load_mode;
    return VB_OK;
}

vecblas_status vecblas_set_sum_mode(vecblas_handle handle, vecblas_sum_mode mode)
{
    VB_TRY(vb_need_handle(__func__, handle));
    VB_TRY(vb_check_enum(__func__, "mode", (int)mode, VECBLAS_SUM_MODE_EXACT));
    handle->sum_mode = mode;
    return vb_trace_setting(handle, __func__, "mode", mode);
}

vecblas_status vecblas_get_sum_mode(vecblas_handle handle, vecblas_sum_mode *mode)
{
    VB_TRY(vb_need_handle(__func__, handle));
    VB_TRY(vb_need(__func__, "mode", mode));
    *mode = handle->sum_mode;
    return VB_OK;
}

vecblas_status vecblas_set_formula_mode(vecblas_handle handle, vecblas_formula_mode mode)
{
    VB_TRY(vb_need_handle(__func__, handle));
    VB_TRY(vb_check_enum(__func__, "mode", (int)mode, VECBLAS_FORMULA_MODE_AUTO));
    if (mode == VECBLAS_FORMULA_MODE_COMPILED && handle->backend->open_compiler)
        VB_TRY(handle->backend->open_compiler(handle, __func__));
    handle->formula_mode = mode;
    return vb_trace_setting(handle, __func__, "mode", mode);
}

vecblas_status vecblas_get_formula_mode(vecblas_handle handle, vecblas_formula_mode *mode)
{
    VB_TRY(vb_need_handle(__func__, handle));
    VB_TRY(vb_need(__func__, "mode", mode));
    *mode = handle->formula_mode;
    return VB_OK;
}

vecblas_status vecblas_set_num_threads(vecblas_handle handle, int threads)
{
    VB_TRY(vb_need_handle(__func__, handle));
    if (threads < 1 || threads > VB_MAX_THREADS)
        return VB_REFUSE(__func__, "threads = %d is not from 1 to %d", threads, VB_MAX_THREADS);
    if (threads > 1 && !vb_has_threads)
        return VB_FAIL(NOT_SUPPORTED, __func__, "this library was built without OpenMP");
    handle->threads = threads;
    return vb_trace_setting(handle, __func__, "threads", (uintptr_t)threads);
}

vecblas_status vecblas_get_num_threads(vecblas_handle handle, int *threads)
{
    VB_TRY(vb_need_handle(__func__, handle));
    VB_TRY(vb_need(__func__, "threads", threads));
    *threads = handle->threads;
    return VB_OK;
}

static vecblas_status synchronize(vb_job *job)
{
    job->call->numbers->value = (intptr_t)job->stream;
    VB_TRY(vb_may_wait(job, "end the capture first"));
    return vb_wait(job);
}

vecblas_status vecblas_synchronize(vecblas_handle handle)
{
    return vb_run(handle, &(vb_call){__func__, .numbers = (vb_number[]){{"stream", 0, true}, {NULL}}}, synchronize);
}

static vecblas_status wait_unless_capturing(vb_job *job)
{
    job->call->numbers->value = (intptr_t)job->stream;
    return job->backend->capturing(job) ? VB_OK : job->backend->synchronize(job);
}

vecblas_status vecblas_private_wait(vecblas_handle handle)
{
    vb_number numbers[] = {{"stream", 0, true}, {NULL}};
    return vb_run(handle, &(vb_call){__func__, .numbers = numbers}, wait_unless_capturing);
}
