/* A launch's working memory, from a stream's lease or from a graph. */
#ifndef VB_CUDA_SCRATCH_H
#define VB_CUDA_SCRATCH_H

#include "core/plan.h"
#include "cuda/pool.h"

enum { VB_LEAST_COUNTER_BYTES = VB_MAX_COUNTERS * sizeof(uint32_t) };

typedef struct {
    vb_block *slots, *counters;
    _Atomic bool is_cleared; /* a launch that zeroes the counters lies ahead of the next to use them */
} vb_scratch;

#endif
