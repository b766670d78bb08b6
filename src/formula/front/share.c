/* From the parser's nodes to the table: equal values become one, and those that nothing needs are left out. */
#include "formula/front/nodes.h"

#include <stdlib.h>

static bool is_constant(const vb_node *v) { return v->op == VB_DO_CONSTANT; }

static uint64_t bits_of_constant(const vb_program *program, double x)
{
    const float single = program->in_double ? 0 : (float)x;
    uint32_t narrow;
    uint64_t wide;
    memcpy(&narrow, &single, sizeof narrow);
    memcpy(&wide, &x, sizeof wide);
    return program->in_double ? wide : narrow;
}

/* Equal constants stay apart, so that formulas that differ only in their constants have the same steps. As operands
 * they still count as equal. */
static uint64_t key_of(const vb_program *program, const vb_node *operand)
{
    if (!operand)
        return 0;
    return is_constant(operand) ? bits_of_constant(program, operand->constant) : (uint64_t)(operand - program->nodes);
}

static bool are_equal(const vb_program *program, const vb_node *a, const vb_node *b)
{
    bool equal = a->op == b->op && a->function == b->function && a->pass == b->pass;
    if (a->op == VB_DO_LOAD)
        return equal && a->variable == b->variable && a->component == b->component;
    for (int i = 0; equal && i < VB_VALUE_OPERANDS && a->operands[i]; i++)
        equal = is_constant(a->operands[i]) == is_constant(b->operands[i]) &&
                key_of(program, a->operands[i]) == key_of(program, b->operands[i]);
    return equal;
}

/* `seen` is a hash table of 2^bits places. */
static vb_node *first_equal_to(const vb_program *program, vb_node *v, vb_node **seen, int bits)
{
    const uint64_t mixer = UINT64_C(0x9e3779b97f4a7c15);
    const uint64_t loaded = v->op == VB_DO_LOAD ? (uintptr_t)v->variable : 0;
    uint64_t hash = (loaded << 16 | v->op << 8 | v->function) * mixer;
    for (int i = 0; i < VB_VALUE_OPERANDS; i++)
        hash = (hash ^ hash >> 32 ^ key_of(program, v->operands[i])) * mixer;
    size_t at = hash >> (64 - bits);
    while (seen[at] && !are_equal(program, seen[at], v))
        at = (at + 1) & (((size_t)1 << bits) - 1);
    return seen[at] ? seen[at] : (seen[at] = v);
}

/* A copy only made its operand count as a vector, or as known later. Without it, some steps need only scalars. */
static void resolve_operands(vb_node *v)
{
    bool has_vector = v->op == VB_DO_INDEX || v->op == VB_DO_LOAD;
    int known_at = 0;
    for (int i = 0; i < VB_VALUE_OPERANDS && v->operands[i]; i++) {
        const vb_node *operand = v->operands[i] = v->operands[i]->same;
        has_vector |= operand->is_vector;
        known_at = (int)vb_max(known_at, operand->known_at);
    }
    if (vb_is_reduction(v->op) || v->op == VB_DO_STORE || has_vector)
        return;
    v->is_vector = false;
    v->pass = v->known_at = known_at;
}

/* Constants are a kernel's arguments, so in 4 / 9 * x every thread would divide. Rounding to double first changes no
 * float quotient. */
static void fold_fraction(const vb_program *program, vb_node *v)
{
    if (v->op != VB_DO_DIV || !is_constant(v->operands[0]) || !is_constant(v->operands[1]))
        return;
    const double x = v->operands[0]->constant / v->operands[1]->constant;
    *v = (vb_node){VB_DO_CONSTANT, .token = v->token, .constant = program->in_double ? x : (double)(float)x};
}

static void share_nodes(const vb_program *program, vb_node **seen, int bits)
{
    for (vb_node *v = program->nodes; v < program->nodes_end; v++) {
        resolve_operands(v);
        fold_fraction(program, v);
        const vb_role role = vb_properties_of(v->op, v->function)->role;
        if (v->op == VB_DO_COPY)
            v->same = v->operands[0];
        else if (role == VB_COMPUTES || role == VB_REDUCES || role == VB_LOADS || v->op == VB_DO_LENGTH)
            v->same = first_equal_to(program, v, seen, bits);
        else
            v->same = v;
        v->same->is_needed |= role == VB_REDUCES && !v->is_optional; /* which keeps the passes as they were written */
    }
}

static void find_needed(const vb_program *program)
{
    for (ptrdiff_t at = program->nodes_end - program->nodes - 1; at >= 0; at--) {
        const vb_node *v = &program->nodes[at];
        for (int i = 0; v->is_needed && i < VB_VALUE_OPERANDS && v->operands[i]; i++)
            v->operands[i]->is_needed = true;
    }
}

static vecblas_status number_needed(const vb_program *program, int *count)
{
    int counted = 0;
    *count = 0;
    for (vb_node *v = program->nodes; v < program->nodes_end; v++) {
        if (!v->is_needed)
            continue;
        v->number = (*count)++;
        if (is_constant(v) || vb_properties_of(v->op, v->function)->weight)
            counted += 1 + vb_has_four_operands(v->op);
        if (counted > VB_FORMULA_VALUES)
            return VB_REFUSE_TOKEN(&program->text, v->token,
                                   "this passes the limit of %d constants, real operations and roundings",
                                   VB_FORMULA_VALUES);
    }
    return VB_OK;
}

vecblas_status vb_share_values(vb_program *program, int *count)
{
    const int bits = 65 - __builtin_clzll((uint64_t)(program->nodes_end - program->nodes) | 1);
    vb_node **seen = calloc((size_t)1 << bits, sizeof(vb_node *));
    if (!seen)
        return VB_FAIL(ALLOC_FAILED, program->text.routine, "no host memory for a formula");
    share_nodes(program, seen, bits);
    free(seen);
    find_needed(program);
    return number_needed(program, count);
}

void vb_write_table(const vb_program *program, vb_value *table)
{
    for (const vb_node *v = program->nodes; v < program->nodes_end; v++) {
        if (!v->is_needed)
            continue;
        vb_value *to = &table[v->number];
        *to = (vb_value){bits_of_constant(program, v->constant), .op = v->op, v->function,
                         v->is_vector || vb_is_reduction(v->op), (uint8_t)v->pass};
        if (vb_about(to)->role != VB_COMPUTES && v->variable)
            to->which = (uint16_t)(program->parameters[v->variable->argument].place + v->component);
        if (v->op == VB_DO_ASSIGN)
            to->pass = (uint8_t)(program->pass + 1);
        for (int i = 0; i < VB_VALUE_OPERANDS && v->operands[i]; i++)
            to->operands[i] = (uint16_t)v->operands[i]->number;
    }
}
