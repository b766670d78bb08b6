/* Modules, launches and textures. A library's image is not read: a kernel's name finds its host emulation. */
#include "host/kernels.h"
#include "arguments.h"
#include "model.h"

#include <stdio.h>

struct CUfunc_st {
    possession base;
    const vb_host_entry *entry;
};

typedef struct {
    _Alignas(16) char arg[192];
    vb_full_loan loan;
    vb_host_kernel run;
    vb_dim grid, block;
} launch;

typedef struct {
    possession base;
    uintptr_t first_texel; /* the emulation takes this member's address for the texture */
} texture;

CUresult cuLibraryLoadData(CUlibrary *library, const void *image, CUjit_option *jit, void **jit_values,
                           unsigned jit_count, CUlibraryOption *options, void **values, unsigned count)
{
    DRIVER_CALL();
    *library = (CUlibrary)image;
    return CUDA_SUCCESS;
}

/* The first module that a context loads waits for the GPU. */
CUresult cuLibraryGetModule(CUmodule *module, CUlibrary library)
{
    CUcontext c;
    DRIVER_CALL();
    TRY(current_context(&c));
    c = c->owner;
    if (!c->counters) {
        TRY(standin.has_no_code ? CUDA_ERROR_NO_BINARY_FOR_GPU : CUDA_SUCCESS);
        c->counters = zeroed(VB_ZEROED_COUNTERS * sizeof *c->counters);
        wait_for_all();
    }
    *module = (CUmodule)c;
    return CUDA_SUCCESS;
}

CUresult cuModuleGetGlobal(CUdeviceptr *at, size_t *bytes, CUmodule module, const char *name)
{
    DRIVER_CALL();
    *at = (uintptr_t)((CUcontext)module)->counters;
    *bytes = VB_ZEROED_COUNTERS * sizeof(uint32_t);
    return strcmp(name, "vb_zeroed_counters") ? CUDA_ERROR_NOT_FOUND : CUDA_SUCCESS;
}

static void end_function(possession *p) { live_objects++; }

CUresult cuModuleGetFunction(CUfunction *function, CUmodule module, const char *name)
{
    DRIVER_CALL();
    char known[64];
    for (int type = 0; type < VB_TYPE_COUNT; type++) {
        for (int op = 0; op < VB_OP_COUNT; op++) {
            const int length = snprintf(known, sizeof known, "vb_%s_%s_", vb_type_names[type], vb_op_names[op]);
            for (int path = 0; path < VB_PATH_COUNT && strncmp(name, known, length) == 0; path++) {
                const vb_host_entry *entry = vb_host_entry_of(type, op, path, false);
                if (!entry->run || strcmp(name + length, vb_path_names[path]) != 0)
                    continue;
                *function = possess((CUcontext)module, sizeof **function, end_function);
                (*function)->entry = entry;
                live_objects--; /* no call frees a function */
                return CUDA_SUCCESS;
            }
        }
    }
    return CUDA_ERROR_NOT_FOUND;
}

static bool run_block(const work *w, int64_t number)
{
    static vb_block_memory memory;
    const launch *l = DATA_OF(launch, w);
    const vb_dim at = {(uint32_t)(number % l->grid.x), (uint32_t)(number / l->grid.x)};
    l->run(l->arg, &l->loan, (vb_thread){l->grid, l->block, at, .memory = &memory});
    return at.x + 1 == l->grid.x && at.y + 1 == l->grid.y;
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
    launch l = {.run = function->entry->run, {grid_x, grid_y}, {block_x, block_y}};
    require(function->entry->arg_bytes <= sizeof l.arg, "an argument fits its launch");
    memcpy(l.arg, parameters[0], function->entry->arg_bytes);
    memcpy(&l.loan, parameters[1], function->entry->loan_bytes);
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
