/* A plan is one launch, fully decided. Only the planner writes it. What a back end lends travels beside it. */
#ifndef VB_CORE_PLAN_H
#define VB_CORE_PLAN_H

#include "core/ops.h"
#include "grid.h"
#include "steps.h"

/* The texels through which a kernel could read one of its vectors. */
typedef struct {
    uintptr_t base;
    int64_t width; /* 0 for a vector that is not read */
    int64_t texel_bytes;
} vb_window;

typedef struct {
    vb_op op;
    vb_type type;
    vb_path path;
    uint32_t threads;
    vb_dim grid;
    uint32_t shared_bytes; /* for vb_sized_shared */
    const void *code;      /* a formula's */

    /* What it needs to be lent. */
    size_t slots;
    uint32_t counters;
    bool may_count; /* with other lengths, the same call would have counters */
    bool stages;    /* it fills the slots with a list, which may have addresses */
    bool faults;
    bool hands_on; /* the job's next launch gets the same slots, as this one leaves them */

    bool to_host; /* the caller waits for the result */
    bool herald;  /* and for one more word, if it watches: see engines/deliver.h */
    void *result;
    size_t result_bytes;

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
        vb_pivots_arg pivots;
        vb_combine_arg combine;
        vb_convert_arg convert;
        vb_scalar_arg scalar;
        vb_csr_arg csr;
        vb_formula_arg formula;
    } arg;
} vb_plan;

/* The most that a plan asks for; but on a GPU, lists of members may need more slots, and exact sums more counters.
 * Rows have counters only if each has two slots or more. */
enum {
    VB_MAX_SLOTS = (2 * VB_MOST_KEPT + VB_MOST_WORDS * VB_MAX_PARTS) / VB_PARTIAL_WORDS,
    VB_MAX_COUNTERS = VB_SCRATCH_SLOTS / 2,
};

/* What the planner knows of a device. It has no say in any result's bits. */
typedef struct {
    int multiprocessors;
    size_t texture_alignment;
    int64_t texture_width;
    uint32_t shared_bytes; /* the most that a block may have */
    bool is_cpu;           /* it walks rows in order, so element-wise work needs only `rows` and `serial` */
} vb_device;

#endif
