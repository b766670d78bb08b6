/* Random calls of every routine, valid and not, across streams and graphs. --calls sets how many. */
#include "cases.h"

#include <malloc.h>

enum { STREAMS = 12 };

static void (*const others[])(uint64_t *seed) = {check_random_select,  check_random_csr,  check_random_givens,
                                                 check_random_many,    check_random_many, check_random_indexed,
                                                 check_random_indexed, check_random_each};

static void random_calls(uint64_t *seed, int64_t count)
{
    struct CUstream_st *streams[STREAMS] = {NULL};
#if HAVE_CUDA
    for (int i = 1; i < STREAMS && options.gpu; i++)
        cuda_ok(cudaStreamCreateWithFlags(&streams[i], cudaStreamNonBlocking));
#endif
    for (int64_t i = 0; i < count; i++) {
        ok(vecblas_set_stream(handle, streams[random_in(seed, 0, STREAMS - 1)]));
        const int64_t pick = random_in(seed, 0, 199);
        if (pick < COUNT_OF(others)) {
            others[pick](seed);
            continue;
        }
        test_case c = random_case(seed);
        c.in_graph = pick % 8 == 0;
        c.mistake = pick % 5 == 0 ? (mistake_kind)random_in(seed, 1, MISTAKES - 1) : VALID;
        check_case(c);
    }
    ok(vecblas_synchronize(handle));
    ok(vecblas_set_stream(handle, NULL));
#if HAVE_CUDA
    for (int i = 1; i < STREAMS && options.gpu; i++)
        cuda_ok(cudaStreamDestroy(streams[i]));
#endif
    free_case_memory();
}

static size_t free_gpu_memory(void)
{
    size_t available = 0;
#if HAVE_CUDA
    if (options.gpu)
        cuda_ok(cudaMemGetInfo(&available, &(size_t){0}));
#endif
    return available;
}

static size_t heap_in_use(void)
{
    const struct mallinfo2 heap = mallinfo2();
    return heap.uordblks + heap.hblkhd;
}

/* The first half loads kernels and fills caches. On a GPU the heap is mostly the driver's, and under a sanitizer it
 * is LeakSanitizer that watches it. A leak of the smallest block in every call would be four times the allowance. */
static void soak(void **state)
{
    uint64_t seed = options.seed ^ 0x50a4;
    const int64_t half = options.quick ? 200 : options.calls / 2;
    random_calls(&seed, half);
    const size_t gpu_before = free_gpu_memory(), heap_before = heap_in_use();
    random_calls(&seed, half);
    if (options.quick)
        return;
    if (options.gpu)
        assert_true(free_gpu_memory() + (2 << 20) >= gpu_before);
    else
        assert_in_range(heap_in_use(), 0, heap_before + 8 * half);
}

TEST_GROUP(soak, TEST(soak))
