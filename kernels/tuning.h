/* Every tuning constant, with its reason. The planner and the kernels both read them. */
#ifndef VB_TUNING_H
#define VB_TUNING_H

#include "operation.h"

enum {
    VB_WARP = 32,
    VB_BLOCK = 256, /* eight blocks fill an SM, and a block's barrier stays cheap */
    VB_BLOCK_BITS = 8,
    VB_PACK_BYTES = 16,   /* the widest load that every supported GPU has */
    VB_SECTOR_BYTES = 32, /* the least that a load brings from the L2 cache */
    VB_LINE_BYTES = 128,  /* a warp's stores start on a cache line, so that no sector is written in two halves */

    /* Below this a vector is all latency, and aligning it to a line only adds a block. */
    VB_ALIGN_FROM_BYTES = 8192,

    /* Threads take more than one element only once every SM has this many blocks: until then, latency rules. */
    VB_BLOCKS_PER_SM = 8,

    /* These three fix the order of a reduction's additions: changing one changes results in the last place. */
    VB_LANE_PACKS = 4,   /* packs per thread and step: enough bytes in flight at half occupancy */
    VB_MIN_LANES = 2,    /* two packs side by side use a whole 32-byte sector */
    VB_MAX_PARTS = 1024, /* fills the largest GPU, and the last block merges only four per thread */

    /* An SM fetches about one cache line a cycle. From this many lines, spreading a reduction pays for the merge. */
    VB_SPREAD_FROM_LINES = 2200,
    VB_MAX_SPLIT_BITS = 3, /* a share of a part is then one warp */

    /* Blocks that a batch of long rows may have. With fewer, the last wave leaves much of the GPU idle. */
    VB_SCRATCH_SLOTS = 2048,

    /* The fewest blocks that an SM must hold at once. */
    VB_PACKED_BLOCKS = 4,  /* of a reduction: 64 registers hold the packs of two vectors */
    VB_STRIDED_BLOCKS = 3, /* their addresses need more */
    VB_FUSED_BLOCKS = 2,   /* a reduction that also writes has up to three vectors */
    VB_SHIFT_BLOCKS = 6,   /* some load while others wait at their barrier */

    VB_CONVERT_DEPTH = 8,   /* reals per thread, in a conversion that cannot move packs */
    VB_SERIAL_DEPTH = 4,    /* loads per thread for a recurrence: their wait is then short beside its steps */
    VB_SHALLOW_DEPTH = 2,   /* tiles this short have code of their own, with fewer instructions to skip */
    VB_CSR_DEPTH = 4,       /* entries per thread: their row searches overlap */
    VB_CSR_RUN = 16,        /* most tiles per block: they share the wait for one search of all the rows */
    VB_CSR_CLAIM_BITS = 10, /* four claims for each thread, so that few cells meet in one by chance */

    /* A sparse product. The first two fix the order of a row's additions. Measured on an H200. */
    VB_CSR_SHORT_ROW = 256,     /* entries that one thread adds: other blocks hide that wait */
    VB_CSR_TILE = 1024,         /* entries of a block: twice as many slow small matrices, and gain nothing on large */
    VB_CSR_TILE_ROWS = 256,     /* rows of four entries still fill a tile */
    VB_CSR_THREADS = 128,       /* with eight entries each: four leave too few bytes in flight */
    VB_CSR_ADDS = 8,            /* terms that a thread asks for at once, to add in order */
    VB_CSR_PADDED_MULTIPLE = 4, /* rows of 16 doubles take 16% longer without padding */
    VB_CSR_FLOAT_BLOCKS = 6,    /* of VB_BLOCK threads, as a budget: with 32 registers, loads wait for each other */
    VB_CSR_DOUBLE_BLOCKS = 5,

    VB_LISTED = 64, /* addresses in a kernel's argument: a long argument makes launching slower */

    /* Scratch for a launch of many dots. It holds every part of VB_LISTED members of doubles. */
    VB_MANY_SCRATCH_BYTES = 1 << 20,
    VB_MANY_BLOCKS = 2,      /* for each SM, before members share blocks */
    VB_MANY_MEMBER_BITS = 3, /* members that are apart get a warp each at the least, whose loads are then whole lines */

    VB_MANY_STACK_WORDS = 12, /* of sums that a thread has waiting */

    /* Members that a fold's thread loads at a time. A short call waits for each such round. */
    VB_FOLDED_PACKS = 8,
    VB_FOLDED_ELEMENTS = 16,
    VB_FOLD_PACKS_FROM = 512,        /* elements for each SM */
    VB_FOLDED_TILE_BYTES = 32 << 10, /* six blocks fit an SM: some fetch while others add */

    VB_EXACT_COLUMNS = 32, /* of a block's long sums: one for each bank of shared memory */
    VB_EXACT_BUFFERS = 6,  /* packs that a thread has in flight: more would not fit beside the table in 48 KiB */

    VB_MEMBER_DEPTH = 4, /* elements per thread, where each first waits for its member's index or scalar */
    VB_PIVOT_DEPTH = 8,  /* a strip of 512 members is then 64 bytes wide, if it has packs */

    VB_SCATTER_MEMBERS = 1 << 18, /* in a launch, whose claims then stay in the L2 cache */

    VB_GENERAL_DEPTH = 2,       /* packs that an interpreter's thread takes at a time, on any strides and types */
    VB_INTERPRETER_BLOCKS = 64, /* for each SM, before one of its blocks takes several tiles */

    /* A formula's generated kernels. Measured on an H100. */
    VB_COMPILED_PACKS = 20,       /* of all its vectors, that a thread holds in registers */
    VB_DOUBLED_FROM_WEIGHT = 30,  /* from here, two packs share the cost of finding them */
    VB_SHALLOW_FROM_WEIGHT = 150, /* instructions for each element, from which one pack at a time is quickest */
    VB_MOST_UNROLLED = 1000,      /* instructions for all the elements of a portion */
    VB_MOST_COPIED_STEPS = 4500,  /* in a text, past which loops take a portion element by element */
    VB_MOST_INLINED = 8000,       /* instructions of divisions and functions, past which a kernel calls them */
    VB_SPLIT_FROM_WEIGHT = 40,    /* with fewer, sharing a part saves less than it costs */
    VB_COMPILED_SPLIT_BITS = 2,   /* a share then has two warps */

    /* A formula's batch. Measured on an H100 and an H200. */
    VB_TEAMS_BITS = 7,       /* a block's threads, where its teams are smaller: other blocks load while it merges */
    VB_ACROSS_BITS = 4,      /* members side by side in a block: even floats then fill two sectors */
    VB_CACHED_PARTS = 8,     /* up to here, a member's later passes find it in the cache */
    VB_LARGEST_BLOCK = 1024, /* so few members are then under way that an SM's own cache holds them */
    VB_FEW_REGISTERS = 3,    /* of a formula, and words of its sums, with which that block's threads have enough */

    VB_SHORT_PACKS = 32,           /* of all its vectors, that a thread keeps from pass to pass */
    VB_MOST_SHORT_UNROLLED = 4000, /* instructions for their elements, in all the passes */

    VB_FLAT_DEPTH = 2,          /* the most packs that a thread takes, where there is no reduction */
    VB_FLAT_SCALAR_WEIGHT = 32, /* of scalar steps that are still cheap to repeat for each element */
    VB_LONG_LINE = 1 << 19, /* members side by side, whose scalars would leave the cache from one element to the next */

    /* Where a stencil's thread takes a column of elements. On an H200 that makes five points on long rows 7% faster,
     * but a plain axpy 6% slower. */
    VB_LEAST_COLUMNS = 512,    /* with fewer, a block has neighbouring rows anyway */
    VB_MOST_COLUMNS = 1 << 20, /* a portion's offsets then fit an int */
    VB_LEAST_ROWS = 64,        /* the last rows leave few threads idle */

    /* Bandwidth follows the bytes in flight, so a thread loads this much of each vector before its first store. */
    VB_STRIDED_BYTES = 32,
    VB_SHIFT_BYTES = 64, /* more, because each tile costs one scattered element in the next launch */
};

/* A 16-bit element takes up a register as a float does, so a thread has no more of them. */
#define VB_REGISTER_BYTES(element_bytes) ((element_bytes) < 4 ? 4 : (element_bytes))
#define VB_LANE_PACKS_OF(element_bytes) ((element_bytes) < 4 ? VB_LANE_PACKS / 2 : VB_LANE_PACKS)

/* Where a vector with gaps is updated in place, what counts is the memory that a thread's loads span. Any more in
 * flight, and lines leave the L2 cache before their stores arrive. */
VB_FN int vb_gapped_depth(int64_t span_bytes) { return span_bytes < 28 ? VB_SHALLOW_DEPTH : 1; }

/* The reals that a thread converts, where it can move packs: one pack's worth of the wider format. */
VB_FN int vb_converted_at_once(vb_format from, vb_format to)
{
    return VB_PACK_BYTES / vb_format_bytes(from > to ? from : to);
}

/* One pack is enough at full occupancy. Division needs more registers, so fewer threads must carry more. */
VB_FN int vb_packed_depth(const vb_op_info *op) { return op->heavy ? 2 : 1; }

#endif
