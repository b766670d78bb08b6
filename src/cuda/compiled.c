/* Kernels that are compiled at run time. A text is compiled once for each architecture and never unloaded, since a
 * graph may hold its kernels after every handle has gone. Each context then finds its own functions. */
#include "cuda/compiled.h"

#include "cuda/gpu.h"
#include "cuda/nvrtc.h"

#include <fenv.h>
#include <search.h>
#include <stdlib.h>

enum { COMPILER_STACK_BYTES = 32 << 20 };

typedef struct build {
    struct build *next;
    int arch;
    CUlibrary library;
} build;

typedef struct {
    char *text;
    int number;           /* in each context's table */
    pthread_mutex_t lock; /* held while it is compiled or loaded */
    build *builds;
} program;

vb_compiled_room vb_room_to_compile = {VB_MOST_PROGRAMS, 256 << 20};

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER; /* for the room and the tree, and never held for long */
static void *by_text;
static program no_room; /* the note of a text that came too late */

vecblas_status vb_gpu_open_compiler(vecblas_handle handle, const char *routine)
{
    return vb_nvrtc_open(routine, ((const vb_gpu *)handle->state)->arch);
}

static int compare_texts(const void *a, const void *b)
{
    return strcmp(((const program *)a)->text, ((const program *)b)->text);
}

/* NULL if there is no memory. */
static program *find_or_add(char *text)
{
    program *const *found = tfind(&(program){text}, &by_text, compare_texts);
    if (found)
        return *found;
    if (vb_room_to_compile.programs <= 0 || vb_room_to_compile.bytes <= 0)
        return &no_room;
    program *made = malloc(sizeof *made);
    if (made)
        *made = (program){text, vb_room_to_compile.programs - 1, PTHREAD_MUTEX_INITIALIZER};
    if (!made || !tsearch(made, &by_text, compare_texts)) {
        free(made);
        return NULL;
    }
    vb_room_to_compile.programs--;
    vb_room_to_compile.bytes -= (int64_t)strlen(text);
    return made;
}

__attribute__((cold)) static program *program_of(const vb_job *job, const vb_source *source)
{
    char *text = source->write(job);
    if (!text)
        return NULL;
    pthread_mutex_lock(&lock);
    program *p = find_or_add(text);
    pthread_mutex_unlock(&lock);
    if (!p || p->text != text)
        free(text);
    return p;
}

static vecblas_status add_build(const char *routine, program *p, int arch)
{
    build *made = malloc(sizeof *made);
    if (!made)
        return VB_FAIL(ALLOC_FAILED, routine, "no host memory for the formula's kernels");
    *made = (build){p->builds, arch};
    vb_cubin cubin;
    vecblas_status status = vb_nvrtc_compile(routine, p->text, arch, &cubin);
    if (status == VB_OK)
        status =
            vb_driver_status(routine, "loading the formula's kernels",
                             vb_driver.cuLibraryLoadData(&made->library, cubin.bytes, NULL, NULL, 0, NULL, NULL, 0));
    free(cubin.bytes);
    if (status != VB_OK) {
        free(made);
        return status;
    }
    p->builds = made;
    pthread_mutex_lock(&lock);
    vb_room_to_compile.bytes -= (int64_t)cubin.size;
    pthread_mutex_unlock(&lock);
    return VB_OK;
}

static CUresult find_functions(const vb_kernels *kernels, CUlibrary library, int count, void **functions)
{
    CUmodule module;
    VB_DRIVER_TRY(vb_driver.cuLibraryGetModule(&module, library));
    for (int i = 0; i < count; i++) {
        char name[32];
        snprintf(name, sizeof name, "kernel_%d", i);
        VB_DRIVER_TRY(vb_find_formula_kernel(kernels, module, name, (CUfunction *)&functions[i]));
    }
    return CUDA_SUCCESS;
}

typedef struct {
    const vb_job *job;
    program *program;
    int kernel_count;
    vecblas_status status;
    char cause[VB_MESSAGE_BYTES]; /* of a failure, since each thread has its own last error */
} errand;

static vecblas_status build_and_load(const errand *e)
{
    const char *routine = e->job->routine;
    const vb_gpu *gpu = vb_gpu_of(e->job);
    const build *own = e->program->builds;
    while (own && own->arch != gpu->arch)
        own = own->next;
    if (!own) {
        VB_TRY(add_build(routine, e->program, gpu->arch));
        own = e->program->builds;
    }
    void **functions = malloc((size_t)e->kernel_count * sizeof *functions);
    if (!functions)
        return VB_FAIL(ALLOC_FAILED, routine, "no host memory for the formula's kernels");
    const CUresult result = find_functions(&gpu->shared->kernels, own->library, e->kernel_count, functions);
    if (result == CUDA_SUCCESS)
        gpu->shared->kernels.programs[e->program->number] = functions;
    else
        free(functions);
    return vb_driver_status(routine, "loading the formula's kernels", result);
}

static void *run_errand(void *given)
{
    errand *e = given;
    vb_chores chores;
    fesetenv(FE_DFL_ENV);
    e->status = vb_driver_status(e->job->routine, "entering the handle's CUDA context",
                                 vb_chores_begin(&vb_gpu_of(e->job)->context, &chores));
    if (e->status == VB_OK) {
        e->status = build_and_load(e);
        vb_chores_end(chores);
    }
    if (e->status != VB_OK)
        snprintf(e->cause, sizeof e->cause, "%s", vecblas_last_error() + strlen(e->job->routine) + strlen(": "));
    return NULL;
}

/* A compiler needs more stack than a caller has promised, so it gets a thread of its own. */
static vecblas_status run_on_large_stack(errand *e)
{
    pthread_attr_t attributes;
    pthread_t thread;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, COMPILER_STACK_BYTES);
    const int error = pthread_create(&thread, &attributes, run_errand, e);
    pthread_attr_destroy(&attributes);
    if (error)
        return VB_FAIL(ALLOC_FAILED, e->job->routine, "no thread for the compiler: %s", strerror(error));
    pthread_join(thread, NULL);
    return e->status == VB_OK ? VB_OK : vecblas_private_fail(e->status, e->job->routine, e->cause);
}

__attribute__((cold, noinline)) static vecblas_status load(const vb_job *job, program *p, int kernel_count)
{
    pthread_mutex_lock(&p->lock);
    const bool is_loaded = vb_gpu_of(job)->shared->kernels.programs[p->number]; /* by another thread, meanwhile */
    const vecblas_status status = is_loaded ? VB_OK : run_on_large_stack(&(errand){job, p, kernel_count});
    pthread_mutex_unlock(&p->lock);
    return status;
}

vecblas_status vb_gpu_find_kernels(vb_job *job, const vb_source *source)
{
    program *p = *source->note;
    if (!p) {
        p = program_of(job, source);
        if (!p)
            return VB_FAIL(ALLOC_FAILED, job->routine, "no host memory for the formula's source");
        *source->note = p;
    }
    if (p == &no_room)
        return VB_OK;
    _Atomic(void **) *functions = &vb_gpu_of(job)->shared->kernels.programs[p->number];
    if (!*functions)
        VB_TRY(load(job, p, source->kernel_count));
    job->kernels = *functions;
    return VB_OK;
}
