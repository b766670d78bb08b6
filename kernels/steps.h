/* A formula's code, as its compiler, the planner and the engines see it.
 *
 * A step computes a value from up to three operands, and leaves it in the accumulator. A thread keeps its other
 * vector values in registers. Scalars are in scalar registers, which come in a stage for each pass: first what the pass
 * is given, and then what its scalar steps compute from that. The first pass is given the arguments and the constants,
 * and a later one the results of the pass before. Each pass hands its stage on to those that follow. */
#ifndef VB_STEPS_H
#define VB_STEPS_H

#include "arguments.h"
#include "types/formats.h"

/* A complex argument is two real ones here: its components. */
enum {
    VB_FORMULA_VECTORS = 32,
    VB_VECTOR_COMPONENTS = 2 * VB_FORMULA_VECTORS,
    VB_FORMULA_SCALARS = 32,   /* components */
    VB_FORMULA_REDUCTIONS = 8, /* real ones, in a pass */
    VB_FORMULA_PASSES = 8,
    VB_FORMULA_OPERATIONS = 1024,
    VB_FORMULA_VALUES = 3584, /* instructions: constants, real operations, and roundings to an argument's type */
};

/* Each with its number of operands. */
/* clang-format off */
#define VB_ARITHMETIC(ROW) \
    ROW(ADD, 2) ROW(SUB, 2) ROW(SUB_FROM, 2) ROW(MUL, 2) ROW(DIV, 2) ROW(MIN, 2) ROW(MAX, 2) \
    ROW(ADD_PRODUCT, 3) ROW(SUB_PRODUCT, 3) ROW(FROM_PRODUCT, 3) ROW(MUL_ADD, 3) ROW(MUL_SUB, 3) ROW(MUL_FROM, 3) \
    ROW(FMA, 3) ROW(ADD_FUSED, 3) ROW(SELECT, 3) ROW(COPYSIGN, 2) ROW(LESS, 2) ROW(AT_MOST, 2) ROW(MORE, 2) \
    ROW(AT_LEAST, 2) ROW(EQUAL, 2) ROW(UNEQUAL, 2) ROW(AND, 2) ROW(OR, 2) ROW(NOT, 1) ROW(NEG, 1) \
    ROW(ABS, 1) ROW(SQUARE, 1) ROW(SQRT, 1) ROW(ISNAN, 1) ROW(ISFINITE, 1) ROW(TO_HALF, 1) ROW(TO_BFLOAT16, 1) \
    ROW(TO_FLOAT, 1) ROW(COPY, 1) ROW(BROADCAST, 2)
/* clang-format on */

#define VB_STEP_ENUM(name, operands) VB_STEP_##name,
typedef enum {
    VB_ARITHMETIC(VB_STEP_ENUM) VB_STEP_INDEX,
    VB_STEP_CALL,        /* its `c` is a vb_function */
    VB_STEP_QUOTIENT_RE, /* of a + bi by c + di */
    VB_STEP_QUOTIENT_IM,
    VB_STEP_END,

    /* These give no value, and leave their first operand in the accumulator. */
    VB_STEP_STORE,
    VB_STEP_SUM,
    VB_STEP_SUM_OF_SQUARES,
    VB_STEP_DOT,
    VB_STEP_NRM2,
    VB_STEP_MAXVAL,

    /* A lane takes in the terms that a pack has in a and b, and then those in c and d. */
    VB_STEP_DOT_PAIR,
    VB_STEP_NRM2_PAIR,
} vb_opcode;

enum { VB_MOST_STEP_OPERANDS = 4 };

/* Such a step is followed by a second instruction, whose `b` is the fourth. */
VB_FN bool vb_has_four_operands(unsigned op)
{
    return op == VB_STEP_QUOTIENT_RE || op == VB_STEP_QUOTIENT_IM || op >= VB_STEP_DOT_PAIR;
}

/* These would cost the interpreter's other steps their speed, so only some of its kernels have them. */
VB_FN bool vb_is_heavy(unsigned op) { return (op >= VB_STEP_INDEX && op < VB_STEP_END) || op >= VB_STEP_DOT_PAIR; }

/* A scalar step's operands and target are all scalar registers. A vector step's first operand and its target are
 * registers, counted from 1, or 0 for the accumulator alone. Its code says which of the others are scalar registers.
 * A reduction's target is its first word. Any other vector step may also store its value, in a vector counted from 1.
 */
enum { VB_B_IS_SCALAR = 1, VB_C_IS_SCALAR = 2, VB_CODE_SHIFT = 2 };
enum { VB_MOST_KEPT = VB_VECTOR_COMPONENTS + VB_FORMULA_SCALARS + VB_FORMULA_VALUES };

typedef struct {
    unsigned code, to, a, b, c, stores;
} vb_step;
static_assert(VB_MOST_KEPT < 1 << 12 && VB_STEP_NRM2_PAIR < 1 << (8 - VB_CODE_SHIFT) && VB_VECTOR_COMPONENTS < 1 << 8,
              "a step fits an instruction");

/* A step, or a constant's bits. With bit-fields, a GPU would take it apart byte by byte. */
typedef uint64_t vb_instruction;

VB_FN vb_instruction vb_encode_step(vb_step s)
{
    return (uint64_t)(s.c << 20 | s.stores << 12 | s.b) << 32 | s.a << 20 | s.to << 8 | s.code;
}

VB_FN vb_step vb_decode_step(vb_instruction bits)
{
    const uint32_t low = (uint32_t)bits, high = (uint32_t)(bits >> 32);
    const vb_step s = {vb_opaque(low & 0xff),   vb_opaque(low >> 8 & 0xfff), vb_opaque(low >> 20),
                       vb_opaque(high & 0xfff), vb_opaque(high >> 20),       high >> 12 & 0xff};
    return s;
}

/* The words of a vb_partial that a reduction keeps for each lane. */
VB_FN int vb_words_of(vb_opcode op, bool in_double)
{
    return !in_double || op == VB_STEP_MAXVAL ? 1 : op == VB_STEP_NRM2 ? 3 : 2;
}

typedef struct {
    uint8_t op, word;
    bool is_pair;
} vb_reduction;

VB_FN vb_reduction vb_reduction_of(unsigned op, unsigned word)
{
    const unsigned single = op == VB_STEP_DOT_PAIR ? VB_STEP_DOT : op == VB_STEP_NRM2_PAIR ? VB_STEP_NRM2 : op;
    const vb_reduction r = {(uint8_t)single, (uint8_t)word, single != op};
    return r;
}

/* What is the same at every launch of a pass. The interpreter looks it up, and a compiled kernel has it as constants.
 * The instructions follow: its stage's scalar steps, its vector steps, in the last pass the scalar steps that need its
 * reductions, and in the first the constants. */
typedef struct {
    uint16_t results[VB_FORMULA_SCALARS];     /* the scalar register that has each scalar argument's last value */
    uint8_t components[VB_VECTOR_COMPONENTS]; /* each vector's place among the whole formula's */
    uint8_t formats[VB_VECTOR_COMPONENTS], scalar_formats[VB_FORMULA_SCALARS];
    vb_reduction before[VB_FORMULA_REDUCTIONS], own[VB_FORMULA_REDUCTIONS];

    /* What every launch needs comes last, so that a GPU fetches it with the first instructions. */
    uint64_t pairs;                  /* the vectors whose imaginary components come next */
    uint32_t read, assigned, narrow; /* sets of scalar arguments */
    uint16_t registers;
    uint16_t body, tail, end, length;            /* among the instructions */
    uint16_t constants, stage, steps, stage_end; /* where those start among the scalar registers */
    bool is_first, is_last;
    uint8_t vectors, inputs;               /* those that are read come first, and go to the first registers */
    uint8_t reductions, reductions_before; /* its own, and the pass before's */
    uint8_t arguments; /* among the scalar registers. If there is one more before the constants, it has n */
} vb_pass_facts;

VB_FN bool vb_has_vector_steps(const vb_pass_facts *f) { return f->tail > f->body + 1; }

/* Code travels as a kernel's parameter, so nothing need outlive the launch. A long one makes launching slower.
 * The interpreter reads one step past the end. */
enum { VB_SHORT_INSTRUCTIONS = 80, VB_LONG_INSTRUCTIONS = VB_FORMULA_VALUES + VB_VECTOR_COMPONENTS + 2 };

typedef struct {
    vb_pass_facts facts;
    vb_instruction instructions[VB_SHORT_INSTRUCTIONS];
} vb_short_code;

typedef struct {
    vb_pass_facts facts;
    vb_instruction instructions[VB_LONG_INSTRUCTIONS];
} vb_long_code;

/* A batch's kernel takes all the passes' code, one after another. */
enum { VB_SHORT_BATCH_WORDS = 640, VB_LONG_BATCH_WORDS = 3760 };

typedef struct {
    uint64_t words[VB_SHORT_BATCH_WORDS];
} vb_short_batch_code;

typedef struct {
    uint64_t words[VB_LONG_BATCH_WORDS];
} vb_long_batch_code;

/* A pass's reductions are finished by its last block; or, if it has few blocks, by each block of the next pass. */
typedef enum { VB_JUST_ENDS, VB_LEAVES_TOTALS, VB_LAST_BLOCK_ENDS } vb_ending;
enum { VB_MOST_LEFT_TOTALS = 4 * VB_WARP };

typedef struct {
    int64_t n;
    uint16_t tile, lanes; /* in packs: a block's share at a time, and from one of a thread's packs to its next */
    uint16_t columns;     /* the threads that run vector steps, each with its own registers */
    uint16_t parts;       /* of its reductions */
    uint8_t split_bits;   /* 2^split_bits blocks share each of 2^part_bits parts, as in engines/reduce.h */
    uint8_t part_bits;
    uint8_t ending;
    uint8_t totals_left; /* by the pass before, for each of its reductions */
    uint8_t side;        /* of scratch, for its own totals */
    bool exact;
    bool across_ranks; /* it delivers its reductions unrounded, and is given the results of the pass before */

    bool spread;        /* neighbouring elements go to neighbouring threads, not to one */
    uint64_t packed;    /* the vectors that move a pack at a time */
    uint32_t on_device; /* the scalar arguments that are */

    /* Shared memory has the lanes' sums, the scalar registers, and each warp's registers. */
    uint32_t scalars_at, registers_at, warp_bytes, register_bytes;

    union {
        void *at; /* on_device */
        uint64_t bits;
    } scalars[VB_FORMULA_SCALARS];
    uint64_t given[VB_FORMULA_REDUCTIONS]; /* across_ranks */
    vb_vector v[VB_VECTOR_COMPONENTS];     /* last, since a compiled kernel takes only those that it has */
} vb_formula_arg;

/* A launch over the members of a batch: see engines/formula_teams.h. A count in bits is 2 to that power. */
typedef struct {
    int64_t count;                   /* of members */
    uint8_t member_bits, team_bits;  /* a block's members, and the threads of each */
    uint8_t round_bits, column_bits; /* a team's rounds for each part, and its columns of parts */
    uint8_t group_bits;              /* rounds between barriers */
    uint8_t copy_bits;               /* copies of the teams, which do that many of those at once */
    uint8_t share_bits;              /* the blocks that share a member */
    uint8_t first_pass, end_pass;    /* it runs these. Earlier launches have left totals for those before */
    bool across;                     /* neighbouring threads have neighbouring members */
    bool delivers;
    uint16_t member_pitch, rank_pitch; /* of the lanes' sums, in words */
    uint16_t words, reductions;        /* the most that a pass has */
    uint32_t scalar_pitch, stack_at;   /* in shared memory, in bytes */
    uint32_t cells, step, leap;        /* in a line of engines/compiled_flat.h; VB_BLOCK modulo that, and over it */
    int64_t scalar_dists[VB_FORMULA_SCALARS]; /* in components, as are the next */
    int64_t vector_dists[VB_VECTOR_COMPONENTS];
    vb_formula_arg first; /* the first member, with all the formula's vectors */
} vb_batch_arg;

/* The words that an unfinished pass delivers for each reduction. */
VB_FN int vb_unfinished_words(bool exact, bool in_double)
{
    return exact ? VB_EXACT_WORDS(in_double) : VB_PARTIAL_WORDS;
}

enum {
    VB_LEAST_SHARED_BYTES = 64 << 10, /* that a block may have, on any GPU that is supported */
    VB_MOST_WORDS = 3 * VB_FORMULA_REDUCTIONS,
};
static_assert(sizeof(vb_formula_arg) + sizeof(vb_loan) + sizeof(vb_long_code) <= 32764, "a kernel may have no more");
static_assert(sizeof(vb_batch_arg) + sizeof(vb_loan) + sizeof(vb_long_batch_code) <= 32764, "nor may a batch's");

#endif
