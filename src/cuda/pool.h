/* Blocks of memory that a GPU can reach, cut from slabs. Taking and giving back never wait for the GPU. Freeing a
 * slab may, so only calls that may wait trim a pool. Any thread may use one. */
#ifndef VB_CUDA_POOL_H
#define VB_CUDA_POOL_H

#include "cuda/context.h"

#include <pthread.h>

typedef struct vb_slab vb_slab;

typedef struct vb_block {
    char *at;
    size_t bytes; /* a power of two */
    size_t holders;
    vb_slab *slab;
    struct vb_block *next_in_slab, *next_free;
} vb_block;

typedef enum { VB_DEVICE_MEMORY, VB_PINNED_MEMORY } vb_memory_kind;

typedef struct {
    const vb_context *context;
    vb_memory_kind kind;
    pthread_mutex_t lock;
    vb_slab *slabs;      /* new blocks are cut from the first */
    vb_block *spare[64]; /* by the logarithm of their size */
} vb_pool;

void vb_pool_init(vb_pool *pool, const vb_context *context, vb_memory_kind kind);

/* A block may hold anything. */
CUresult vb_pool_take(vb_pool *pool, size_t bytes, vb_block **block);
void vb_block_hold(vb_block *block);
void vb_block_release(vb_block *block); /* takes NULL too; the last holder gives the block back */

/* The first frees the slabs of which no block is out, and the second all. No kernel may still be using those. */
void vb_pool_trim(vb_pool *pool);
void vb_pool_destroy(vb_pool *pool);

#endif
