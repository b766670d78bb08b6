/* What a formula's kernel is given, whether it is generated or an interpreter. */
#ifndef VB_FORMULA_ARGUMENT_H
#define VB_FORMULA_ARGUMENT_H

#include "arguments.h"

/* A complex argument is two real ones here: its components. */
enum {
    VB_FORMULA_VECTORS = 32,
    VB_VECTOR_COMPONENTS = 2 * VB_FORMULA_VECTORS,
    VB_FORMULA_SCALARS = 32,    /* components */
    VB_FORMULA_REDUCTIONS = 16, /* real ones, in a pass */
    VB_FORMULA_PASSES = 8,
    VB_FORMULA_RESULTS = VB_FORMULA_PASSES * VB_FORMULA_REDUCTIONS,
    VB_GIVEN_CONSTANTS = 48, /* that a generated kernel takes as arguments. With more, all are written into its text */
};

/* The accumulators of sums/. No two share a bit, so a mask can rule some out. */
typedef enum {
    VB_KIND_SUM = 0,
    VB_KIND_NORM = 1,
    VB_KIND_HIGHEST = 2,
    VB_KIND_ARGMAX = 4,
    VB_KIND_COUNT = 8
} vb_sum_kind;
enum { VB_KIND_BITS = 4, VB_ALL_KINDS = (1 << VB_KIND_BITS) - 1 };

/* Such a reduction has a long sum in exact mode. The others are always exact. */
VB_FN bool vb_rounds(vb_sum_kind kind) { return kind == VB_KIND_SUM || kind == VB_KIND_NORM; }

/* A pass's reductions. */
typedef struct {
    uint64_t kinds; /* VB_KIND_BITS for each */
    int count;
    int first; /* among the whole formula's results */
} vb_reductions;

VB_FN vb_sum_kind vb_kind_of(vb_reductions sums, int r)
{
    return (vb_sum_kind)(sums.kinds >> VB_KIND_BITS * r & VB_ALL_KINDS);
}

/* The room for a running sum of any of those kinds, in doubles; and for one in exact mode, in bytes. */
#define VB_SUM_WORDS(kinds, in_double) \
    (1 + (in_double) + !!((int)(kinds) & ((in_double) ? VB_KIND_NORM : VB_KIND_ARGMAX)))
#define VB_LONG_SUM_BYTES(in_double) ((in_double) ? 2192 : 1600)

/* The words that a pass across ranks delivers for each reduction. */
VB_FN int vb_unfinished_words(bool exact, bool in_double)
{
    return exact ? VB_EXACT_WORDS(in_double) : VB_PARTIAL_WORDS;
}

enum { VB_MOST_LEFT_TOTALS = 4 * VB_WARP };

/* How a launch shares its work out. A team of threads does one part of one member, in the order of engines/reduce.h.
 * A block has 2^member_bits members, or 2^part_bits parts of one. A thread's number is:
 *
 *   | member or part | lane in the team |      or if `across`      | lane in the team | member |
 *                     <-- team_bits --->                            <-- team_bits --->
 *
 * Where a part has more lanes than its team has threads, each thread takes several, in rounds. The grid has a column
 * for each group of members. With several rows, it has a row for each part, and the launch runs a single pass.
 *
 * A compiled pass over one vector has only a row of blocks, each of which is one team. */
typedef struct {
    int64_t n;
    uint32_t on_device;    /* the scalar arguments that are */
    uint16_t lanes, parts; /* of a member */
    uint16_t tile;         /* in packs */
    bool packed;           /* every vector can move a pack at a time */
    bool is_view;          /* a vb_view says where the elements lie */

    /* For a compiled pass. */
    uint8_t split_bits;  /* 2^split_bits blocks share the lanes of each of 2^part_bits parts */
    uint8_t totals_left; /* by the pass before, for each of its reductions */
    bool leaves_totals;  /* every block of the next pass merges them for itself, which saves a fence and a counter */
    bool takes_columns;  /* see only_portion() */
    bool first_assigns;  /* the scalars, without waiting for the other blocks, which read copies */

    uint8_t member_bits, part_bits, team_bits;
    uint8_t first_pass, end_pass; /* it runs these */
    bool across;                  /* neighbouring threads have neighbouring members */
    bool exact;
    bool across_ranks; /* it delivers its reductions unrounded, and is given the results of the passes before */
    uint32_t count;    /* of members */

    /* Scratch has the result_cells that are kept for each member, and then the blocks' totals. Those, and the ones
     * left, start so many doubles in. */
    uint16_t cells_kept;
    uint32_t totals_at, left_at;

    /* Shared memory has the threads' sums, and then these, which start so many bytes in. */
    uint32_t part_totals_at, long_sums_at, scalars_at, registers_at;
    uint32_t scalar_pitch;               /* in reals, from one member's to the next */
    uint32_t warp_bytes, register_bytes; /* of an interpreter's registers */

    uint32_t lines; /* see share_of_lines() */
} vb_formula_shape;

/* Element i of member m lies `m * distance + i * stride` bytes from `first`, unless the call is a view's. Then the
 * distances are 0. */
typedef struct {
    char *first;
    int64_t stride, distance;
} vb_formula_vector;

typedef struct {
    union {
        char *at; /* on_device */
        uint64_t bits;
    };
    int64_t distance;
} vb_formula_scalar;

/* Divides by multiplying: see formula/view.h. */
typedef struct {
    uint64_t by, factor;
    uint32_t shift, short_factor;
} vb_divisor;

/* A view's operands are numbered: the vectors' components, the scalars', and index(), whose offsets are its values. */
enum { VB_INDEX_OPERAND = VB_VECTOR_COMPONENTS + VB_FORMULA_SCALARS };

/* Where a member's elements, or the members, have more than one dimension. Each further dimension has a divisor, which
 * is the count of all the places inside it. The offset of element i of member m is then
 *
 *   i * stride + m * distance + the sum of (i / divisor) * jump, or for the members' dimensions, (m / divisor) * jump.
 *
 * A layout is a stride, a distance and the jumps, in bytes. Operands of one size with equal strides share one. The
 * layouts follow this structure. */
typedef struct {
    int64_t first_member;                  /* of the launch */
    int64_t length;                        /* of a member, even where the launch takes them all as one vector */
    uint8_t element_jumps, jumps;          /* the elements' come first */
    uint8_t layouts[VB_INDEX_OPERAND + 1]; /* each operand's number */
    vb_divisor divisors[VB_MOST_DIMS - 1];
} vb_view;

enum { VB_STRIDE, VB_DISTANCE, VB_JUMPS }; /* the places in a layout */

/* The words hold, with no gaps: the vectors, the scalars, across ranks the result_cells so far, for a generated kernel
 * its constants, as reals, and any vb_view. A kernel takes only as many words as it needs, which makes launching
 * quicker. */
enum {
    VB_FEW_INTERPRETED_WORDS = 112,
    VB_INTERPRETED_WORDS = 3 * VB_VECTOR_COMPONENTS + 2 * VB_FORMULA_SCALARS + 64, /* all that fits beside long code */
};

typedef struct {
    vb_formula_shape shape;
    uint64_t words[VB_INTERPRETED_WORDS + VB_GIVEN_CONSTANTS];
} vb_formula_arg;

#endif
