#include "compiler.h"

#include "cuda/nvrtc.h"

#include <dlfcn.h>
#include <errno.h>
#include <fenv.h>
#include <ftw.h>
#include <nvrtc.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define SAME_AS_NVRTCS(result, name, ...) \
    _Static_assert(__builtin_types_compatible_p(__typeof__(name), result(__VA_ARGS__)), #name);
VB_NVRTC_FUNCTIONS(SAME_AS_NVRTCS)
_Static_assert((int)VB_NVRTC_SUCCESS == NVRTC_SUCCESS && (int)VB_NVRTC_OUT_OF_MEMORY == NVRTC_ERROR_OUT_OF_MEMORY, "");

standin_compiler_state standin_compiler;
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

struct _nvrtcProgram { /* NOLINT(bugprone-reserved-identifier) */
    char folder[32], log[4096];
    standin_cubin cubin;
};

static nvrtcResult result_of(const char *function)
{
    if (!standin_compiler.failing || strcmp(standin_compiler.failing, function) != 0)
        return NVRTC_SUCCESS;
    standin_compiler.failing = NULL;
    return standin_compiler.failure;
}

const char *nvrtcGetErrorString(nvrtcResult result) { return "the stand-in's error"; }

nvrtcResult nvrtcVersion(int *major, int *minor)
{
    *major = 13;
    *minor = 0;
    return NVRTC_SUCCESS;
}

nvrtcResult nvrtcGetNumSupportedArchs(int *count)
{
    *count = 2;
    return NVRTC_SUCCESS;
}

nvrtcResult nvrtcGetSupportedArchs(int *archs)
{
    archs[0] = 75;
    archs[1] = 85;
    return NVRTC_SUCCESS;
}

static void write_file(const char *folder, const char *name, const char *text, const char *more)
{
    char path[256];
    snprintf(path, sizeof path, "%s/%s", folder, name);
    *strrchr(path, '/') = 0;
    if (mkdir(path, S_IRWXU) && errno != EEXIST)
        abort();
    path[strlen(path)] = '/';
    FILE *file = fopen(path, "w");
    if (!file || fprintf(file, "%s%s", text, more ? more : "") < 0 || fclose(file))
        abort();
}

/* The stand-in driver finds each kernel's size of argument, and an entry in the emulation's form. */
static void write_entries(const char *folder, const char *text)
{
    char entries[4096] = "#include \"formula.c\"\n", *end = strchr(entries, 0);
    for (const char *at = text; (at = strstr(at, " kernel_")); at++) {
        const char number = at[strlen(" kernel_")];
        end += sprintf(end,
                       "const size_t kernel_%c_arg_bytes = sizeof(argument);\n"
                       "void kernel_%c_entry(const argument *a, const vb_loan *loan) { kernel_%c(*a, *loan); }\n",
                       number, number, number);
    }
    write_file(folder, "entries.c", entries, NULL);
}

nvrtcResult nvrtcCreateProgram(nvrtcProgram *program, const char *text, const char *name, int count,
                               const char *const *headers, const char *const *names)
{
    const nvrtcResult result = result_of(__func__);
    if (result)
        return result;
    *program = calloc(1, sizeof **program);
    if (!*program || !mkdtemp(strcpy((*program)->folder, "/tmp/vecblas-XXXXXX")))
        abort();
    for (int i = 0; i < count; i++)
        write_file((*program)->folder, names[i], headers[i], NULL);
    write_entries((*program)->folder, text);
    pthread_mutex_lock(&lock);
    write_file((*program)->folder, "formula.c", text, standin_compiler.added_text);
    standin_compiler.added_text = NULL;
    snprintf(standin_compiler.last_text, sizeof standin_compiler.last_text, "%s", text);
    pthread_mutex_unlock(&lock);
    return NVRTC_SUCCESS;
}

nvrtcResult nvrtcCompileProgram(nvrtcProgram program, int count, const char *const *options)
{
    volatile char deep[1 << 20]; /* as a compiler's stack is */
    deep[0] = deep[sizeof deep - 1] = 0;
    if (fegetround() != FE_TONEAREST)
        abort();
    standin_compiler.compilations++;
    while (standin_compiler.is_held)
        usleep(1000);
    const nvrtcResult result = result_of(__func__);
    if (result)
        return result;

    char line[2048];
    snprintf(line, sizeof line, "cd %s && " C_COMMAND " -I. entries.c -o formula.so " DRIVER " -lm 2>&1",
             program->folder);
    FILE *output = popen(line, "re");
    program->log[fread(program->log, 1, sizeof program->log - 1, output)] = 0;
    if (pclose(output))
        return NVRTC_ERROR_COMPILATION;
    snprintf(line, sizeof line, "%s/formula.so", program->folder);
    program->cubin = (standin_cubin){STANDIN_CUBIN, dlopen(line, RTLD_NOW)};
    return program->cubin.shared_object ? NVRTC_SUCCESS : NVRTC_ERROR_INTERNAL_ERROR;
}

nvrtcResult nvrtcGetProgramLogSize(nvrtcProgram program, size_t *size)
{
    *size = strlen(program->log) + 1;
    return NVRTC_SUCCESS;
}

nvrtcResult nvrtcGetProgramLog(nvrtcProgram program, char *log)
{
    memcpy(log, program->log, strlen(program->log) + 1);
    return NVRTC_SUCCESS;
}

nvrtcResult nvrtcGetCUBINSize(nvrtcProgram program, size_t *size)
{
    *size = sizeof program->cubin;
    return result_of(__func__);
}

nvrtcResult nvrtcGetCUBIN(nvrtcProgram program, char *cubin)
{
    memcpy(cubin, &program->cubin, sizeof program->cubin);
    return result_of(__func__);
}

static int remove_entry(const char *path, const struct stat *about, int kind, struct FTW *place)
{
    return remove(path);
}

nvrtcResult nvrtcDestroyProgram(nvrtcProgram *program)
{
    nftw((*program)->folder, remove_entry, 4, FTW_DEPTH);
    free(*program);
    *program = NULL;
    return NVRTC_SUCCESS;
}
