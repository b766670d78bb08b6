/* libvecblas_preload: each handle of the real cuBLAS gets a vecblas handle beside it, from create to destroy. */
#include "layer.h"

#include <dlfcn.h>
#include <pthread.h>
#include <search.h>

/* cuBLAS itself is asked for the settings at each call, so it does not matter who changed them, or how. */
typedef struct {
    cublas_handle handle;
    vecblas_handle own;
    vecblas_status (*get_stream)(cublas_handle, struct CUstream_st **);
    vecblas_status (*get_pointer_mode)(cublas_handle, vecblas_pointer_mode *);
} twin;

static void *twins;
static pthread_rwlock_t lock = PTHREAD_RWLOCK_INITIALIZER;

/* RTLD_NEXT misses a cuBLAS that was loaded for a plug-in, as under Python. The reference is kept, so that
 * the function stays there. */
static vb_function real(const char *name)
{
    void *library = dlopen("libcublas.so.13", RTLD_LAZY | RTLD_NOLOAD);
    return (vb_function)dlsym(library ? library : RTLD_NEXT, name);
}

static int compare(const void *a, const void *b)
{
    uintptr_t x = (uintptr_t)((const twin *)a)->handle, y = (uintptr_t)((const twin *)b)->handle;
    return (x > y) - (x < y);
}

static twin *find(cublas_handle handle)
{
    pthread_rwlock_rdlock(&lock);
    twin **node = tfind(&(twin){handle}, &twins, compare), *found = node ? *node : NULL;
    pthread_rwlock_unlock(&lock);
    return found;
}

static void forget(twin *t)
{
    if (!t)
        return;
    pthread_rwlock_wrlock(&lock);
    tdelete(t, &twins, compare);
    pthread_rwlock_unlock(&lock);
    vecblas_destroy(t->own);
    free(t);
}

/* A cuBLAS with a GPU hands out device pointers, so VECBLAS_BACKEND=host counts only beside one without. */
static vecblas_status create_own(vecblas_handle *own)
{
    vecblas_status status = vecblas_create(own, VECBLAS_BACKEND_CUDA);
    if (status == VECBLAS_STATUS_NOT_INITIALIZED && vb_variable_is("VECBLAS_BACKEND", "host"))
        status = vecblas_create(own, VECBLAS_BACKEND_HOST);
    return vb_layer_report(status);
}

/* Made now, while the handle's device is sure to be current. If that fails, cuBLAS keeps all the handle's calls. */
static void remember(cublas_handle handle)
{
    twin *t = malloc(sizeof *t);
    if (!t || create_own(&t->own) != VB_OK) {
        free(t);
        return;
    }
    t->handle = handle;
    t->get_stream = (__typeof__(t->get_stream))real("cublasGetStream_v2");
    t->get_pointer_mode = (__typeof__(t->get_pointer_mode))real("cublasGetPointerMode_v2");
    pthread_rwlock_wrlock(&lock);
    const bool kept = t->get_stream && t->get_pointer_mode && tsearch(t, &twins, compare);
    pthread_rwlock_unlock(&lock);
    if (!kept)
        forget(t);
}

CUBLAS(cublasCreate_v2, (cublas_handle * handle))
{
    __typeof__(cublasCreate_v2) *create = (__typeof__(create))real(__func__);
    VB_TRY(create ? create(handle) : VECBLAS_STATUS_NOT_INITIALIZED);
    forget(find(*handle)); /* the address's last owner may have been destroyed behind this library's back */
    remember(*handle);
    return VB_OK;
}

CUBLAS(cublasDestroy_v2, (cublas_handle handle))
{
    forget(find(handle)); /* first, since another thread may get the address as soon as cuBLAS frees it */
    __typeof__(cublasDestroy_v2) *destroy = (__typeof__(destroy))real(__func__);
    return destroy ? destroy(handle) : VECBLAS_STATUS_NOT_INITIALIZED;
}

vecblas_handle vb_layer_handle(cublas_handle handle)
{
    const twin *t = find(handle);
    struct CUstream_st *stream, *own_stream;
    vecblas_pointer_mode mode, own_mode;
    if (!t || t->get_stream(handle, &stream) != VB_OK || t->get_pointer_mode(handle, &mode) != VB_OK)
        return NULL;
    /* Only on a change, to keep the trace short. */
    if (vecblas_get_stream(t->own, &own_stream) == VB_OK && own_stream != stream)
        vecblas_set_stream(t->own, stream);
    if (vecblas_get_pointer_mode(t->own, &own_mode) == VB_OK && own_mode != mode)
        vecblas_set_pointer_mode(t->own, mode);
    return t->own;
}

/* A refused call changed nothing, so cuBLAS can have it. Work that failed must not run twice, and what
 * VECBLAS_CHECK caught must not run at all. */
vb_function vb_layer_fallback(const char *routine, vecblas_status status)
{
    if (status == VECBLAS_STATUS_EXECUTION_FAILED || vecblas_private_check_refused())
        return NULL;
    if (vb_flag_is_set("VECBLAS_TRACE") || vb_flag_is_set("VECBLAS_CHECK"))
        fprintf(stderr, "%s: passed on to cuBLAS (%s)\n", routine, vecblas_last_error());
    return real(routine);
}
