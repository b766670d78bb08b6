/* A compiled formula, as its compiler, the planner and the interpreter see it. Each pass is one launch.
 *
 * A step computes a value from up to three operands, and leaves it in the accumulator. A thread keeps its other
 * vector values in registers, and a block keeps the formula's scalars in scalar registers: the arguments, the
 * constants, then what is computed, in the order that it becomes known. Each pass hands the scalar registers on to the
 * next. */
#ifndef VB_STEPS_H
#define VB_STEPS_H

#include "arguments.h"
#include "types/formats.h"

enum {
    VB_FORMULA_VECTORS = 16,
    VB_FORMULA_SCALARS = 32,
    VB_FORMULA_REDUCTIONS = 8, /* in a pass */
    VB_FORMULA_PASSES = 8,
    VB_FORMULA_OPERATIONS = 256,
    VB_FORMULA_VALUES = 1280, /* constants, operations, and roundings to an argument's type */
};

/* Each with its number of operands. */
/* clang-format off */
#define VB_ARITHMETIC(ROW) \
    ROW(ADD, 2) ROW(SUB, 2) ROW(SUB_FROM, 2) ROW(MUL, 2) ROW(DIV, 2) ROW(MIN, 2) ROW(MAX, 2) \
    ROW(ADD_PRODUCT, 3) ROW(SUB_PRODUCT, 3) ROW(FROM_PRODUCT, 3) ROW(MUL_ADD, 3) ROW(MUL_SUB, 3) ROW(MUL_FROM, 3) \
    ROW(FMA, 3) ROW(SELECT, 3) ROW(COPYSIGN, 2) ROW(LESS, 2) ROW(AT_MOST, 2) ROW(MORE, 2) ROW(AT_LEAST, 2) \
    ROW(EQUAL, 2) ROW(UNEQUAL, 2) ROW(AND, 2) ROW(OR, 2) ROW(NOT, 1) ROW(NEG, 1) ROW(ABS, 1) ROW(SQUARE, 1) \
    ROW(SQRT, 1) ROW(ISNAN, 1) ROW(ISFINITE, 1) ROW(TO_HALF, 1) ROW(TO_BFLOAT16, 1) ROW(TO_FLOAT, 1)
/* clang-format on */

#define VB_STEP_ENUM(name, operands) VB_STEP_##name,
typedef enum {
    VB_ARITHMETIC(VB_STEP_ENUM) VB_STEP_BROADCAST, /* of its second operand */
    VB_STEP_END,

    /* These give no value, and leave their first operand in the accumulator. */
    VB_STEP_STORE,
    VB_STEP_SUM,
    VB_STEP_SUM_OF_SQUARES,
    VB_STEP_DOT,
    VB_STEP_NRM2,
    VB_STEP_MAXVAL,
} vb_opcode;

/* A scalar step's operands and target are all scalar registers. A vector step's first operand and its target are
 * registers, counted from 1, or 0 for the accumulator alone. Its code says which of the others are scalar registers.
 * A reduction's target is its first word. Any other vector step may also store its value, in a vector counted from 1.
 */
enum { VB_B_IS_SCALAR = 1, VB_C_IS_SCALAR = 2, VB_CODE_SHIFT = 2 };
enum { VB_MOST_KEPT = VB_FORMULA_VECTORS + VB_FORMULA_SCALARS + VB_FORMULA_VALUES };

typedef struct {
    unsigned code, to, a, b, c, stores;
} vb_step;
static_assert(VB_MOST_KEPT < 1 << 12 && VB_STEP_MAXVAL << VB_CODE_SHIFT < 1 << 8, "a step fits an instruction");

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
    uint16_t to; /* in the scalar registers */
} vb_reduction;

/* What a pass looks up. Its instructions follow: the scalar steps that can run before it, its vector steps, the scalar
 * steps that need its reductions, and in the first pass the constants. */
typedef struct {
    uint16_t results[VB_FORMULA_SCALARS]; /* the scalar register that has each scalar argument's last value */
    vb_reduction before[VB_FORMULA_REDUCTIONS], own[VB_FORMULA_REDUCTIONS]; /* the last pass's, and this one's */
} vb_code_tables;

/* Code travels as a kernel's parameter, so nothing need outlive the launch. A long one makes launching slower.
 * A value may need a broadcast as well, and the interpreter reads one step ahead. */
enum { VB_SHORT_INSTRUCTIONS = 80, VB_LONG_INSTRUCTIONS = 2 * (VB_FORMULA_VALUES + VB_FORMULA_VECTORS + 1) };

typedef struct {
    vb_code_tables tables;
    vb_instruction instructions[VB_SHORT_INSTRUCTIONS];
} vb_short_code;

typedef struct {
    vb_code_tables tables;
    vb_instruction instructions[VB_LONG_INSTRUCTIONS];
} vb_long_code;

/* A pass's reductions are finished by its last block; or, if they have few parts, by each block of the next pass. */
typedef enum { VB_JUST_ENDS, VB_LEAVES_PARTS, VB_LAST_BLOCK_ENDS } vb_ending;
enum { VB_MOST_LEFT_PARTS = 4 * VB_WARP };

typedef struct {
    int64_t n;
    uint16_t tile, lanes; /* in packs: a block's share at a time, and from one of a thread's packs to its next */
    uint16_t columns;     /* the threads that run vector steps, each with its own registers */
    uint8_t inputs;       /* the vectors that are read come first, and are loaded into the first registers */
    bool is_first;

    /* Shared memory has the lanes' sums, the scalar registers, and each warp's registers. */
    uint32_t scalars_at, registers_at, warp_bytes;

    uint32_t read, on_device;     /* sets of scalar arguments */
    uint16_t known, constants_at; /* in the scalar registers: `known` are there when it starts */
    uint8_t reductions, reductions_before;
    uint8_t side_taken, side_left; /* of scratch */
    uint16_t head, body;           /* where the steps that it runs start, */

    uint16_t tail, end; /* and where they all end */
    uint16_t parts;
    uint16_t handed_on; /* of the scalar registers */
    uint8_t ending;
    bool delivers;
    uint16_t register_bytes;
    uint32_t assigned;
    bool exact;      /* its sums are: only a kernel for vectors that are not plain has those */
    bool unfinished; /* it delivers its reductions unrounded, and does not run the steps that need them */
    uint8_t givens;  /* the results of such a pass, which the next launch puts in the scalar registers */

    uint32_t narrow; /* the scalar arguments whose format is not the arithmetic's */

    /* Only for vectors that are not plain. */
    uint16_t packed; /* the vectors that move a pack at a time */
    bool widens;     /* an input is narrower than the arithmetic */
    bool spread;     /* neighbouring elements go to neighbouring threads, not to one */

    uint8_t formats[VB_FORMULA_VECTORS];

    vb_vector v[VB_FORMULA_VECTORS];
    union {
        void *at; /* on_device */
        uint64_t bits;
    } scalars[VB_FORMULA_SCALARS];

    uint8_t scalar_formats[VB_FORMULA_SCALARS];

    uint16_t given_to[VB_FORMULA_REDUCTIONS];
    uint64_t given[VB_FORMULA_REDUCTIONS];

    uint16_t registers; /* for a CPU, which lays out its own memory */
} vb_formula_arg;

/* The words that an unfinished pass delivers for each reduction. */
VB_FN int vb_unfinished_words(bool exact, bool in_double)
{
    return exact ? VB_EXACT_WORDS(in_double) : VB_PARTIAL_WORDS;
}

enum {
    VB_LEAST_SHARED_BYTES = 64 << 10, /* that a block may have, on any GPU that is supported */
    VB_MOST_WORDS = 3 * VB_FORMULA_REDUCTIONS,
    VB_MOST_REGISTERS = 2 * (VB_FORMULA_OPERATIONS + VB_FORMULA_VECTORS), /* each waits for an operation or a store */
};
static_assert((VB_MOST_WORDS * VB_BLOCK + VB_MOST_KEPT - VB_MOST_REGISTERS) * 8 + VB_LINE_BYTES +
                      VB_MOST_REGISTERS * VB_PACK_BYTES <=
                  VB_LEAST_SHARED_BYTES,
              "every formula fits, if only with one column");

#endif
