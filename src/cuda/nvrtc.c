#include "cuda/nvrtc.h"

#include "cuda/api.h"

#include <dlfcn.h>
#include <fenv.h>
#include <pthread.h>
#include <stdlib.h>

/* From kernels/embed.py. */
extern const int vb_header_count;
extern const char *const vb_header_names[], *const vb_header_texts[];

#define MEMBER(result, name, ...) result (*name)(__VA_ARGS__); /* NOLINT(bugprone-macro-parentheses) */
static struct {
    VB_NVRTC_FUNCTIONS(MEMBER)
} nvrtc;

static char why_not[256];
static int archs[64], arch_count;

#define ENTRY(result, name, ...) {#name, (void **)&nvrtc.name},

/* A driver that runs this build's kernels also runs those of any NVRTC of the same major version. */
static void load(void)
{
    static const struct {
        const char *symbol;
        void **address;
    } entries[] = {VB_NVRTC_FUNCTIONS(ENTRY)};

    char name[32];
    snprintf(name, sizeof name, "libnvrtc.so.%d", CUDA_VERSION / 1000);
    void *library = dlopen(name, RTLD_NOW);
    if (!library) {
        snprintf(why_not, sizeof why_not, "there is no NVRTC (%s)", dlerror());
        return;
    }
    for (size_t i = 0; i < sizeof entries / sizeof *entries; i++) {
        *entries[i].address = dlsym(library, entries[i].symbol);
        if (!*entries[i].address) {
            snprintf(why_not, sizeof why_not, "%s has no %s", name, entries[i].symbol);
            return;
        }
    }
    if (nvrtc.nvrtcGetNumSupportedArchs(&arch_count) || arch_count > (int)(sizeof archs / sizeof *archs) ||
        nvrtc.nvrtcGetSupportedArchs(archs))
        snprintf(why_not, sizeof why_not, "%s does not list its architectures", name);
}

vecblas_status vb_nvrtc_open(const char *routine, int arch)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    fenv_t callers; /* a library does arithmetic as it starts */
    feholdexcept(&callers);
    fesetenv(FE_DFL_ENV);
    pthread_once(&once, load);
    fesetenv(&callers);
    if (why_not[0])
        return VB_FAIL(NOT_SUPPORTED, routine, "%s", why_not);
    for (int i = 0; i < arch_count; i++)
        if (archs[i] == arch)
            return VB_OK;
    return VB_FAIL(NOT_SUPPORTED, routine, "this NVRTC does not compile for the GPU, which is sm_%d", arch);
}

static vecblas_status explain(const char *routine, unsigned result, vb_nvrtc_program program)
{
    size_t size = 0;
    char *log = program && !nvrtc.nvrtcGetProgramLogSize(program, &size) ? calloc(size + 1, 1) : NULL;
    const bool has_log = log && !nvrtc.nvrtcGetProgramLog(program, log) && *log;
    vb_set_error(routine, "compiling the formula: %s%s%s", nvrtc.nvrtcGetErrorString(result), has_log ? ": " : "",
                 has_log ? log : "");
    free(log);
    return result == VB_NVRTC_OUT_OF_MEMORY ? VECBLAS_STATUS_ALLOC_FAILED : VECBLAS_STATUS_INTERNAL_ERROR;
}

static unsigned compile(vb_nvrtc_program program, int arch, vb_cubin *cubin)
{
    char target[32];
    snprintf(target, sizeof target, "-arch=sm_%d", arch);
    const char *const options[] = {
        target, "-std=c++20", "-fmad=false", "-default-device", "-device-int128", "-modify-stack-limit=false", "-w"};
    unsigned result = nvrtc.nvrtcCompileProgram(program, sizeof options / sizeof *options, options);
    if (result || (result = nvrtc.nvrtcGetCUBINSize(program, &cubin->size)))
        return result;
    cubin->bytes = malloc(cubin->size);
    return cubin->bytes ? nvrtc.nvrtcGetCUBIN(program, cubin->bytes) : VB_NVRTC_OUT_OF_MEMORY;
}

vecblas_status vb_nvrtc_compile(const char *routine, const char *text, int arch, vb_cubin *cubin)
{
    vb_nvrtc_program program = NULL;
    *cubin = (vb_cubin){NULL};
    unsigned result =
        nvrtc.nvrtcCreateProgram(&program, text, "formula.cu", vb_header_count, vb_header_texts, vb_header_names);
    if (result == VB_NVRTC_SUCCESS)
        result = compile(program, arch, cubin);
    const vecblas_status status = result == VB_NVRTC_SUCCESS ? VB_OK : explain(routine, result, program);
    if (program)
        nvrtc.nvrtcDestroyProgram(&program);
    return status;
}
