/* Where a thread is in a 1-D or 2-D launch, in 64 bits. Nothing else reads CUDA's built-in indices. */
#ifndef VB_GRID_H
#define VB_GRID_H

#include "portable.h"

typedef struct {
    uint32_t x, y;
} vb_dim;

typedef struct {
    vb_dim grid, block;         /* blocks in the grid, threads in a block */
    vb_dim block_at, thread_at; /* this thread's place in each */
    bool reverse;               /* a CPU runs the last thread first, to expose races in tests */
    void *memory;               /* a CPU's vb_block_memory */
} vb_thread;

VB_FN int64_t vb_blocks_in_grid(vb_thread t) { return (int64_t)t.grid.x * t.grid.y; }
VB_FN int64_t vb_threads_in_block(vb_thread t) { return (int64_t)t.block.x * t.block.y; }
VB_FN int64_t vb_threads_in_grid(vb_thread t) { return vb_blocks_in_grid(t) * vb_threads_in_block(t); }
VB_FN int64_t vb_threads_along_x(vb_thread t) { return (int64_t)t.grid.x * t.block.x; }
VB_FN int64_t vb_threads_along_y(vb_thread t) { return (int64_t)t.grid.y * t.block.y; }

VB_FN int64_t vb_block_in_grid(vb_thread t) { return (int64_t)t.block_at.y * t.grid.x + t.block_at.x; }
VB_FN int64_t vb_thread_in_block(vb_thread t) { return (int64_t)t.thread_at.y * t.block.x + t.thread_at.x; }
VB_FN int64_t vb_thread_along_x(vb_thread t) { return (int64_t)t.block_at.x * t.block.x + t.thread_at.x; }
VB_FN int64_t vb_thread_along_y(vb_thread t) { return (int64_t)t.block_at.y * t.block.y + t.thread_at.y; }

VB_FN int64_t vb_thread_in_grid(vb_thread t)
{
    return vb_block_in_grid(t) * vb_threads_in_block(t) + vb_thread_in_block(t);
}

/* A kernel is written for one block, as phases: `VB_EACH_THREAD(t) { ... }`. On a GPU each thread runs the
 * phase once; a CPU loops over the block's threads, and over the grid with VB_EACH_BLOCK. */
#ifdef __CUDACC__

#define VB_EACH_THREAD(t)

VB_FN vb_thread vb_this_thread(void)
{
    vb_thread t = {
        {gridDim.x, gridDim.y}, {blockDim.x, blockDim.y}, {blockIdx.x, blockIdx.y}, {threadIdx.x, threadIdx.y}};
    return t;
}

#else

VB_FN bool vb_visit(vb_dim *at, vb_dim size, uint32_t x, uint32_t y, bool reverse)
{
    at->x = reverse ? size.x - 1 - x : x;
    at->y = reverse ? size.y - 1 - y : y;
    return x < size.x;
}

#define VB_EACH_THREAD(t) \
    for (uint32_t ty_ = 0; ty_ < (t).block.y; ty_++) \
        for (uint32_t tx_ = 0; vb_visit(&(t).thread_at, (t).block, tx_, ty_, (t).reverse); tx_++)

#define VB_EACH_BLOCK(t) \
    for (uint32_t by_ = 0; by_ < (t).grid.y; by_++) \
        for (uint32_t bx_ = 0; vb_visit(&(t).block_at, (t).grid, bx_, by_, (t).reverse); bx_++)

#endif
#endif
