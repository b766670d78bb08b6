/* Making a handle, and choosing its back end. */
#include "core/environment.h"
#include "core/float_flags.h"
#include "cuda/backend.h"
#include "host/host.h"
#include "host/workers.h"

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

static vecblas_status threads_from_environment(const char *routine, int *threads)
{
    const char *text = getenv("VECBLAS_NUM_THREADS");
    char *end = "";
    const long count = text && *text ? strtol(text, &end, 10) : 1;
    if (*end || count < 1 || count > VB_MAX_THREADS)
        return VB_REFUSE(routine, "VECBLAS_NUM_THREADS is \"%s\", and must be from 1 to %d", text, VB_MAX_THREADS);
    *threads = vb_has_threads ? (int)count : 1;
    return VB_OK;
}

static vecblas_status sum_mode_from_environment(const char *routine, vecblas_sum_mode *mode)
{
    const char *variable = "VECBLAS_SUM_MODE";
    *mode = vb_variable_is(variable, "exact") ? VECBLAS_SUM_MODE_EXACT : VECBLAS_SUM_MODE_ORDERED;
    if (*mode == VECBLAS_SUM_MODE_EXACT || vb_variable_is(variable, "ordered") || vb_variable_is(variable, ""))
        return VB_OK;
    return VB_REFUSE(routine, "%s is \"%s\", and must be \"ordered\" or \"exact\"", variable, getenv(variable));
}

static vecblas_status formula_mode_from_environment(const char *routine, vecblas_formula_mode *mode)
{
    const char *variable = "VECBLAS_FORMULA_MODE";
    if (vb_variable_is(variable, "interpreted"))
        *mode = VECBLAS_FORMULA_MODE_INTERPRETED;
    else if (vb_variable_is(variable, "compiled"))
        *mode = VECBLAS_FORMULA_MODE_COMPILED;
    else if (vb_variable_is(variable, "auto") || vb_variable_is(variable, ""))
        *mode = VECBLAS_FORMULA_MODE_AUTO;
    else
        return VB_REFUSE(routine, "%s is \"%s\", and must be \"auto\", \"interpreted\" or \"compiled\"", variable,
                         getenv(variable));
    return VB_OK;
}

/* The results are the same either way, so a program runs on without the compiler. */
static void compile_if_possible(vecblas_handle handle, const char *routine)
{
    handle->formula_mode = VECBLAS_FORMULA_MODE_INTERPRETED;
    if (vecblas_set_formula_mode(handle, VECBLAS_FORMULA_MODE_COMPILED) != VB_OK && handle->trace)
        fprintf(stderr, "%s: formulas will be interpreted, since %s\n", routine, strchr(vecblas_last_error(), ' ') + 1);
}

static vecblas_status prepare(vb_job *job) { return job->backend->prepare(job); }

/* `remark` is for the trace, or NULL. */
static vecblas_status start(vecblas_handle handle, const char *routine, const vb_backend *backend, const char *remark)
{
    handle->backend = backend;
    VB_TRY(backend->attach(handle, routine));
    vb_number numbers[] = {{"handle", (intptr_t)handle, true}, {NULL}};
    const vecblas_status status = vb_run(handle, &(vb_call){routine, .numbers = numbers, .remark = remark}, prepare);
    if (status != VB_OK)
        backend->detach(handle, (uint32_t[VB_FAULTS]){0});
    return status;
}

/* The caller may have a GPU that vecblas cannot use, and pointers into it. */
static vecblas_status fall_back(vecblas_handle handle, const char *routine)
{
    char remark[320];
    snprintf(remark, sizeof remark, "since %s", vecblas_last_error() + strlen(routine) + strlen(": "));
    VB_TRY(start(handle, routine, &vb_host_backend, remark));
    if (vb_cuda_can_tell_memory())
        vb_host_refuse(handle, vb_cuda_is_device_memory, remark + strlen("since "));
    return VB_OK;
}

static vecblas_status start_chosen(vecblas_handle handle, const char *routine, vecblas_backend backend)
{
    if (backend == VECBLAS_BACKEND_HOST) {
        VB_TRY(start(handle, routine, &vb_host_backend, NULL));
        if (handle->check && vb_cuda_can_tell_memory())
            vb_host_refuse(handle, vb_cuda_is_device_memory, "that back end was asked for");
        return VB_OK;
    }
    const vecblas_status status = start(handle, routine, &vb_cuda_backend, NULL);
    /* A GPU that is merely full is still the one that the caller's pointers belong to. */
    const bool no_gpu = status == VECBLAS_STATUS_NOT_INITIALIZED || status == VECBLAS_STATUS_ARCH_MISMATCH;
    return backend == VECBLAS_BACKEND_AUTO && no_gpu ? fall_back(handle, routine) : status;
}

vecblas_status vecblas_create(vecblas_handle *handle, vecblas_backend backend)
{
    VB_TRY(vb_need(__func__, "handle", handle));
    VB_TRY(vb_check_enum(__func__, "backend", (int)backend, VECBLAS_BACKEND_CUDA));
    if (backend == VECBLAS_BACKEND_AUTO)
        VB_TRY(backend_from_environment(__func__, &backend));
    int threads;
    VB_TRY(threads_from_environment(__func__, &threads));
    vecblas_sum_mode sum_mode;
    vecblas_formula_mode formula_mode;
    VB_TRY(sum_mode_from_environment(__func__, &sum_mode));
    VB_TRY(formula_mode_from_environment(__func__, &formula_mode));

    vecblas_handle made = calloc(1, sizeof *made);
    if (!made)
        return VB_FAIL(ALLOC_FAILED, __func__, "no host memory for a handle");
    made->trace = vb_wants_trace();
    made->summary = vb_wants_summary();
    made->check = vb_flag_is_set("VECBLAS_CHECK");
    made->threads = threads;
    made->sum_mode = sum_mode;
    made->formula_mode = formula_mode;
    made->run_here = vb_host_run_here;

    const int flags = vb_float_flags();
    const vecblas_status status = start_chosen(made, __func__, backend);
    if (status == VB_OK && formula_mode == VECBLAS_FORMULA_MODE_COMPILED)
        compile_if_possible(made, __func__);
    vb_restore_float_flags(flags);
    if (status == VB_OK)
        *handle = made;
    else
        free(made);
    return status;
}
