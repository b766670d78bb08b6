/* A formula's code for the interpreters.
 *
 * A vector step computes a value from up to four operands, and leaves it in the accumulator. A thread keeps its other
 * vector values in registers, counted from 1, of which a pass's inputs have the first. Scalars are in scalar registers:
 * the arguments, n, the constants, the reductions' result_cells, and then what the scalar steps compute. */
#ifndef VB_FORMULA_CODE_H
#define VB_FORMULA_CODE_H

#include "arguments.h"
#include "formula/argument.h"
#include "formula/operations.h"

/* Constants, real operations, and roundings to an argument's type. */
enum { VB_FORMULA_VALUES = 3584 };

/* A scalar step's operands and target are all scalar registers. A vector step's `code` has its opcode, and says whether
 * b and c are scalar registers. Its target is a register, or 0 for the accumulator alone. So is `a`. A step may also
 * store its value, in a vector counted from 1. A reduction's target is its number in the pass, and a call's `c` is its
 * vb_function. */
typedef struct {
    unsigned code, to, a, b, c, stores;
} vb_step;

enum { VB_B_IS_SCALAR = 1, VB_C_IS_SCALAR = 2, VB_CODE_SHIFT = 2 };

/* Of either kind. A result may take two. */
enum { VB_MOST_REGISTERS = VB_FORMULA_SCALARS + 1 + VB_FORMULA_VALUES + VB_FORMULA_RESULTS };
static_assert(VB_MOST_REGISTERS < 1 << 12 && VB_DO_CONSTANT <= 1 << (8 - VB_CODE_SHIFT), "a step fits an instruction");

/* Such a step is followed by a second instruction, whose `b` is the fourth. */
VB_FN bool vb_has_four_operands(unsigned op)
{
    return op == VB_DO_QUOTIENT_RE || op == VB_DO_QUOTIENT_IM || op == VB_DO_DOT_PAIR;
}

/* A branch costs more than a step's arithmetic does, so an interpreter has a case for each code. These give CASE each
 * code of an opcode with so many operands. */
#define VB_CODE(name, scalars) (VB_DO_##name << VB_CODE_SHIFT | (scalars))
#define VB_CODES_1(CASE, name) CASE(VB_CODE(name, 0))
#define VB_CODES_2(CASE, name) VB_CODES_1(CASE, name) CASE(VB_CODE(name, VB_B_IS_SCALAR))
#define VB_CODES_3(CASE, name) \
    VB_CODES_2(CASE, name) CASE(VB_CODE(name, VB_C_IS_SCALAR)) CASE(VB_CODE(name, VB_B_IS_SCALAR | VB_C_IS_SCALAR))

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

typedef struct {
    uint64_t inputs, outputs; /* sets of vectors */
    vb_reductions sums;
    uint16_t scalar_steps; /* the instructions before this need only the earlier passes' results */
    uint16_t vector_steps; /* start here, and go on to an END */
    uint16_t registers;
} vb_pass_code;

/* The instructions follow it: the scalar steps, each pass's vector steps, and the constants. */
typedef struct {
    uint8_t formats[VB_VECTOR_COMPONENTS], scalar_formats[VB_FORMULA_SCALARS];
    uint16_t last_values[VB_FORMULA_SCALARS]; /* the scalar register that each assigned argument gets */
    uint32_t read, assigned;                  /* sets of scalar arguments */
    uint8_t vectors, scalars, pass_count;
    uint16_t constants; /* where they start among the instructions */
    uint16_t results;   /* where they start among the scalar registers */
    vb_pass_code passes[VB_FORMULA_PASSES + 1];
} vb_code_head;

/* Code travels as a kernel's parameter, so nothing need outlive the launch. A long one makes launching slower. The
 * interpreter reads one instruction past an END. */
enum { VB_SHORT_INSTRUCTIONS = 128, VB_LONG_INSTRUCTIONS = VB_FORMULA_VALUES + 104 };

typedef struct {
    vb_code_head head;
    vb_instruction instructions[VB_SHORT_INSTRUCTIONS];
} vb_short_code;

typedef struct {
    vb_code_head head;
    vb_instruction instructions[VB_LONG_INSTRUCTIONS];
} vb_long_code;

/* The starts of a vb_formula_arg that go with them. */
typedef struct {
    vb_formula_shape shape;
    uint64_t words[VB_FEW_INTERPRETED_WORDS];
} vb_short_arg;

typedef struct {
    vb_formula_shape shape;
    uint64_t words[VB_INTERPRETED_WORDS];
} vb_long_arg;

static_assert(sizeof(vb_long_arg) + sizeof(vb_loan) + sizeof(vb_long_code) <= 32764, "a kernel may have no more");

/* The parts of a vb_formula_arg's words. */
typedef struct {
    const vb_formula_vector *vectors;
    const vb_formula_scalar *scalars;
    const void *results;
    const vb_view *view; /* or NULL */
} vb_formula_operands;

VB_FN vb_formula_operands vb_operands_in(const uint64_t *words, const vb_code_head *code, bool is_view)
{
    const vb_formula_vector *vectors = (const vb_formula_vector *)words;
    const vb_formula_scalar *after = (const vb_formula_scalar *)(vectors + code->vectors);
    const void *last = after + code->scalars;
    const vb_formula_operands operands = {vectors, after, last, is_view ? (const vb_view *)last : NULL};
    return operands;
}

#endif
