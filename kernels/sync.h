/* How threads and blocks meet. A CPU finishes a phase before it starts the next, so it needs little of this. */
#ifndef VB_SYNC_H
#define VB_SYNC_H

#include "grid.h"
#include "tuning.h"

/* The library's blocks are 1-D and small, so 32 bits place a thread in one. */
VB_FN int vb_lane(vb_thread t) { return (int)t.thread_at.x; }

VB_FN void vb_copy_aligned(void *to, const void *from, int bytes)
{
    if (bytes == 16)
        *(vb_bits128 *)to = *(const vb_bits128 *)from;
    else if (bytes == 8)
        *(uint64_t *)to = *(const uint64_t *)from;
    else if (bytes == 4)
        *(uint32_t *)to = *(const uint32_t *)from;
    else if (bytes == 2)
        *(uint16_t *)to = *(const uint16_t *)from;
    else
        *(uint8_t *)to = *(const uint8_t *)from;
}

enum { VB_OWNED_BYTES = 128 }; /* on a CPU, for each of VB_BLOCK threads */

/* A kernel may have one VB_SHARED, a pointer to what its block shares, and one VB_OWNED, what each thread keeps
 * from one phase to the next, indexed by vb_own(t). */
#ifdef __CUDACC__

#define VB_SHARED(type, name, t) __shared__ type name[1]
#define VB_OWNED(type, name, t) type name[1]
VB_FN int vb_own(vb_thread) { return 0; }

/* Instead of VB_SHARED: as many bytes as the plan asks for. */
VB_FN char *vb_sized_shared(vb_thread)
{
    extern __shared__ uint4 sized[];
    return (char *)sized;
}

/* The same address. The compiler would otherwise ask the SM where shared memory starts at every use, which is slow. */
VB_FN char *vb_kept_shared(void *at)
{
    uint32_t shared = (uint32_t)__cvta_generic_to_shared(at);
    asm("" : "+r"(shared));
    return (char *)__cvta_shared_to_generic(shared);
}

/* Starts to copy 2, 4, 8 or 16 aligned bytes to shared memory. Where the GPU can, they pass through no register. */
VB_FN void vb_fetch(void *to, const void *from, int bytes)
{
#if __CUDA_ARCH__ >= 800
    const uint32_t shared = (uint32_t)__cvta_generic_to_shared(to);
    if (bytes == 16)
        asm volatile("cp.async.cg.shared.global [%0], [%1], 16;" : : "r"(shared), "l"(from) : "memory");
    else if (bytes == 8)
        asm volatile("cp.async.ca.shared.global [%0], [%1], 8;" : : "r"(shared), "l"(from) : "memory");
    else if (bytes == 4)
        asm volatile("cp.async.ca.shared.global [%0], [%1], 4;" : : "r"(shared), "l"(from) : "memory");
    else
#endif
        vb_copy_aligned(to, from, bytes);
}

VB_FN void vb_await_fetches(void)
{
#if __CUDA_ARCH__ >= 800
    asm volatile("cp.async.wait_all;" : : : "memory");
#endif
}

#ifndef __CUDACC_RTC__
VB_FN void vb_set_conditional(uint64_t handle, uint32_t value) { cudaGraphSetConditional(handle, value); }
#endif

/* A warp that splits in a loop of atomics stays split, and runs each branch in turn, until it is told to meet. The
 * active threads are those that were together when they asked, and each must come to every meeting. */
VB_FN uint32_t vb_active_threads(void) { return __activemask(); }
VB_FN void vb_meet_active(uint32_t active) { __syncwarp(active); }
VB_FN bool vb_any_active(uint32_t active, bool x) { return __any_sync(active, x); }

VB_FN void vb_barrier(void) { __syncthreads(); }
VB_FN bool vb_barrier_any(bool x) { return __syncthreads_or(x); }

/* The value that the thread `distance` places further on in the warp holds. Every thread must ask. */
VB_FN double vb_shuffle_down(const double *own, size_t, int distance, vb_thread)
{
    return __shfl_down_sync(~0U, *own, distance);
}

/* Releases what the caller wrote, and acquires what earlier callers did. Returns the new value. */
VB_FN uint32_t vb_add_and_order(uint32_t *counter, uint32_t step)
{
    uint32_t before;
    asm volatile("atom.acq_rel.gpu.global.add.u32 %0, [%1], %2;" : "=r"(before) : "l"(counter), "r"(step) : "memory");
    return before + step;
}

VB_FN void vb_atomic_max(uint64_t *word, uint64_t value) { atomicMax((unsigned long long *)word, value); }
VB_FN uint32_t vb_exchange(uint32_t *word, uint32_t value) { return atomicExch(word, value); }
VB_FN uint32_t vb_add_in_block(uint32_t *word, uint32_t value) { return atomicAdd(word, value); }
VB_FN void vb_max_in_block(uint32_t *word, uint32_t value) { atomicMax(word, value); }
VB_FN uint32_t vb_raise_to(uint32_t *word, uint32_t value) { return atomicMax(word, value); }
VB_FN uint32_t vb_replace(uint32_t *word, uint32_t expected, uint32_t value)
{
    return atomicCAS(word, expected, value);
}
VB_FN void vb_add_to_total(int64_t *total, int64_t value) { atomicAdd((unsigned long long *)total, value); }
VB_FN int64_t vb_take_total(int64_t *total) { return atomicExch((unsigned long long *)total, 0); }
VB_FN void vb_raise(uint32_t *flag) { *(volatile uint32_t *)flag = 1; }

/* Whoever sees a later vb_mail, even the host, also sees all that came before this, earlier kernels' work too. */
VB_FN void vb_fence_system(void) { asm volatile("fence.acq_rel.sys;" : : : "memory"); }
VB_FN void vb_mail(uint64_t *word, uint64_t value) { *(volatile uint64_t *)word = value; }

#else

/* On the heap, since the caller's stack may be small. The bytes that a plan asks for follow it. */
typedef struct {
    _Alignas(VB_PACK_BYTES) char shared[192 * VB_BLOCK], owned[VB_OWNED_BYTES * VB_BLOCK];
} vb_block_memory;

#define VB_IN_BLOCK_MEMORY(type, name, t, field, count) \
    static_assert((count) * sizeof(type) <= sizeof((vb_block_memory *)0)->field, #name " fits"); \
    __typeof__(type) *const name = (void *)((vb_block_memory *)(t).memory)->field
#define VB_SHARED(type, name, t) VB_IN_BLOCK_MEMORY(type, name, t, shared, 1)
#define VB_OWNED(type, name, t) VB_IN_BLOCK_MEMORY(type, name, t, owned, VB_BLOCK)
VB_FN int vb_own(vb_thread t) { return vb_lane(t); }

VB_FN char *vb_sized_shared(vb_thread t) { return (char *)((vb_block_memory *)t.memory + 1); }
VB_FN void vb_fetch(void *to, const void *from, int bytes) { vb_copy_aligned(to, from, bytes); }
VB_FN char *vb_kept_shared(void *at) { return at; }
VB_FN void vb_await_fetches(void) {}

/* With no graphs here, a handle is the value's address. */
VB_FN void vb_set_conditional(uint64_t handle, uint32_t value) { *(uint32_t *)(uintptr_t)handle = value; }

VB_FN uint32_t vb_active_threads(void) { return 1; }
VB_FN void vb_meet_active(uint32_t active) {}
VB_FN bool vb_any_active(uint32_t active, bool x) { return x; }
VB_FN void vb_barrier(void) {}
VB_FN bool vb_barrier_any(bool x) { return x; } /* the phase before has gathered it */

/* `own` points into an array with `pitch` bytes for each thread. */
VB_FN double vb_shuffle_down(const double *own, size_t pitch, int distance, vb_thread t)
{
    bool in_warp = vb_lane(t) % VB_WARP + distance < VB_WARP;
    return in_warp ? own[distance * (pitch / sizeof *own)] : *own;
}

VB_FN uint32_t vb_add_and_order(uint32_t *counter, uint32_t step) { return *counter += step; }
VB_FN void vb_atomic_max(uint64_t *word, uint64_t value) { *word = *word > value ? *word : value; }
VB_FN uint32_t vb_exchange(uint32_t *word, uint32_t value)
{
    return __atomic_exchange_n(word, value, __ATOMIC_RELAXED);
}
VB_FN uint32_t vb_add_in_block(uint32_t *word, uint32_t value) { return (*word += value) - value; }
VB_FN void vb_max_in_block(uint32_t *word, uint32_t value) { *word = *word > value ? *word : value; }
VB_FN uint32_t vb_raise_to(uint32_t *word, uint32_t value) { return *word > value ? *word : vb_exchange(word, value); }
VB_FN uint32_t vb_replace(uint32_t *word, uint32_t expected, uint32_t value)
{
    return *word == expected ? vb_exchange(word, value) : *word;
}
VB_FN void vb_add_to_total(int64_t *total, int64_t value) { *total += value; }
VB_FN int64_t vb_take_total(int64_t *total) { return __atomic_exchange_n(total, 0, __ATOMIC_RELAXED); }
VB_FN void vb_raise(uint32_t *flag) { __atomic_store_n(flag, 1, __ATOMIC_RELAXED); }
VB_FN void vb_fence_system(void) {}
VB_FN void vb_mail(uint64_t *word, uint64_t value) { __atomic_store_n(word, value, __ATOMIC_RELEASE); }

#endif

/* True for the last of `count` blocks to call, which then sees what the others wrote. Nobody waits. A launch's
 * steps add up to zero, so it leaves the counter as it found it. */
VB_FN bool vb_arrives_last(uint32_t *counter, uint32_t block, uint32_t count)
{
    return vb_add_and_order(counter, block ? 1 : 1 - count) == 0;
}

#endif
