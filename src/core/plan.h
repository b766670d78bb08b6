/* A plan is one launch, fully decided. Only a planner writes it. What a back end lends travels beside it. */
#ifndef VB_CORE_PLAN_H
#define VB_CORE_PLAN_H

#include "core/ops.h"
#include "formula/argument.h"
#include "grid.h"

/* The texels through which a kernel could read one of its vectors. */
typedef struct {
    uintptr_t base;
    int64_t width; /* 0 for a vector that is not read */
    int64_t texel_bytes;
} vb_window;

/* `count` items on the host, `pitch` bytes apart. Their size is a multiple of 4 bytes. */
typedef struct {
    const char *first;
    int64_t count, pitch;
    size_t bytes;
} vb_items;

typedef struct {
    vb_op op;
    vb_type type;
    vb_engine engine;
    int64_t elements; /* that a CPU's threads can share */

    bool has_next;
    int64_t done; /* the planner's own count of how far it has come */

    /* For a GPU. */
    vb_path path;
    uint32_t threads;
    vb_dim grid;
    uint32_t shared_bytes; /* for vb_sized_shared */
    const void *code;      /* a formula's */
    void *kernel;          /* one that was compiled at run time, or NULL */

    /* What it needs to be lent. */
    size_t slots;
    uint32_t counters;
    int list_count; /* of `lists` */
    bool may_count; /* with other lengths, the same call would have counters */
    bool stages;    /* it fills the slots with a list, which may have addresses */
    bool faults;
    bool hands_on; /* the job's next launch gets the same slots, as this one leaves them */

    bool to_host;         /* the caller waits for the result */
    bool has_fence_block; /* and for one more word, if it watches: see engines/deliver.h */
    void *result;
    size_t result_bytes;

    /* What it expects in its slots, one item after another. */
    vb_items lists[2];

    /* The same kernel with fetches, if the back end can make a texture for each window. Otherwise this is `path`. */
    vb_path texture_path;
    vb_window windows[VB_MAX_VECTORS];

    union {
        vb_brief_arg brief;
        vb_packed_arg packed;
        vb_strided_arg strided;
        vb_rows_arg rows;
        vb_shift_arg shift;
        vb_serial_arg serial;
        vb_reduce_arg reduce;
        vb_many_arg many;
        vb_exact_arg exact;
        vb_fold_arg fold;
        vb_stage_arg stage;
        vb_clear_arg clear;
        vb_indexed_arg indexed;
        vb_scatter_arg scatter;
        vb_pivots_arg pivots;
        vb_combine_arg combine;
        vb_convert_arg convert;
        vb_scalar_arg scalar;
        vb_csr_arg csr;
        vb_product_arg product;
        vb_formula_arg formula;
    } arg;
} vb_plan;

/* The most that a plan asks for, but for exact sums and sparse products. Rows with counters have two slots or more. */
enum { VB_MAX_COUNTERS = VB_SCRATCH_SLOTS / 2 };

enum { VB_LEAST_SHARED_BYTES = 64 << 10 }; /* that a block may have, on any GPU that is supported */

/* What planners know of a device. It has no say in any result's bits. */
typedef struct {
    uint64_t paths; /* that it can run */
    int multiprocessors;
    uint32_t shared_bytes;     /* the most that a block may have */
    size_t many_scratch_bytes; /* for a launch of many dots, or a formula's batch */
    size_t texture_alignment;
    int64_t texture_width;
} vb_device;

static inline bool vb_runs(const vb_device *device, vb_path path) { return device->paths >> path & 1; }

/* A device that stages no list reads the caller's own, and has ended when the call returns. */
static inline bool vb_stages_lists(const vb_device *device) { return vb_runs(device, VB_PATH_stage); }

/* The most elements that each get a thread. */
static inline int64_t vb_most_brief(const vb_device *device)
{
    return (int64_t)device->multiprocessors * VB_BLOCKS_PER_SM * VB_BLOCK;
}

/* Sets all but the argument, for a last 1-D launch that needs nothing. What the largest grid leaves is for the kernel
 * to loop over, or for a next launch. */
static inline void vb_start_plan(vb_plan *p, vb_op op, vb_type type, vb_path path, int64_t blocks, int64_t busy_threads)
{
    p->op = op;
    p->type = type;
    p->engine = vb_engine_of[path];
    p->elements = 0;
    p->path = p->texture_path = path;
    p->threads = ((uint32_t)vb_min(busy_threads, VB_BLOCK) + VB_WARP - 1) / VB_WARP * VB_WARP;
    p->grid = (vb_dim){(uint32_t)vb_min(blocks, INT32_MAX), 1};
    p->code = p->kernel = NULL;
    p->slots = p->shared_bytes = p->counters = p->list_count = 0;
    p->has_next = p->may_count = p->stages = p->faults = p->hands_on = p->to_host = p->has_fence_block = false;
    p->result = NULL;
    p->result_bytes = 0;
}

static inline void vb_expect_list(vb_plan *p, vb_items list)
{
    p->lists[p->list_count++] = list;
    p->slots += (size_t)list.count * list.bytes / sizeof(vb_partial) + 1;
}

#endif
