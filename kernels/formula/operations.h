/* Every operation of a formula. The interpreters compile each row's expression, and the generator writes it out. */
#ifndef VB_FORMULA_OPERATIONS_H
#define VB_FORMULA_OPERATIONS_H

#include "portable.h"

/* A row has a name, the number of operands, the type of the value, roughly its number of instructions, and what it
 * computes from a, b and c. As an operand, a truth is 1 or 0. */
/* clang-format off */
#define VB_ARITHMETIC(ROW) \
    ROW(ADD,          2, REAL,  1,  a + b) \
    ROW(SUB,          2, REAL,  1,  a - b) \
    ROW(MUL,          2, REAL,  1,  a * b) \
    ROW(DIV,          2, REAL,  10, a / b) \
    ROW(FMA,          3, REAL,  1,  fma(a, b, c)) \
    ROW(NEG,          1, REAL,  1,  -a) \
    ROW(ABS,          1, REAL,  1,  fabs(a)) \
    ROW(SQRT,         1, REAL,  10, sqrt(a)) \
    ROW(MIN,          2, REAL,  1,  extreme(false, a, b)) \
    ROW(MAX,          2, REAL,  1,  extreme(true, a, b)) \
    ROW(COPYSIGN,     2, REAL,  1,  isnan(b) ? fabs(a) : copysign(a, b)) /* a NaN's sign differs between machines */ \
    ROW(SIGN,         1, REAL,  4,  a > 0 ? 1 : a < 0 ? -1 : fabs(a)) \
    ROW(SELECT,       3, REAL,  1,  a != 0 ? b : c) \
    ROW(LESS,         2, TRUTH, 1,  a < b) \
    ROW(AT_MOST,      2, TRUTH, 1,  a <= b) \
    ROW(MORE,         2, TRUTH, 1,  a > b) \
    ROW(AT_LEAST,     2, TRUTH, 1,  a >= b) \
    ROW(EQUAL,        2, TRUTH, 1,  a == b) \
    ROW(UNEQUAL,      2, TRUTH, 1,  a != b) \
    ROW(AND,          2, TRUTH, 1,  a != 0 && b != 0) \
    ROW(OR,           2, TRUTH, 1,  a != 0 || b != 0) \
    ROW(NOT,          1, TRUTH, 1,  a == 0) \
    ROW(TO_BOOL,      1, TRUTH, 1,  a != 0) \
    ROW(ISINF,        1, TRUTH, 1,  fabs(a) > REAL_MAX) \
    ROW(ISNAN,        1, TRUTH, 1,  isnan(a) != 0) \
    ROW(ISFINITE,     1, TRUTH, 1,  fabs(a) <= REAL_MAX) \
    ROW(TO_HALF,      1, REAL,  6,  (real)from_half(half_of(a))) \
    ROW(TO_BFLOAT16,  1, REAL,  6,  (real)from_bfloat16(bfloat16_of(a))) \
    ROW(TO_FLOAT,     1, REAL,  1,  (real)(float)a) \
    VB_JOINED_ARITHMETIC(ROW)

/* Only the interpreters have these, most of which save a step or a register. A product still rounds before it is added. */
#define VB_JOINED_ARITHMETIC(ROW) \
    ROW(BROADCAST,    2, REAL,  1,  b) \
    ROW(SQUARE,       1, REAL,  1,  a * a) \
    ROW(SUB_FROM,     2, REAL,  1,  b - a) \
    ROW(ADD_PRODUCT,  3, REAL,  2,  a + b * c) \
    ROW(SUB_PRODUCT,  3, REAL,  2,  a - b * c) \
    ROW(FROM_PRODUCT, 3, REAL,  2,  b * c - a) \
    ROW(MUL_ADD,      3, REAL,  2,  a * b + c) \
    ROW(MUL_SUB,      3, REAL,  2,  a * b - c) \
    ROW(MUL_FROM,     3, REAL,  2,  c - a * b) \
    ROW(ADD_FUSED,    3, REAL,  1,  fma(b, c, a))
/* clang-format on */

#define VB_OPCODE_OF_ROW(name, ...) VB_DO_##name,
typedef enum {
    VB_ARITHMETIC(VB_OPCODE_OF_ROW)

        VB_DO_STORE, /* in a vector */
    VB_DO_SUM,
    VB_DO_SUM_OF_SQUARES, /* only the interpreters have it */
    VB_DO_DOT,
    VB_DO_NRM2,
    VB_DO_MAXVAL,
    VB_DO_END, /* of an interpreter's pass */

    /* These are heavy: they would cost an interpreter's other steps their speed, so its plainest kernel lacks them. */
    VB_DO_INDEX,
    VB_DO_CALL,
    VB_DO_QUOTIENT_RE, /* of a + bi by c + di */
    VB_DO_QUOTIENT_IM,
    VB_DO_DOT_PAIR,  /* a lane takes in the terms that a pack has in a and b, and then those in c and d */
    VB_DO_NRM2_PAIR, /* likewise those in a, and then in b */
    VB_DO_ARGMAX,
    VB_DO_COUNT, /* of a truth */

    /* These are values, but no steps of an interpreter's. */
    VB_DO_CONSTANT,
    VB_DO_ARGUMENT,
    VB_DO_LENGTH,
    VB_DO_LOAD,
    VB_DO_ASSIGN, /* a scalar argument */
    VB_DO_COPY,   /* only while the text is being read */
    VB_OPCODES
} vb_opcode;

#endif
