#include "formula/decode.h"

typedef struct {
    const char *name;
    int operands, weight;
} description;

enum { DIVISION_WEIGHT = 10, QUOTIENT_WEIGHT = 40 };

#define DESCRIBE_STEP(name, operands) [VB_STEP_##name] = {#name, operands, 1},
#define DESCRIBE_FUNCTION(name, operands, weight, ...) {#name, operands, weight},

static description describe(vb_opcode op, unsigned function)
{
    static const description arithmetic[] = {VB_ARITHMETIC(DESCRIBE_STEP)};
    static const description functions[] = {VB_FUNCTIONS(DESCRIBE_FUNCTION)};
    if (vb_has_four_operands(op))
        return (description){NULL, 4, QUOTIENT_WEIGHT};
    if (op == VB_STEP_CALL)
        return functions[function];
    if (op == VB_STEP_DIV || op == VB_STEP_SQRT)
        return (description){arithmetic[op].name, arithmetic[op].operands, DIVISION_WEIGHT};
    return op < VB_STEP_INDEX ? arithmetic[op] : (description){NULL, op == VB_STEP_DOT ? 2 : 1, 1};
}

vb_any_step vb_read_step(const vb_pass *pass, int *at)
{
    const bool on_scalars = *at < pass->facts->body;
    const vb_step coded = vb_decode_step(vb_instructions_of(pass)[(*at)++]);
    const vb_opcode op = (vb_opcode)(on_scalars ? coded.code : coded.code >> VB_CODE_SHIFT);
    const vb_step second = vb_has_four_operands(op) ? vb_decode_step(vb_instructions_of(pass)[(*at)++]) : coded;
    const description d = describe(op, coded.c);
    return (vb_any_step){op,
                         coded,
                         d.name,
                         d.operands,
                         d.weight,
                         {coded.a, coded.b, coded.c, second.b},
                         {on_scalars, on_scalars || (coded.code & VB_B_IS_SCALAR),
                          on_scalars || (coded.code & VB_C_IS_SCALAR), on_scalars || (second.code & VB_B_IS_SCALAR)}};
}

int vb_weigh_steps(const vb_pass *pass, int from, int to)
{
    int weight = 0;
    while (from < to)
        weight += vb_read_step(pass, &from).weight;
    return weight;
}
