#include "cuda/driver.h"

#include <dlfcn.h>
#include <pthread.h>

vb_driver_table vb_driver;

static char why_not[256];

static const char *describe(CUresult result)
{
    const char *text = NULL;
    vb_driver.cuGetErrorString(result, &text);
    return text ? text : "unknown error";
}

/* cuda.h renames most functions to a versioned symbol, which the second level of macro picks up. */
#define QUOTED(name) #name
#define ENTRY(name) {QUOTED(name), (void **)&vb_driver.name},

static void load(void)
{
    static const struct {
        const char *symbol;
        void **address;
    } entries[] = {VB_DRIVER_FUNCTIONS(ENTRY)};

    void *library = dlopen("libcuda.so.1", RTLD_NOW);
    if (!library) {
        snprintf(why_not, sizeof why_not, "no NVIDIA driver (%s)", dlerror());
        return;
    }
    for (size_t i = 0; i < sizeof entries / sizeof *entries; i++) {
        *entries[i].address = dlsym(library, entries[i].symbol);
        if (!*entries[i].address) {
            snprintf(why_not, sizeof why_not, "the NVIDIA driver is too old to have %s", entries[i].symbol);
            return;
        }
    }

    /* CUDA calls back when a graph is destroyed, which may be after a dlclose of whatever holds this code. */
    Dl_info self;
    if (dladdr(&vb_driver, &self))
        dlopen(self.dli_fname, RTLD_LAZY | RTLD_NOLOAD | RTLD_NODELETE);
}

/* cuInit is asked each time, since it fails in the child of a fork. But finding no device is slow, and final. */
vecblas_status vb_driver_start(const char *routine)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, load);
    if (why_not[0])
        return VB_FAIL(NOT_INITIALIZED, routine, "no usable GPU: %s", why_not);
    static _Atomic bool no_device;
    const CUresult result = no_device ? CUDA_ERROR_NO_DEVICE : vb_driver.cuInit(0);
    if (result == CUDA_ERROR_NO_DEVICE)
        no_device = true;
    if (result == CUDA_SUCCESS)
        return VB_OK;
    return VB_FAIL(NOT_INITIALIZED, routine, "no usable GPU: %s%s", describe(result),
                   result == CUDA_ERROR_NOT_INITIALIZED ? " (CUDA does not survive a fork)" : "");
}

vecblas_status vb_driver_failure(const char *routine, const char *doing, CUresult result)
{
    vb_set_error(routine, "%s: %s (CUDA error %d)", doing, describe(result), (int)result);
    switch (result) {
    case CUDA_ERROR_OUT_OF_MEMORY: return VECBLAS_STATUS_ALLOC_FAILED;
    case CUDA_ERROR_INVALID_VALUE:
    case CUDA_ERROR_INVALID_HANDLE: return VECBLAS_STATUS_INVALID_VALUE;
    case CUDA_ERROR_NOT_INITIALIZED:
    case CUDA_ERROR_NO_DEVICE:
    case CUDA_ERROR_INVALID_DEVICE:
    case CUDA_ERROR_DEVICE_UNAVAILABLE:
    case CUDA_ERROR_CONTEXT_IS_DESTROYED:
    case CUDA_ERROR_DEINITIALIZED: return VECBLAS_STATUS_NOT_INITIALIZED;
    default: return VECBLAS_STATUS_EXECUTION_FAILED;
    }
}
