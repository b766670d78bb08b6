#include "dropin/twins.h"

#include <dlfcn.h>
#include <pthread.h>
#include <search.h>

static void *twins;
static pthread_rwlock_t lock = PTHREAD_RWLOCK_INITIALIZER;

/* RTLD_NEXT would miss a cuBLAS that was loaded for a plug-in, as under Python. The reference is kept, so that its
 * functions stay there. */
vb_function vb_real(const char *name)
{
    static void *_Atomic library;
    if (!library)
        library = dlopen(VB_CUBLAS_SONAME, RTLD_LAZY | RTLD_NOLOAD);
    return library ? (vb_function)dlsym(library, name) : NULL;
}

static int compare(const void *a, const void *b)
{
    const uintptr_t x = (uintptr_t)((const vb_twin *)a)->handle, y = (uintptr_t)((const vb_twin *)b)->handle;
    return (x > y) - (x < y);
}

vb_twin *vb_twin_find(cublas_handle handle)
{
    pthread_rwlock_rdlock(&lock);
    vb_twin **node = tfind(&(vb_twin){handle}, &twins, compare), *found = node ? *node : NULL;
    pthread_rwlock_unlock(&lock);
    return found;
}

void vb_twin_remove(vb_twin *twin)
{
    if (!twin)
        return;
    pthread_rwlock_wrlock(&lock);
    tdelete(twin, &twins, compare);
    pthread_rwlock_unlock(&lock);
    vecblas_destroy(twin->own);
    free(twin);
}

vb_twin *vb_twin_add(cublas_handle real, vecblas_handle own)
{
    vb_twin *twin = malloc(sizeof *twin);
    if (!twin) {
        vecblas_destroy(own);
        return NULL;
    }
    *twin = (vb_twin){real ? real : (cublas_handle)twin, own};
    if (real) {
        twin->get_stream = (__typeof__(twin->get_stream))vb_real("cublasGetStream_v2");
        twin->get_pointer_mode = (__typeof__(twin->get_pointer_mode))vb_real("cublasGetPointerMode_v2");
    }
    vb_twin_remove(vb_twin_find(twin->handle)); /* the address's last owner may have been destroyed unseen */
    pthread_rwlock_wrlock(&lock);
    const bool kept = (!real || (twin->get_stream && twin->get_pointer_mode)) && tsearch(twin, &twins, compare);
    pthread_rwlock_unlock(&lock);
    if (kept)
        return twin;
    vb_twin_remove(twin);
    return NULL;
}

vecblas_handle vb_serving(cublas_handle handle)
{
    const vb_twin *twin = vb_twin_find(handle);
    if (!twin || !twin->get_stream)
        return twin ? twin->own : NULL;
    struct CUstream_st *stream, *own_stream;
    vecblas_pointer_mode mode, own_mode;
    if (twin->get_stream(handle, &stream) != VB_OK || twin->get_pointer_mode(handle, &mode) != VB_OK)
        return NULL;
    /* Only on a change, to keep the trace short. */
    if (vecblas_get_stream(twin->own, &own_stream) == VB_OK && own_stream != stream)
        vecblas_set_stream(twin->own, stream);
    if (vecblas_get_pointer_mode(twin->own, &own_mode) == VB_OK && own_mode != mode)
        vecblas_set_pointer_mode(twin->own, mode);
    return twin->own;
}
