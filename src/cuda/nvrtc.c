#include "cuda/nvrtc.h"

#include "cuda/api.h"
#include "cuda/nvrtc_guard.h"

#include <dlfcn.h>
#include <limits.h>
#include <link.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

/* From kernels/embed.py. */
extern const int vb_header_count;
extern const char *const vb_header_names[], *const vb_header_texts[];

#define MEMBER(result, name, ...) result (*name)(__VA_ARGS__); /* NOLINT(bugprone-macro-parentheses) */
static struct {
    VB_NVRTC_FUNCTIONS(MEMBER)
} nvrtc;

static int version; /* such as 1300 */
static int archs[64], arch_count;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER; /* for these, and until it is open for all the above */
static bool is_open;
static char why_not_open[VB_MESSAGE_BYTES / 2] = "the process is exiting";
static unsigned long long loads_at_search;

/* NVRTC asks the loader for this by name, which fails where NVRTC itself was found by some other way. */
static void load_builtins(int major, int minor)
{
    Dl_info about;
    char path[PATH_MAX];
    const char *slash = dladdr((void *)nvrtc.nvrtcVersion, &about) ? strrchr(about.dli_fname, '/') : NULL;
    if (!slash)
        return;
    snprintf(path, sizeof path, "%.*s/libnvrtc-builtins.so.%d.%d", (int)(slash - about.dli_fname), about.dli_fname,
             major, minor);
    dlopen(path, RTLD_NOW);
}

#define ENTRY(result, name, ...) {#name, (void **)&nvrtc.name},

/* A driver that runs this build's kernels also runs those of any NVRTC of the same major version. */
static bool load(void)
{
    static const struct {
        const char *symbol;
        void **address;
    } entries[] = {VB_NVRTC_FUNCTIONS(ENTRY)};

    char name[32];
    snprintf(name, sizeof name, "libnvrtc.so.%d", CUDA_VERSION / 1000);
    void *library = dlopen(name, RTLD_NOW);
    if (!library) {
        snprintf(why_not_open, sizeof why_not_open, "there is no NVRTC (%s)", dlerror());
        return false;
    }
    for (size_t i = 0; i < sizeof entries / sizeof *entries; i++) {
        *entries[i].address = dlsym(library, entries[i].symbol);
        if (!*entries[i].address) {
            snprintf(why_not_open, sizeof why_not_open, "%s has no %s", name, entries[i].symbol);
            return false;
        }
    }
    int major, minor;
    if (nvrtc.nvrtcVersion(&major, &minor) || nvrtc.nvrtcGetNumSupportedArchs(&arch_count) ||
        arch_count > (int)(sizeof archs / sizeof *archs) || nvrtc.nvrtcGetSupportedArchs(archs)) {
        snprintf(why_not_open, sizeof why_not_open, "%s does not list its architectures", name);
        return false;
    }
    version = 100 * major + minor;
    load_builtins(major, minor);
    return true;
}

static int note_loads(struct dl_phdr_info *first, size_t size, void *loads)
{
    *(unsigned long long *)loads = first->dlpi_adds;
    return 1;
}

static unsigned long long libraries_loaded(void)
{
    unsigned long long loads = 0;
    dl_iterate_phdr(note_loads, &loads);
    return loads;
}

/* A framework may bring NVRTC later, so a search is made again whenever some library has been loaded since. */
bool vb_nvrtc_serves(int arch, char why_not[VB_MESSAGE_BYTES])
{
    vb_thread_state callers;
    pthread_mutex_lock(&lock);
    if (!is_open && libraries_loaded() != loads_at_search && vb_enter_nvrtc(&callers)) {
        is_open = load();
        loads_at_search = libraries_loaded();
        vb_leave_nvrtc(&callers, is_open);
    }
    const bool was_found = is_open;
    if (!was_found)
        memcpy(why_not, why_not_open, sizeof why_not_open);
    pthread_mutex_unlock(&lock);
    for (int i = 0; was_found && i < arch_count; i++)
        if (archs[i] == arch)
            return true;
    if (was_found)
        snprintf(why_not, VB_MESSAGE_BYTES, "this NVRTC does not compile for the GPU, which is sm_%d", arch);
    return false;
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
        target, "-std=c++20", "-fmad=false", "-default-device", "-device-int128", "-modify-stack-limit=false",
        "-w",   "-minimal"};
    const int count = (int)(sizeof options / sizeof *options) - (version < 1204); /* which brought the last */
    unsigned result = nvrtc.nvrtcCompileProgram(program, count, options);
    if (result || (result = nvrtc.nvrtcGetCUBINSize(program, &cubin->size)))
        return result;
    cubin->bytes = malloc(cubin->size);
    return cubin->bytes ? nvrtc.nvrtcGetCUBIN(program, cubin->bytes) : VB_NVRTC_OUT_OF_MEMORY;
}

vecblas_status vb_nvrtc_compile(const char *routine, const char *text, int arch, vb_cubin *cubin)
{
    vb_nvrtc_program program = NULL;
    vb_thread_state callers;
    *cubin = (vb_cubin){NULL};
    if (!vb_enter_nvrtc(&callers))
        return VB_OK;
    unsigned result =
        nvrtc.nvrtcCreateProgram(&program, text, "formula.cu", vb_header_count, vb_header_texts, vb_header_names);
    if (result == VB_NVRTC_SUCCESS)
        result = compile(program, arch, cubin);
    const vecblas_status status = result == VB_NVRTC_SUCCESS ? VB_OK : explain(routine, result, program);
    if (program)
        nvrtc.nvrtcDestroyProgram(&program);
    vb_leave_nvrtc(&callers, true);
    return status;
}
