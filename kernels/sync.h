/* How threads and blocks meet. The host finishes a phase before it starts the next, so it needs none of this. */
#ifndef VB_SYNC_H
#define VB_SYNC_H

#include "grid.h"
#include "tuning.h"

/* The library's blocks are 1-D and small, so 32 bits place a thread in one. */
VB_FN int vb_lane(vb_thread t) { return (int)t.thread_at.x; }

/* A value that a thread keeps from one phase to the next is `type name[VB_OWNERS]`, indexed by vb_own(t). */
#ifdef __CUDACC__

#define VB_OWNERS 1
VB_FN int vb_own(vb_thread) { return 0; }

VB_FN void vb_barrier(void) { __syncthreads(); }
VB_FN void vb_warp_barrier(void) { __syncwarp(); }
VB_FN bool vb_any_in_warp(bool x) { return __any_sync(~0U, x); }
VB_FN void vb_fence_system(void) { __threadfence_system(); }

/* The value that the thread `distance` places further on in the warp holds. Every thread must ask. */
VB_FN double vb_shuffle_down(const double *own, size_t, int distance, vb_thread)
{
    return __shfl_down_sync(~0U, *own, distance);
}

/* True for the last of `count` callers, which then sees what the others wrote. Leaves the counter at zero. */
VB_FN bool vb_arrives_last(uint32_t *counter, uint32_t count)
{
    uint32_t before;
    asm volatile("atom.acq_rel.gpu.global.inc.u32 %0, [%1], %2;"
                 : "=r"(before)
                 : "l"(counter), "r"(count - 1)
                 : "memory");
    return before == count - 1;
}

/* A word that passes between blocks by itself, ordering nothing else. */
VB_FN void vb_post(uint64_t *word, uint64_t value)
{
    asm volatile("st.relaxed.gpu.global.u64 [%0], %1;" : : "l"(word), "l"(value) : "memory");
}

VB_FN uint64_t vb_peek(const uint64_t *word)
{
    uint64_t value;
    asm volatile("ld.relaxed.gpu.global.u64 %0, [%1];" : "=l"(value) : "l"(word) : "memory");
    return value;
}

VB_FN void vb_atomic_max(uint64_t *word, uint64_t value) { atomicMax((unsigned long long *)word, value); }
VB_FN void vb_raise(uint32_t *flag) { *(volatile uint32_t *)flag = 1; }

#else

#define VB_OWNERS VB_BLOCK
VB_FN int vb_own(vb_thread t) { return vb_lane(t); }

VB_FN void vb_barrier(void) {}
VB_FN void vb_warp_barrier(void) {}
VB_FN bool vb_any_in_warp(bool x) { return x; }
VB_FN void vb_fence_system(void) {}

/* `own` points into an array with `pitch` bytes for each thread. */
VB_FN double vb_shuffle_down(const double *own, size_t pitch, int distance, vb_thread t)
{
    bool in_warp = vb_lane(t) % VB_WARP + distance < VB_WARP;
    return in_warp ? own[distance * (pitch / sizeof *own)] : *own;
}

VB_FN bool vb_arrives_last(uint32_t *counter, uint32_t count)
{
    *counter = (*counter + 1) % count;
    return *counter == 0;
}

VB_FN void vb_post(uint64_t *word, uint64_t value) { *word = value; }
VB_FN uint64_t vb_peek(const uint64_t *word) { return *word; }
VB_FN void vb_atomic_max(uint64_t *word, uint64_t value) { *word = *word > value ? *word : value; }
VB_FN void vb_raise(uint32_t *flag) { __atomic_store_n(flag, 1, __ATOMIC_RELAXED); }

#endif
#endif
