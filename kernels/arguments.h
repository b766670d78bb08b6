/* What kernels are given: their engine's own argument, from the planner, and a loan from the back end. A GPU
 * fetches arguments 64 bytes at a time, so what a kernel needs first comes first. */
#ifndef VB_ARGUMENTS_H
#define VB_ARGUMENTS_H

#include "tuning.h"

enum { VB_MOST_DIMS = 8 }; /* of an array, once those that one stride walks are merged */

typedef struct {
    bool on_device;
    bool are_stored; /* in a 16-bit type's own format, as is the result, and not as floats */
    bool takes_zero; /* as a divisor, like any other */
    union {
        float s[VB_SCALAR_REALS];
        double d[VB_SCALAR_REALS];
        const void *at[VB_MAX_SCALARS]; /* on_device */
    };
} vb_scalars;

/* Element i lies `i * inc` elements from `first`. */
typedef struct {
    char *first;
    int64_t inc;
} vb_vector;

/* Element i of row r lies `r * dist + i * inc` elements from `first`. */
typedef struct {
    char *first;
    int64_t inc, dist;
} vb_rows;

typedef struct {
    uint32_t n;
    vb_vector v[VB_MAX_VECTORS];
    vb_scalars scalars;
} vb_brief_arg;

typedef struct {
    int64_t packs;
    char *body[VB_MAX_VECTORS]; /* each vector's first whole pack */
    uint32_t zero;              /* which the compiler cannot know: see once_loaded() */
    uint16_t head, ends;        /* elements before the body; those and the ones after it */
    vb_scalars scalars;
} vb_packed_arg;

typedef struct {
    int64_t n;
    uint16_t tile; /* elements in a tile */
    uint16_t head; /* idle threads before element 0, which put the warps on cache lines */
    uint32_t zero;
    vb_vector v[VB_MAX_VECTORS];
    vb_scalars scalars;
} vb_strided_arg;

typedef struct {
    int64_t n, elements; /* in a row, and in all */
    uint16_t tile;
    uint16_t step, leap; /* VB_BLOCK % n, and VB_BLOCK / n */
    uint32_t zero;
    vb_rows v[VB_MAX_VECTORS];
    vb_scalars scalars;
} vb_rows_arg;

typedef struct {
    int64_t n;
    vb_vector moving;
    char *fixed;
    bool loose;
} vb_shift_arg;

typedef struct {
    int64_t n;
    vb_rows v[2];
    vb_scalars scalars;
} vb_serial_arg;

typedef struct {
    int64_t n;
    uint16_t parts;     /* of each row */
    uint16_t slots;     /* for their totals */
    uint16_t blocks;    /* that fill those: the grid's height, but for a fence block */
    uint8_t lane_bits;  /* a part has 2^lane_bits lanes */
    uint8_t split_bits; /* 2^split_bits blocks share those lanes */
    vb_rows v[VB_MAX_VECTORS];
    uint16_t tail_part;   /* the one that takes the elements after the last whole pack */
    uint8_t slot_bits;    /* 2^slot_bits threads merge the slots */
    uint8_t aliases;      /* the inputs that are the very vector that is written */
    uint8_t result_words; /* of 32 bits, for each row */
    bool unfinished;      /* the result is the vb_partial itself */
    bool from_zero;       /* a result that is an index counts from 0 */
    int64_t rows;
    vb_scalars scalars;
} vb_reduce_arg;

/* Members that are not evenly spaced. Their vb_rows then has no `first`. */
typedef struct {
    char *first[VB_LISTED];
} vb_list;

typedef struct {
    uint8_t member_bits; /* a block has 2^member_bits members */
    bool across;         /* and neighbouring threads have neighbouring ones */
    vb_reduce_arg each;
    vb_list list; /* of x */
} vb_many_arg;

typedef struct {
    int64_t n, rows;
    uint16_t blocks;   /* that share a row: the grid's height, but for a fence block */
    uint8_t lane_bits; /* a row's team in a block */
    uint8_t depth;     /* packs of a thread in a tile */
    uint8_t aliases;   /* as in vb_reduce_arg */
    bool is_packed, is_listed;
    bool unfinished; /* the result is each sum's words */
    vb_rows v[VB_MAX_VECTORS];
    vb_scalars scalars;
    vb_list list; /* of x */
} vb_exact_arg;

/* The 64-bit words of an exact sum: see sums/long_sum.h. */
#define VB_EXACT_WORDS(in_double) ((in_double) ? 136 : 24)

/* Those of a row that blocks share: one for their ends, one to align, and the sums' totals. */
VB_FN int vb_exact_counters(int sums, bool in_double) { return 2 + 2 * sums * VB_EXACT_WORDS(in_double); }

/* Up to VB_LISTED members travel here. More are staged: their addresses, and then their coefficients. Neither is needed
 * where the kernel can read the caller's own. */
typedef struct {
    int64_t n, k;
    vb_rows x;
    vb_vector y;
    const void *coefficients;           /* the caller's, or NULL */
    int64_t tiles, packed_tiles, packs; /* those that are moved as packs come first */
    uint16_t height;                    /* of a tile of members side by side */
    uint8_t width_bits;
    bool loose;
    vb_scalars scalars;
    int64_t to_first; /* bytes from an address in the list to element 0 */
    char *const *xs;  /* the caller's, or NULL */
    vb_list list;
    double given[2 * VB_LISTED];
} vb_fold_arg;

enum { VB_STAGED_WORDS = 504 };
typedef struct {
    int64_t at, count;
    uint32_t words[VB_STAGED_WORDS];
} vb_stage_arg;

typedef struct {
    int64_t packs;
} vb_clear_arg;

typedef struct {
    int64_t limit;
    uint8_t base;
    bool index64;
} vb_index_rule;

typedef struct {
    vb_index_rule rule;
    int64_t dist; /* of x, for each step of an index */
    vb_rows_arg rows;
} vb_indexed_arg;

typedef struct {
    const void *indices;
    vb_index_rule rule;
    int64_t count, n;
    uint32_t places; /* in the table of claims: three times a power of two, or 0 where there is none */
    bool across;     /* neighbouring threads have neighbouring members */
    vb_rows x, y;
    uint16_t step, leap; /* VB_BLOCK modulo the cells in a line, and over them */
} vb_scatter_arg;

typedef struct {
    const void *pivots;
    int64_t count, first;
    vb_index_rule rule;
    uint8_t touch_bits, width_bits; /* a strip has 2^width_bits elements of 2^touch_bits members */
    bool backwards;
    bool across; /* neighbouring threads have neighbouring members */
    int64_t n;
    vb_rows a;
} vb_pivots_arg;

/* A reduction's running state. Each accumulator says what the words mean. */
enum { VB_PARTIAL_WORDS = 4 };
typedef struct {
    double w[VB_PARTIAL_WORDS];
} vb_partial;

/* Unfinished results over `n` elements take in those of later elements; or without any, they are finished. */
typedef struct {
    void *own;
    const void *later;
    int64_t count, n;
    uint8_t result_words;
    bool exact;
} vb_combine_arg;

/* n and the strides count reals. */
typedef struct {
    int64_t n;
    vb_vector x, y;
    uint16_t tile;
    uint8_t from, to; /* formats */
    bool is_complex;
} vb_convert_arg;

enum { VB_MAX_OPERANDS = 5 };
typedef struct {
    void *at[VB_MAX_OPERANDS];
} vb_scalar_arg;

/* What validation asks of a column beside the one before it in its row. */
typedef enum { VB_ANY_COLUMN, VB_ANOTHER_COLUMN, VB_HIGHER_COLUMN } vb_column_rule;

typedef struct {
    int64_t rows, cols, nnz, base;
    const void *offsets, *columns;
    char *values;
    vb_vector by_row, by_column; /* the factors of a scaling; or the dense matrix, whose `first` is by_row's */
    int32_t run;                 /* tiles that a block takes at a time */
    bool real_factors, loose;
    vb_column_rule rule;
} vb_csr_arg;

/* A block's share of a sparse product: some whole rows, or one piece of a row that is longer than a tile. */
typedef struct __attribute__((aligned(VB_PACK_BYTES))) {
    int64_t row, entry; /* the first of each, from 0 */
    uint16_t rows, entries;
    uint32_t piece, pieces; /* 0 for whole rows */
    uint32_t counter;       /* at which the row's blocks arrive */
} vb_csr_tile;

typedef struct {
    const vb_csr_tile *tiles;
    const void *offsets, *columns;
    const char *values, *x;
    int64_t x_pitch, cols; /* the pitch is in bytes */
    uint32_t base;
    bool index64, loose;
    bool pads; /* shared memory, since rows of the usual length would all start in a few banks */
    vb_vector y;
    vb_scalars scalars;
    int64_t rows, nnz;
} vb_product_arg;

/* Bad input that only a kernel can see. The first call that waits for the kernel reports it. */
typedef enum { VB_FAULT_ZERO_DIVISOR, VB_FAULT_CSR_COLUMN, VB_FAULT_CSR_OFFSETS, VB_FAULT_INDEX, VB_FAULTS } vb_fault;

/* What the back end lends for one launch, as far as the plan asks for it. */
typedef struct {
    void *result;
    vb_partial *scratch; /* for the totals of blocks, a staged list, or a formula's scalars */
    uint32_t *counters;  /* zero before a launch, which leaves them so */
    uint32_t *faults;    /* VB_FAULTS flags */
    bool mailed;         /* `result` is a mailbox that the host is watching: see mail() */
} vb_loan;

typedef struct {
    uint64_t object;
    uintptr_t base; /* the address of texel 0 */
} vb_texture;

/* A kernel that fetches through textures takes this, and any other only its start. */
typedef struct {
    vb_loan plain;
    vb_texture textures[VB_MAX_VECTORS];
} vb_full_loan;

#endif
