#include "cuda/pool.h"

#include <stdlib.h>

enum {
    SMALLEST_BITS = 5, /* a sector of the GPU's cache, and aligned for anything that a block holds */
    DEVICE_SLAB_BYTES = 1 << 20,
    PINNED_SLAB_BYTES = 1 << 16,
};

struct vb_slab {
    vb_slab *next;
    vb_pool *pool;
    char *at;
    size_t bytes, cut, blocks_out;
    vb_block *blocks;
};

void vb_pool_init(vb_pool *pool, const vb_context *context, vb_memory_kind kind)
{
    *pool = (vb_pool){context, kind};
    pthread_mutex_init(&pool->lock, NULL);
}

static CUresult allocate(const vb_pool *pool, size_t bytes, void **at)
{
    vb_chores chores;
    CUdeviceptr on_device = 0;
    VB_DRIVER_TRY(vb_chores_begin(pool->context, &chores));
    const CUresult result = pool->kind == VB_PINNED_MEMORY
                                ? vb_driver.cuMemHostAlloc(at, bytes, CU_MEMHOSTALLOC_DEVICEMAP)
                                : vb_driver.cuMemAlloc(&on_device, bytes);
    vb_chores_end(chores);
    if (on_device)
        *at = (void *)(uintptr_t)on_device;
    return result;
}

static CUresult add_slab(vb_pool *pool, size_t bytes)
{
    void *at = NULL;
    vb_slab *slab = malloc(sizeof *slab);
    const CUresult result = slab ? allocate(pool, bytes, &at) : CUDA_ERROR_OUT_OF_MEMORY;
    if (result != CUDA_SUCCESS) {
        free(slab);
        return result;
    }
    *slab = (vb_slab){pool->slabs, pool, at, bytes};
    pool->slabs = slab;
    return CUDA_SUCCESS;
}

static CUresult cut_block(vb_pool *pool, size_t bytes, vb_block **block)
{
    if (!pool->slabs || pool->slabs->bytes - pool->slabs->cut < bytes) {
        const size_t usual = pool->kind == VB_PINNED_MEMORY ? PINNED_SLAB_BYTES : DEVICE_SLAB_BYTES;
        VB_DRIVER_TRY(add_slab(pool, bytes > usual ? bytes : usual));
    }
    vb_slab *slab = pool->slabs;
    *block = malloc(sizeof **block);
    if (!*block)
        return CUDA_ERROR_OUT_OF_MEMORY;
    **block = (vb_block){slab->at + slab->cut, bytes, .slab = slab, .next_in_slab = slab->blocks};
    slab->blocks = *block;
    slab->cut += bytes;
    return CUDA_SUCCESS;
}

CUresult vb_pool_take(vb_pool *pool, size_t bytes, vb_block **block)
{
    const int bits = bytes > 1U << SMALLEST_BITS ? 64 - __builtin_clzll(bytes - 1) : SMALLEST_BITS;
    CUresult result = CUDA_SUCCESS;
    pthread_mutex_lock(&pool->lock);
    *block = pool->spare[bits];
    if (*block)
        pool->spare[bits] = (*block)->next_free;
    else
        result = cut_block(pool, (size_t)1 << bits, block);
    if (result == CUDA_SUCCESS) {
        (*block)->holders = 1;
        (*block)->slab->blocks_out++;
    }
    pthread_mutex_unlock(&pool->lock);
    return result;
}

void vb_block_hold(vb_block *block)
{
    pthread_mutex_lock(&block->slab->pool->lock);
    block->holders++;
    pthread_mutex_unlock(&block->slab->pool->lock);
}

void vb_block_release(vb_block *block)
{
    if (!block)
        return;
    vb_pool *pool = block->slab->pool;
    pthread_mutex_lock(&pool->lock);
    if (--block->holders == 0) {
        vb_block **spare = &pool->spare[__builtin_ctzll(block->bytes)];
        block->next_free = *spare;
        *spare = block;
        block->slab->blocks_out--;
    }
    pthread_mutex_unlock(&pool->lock);
}

static void free_slabs(const vb_pool *pool, vb_slab *slabs)
{
    vb_chores chores;
    const bool owned = slabs && vb_chores_begin(pool->context, &chores) == CUDA_SUCCESS;
    for (vb_slab *slab; (slab = slabs); free(slab)) {
        slabs = slab->next;
        if (owned && pool->kind == VB_PINNED_MEMORY)
            vb_driver.cuMemFreeHost(slab->at);
        else if (owned)
            vb_driver.cuMemFree((CUdeviceptr)slab->at);
        for (vb_block *block; (block = slab->blocks); free(block))
            slab->blocks = block->next_in_slab;
    }
    if (owned)
        vb_chores_end(chores);
}

void vb_pool_trim(vb_pool *pool)
{
    vb_slab *unused = NULL;
    pthread_mutex_lock(&pool->lock);
    for (vb_slab **link = &pool->slabs, *slab; (slab = *link);) {
        if (slab->blocks_out) {
            link = &slab->next;
        } else {
            *link = slab->next;
            slab->next = unused;
            unused = slab;
        }
    }
    for (size_t bits = 0; unused && bits < sizeof pool->spare / sizeof(vb_block *); bits++) {
        for (vb_block **link = &pool->spare[bits], *block; (block = *link);) {
            if (block->slab->blocks_out)
                link = &block->next_free;
            else
                *link = block->next_free;
        }
    }
    pthread_mutex_unlock(&pool->lock);
    free_slabs(pool, unused); /* it may wait, so other threads must not be locked out */
}

void vb_pool_destroy(vb_pool *pool)
{
    free_slabs(pool, pool->slabs);
    pthread_mutex_destroy(&pool->lock);
}
