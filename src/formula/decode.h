/* Reading a pass's steps back, and what they cost. */
#ifndef VB_FORMULA_DECODE_H
#define VB_FORMULA_DECODE_H

#include "formula/formula.h"
#include "functions/list.h"

/* A step on scalars or on vectors, with its operands sorted out. */
typedef struct {
    vb_opcode op;
    vb_step as_coded;
    const char *name; /* of its arithmetic or its function, or NULL */
    int operands;
    int weight; /* in instructions, roughly */
    unsigned at[VB_MOST_STEP_OPERANDS];
    bool is_scalar[VB_MOST_STEP_OPERANDS];
} vb_any_step;

/* Moves `at` past the step. */
vb_any_step vb_read_step(const vb_pass *pass, int *at);

/* Of the steps from one instruction to before another. */
int vb_weigh_steps(const vb_pass *pass, int from, int to);

#endif
