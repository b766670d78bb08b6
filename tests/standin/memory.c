/* The kinds of memory. All of it is the host's underneath, so the sanitizers see what a kernel does to it. */
#include "model.h"

#include <search.h>
#include <sys/mman.h>

typedef enum { DEVICE, MANAGED, PINNED, REGISTERED, READ_ONLY } memory_kind;

typedef struct {
    possession base;
    char *at;
    size_t bytes;
    memory_kind kind;
    unsigned long long id;
} allocation;

enum { GARBAGE = 0xdb, MAPPED_FROM = 16 << 20 }; /* a huge allocation is left untouched, so that it is free */
static const size_t capacity = (size_t)4 << 30;
static size_t used;
static void *by_address;

static int compare(const void *a, const void *b)
{
    const allocation *x = a, *y = b;
    return (uintptr_t)x->at + x->bytes <= (uintptr_t)y->at ? -1 : (uintptr_t)y->at + y->bytes <= (uintptr_t)x->at;
}

static allocation *holding(uintptr_t at)
{
    allocation **found = tfind(&(allocation){.at = (char *)at, 1}, &by_address, compare);
    return found ? *found : NULL;
}

bool is_device_range(uintptr_t at, size_t bytes)
{
    const allocation *a = holding(at);
    return a && a->kind == DEVICE && holding(at + bytes - 1) == a;
}

static void end_allocation(possession *p)
{
    allocation *a = (allocation *)p;
    tdelete(a, &by_address, compare);
    used -= a->kind == DEVICE ? a->bytes : 0;
    if (a->kind <= PINNED && a->bytes >= MAPPED_FROM)
        munmap(a->at, a->bytes);
    else if (a->kind <= PINNED)
        free(a->at);
}

static CUresult allocate(void **at, size_t bytes, memory_kind kind)
{
    CUcontext c;
    TRY(current_context(&c));
    TRY(unsafe_in_capture());
    if (kind <= PINNED && bytes > capacity - used)
        return CUDA_ERROR_OUT_OF_MEMORY;
    if (kind <= PINNED && bytes >= MAPPED_FROM)
        *at = mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    else if (kind <= PINNED && posix_memalign(at, TEXTURE_ALIGNMENT, bytes) == 0)
        memset(*at, GARBAGE, bytes);
    allocation *a = possess(c, sizeof *a, end_allocation);
    *a = (allocation){a->base, *at, bytes, kind, new_id()};
    require(*at != MAP_FAILED && *(allocation **)tsearch(a, &by_address, compare) == a, "allocations lie apart");
    used += kind == DEVICE ? bytes : 0;
    return CUDA_SUCCESS;
}

static CUresult release(const void *at, memory_kind low, memory_kind high)
{
    TRY(unsafe_in_capture());
    allocation *a = holding((uintptr_t)at);
    if (!a || a->at != at || a->kind < low || a->kind > high)
        return CUDA_ERROR_INVALID_VALUE;
    if (!standin.frees_at_once)
        wait_for_all();
    dispose(&a->base);
    return CUDA_SUCCESS;
}

CUresult cuMemAlloc(CUdeviceptr *at, size_t bytes)
{
    DRIVER_CALL();
    return allocate((void **)at, bytes, DEVICE);
}

CUresult cuMemAllocManaged(CUdeviceptr *at, size_t bytes, unsigned flags)
{
    DRIVER_CALL();
    require(flags == CU_MEM_ATTACH_GLOBAL, "only managed memory that every stream may use is modelled");
    return allocate((void **)at, bytes, MANAGED);
}

CUresult cuMemHostAlloc(void **at, size_t bytes, unsigned flags)
{
    DRIVER_CALL();
    return allocate(at, bytes, PINNED);
}

CUresult cuMemFree(CUdeviceptr at)
{
    UNDOING_CALL();
    TRY(release((void *)at, DEVICE, MANAGED));
    return this_call.result;
}

CUresult cuMemFreeHost(void *at)
{
    UNDOING_CALL();
    TRY(release(at, PINNED, PINNED));
    return this_call.result;
}

/* For a pointer that it does not know, the driver succeeds and answers with zeros. */
CUresult cuPointerGetAttributes(unsigned count, CUpointer_attribute *asked, void **answers, CUdeviceptr at)
{
    DRIVER_CALL();
    const allocation *a = holding(at);
    for (unsigned i = 0; i < count; i++) {
        unsigned *word = answers[i];
        unsigned long long *address = answers[i];
        switch (asked[i]) {
        case CU_POINTER_ATTRIBUTE_MEMORY_TYPE:
            *word = !a ? 0 : a->kind <= MANAGED ? CU_MEMORYTYPE_DEVICE : CU_MEMORYTYPE_HOST;
            break;
        case CU_POINTER_ATTRIBUTE_ACCESS_FLAGS:
            *word = !a                     ? CU_POINTER_ATTRIBUTE_ACCESS_FLAG_NONE
                    : a->kind == READ_ONLY ? CU_POINTER_ATTRIBUTE_ACCESS_FLAG_READ
                                           : CU_POINTER_ATTRIBUTE_ACCESS_FLAG_READWRITE;
            break;
        case CU_POINTER_ATTRIBUTE_IS_MANAGED: *word = a && a->kind == MANAGED; break;
        case CU_POINTER_ATTRIBUTE_DEVICE_POINTER: *address = a ? at : 0; break;
        case CU_POINTER_ATTRIBUTE_BUFFER_ID: *address = a ? a->id : 0; break;
        case CU_POINTER_ATTRIBUTE_RANGE_START_ADDR: *address = a ? (uintptr_t)a->at : *address; break;
        case CU_POINTER_ATTRIBUTE_RANGE_SIZE: *(size_t *)address = a ? a->bytes : *(size_t *)address; break;
        default: require(false, "that attribute is not modelled");
        }
    }
    return CUDA_SUCCESS;
}

typedef struct {
    char *to;
    const char *from; /* NULL to set bytes to `value` */
    size_t bytes, runs, to_pitch, from_pitch;
    int value;
} move;

static bool do_move(const work *w, int64_t step)
{
    const move *m = DATA_OF(move, w);
    for (size_t run = 0; run < m->runs && m->from; run++)
        memmove(m->to + run * m->to_pitch, m->from + run * m->from_pitch, m->bytes);
    if (!m->from)
        memset(m->to, m->value, m->bytes);
    return true;
}

/* A copy to or from pageable memory waits. */
static CUresult copy(CUstream stream, move m)
{
    TRY(resolve(stream, &stream));
    TRY(submit(stream, do_move, &m, sizeof m));
    return stream->capture || (holding((uintptr_t)m.to) && holding((uintptr_t)m.from)) ? CUDA_SUCCESS : drain(stream);
}

CUresult cuMemcpyAsync(CUdeviceptr to, CUdeviceptr from, size_t bytes, CUstream stream)
{
    DRIVER_CALL();
    return copy(stream, (move){(char *)to, (char *)from, bytes, 1});
}

CUresult cuMemcpy2DAsync(const CUDA_MEMCPY2D *c, CUstream stream)
{
    DRIVER_CALL();
    if (c->srcPitch > MAX_PITCH || c->dstPitch > MAX_PITCH || c->WidthInBytes > c->srcPitch ||
        c->WidthInBytes > c->dstPitch)
        return CUDA_ERROR_INVALID_VALUE;
    return copy(stream, (move){(char *)c->dstDevice, (char *)c->srcDevice, c->WidthInBytes, c->Height, c->dstPitch,
                               c->srcPitch});
}

cudaError_t cudaMemsetAsync(void *to, int value, size_t bytes, cudaStream_t stream)
{
    RUNTIME_CALL();
    return (cudaError_t)submit(stream, do_move, &(move){to, NULL, bytes, .value = value}, sizeof(move));
}

cudaError_t cudaMemset(void *to, int value, size_t bytes) { return cudaMemsetAsync(to, value, bytes, NULL); }

static cudaError_t runtime_allocate(void **at, size_t bytes, memory_kind kind)
{
    RUNTIME_CALL();
    return (cudaError_t)allocate(at, bytes, kind);
}

static cudaError_t runtime_release(void *at, memory_kind low, memory_kind high)
{
    RUNTIME_CALL();
    return (cudaError_t)release(at, low, high);
}

cudaError_t cudaMalloc(void **at, size_t bytes) { return runtime_allocate(at, bytes, DEVICE); }
cudaError_t cudaMallocManaged(void **at, size_t bytes, unsigned flags) { return runtime_allocate(at, bytes, MANAGED); }
cudaError_t cudaMallocHost(void **at, size_t bytes) { return runtime_allocate(at, bytes, PINNED); }
cudaError_t cudaFree(void *at) { return runtime_release(at, DEVICE, MANAGED); }
cudaError_t cudaFreeHost(void *at) { return runtime_release(at, PINNED, PINNED); }
cudaError_t cudaHostUnregister(void *at) { return runtime_release(at, REGISTERED, READ_ONLY); }

cudaError_t cudaHostRegister(void *at, size_t bytes, unsigned flags)
{
    return runtime_allocate(&at, bytes, flags & cudaHostRegisterReadOnly ? READ_ONLY : REGISTERED);
}

cudaError_t cudaMemGetInfo(size_t *available, size_t *total)
{
    RUNTIME_CALL();
    *available = capacity - used;
    *total = capacity;
    return cudaSuccess;
}

/* What a graph allocates has an address at once, but nothing knows it or can read it until the graph runs. */
static bool back_with_memory(const work *w, int64_t step)
{
    return mprotect(DATA_OF(move, w)->to, DATA_OF(move, w)->bytes, PROT_READ | PROT_WRITE), true;
}

cudaError_t cudaMallocAsync(void **at, size_t bytes, cudaStream_t stream)
{
    RUNTIME_CALL();
    TRY(resolve(stream, &stream));
    if (!stream->capture)
        return (cudaError_t)allocate(at, bytes, DEVICE);
    *at = mmap(NULL, bytes, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    return (cudaError_t)submit(stream, back_with_memory, &(move){*at, NULL, bytes}, sizeof(move));
}

cudaError_t cudaFreeAsync(void *at, cudaStream_t stream)
{
    RUNTIME_CALL();
    TRY(resolve(stream, &stream));
    return stream->capture ? cudaSuccess : (cudaError_t)release(at, DEVICE, DEVICE);
}
