/* Modules, launches and textures. The library's own images are not read: a kernel's name finds its host emulation.
 * The stand-in for NVRTC gives shared objects. */
#include "../emulation/kernels.h"
#include "arguments.h"
#include "compiler.h"
#include "model.h"

#include <dlfcn.h>
#include <stdio.h>

struct CUmod_st {
    possession base;
    void *shared_object; /* or NULL */
};

struct CUfunc_st {
    possession base;
    emulated_entry entry;
    unsigned shared_bytes;
    list long_parameters; /* of its launches, for which work has no room */
};

typedef struct {
    _Alignas(16) char arg[192];
    vb_full_loan loan;
    const emulated_entry *kernel;
    vb_dim grid, block;
    unsigned shared_bytes;
    bool backwards;
    const char *long_arg, *code;
} launch;

typedef struct {
    possession base;
    uintptr_t first_texel; /* the emulation takes this member's address for the texture */
} texture;

#define BUILT_IN ((CUlibrary)&standin)

/* No call frees a module or a function. */
static void *possess_for_good(CUcontext context, size_t bytes, void (*end)(possession *))
{
    live_objects--;
    return possess(context, bytes, end);
}

static void end_module(possession *p) { live_objects++; }

CUresult cuLibraryLoadData(CUlibrary *library, const void *image, CUjit_option *jit, void **jit_values,
                           unsigned jit_count, CUlibraryOption *options, void **values, unsigned count)
{
    DRIVER_CALL();
    TRY(unsafe_in_capture());
    const standin_cubin *cubin = image;
    *library = cubin->mark == STANDIN_CUBIN ? cubin->shared_object : BUILT_IN;
    return CUDA_SUCCESS;
}

/* The first module that a context loads waits for the GPU. */
CUresult cuLibraryGetModule(CUmodule *module, CUlibrary library)
{
    CUcontext c;
    DRIVER_CALL();
    TRY(current_context(&c));
    c = c->owner;
    if (!c->has_modules) {
        TRY(standin.loading_error);
        c->has_modules = true;
        wait_for_all();
    }
    *module = possess_for_good(c, sizeof **module, end_module);
    (*module)->shared_object = library == BUILT_IN ? NULL : library;
    return CUDA_SUCCESS;
}

static void end_function(possession *p)
{
    CUfunction function = (CUfunction)p;
    EACH(void *, parameter, function->long_parameters)
        free(parameter);
    clear(&function->long_parameters);
    live_objects++;
}

static emulated_entry built_in_kernel(const char *name)
{
    char known[64];
    for (int type = 0; type < VB_TYPE_COUNT; type++) {
        for (int op = 0; op < VB_OP_COUNT; op++) {
            const int length = snprintf(known, sizeof known, "vb_%s_%s_", vb_type_names[type], vb_op_names[op]);
            for (int path = 0; path < VB_PATH_COUNT && strncmp(name, known, length) == 0; path++)
                if (emulated_entry_of(type, op, path)->run && strcmp(name + length, vb_path_names[path]) == 0)
                    return *emulated_entry_of(type, op, path);
        }
    }
    return (emulated_entry){NULL};
}

static emulated_entry compiled_kernel(void *shared_object, const char *name)
{
    char size_name[64], entry_name[64];
    snprintf(size_name, sizeof size_name, "%s_arg_bytes", name);
    snprintf(entry_name, sizeof entry_name, "%s_entry", name);
    const size_t *bytes = dlsym(shared_object, size_name);
    return (emulated_entry){(emulated_kernel)dlsym(shared_object, entry_name), bytes ? *bytes : 0, sizeof(vb_loan),
                            .is_for_thread = true};
}

CUresult cuModuleGetFunction(CUfunction *function, CUmodule module, const char *name)
{
    DRIVER_CALL();
    const emulated_entry entry =
        module->shared_object ? compiled_kernel(module->shared_object, name) : built_in_kernel(name);
    if (!entry.run)
        return CUDA_ERROR_NOT_FOUND;
    *function = possess_for_good(module->base.context, sizeof **function, end_function);
    (*function)->entry = entry;
    (*function)->shared_bytes = USUAL_SHARED_BYTES;
    return CUDA_SUCCESS;
}

CUresult cuFuncSetAttribute(CUfunction function, CUfunction_attribute attribute, int value)
{
    DRIVER_CALL();
    require(attribute == CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES, "that attribute is not modelled");
    TRY(value > MOST_SHARED_BYTES ? CUDA_ERROR_INVALID_VALUE : CUDA_SUCCESS);
    function->shared_bytes = (unsigned)value;
    return CUDA_SUCCESS;
}

/* Shared memory has just the size that was asked for, so that ASan sees a kernel pass its end. */
static bool run_block(const work *w, int64_t number)
{
    static vb_block_memory unsized;
    const launch *l = DATA_OF(launch, w);
    const int64_t last = (int64_t)l->grid.x * l->grid.y - 1, block = l->backwards ? last - number : number;
    const vb_dim at = {(uint32_t)(block % l->grid.x), (uint32_t)(block / l->grid.x)};
    void *sized = l->shared_bytes
                      ? memset(zeroed(sizeof unsized + l->shared_bytes), 0x7f, sizeof unsized + l->shared_bytes)
                      : NULL;
    emulate_block(l->kernel, l->long_arg ? l->long_arg : l->arg, &l->loan, l->code,
                  (vb_thread){l->grid, l->block, at, .reverse = l->backwards, .memory = sized ? sized : &unsized});
    free(sized);
    return number == last;
}

static const char *keep(CUfunction function, const void *parameter, size_t bytes)
{
    void *copy = memcpy(zeroed(bytes), parameter, bytes);
    append(&function->long_parameters, copy);
    return copy;
}

CUresult cuLaunchKernel(CUfunction function, unsigned grid_x, unsigned grid_y, unsigned grid_z, unsigned block_x,
                        unsigned block_y, unsigned block_z, unsigned shared_bytes, CUstream stream, void **parameters,
                        void **extra)
{
    CUcontext c;
    DRIVER_CALL();
    TRY(current_context(&c));
    TRY(resolve(stream, &stream));
    if (function->base.context != stream->context->owner)
        return CUDA_ERROR_INVALID_HANDLE;
    if (grid_x - 1 >= INT32_MAX || grid_y - 1 >= UINT16_MAX || block_x * block_y - 1 >= 1024 || grid_z * block_z != 1)
        return CUDA_ERROR_INVALID_VALUE;
    TRY(shared_bytes > function->shared_bytes ? CUDA_ERROR_INVALID_VALUE : CUDA_SUCCESS);
    launch l = {.kernel = &function->entry, {grid_x, grid_y}, {block_x, block_y}, shared_bytes, standin.runs_backwards};
    if (function->entry.code_bytes)
        l.code = keep(function, parameters[2], function->entry.code_bytes);
    if (function->entry.arg_bytes > sizeof l.arg)
        l.long_arg = keep(function, parameters[0], function->entry.arg_bytes);
    else
        memcpy(l.arg, parameters[0], function->entry.arg_bytes);
    memcpy(&l.loan, parameters[1], function->entry.loan_bytes);
    return submit(stream, run_block, &l, sizeof l);
}

CUresult cuTexObjectCreate(CUtexObject *object, const CUDA_RESOURCE_DESC *memory, const CUDA_TEXTURE_DESC *reading,
                           const CUDA_RESOURCE_VIEW_DESC *view)
{
    CUcontext c;
    DRIVER_CALL();
    TRY(current_context(&c));
    TRY(unsafe_in_capture());
    const uintptr_t at = memory->res.linear.devPtr;
    const size_t bytes = memory->res.linear.sizeInBytes;
    if (at % TEXTURE_ALIGNMENT || !is_device_range(at, bytes) ||
        bytes / sizeof(uint32_t) / memory->res.linear.numChannels > TEXTURE_WIDTH)
        return CUDA_ERROR_INVALID_VALUE;
    texture *made = possess(c, sizeof *made, NULL);
    made->first_texel = at;
    *object = (uintptr_t)&made->first_texel;
    return CUDA_SUCCESS;
}

CUresult cuTexObjectDestroy(CUtexObject object)
{
    UNDOING_CALL();
    dispose((possession *)(object - offsetof(texture, first_texel)));
    return this_call.result;
}
