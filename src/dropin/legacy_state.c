/* libvecblas_cublas: the helpers of cublas.h. A real cuBLAS beside it serves levels 2 and 3 from a state of its own, so
 * what concerns that is passed on as well. */
#include "core/summary.h"
#include "dropin/legacy.h"

#include <pthread.h>

typedef struct implicit {
    struct implicit *next;
    unsigned long long context;
    vecblas_handle own;
} implicit;

/* Calls share the lock, so that cublasShutdown destroys no handle that is in use. */
static pthread_rwlock_t in_use = PTHREAD_RWLOCK_INITIALIZER;
static pthread_mutex_t adding = PTHREAD_MUTEX_INITIALIZER;
static implicit *handles;
static _Atomic(struct CUstream_st *) kernel_stream;
static _Thread_local vecblas_status last_status;

static vecblas_status find_or_add(vecblas_handle *own)
{
    const vecblas_backend backend = vb_linked_backend();
    const unsigned long long context = backend == VECBLAS_BACKEND_HOST ? 0 : vecblas_private_bind_thread();
    implicit *found = handles;
    while (found && found->context != context)
        found = found->next;
    if (!found) {
        VB_TRY(vecblas_create(own, backend));
        if (!(found = malloc(sizeof *found))) {
            vecblas_destroy(*own);
            return vecblas_private_fail(VECBLAS_STATUS_ALLOC_FAILED, "cublasInit", "no host memory for a handle");
        }
        *found = (implicit){handles, context, *own};
        handles = found;
    }
    *own = found->own;
    struct CUstream_st *wanted = kernel_stream, *stream;
    return vecblas_get_stream(*own, &stream) == VB_OK && stream == wanted ? VB_OK : vecblas_set_stream(*own, wanted);
}

/* As in cuBLAS, a call needs no cublasInit before it. */
vecblas_handle vb_legacy_begin(vecblas_status *status)
{
    vecblas_handle own = NULL;
    pthread_rwlock_rdlock(&in_use);
    pthread_mutex_lock(&adding);
    *status = find_or_add(&own);
    pthread_mutex_unlock(&adding);
    return *status == VB_OK ? own : NULL;
}

static vecblas_status end_helper(vecblas_status status)
{
    pthread_rwlock_unlock(&in_use);
    return vb_layer_report(status);
}

void vb_legacy_end(const char *routine, vecblas_status status)
{
    last_status = end_helper(status);
    if (status != VB_OK && vb_wants_summary())
        vecblas_private_count(routine, VB_FAILED);
}

/* Old programs ask for the error after every call, and looking for a library that is not there is slow. */
static bool is_beside_cublas(void)
{
    static atomic_int known;
    if (!known)
        known = vb_real("cublasInit") ? 1 : -1;
    return known > 0 && vb_linked_backend() != VECBLAS_BACKEND_HOST;
}

#define ALSO(name, ...) (is_beside_cublas() ? REAL(name)(__VA_ARGS__) : VB_OK)

CUBLAS(cublasInit, (void))
{
    vecblas_status status;
    vb_legacy_begin(&status);
    VB_TRY(end_helper(status));
    return ALSO(cublasInit);
}

CUBLAS(cublasShutdown, (void))
{
    pthread_rwlock_wrlock(&in_use);
    for (implicit *gone; (gone = handles); free(gone)) {
        handles = gone->next;
        vecblas_destroy(gone->own);
    }
    kernel_stream = NULL;
    pthread_rwlock_unlock(&in_use);
    return ALSO(cublasShutdown);
}

CUBLAS(cublasGetError, (void))
{
    const vecblas_status own = last_status, theirs = ALSO(cublasGetError);
    last_status = VB_OK;
    return own != VB_OK ? own : theirs;
}

CUBLAS(cublasSetKernelStream, (struct CUstream_st * stream))
{
    kernel_stream = stream;
    return ALSO(cublasSetKernelStream, stream);
}

CUBLAS(cublasAlloc, (int n, int size, void **memory))
{
    if (n <= 0 || size <= 0)
        return FAIL(INVALID_VALUE, "n or elemSize is not positive");
    vecblas_status status;
    vecblas_handle own = vb_legacy_begin(&status);
    return end_helper(own ? vecblas_malloc(own, memory, (size_t)n * (size_t)size) : status);
}

CUBLAS(cublasFree, (void *memory))
{
    if (!memory)
        return VB_OK;
    vecblas_status status;
    vecblas_handle own = vb_legacy_begin(&status);
    return end_helper(own ? vecblas_free(own, memory) : status);
}
