/* What a formula means: one table of values, each after its operands. No two are equal, and all are needed. A load, a
 * store and a reduction are values like any other. */
#ifndef VB_FORMULA_IR_TABLE_H
#define VB_FORMULA_IR_TABLE_H

#include "formula/code.h"
#include "functions/list.h"

enum { VB_VALUE_OPERANDS = 4 };

typedef struct {
    uint64_t bits; /* of a constant, in the arithmetic's type */
    uint16_t operands[VB_VALUE_OPERANDS];
    vb_opcode op;

    /* Which function it calls; or which vector component, scalar component, constant or result it is. */
    uint16_t which;

    bool is_vector;   /* the pass takes a step for it at each element. So it does for a store and for a reduction */
    uint8_t pass;     /* that takes those steps; or for a scalar, the first that could use it */
    bool has_integer; /* it is an argmax or a count, or a scalar that only chooses among those, or adds to one */
} vb_value;

typedef enum { VB_IS_GIVEN, VB_LOADS, VB_COMPUTES, VB_STORES, VB_REDUCES, VB_ASSIGNS } vb_role;

typedef struct {
    const char *expression; /* in C, of the operands a, b, c and d; or a reduction's name */
    int operands;
    vb_role role;
    int weight; /* roughly its number of instructions */
    bool is_truth;
    bool is_heavy; /* see formula/operations.h */
    vb_sum_kind kind;
} vb_properties;

/* Only a call has a `function`. */
const vb_properties *vb_properties_of(vb_opcode op, unsigned function);

static inline const vb_properties *vb_about(const vb_value *v) { return vb_properties_of(v->op, v->which); }

/* An argmax or a count. Steps read it as a real, but an int64 gets it whole. */
static inline bool vb_is_integer(const vb_value *v) { return v->op == VB_DO_ARGMAX || v->op == VB_DO_COUNT; }

/* The first pass that could use its value. */
static inline int vb_known_at(const vb_value *v) { return v->pass + (vb_about(v)->role == VB_REDUCES); }

#endif
