#include "cuda/kernels.h"

#include <pthread.h>

/* kernels/launch.cu, compiled once for each element type. */
#define DECLARE_IMAGE(type, ...) extern const unsigned long long vb_image_##type[];
#define IMAGE(type, ...) vb_image_##type,
VB_TYPES(DECLARE_IMAGE)

/* A library belongs to no context, so one serves for the life of the process. */
static CUresult find_library(int type, CUlibrary *library)
{
    static const void *const images[] = {VB_TYPES(IMAGE)};
    static CUlibrary libraries[VB_TYPE_COUNT];
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    CUresult result = CUDA_SUCCESS;
    pthread_mutex_lock(&lock);
    *library = libraries[type];
    if (!*library)
        result = vb_driver.cuLibraryLoadData(library, images[type], NULL, NULL, 0, NULL, NULL, 0);
    if (result == CUDA_SUCCESS)
        libraries[type] = *library;
    pthread_mutex_unlock(&lock);
    return result;
}

CUresult vb_kernels_load(vb_kernels *kernels, CUdevice device)
{
    for (int type = 0; type < VB_TYPE_COUNT; type++) {
        CUlibrary library;
        VB_DRIVER_TRY(find_library(type, &library));
        VB_DRIVER_TRY(vb_driver.cuLibraryGetModule(&kernels->modules[type], library));
    }
    return vb_most_shared_bytes(device, &kernels->shared_bytes);
}

CUresult vb_find_formula_kernel(const vb_kernels *kernels, CUmodule module, const char *name, CUfunction *function)
{
    VB_DRIVER_TRY(vb_driver.cuModuleGetFunction(function, module, name));
    return vb_driver.cuFuncSetAttribute(*function, CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES,
                                        kernels->shared_bytes);
}

__attribute__((cold)) static CUresult find_function(vb_kernels *kernels, const vb_plan *plan, vb_path path,
                                                    CUfunction *function)
{
    char name[64];
    snprintf(name, sizeof name, "vb_%s_%s_%s", vb_type_names[plan->type], vb_op_names[plan->op], vb_path_names[path]);
    CUmodule module = kernels->modules[plan->type];
    VB_DRIVER_TRY(plan->code ? vb_find_formula_kernel(kernels, module, name, function)
                             : vb_driver.cuModuleGetFunction(function, module, name));
    kernels->functions[plan->type][plan->op][path] = *function;
    return CUDA_SUCCESS;
}

CUresult vb_kernels_launch(vb_kernels *kernels, CUstream stream, const vb_plan *plan, vb_path path,
                           const vb_full_loan *loan)
{
    CUfunction function = plan->kernel ? plan->kernel : kernels->functions[plan->type][plan->op][path];
    if (!function)
        VB_DRIVER_TRY(find_function(kernels, plan, path, &function));
    void *parameters[] = {(void *)&plan->arg, (void *)loan, (void *)plan->code};
    return vb_driver.cuLaunchKernel(function, plan->grid.x, plan->grid.y, 1, plan->threads, 1, 1, plan->shared_bytes,
                                    stream, parameters, NULL);
}
