/* Telling device memory, for a host handle. It must work where the back end cannot, as under an old driver or in a
 * build without cuda.h, so it declares the one call that it needs. */
#include "cuda/backend.h"

#include <dlfcn.h>
#include <pthread.h>

enum { ATTRIBUTE_MEMORY_TYPE = 2, ATTRIBUTE_IS_MANAGED = 8, MEMORY_TYPE_DEVICE = 2 };
static int (*get_attributes)(unsigned count, int *attributes, void **answers, unsigned long long pointer);

static void load(void)
{
    void *driver = dlopen("libcuda.so.1", RTLD_NOW);
    if (driver)
        get_attributes = (__typeof__(get_attributes))dlsym(driver, "cuPointerGetAttributes");
}

bool vb_cuda_can_tell_memory(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, load);
    return get_attributes;
}

/* The call fails until the program starts CUDA, and until then there is no device memory. */
bool vb_cuda_is_device_memory(const void *pointer)
{
    unsigned type = 0, managed = 0;
    int asked[] = {ATTRIBUTE_MEMORY_TYPE, ATTRIBUTE_IS_MANAGED};
    return get_attributes(2, asked, (void *[]){&type, &managed}, (uintptr_t)pointer) == 0 &&
           type == MEMORY_TYPE_DEVICE && !managed;
}
