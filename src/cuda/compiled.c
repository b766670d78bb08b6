/* Kernels that are compiled at run time. A text is compiled once for each architecture and never unloaded, since a
 * graph may hold its kernels after every handle has gone. Each context then finds its own functions. */
#include "cuda/compiled.h"

#include "core/environment.h"
#include "cuda/gpu.h"
#include "cuda/nvrtc.h"

#include <dlfcn.h>
#include <execinfo.h>
#include <link.h>
#include <search.h>
#include <stdlib.h>
#include <time.h>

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
    char *failure; /* why it could not be, for the runs that may do without it */
} program;

vb_compiled_room vb_room_to_compile = {VB_MOST_PROGRAMS, 256 << 20};

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER; /* for the room and the tree, and never held for long */
static void *by_text;
static program no_room; /* the note of a text that came too late */

vecblas_status vb_gpu_open_compiler(vecblas_handle handle, const char *routine)
{
    char why_not[VB_MESSAGE_BYTES];
    if (!vb_nvrtc_serves(((const vb_gpu *)handle->state)->arch, why_not))
        return VB_FAIL(NOT_SUPPORTED, routine, "%s", why_not);
    return VB_OK;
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

/* It adds none once the process has begun to exit. */
static vecblas_status add_build(const char *routine, program *p, int arch)
{
    build *made = malloc(sizeof *made);
    if (!made)
        return VB_FAIL(ALLOC_FAILED, routine, "no host memory for the formula's kernels");
    *made = (build){p->builds, arch};
    vb_cubin cubin;
    vecblas_status status = vb_nvrtc_compile(routine, p->text, arch, &cubin);
    if (status == VB_OK && cubin.bytes)
        status =
            vb_driver_status(routine, "loading the formula's kernels",
                             vb_driver.cuLibraryLoadData(&made->library, cubin.bytes, NULL, NULL, 0, NULL, NULL, 0));
    free(cubin.bytes);
    if (status != VB_OK || !cubin.size) {
        free(made);
        return status;
    }
    p->builds = made;
    pthread_mutex_lock(&lock);
    vb_room_to_compile.bytes -= (int64_t)cubin.size;
    pthread_mutex_unlock(&lock);
    return VB_OK;
}

static const build *build_for(const program *p, int arch)
{
    const build *own = p->builds;
    while (own && own->arch != arch)
        own = own->next;
    return own;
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
    char cause[VB_MESSAGE_BYTES]; /* why there are no kernels. Each thread has its own last error */
} errand;

/* With a status of success, even a run in COMPILED mode is interpreted. */
static void go_without(errand *e, vecblas_status status, const char *cause)
{
    e->status = status;
    snprintf(e->cause, sizeof e->cause, "%s", cause);
}

static vecblas_status build_and_load(errand *e)
{
    const char *routine = e->job->routine;
    const vb_gpu *gpu = vb_gpu_of(e->job);
    if (!build_for(e->program, gpu->arch))
        VB_TRY(add_build(routine, e->program, gpu->arch));
    const build *own = build_for(e->program, gpu->arch);
    if (!own) {
        go_without(e, VB_OK, "the process is exiting");
        return VB_OK;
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
static void run_on_large_stack(errand *e)
{
    pthread_attr_t attributes;
    pthread_t thread;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, COMPILER_STACK_BYTES);
    if (pthread_create(&thread, &attributes, run_errand, e))
        go_without(e, VECBLAS_STATUS_ALLOC_FAILED, "no thread for the compiler");
    else
        pthread_join(thread, NULL);
    pthread_attr_destroy(&attributes);
}

static void **functions_of(const vb_job *job, const program *p)
{
    return p && p != &no_room ? vb_gpu_of(job)->shared->kernels.programs[p->number] : NULL;
}

static void build_and_trace(errand *e)
{
    const vb_job *job = e->job;
    struct timespec start, end;
    if (job->handle->trace && vb_wants_formulas())
        fprintf(stderr, "%s: building this text:\n%s", job->routine, e->program->text);
    clock_gettime(CLOCK_MONOTONIC, &start);
    run_on_large_stack(e);
    clock_gettime(CLOCK_MONOTONIC, &end);
    if (job->handle->trace && functions_of(job, e->program))
        fprintf(stderr, "%s: built %d kernel%s in %ld ms\n", job->routine, e->kernel_count,
                e->kernel_count == 1 ? "" : "s",
                (end.tv_sec - start.tv_sec) * 1000 + (end.tv_nsec - start.tv_nsec) / 1000000);
}

/* A run that may do without the kernels never tries twice. */
static void load(errand *e, bool insists)
{
    program *p = e->program;
    pthread_mutex_lock(&p->lock);
    const bool is_loaded = functions_of(e->job, p); /* by another thread, meanwhile */
    if (!is_loaded && p->failure && !insists)
        go_without(e, VECBLAS_STATUS_INTERNAL_ERROR, p->failure);
    else if (!is_loaded)
        build_and_trace(e);
    if (e->status != VB_OK && !p->failure)
        p->failure = strdup(e->cause);
    pthread_mutex_unlock(&p->lock);
}

/* As a library's constructor is. The compiler's thread would then wait for the loader's lock, which this one may hold.
 */
static bool is_called_by_loader(void)
{
    void *callers[256];
    Dl_info about;
    for (int i = backtrace(callers, sizeof callers / sizeof *callers) - 1; i >= 0; i--)
        if (dladdr(callers[i], &about) && (uintptr_t)about.dli_fbase == _r_debug.r_ldbase)
            return true;
    return false;
}

__attribute__((cold, noinline)) static vecblas_status prepare(const vb_job *job, const vb_source *source)
{
    const bool insists = job->formula_mode == VECBLAS_FORMULA_MODE_COMPILED;
    errand e = {job, *source->note, source->kernel_count};
    const bool has_compiler = vb_nvrtc_serves(vb_gpu_of(job)->arch, e.cause);
    if (has_compiler && !e.program)
        *source->note = e.program = program_of(job, source);
    if (!has_compiler)
        e.status = VECBLAS_STATUS_NOT_SUPPORTED;
    else if (!e.program)
        go_without(&e, VECBLAS_STATUS_ALLOC_FAILED, "no host memory for the formula's source");
    else if (e.program == &no_room)
        go_without(&e, VB_OK, "there is no room for more kernels");
    else if (is_called_by_loader())
        go_without(&e, VB_OK, "a library is being loaded");
    else
        load(&e, insists);

    if (e.status != VB_OK && insists)
        return vecblas_private_fail(e.status, job->routine, e.cause);
    if (job->handle->trace && !functions_of(job, e.program))
        fprintf(stderr, "%s: the formula is interpreted, since %s\n", job->routine, e.cause);
    return VB_OK;
}

vecblas_status vb_gpu_find_kernels(const vb_job *job, const vb_source *source, void *const **kernels)
{
    if (!functions_of(job, *source->note))
        VB_TRY(prepare(job, source));
    *kernels = functions_of(job, *source->note);
    return VB_OK;
}
