/* A plan is one launch, fully decided: the planner writes it, and it is the kernel's only argument. */
#ifndef VB_PLAN_H
#define VB_PLAN_H

#include "grid.h"
#include "ops.h"
#include "tuning.h"

/* Element i of row r lies `r * dist + i * inc` elements from `first`. A plain vector is one row. */
typedef struct {
    char *first;
    int64_t inc, dist;
} vb_vector;

/* The first scalar starts at real 0 and the second at real VB_SECOND_SCALAR. rotm's param takes all five. */
enum { VB_SECOND_SCALAR = 2, VB_SCALAR_REALS = 5 };
typedef union {
    float s[VB_SCALAR_REALS];
    double d[VB_SCALAR_REALS];
} vb_scalars;

/* The vectors that an operation touches, given its scalars. */
typedef struct {
    unsigned reads, writes;
} vb_access;

/* A reduction's running state. reduce_ops.h says what the words mean for each operation. */
enum { VB_PARTIAL_WORDS = 4 };
typedef struct {
    double w[VB_PARTIAL_WORDS];
} vb_partial;

/* Where the blocks of one launch meet. Every launch leaves it all zeros. */
typedef struct {
    uint32_t arrived; /* csr_validate's two */
    uint64_t worst;
    __attribute__((aligned(32))) uint64_t posted[VB_SCRATCH_SLOTS][VB_PARTIAL_WORDS];
} vb_scratch;

/* Bad input that only a kernel can see. The next vecblas_synchronize reports it. */
typedef enum { VB_FAULT_ZERO_DIVISOR, VB_FAULT_CSR_COLUMN, VB_FAULTS } vb_fault;

typedef struct {
    int64_t head;        /* packed: elements before the body. Strided: idle threads before element 0 */
    int64_t units;       /* packs in the body, or elements in all rows */
    int64_t tiles;       /* steps of the grid-stride loop, not counting the one for a packed vector's ends */
    int32_t tile;        /* units in a tile */
    int32_t step;        /* rows: VB_BLOCK % n */
    int32_t leap;        /* rows: VB_BLOCK / n */
    uint32_t zero;       /* which the compiler cannot know: see once_loaded() */
    int32_t texel[2];    /* textures: the index of unit 0 of x and y */
    uint64_t texture[2]; /* a texture object; on the host, the address of texel 0 */
} vb_map_plan;

typedef struct {
    int32_t lane_bits;  /* 2^lane_bits threads share a part */
    int32_t split_bits; /* 2^split_bits blocks share those threads */
    int32_t block_bits; /* 2^block_bits threads merge the blocks' totals */
    int32_t parts;      /* of each row; grid.y blocks share them */
    int32_t tail_part;  /* the one that takes the elements after the last whole pack */
    bool w_is_y;        /* axpy_dot's z is the y that it has just written */
    bool unfinished;    /* the result is the vb_partial itself */
} vb_reduce_plan;

typedef struct {
    const void *offsets, *columns;
    int64_t cols, base;
    int32_t run;       /* tiles per block */
    bool real_factors; /* csr_scale */
    bool sorted;       /* csr_validate: columns must ascend */
} vb_csr_plan;

/* When a kernel lets the next one on its stream take its place on the GPU, to wait there. */
typedef enum { VB_RELEASE_AFTER_WAIT, VB_RELEASE_AT_START, VB_RELEASE_AT_END } vb_release;

typedef struct {
    vb_op op;
    vb_path path;
    vb_type type;
    uint32_t threads;
    vb_dim grid;

    int64_t n, rows;
    vb_vector v[VB_VECTORS];
    vb_scalars scalars;
    const void *scalar_at[2]; /* where to read them instead, in device pointer mode */

    void *result; /* one for each row */
    int32_t result_words;
    bool to_host; /* the caller waits for the result */
    bool mailed;  /* `result` is a mailbox: see deliver() */
    bool needs_scratch;
    vb_release release;

    vb_scratch *scratch; /* the back end sets these two */
    uint32_t *faults;

    union {
        vb_map_plan map;
        vb_reduce_plan reduce;
        vb_csr_plan csr;
        void *givens[5]; /* the arguments of rotg or rotmg, in order */
    };
} vb_plan;

#endif
