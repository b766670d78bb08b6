/* From a formula's table to the interpreters' code, which kernels/formula/code.h describes. */
#include "formula/formula.h"

#include <stdlib.h>

/* A copy of a value, which can be joined with another, or have its operands in another order. */
typedef struct step {
    const vb_value *value;
    vb_opcode op;
    struct step *operands[VB_VALUE_OPERANDS];
    int uses;
    bool is_joined;                 /* another step does its work */
    unsigned stores;                /* as in a vb_step */
    bool takes_accumulator;         /* as its first operand */
    const struct step *last_reader; /* of its register */
    unsigned place;                 /* its register, of either kind; or a reduction's number in its pass */
} step;

typedef struct {
    vecblas_formula f;
    step *steps, *end;
    int count; /* of instructions, even those for which there is no room */
    int free_count;
    uint16_t free_registers[VB_MOST_REGISTERS];
} assembler;

static unsigned place_of(const step *s) { return s ? s->place : 0; }
static vb_role role_of(const step *s) { return vb_about(s->value)->role; }
static bool is_vector(const step *s) { return s && s->value->is_vector && role_of(s) != VB_REDUCES; }

static bool is_vector_step(const step *s, int pass)
{
    return s->value->is_vector && s->value->pass == pass && role_of(s) != VB_LOADS && !s->is_joined;
}

static void copy_values(const assembler *a)
{
    for (step *s = a->steps; s < a->end; s++) {
        const vb_value *v = &a->f->values[s - a->steps];
        *s = (step){v, v->op};
        for (int i = 0; i < vb_about(v)->operands; i++) {
            s->operands[i] = &a->steps[v->operands[i]];
            s->operands[i]->uses++;
        }
    }
}

/* Makes one step of a sum and a product that nothing else uses. Of two, the earlier is left in the accumulator. */
static void join_product(step *s)
{
    for (int i = 1; i >= 0 && (s->op == VB_DO_ADD || s->op == VB_DO_SUB); i--) {
        step *product = s->operands[i];
        if (!product || product->op != VB_DO_MUL || product->uses > 1 || is_vector(product) != is_vector(s))
            continue;
        s->op = s->op == VB_DO_ADD ? VB_DO_ADD_PRODUCT : i == 1 ? VB_DO_SUB_PRODUCT : VB_DO_FROM_PRODUCT;
        s->operands[0] = s->operands[1 - i];
        s->operands[1] = product->operands[0];
        s->operands[2] = product->operands[1];
        product->is_joined = true;
    }
}

static void find_square(step *s)
{
    if ((s->op == VB_DO_MUL || s->op == VB_DO_DOT) && s->operands[0] == s->operands[1]) {
        s->op = s->op == VB_DO_MUL ? VB_DO_SQUARE : VB_DO_SUM_OF_SQUARES;
        s->operands[1] = NULL;
    }
}

/* A portion has all its inputs before its first step, so a value may be stored as soon as it is computed. */
static void join_store(step *s)
{
    if (s->op != VB_DO_STORE)
        return;
    step *value = s->operands[0];
    s->is_joined = is_vector(value) && role_of(value) == VB_COMPUTES && !value->stores;
    (s->is_joined ? value : s)->stores = s->value->which + 1U;
}

static void exchange(step *s, int i, int j)
{
    step *first = s->operands[i];
    s->operands[i] = s->operands[j];
    s->operands[j] = first;
}

/* Brings the accumulator to the front, or else a vector, if some step computes the same that way. */
static void reorder_operands(step *s, const step *accumulator)
{
    static const struct {
        vb_opcode op, mirrored;
        bool has_product;
    } mirrors[] = {
        {VB_DO_ADD, VB_DO_ADD},
        {VB_DO_SUB, VB_DO_SUB_FROM},
        {VB_DO_MUL, VB_DO_MUL},
        {VB_DO_FMA, VB_DO_FMA},
        {VB_DO_MIN, VB_DO_MIN},
        {VB_DO_MAX, VB_DO_MAX},
        {VB_DO_LESS, VB_DO_MORE},
        {VB_DO_MORE, VB_DO_LESS},
        {VB_DO_AT_MOST, VB_DO_AT_LEAST},
        {VB_DO_AT_LEAST, VB_DO_AT_MOST},
        {VB_DO_DOT, VB_DO_DOT},
        {VB_DO_ADD_PRODUCT, VB_DO_MUL_ADD, true},
        {VB_DO_SUB_PRODUCT, VB_DO_MUL_FROM, true},
        {VB_DO_FROM_PRODUCT, VB_DO_MUL_SUB, true},
    };
    step *const *x = s->operands;
    if (s->op == VB_DO_FMA && !is_vector(x[0]) && !is_vector(x[1])) {
        s->op = VB_DO_ADD_FUSED;
        exchange(s, 0, 2);
    }
    for (size_t i = 0; i < sizeof mirrors / sizeof *mirrors; i++) {
        if (mirrors[i].op != s->op)
            continue;
        if (mirrors[i].has_product && x[1] != accumulator && (x[2] == accumulator || !is_vector(x[1])))
            exchange(s, 1, 2);
        if (x[0] == accumulator || (x[1] != accumulator && is_vector(x[0])))
            return;
        s->op = mirrors[i].mirrored;
        exchange(s, 0, 1);
        if (mirrors[i].has_product)
            exchange(s, 1, 2);
        return;
    }
}

/* A vector needs a register only if some step cannot find it in the accumulator. */
static void find_readers(const assembler *a, int pass)
{
    const step *accumulator = NULL;
    for (step *s = a->steps; s < a->end; s++) {
        if (!is_vector_step(s, pass))
            continue;
        reorder_operands(s, accumulator);
        s->takes_accumulator = s->operands[0] == accumulator || !s->operands[0];
        for (int i = s->takes_accumulator; i < VB_VALUE_OPERANDS && s->operands[i]; i++)
            s->operands[i]->last_reader = s;
        accumulator = role_of(s) == VB_COMPUTES ? s : s->operands[0];
    }
}

/* Gives how many registers the pass needs. One is free once its last reader has it. */
static unsigned place_vectors(assembler *a, int pass)
{
    const vb_pass *p = &a->f->passes[pass];
    unsigned registers = (unsigned)__builtin_popcountll(p->inputs);
    a->free_count = 0;
    for (step *s = a->steps; s < a->end; s++) {
        if (s->op == VB_DO_LOAD && s->value->pass == pass)
            s->place = (unsigned)__builtin_popcountll(p->inputs << (63 - s->value->which));
        if (!is_vector_step(s, pass))
            continue;
        for (int i = 0; i < VB_VALUE_OPERANDS && s->operands[i]; i++) {
            if (is_vector(s->operands[i]) && s->operands[i]->last_reader == s) {
                a->free_registers[a->free_count++] = (uint16_t)s->operands[i]->place;
                s->operands[i]->last_reader = NULL;
            }
        }
        if (role_of(s) == VB_COMPUTES && s->last_reader)
            s->place = a->free_count ? a->free_registers[--a->free_count] : ++registers;
    }
    return registers;
}

static void place_scalars(const assembler *a, vb_code_head *code)
{
    vecblas_formula f = a->f;
    code->results = (uint16_t)(f->scalar_components + 1 + f->constant_count);
    f->scalar_registers = code->results + f->result_count * vb_cell_reals(f);
    for (step *s = a->steps; s < a->end; s++) {
        const unsigned which = s->value->which;
        if (s->op == VB_DO_ARGUMENT)
            s->place = which;
        else if (s->op == VB_DO_LENGTH)
            s->place = code->scalars;
        else if (s->op == VB_DO_CONSTANT)
            s->place = code->scalars + 1U + which;
        else if (s->op == VB_DO_ASSIGN)
            code->last_values[which] = (uint16_t)place_of(s->operands[0]);
        else if (role_of(s) == VB_REDUCES)
            s->place = code->results + which * (unsigned)vb_cell_reals(f);
        else if (!s->value->is_vector && !s->is_joined)
            s->place = (unsigned)f->scalar_registers++;
    }
}

static void add_instruction(assembler *a, vb_instruction instruction)
{
    if (a->count < VB_LONG_INSTRUCTIONS)
        a->f->code.instructions[a->count] = instruction;
    a->count++;
}

static unsigned code_of(vb_opcode op, const step *b, const step *c)
{
    return op << VB_CODE_SHIFT | (b && !is_vector(b) ? VB_B_IS_SCALAR : 0) | (c && !is_vector(c) ? VB_C_IS_SCALAR : 0);
}

static void add_step(assembler *a, const step *s, unsigned code, unsigned to, unsigned first_operand)
{
    step *const *x = s->operands;
    const unsigned c = s->op == VB_DO_CALL ? s->value->which : place_of(x[2]);
    add_instruction(a, vb_encode_step((vb_step){code, to, first_operand, place_of(x[1]), c, s->stores}));
    if (vb_has_four_operands(s->op))
        add_instruction(a, vb_encode_step((vb_step){code_of(s->op, x[3], NULL), .b = place_of(x[3])}));
}

static void add_scalar_steps(assembler *a, int pass)
{
    for (const step *s = a->steps; s < a->end; s++)
        if (role_of(s) == VB_COMPUTES && !s->value->is_vector && s->value->pass == pass && !s->is_joined)
            add_step(a, s, s->op, s->place, place_of(s->operands[0]));
}

static void add_vector_steps(assembler *a, int pass, const vb_pass_code *code)
{
    for (const step *s = a->steps; s < a->end; s++) {
        if (!is_vector_step(s, pass))
            continue;
        step *const *x = s->operands;
        const unsigned to = role_of(s) == VB_REDUCES ? s->value->which - (unsigned)code->sums.first : s->place;
        if (!s->takes_accumulator && !is_vector(x[0]))
            add_instruction(a, vb_encode_step((vb_step){VB_CODE(BROADCAST, VB_B_IS_SCALAR), .b = place_of(x[0])}));
        add_step(a, s, code_of(s->op, x[1], x[2]), to, s->takes_accumulator || !is_vector(x[0]) ? 0 : place_of(x[0]));
    }
    add_instruction(a, vb_encode_step((vb_step){VB_CODE(END, 0)}));
}

static void describe_arguments(const struct vecblas_formula_code *f, vb_code_head *code)
{
    code->vectors = (uint8_t)f->vector_components;
    code->scalars = (uint8_t)f->scalar_components;
    code->pass_count = (uint8_t)f->pass_count;
    code->read = f->read;
    code->assigned = f->assigned;
    for (int i = 0; i < f->vector_components; i++)
        code->formats[i] = (uint8_t)f->parameters[f->vector_owners[i]].format;
    for (int i = 0; i < f->scalar_components; i++)
        code->scalar_formats[i] = (uint8_t)f->parameters[f->scalar_owners[i]].format;
}

static void assemble(assembler *a, vb_code_head *code)
{
    vecblas_formula f = a->f;
    copy_values(a);
    for (step *s = a->steps; s < a->end; s++)
        join_product(s);
    for (step *s = a->steps; s < a->end; s++) {
        find_square(s);
        join_store(s);
    }
    describe_arguments(f, code);
    place_scalars(a, code);
    for (int i = 0; i <= f->pass_count; i++) {
        add_scalar_steps(a, i);
        code->passes[i] =
            (vb_pass_code){f->passes[i].inputs, f->passes[i].outputs, f->passes[i].sums, (uint16_t)a->count};
    }
    for (int i = 0; i <= f->pass_count; i++) {
        find_readers(a, i);
        code->passes[i].registers = (uint16_t)place_vectors(a, i);
        code->passes[i].vector_steps = (uint16_t)a->count;
        add_vector_steps(a, i, &code->passes[i]);
        f->most_registers = (int)vb_max(f->most_registers, code->passes[i].registers);
    }
    code->constants = (uint16_t)a->count;
    for (const step *s = a->steps; s < a->end; s++)
        if (s->op == VB_DO_CONSTANT)
            add_instruction(a, s->value->bits);
    f->instruction_count = a->count + 1; /* an interpreter reads one ahead */
}

vecblas_status vb_assemble(const char *routine, vecblas_formula f)
{
    assembler *a = calloc(1, sizeof *a + (size_t)f->value_count * sizeof(step));
    if (!a)
        return VB_FAIL(ALLOC_FAILED, routine, "no host memory for a formula");
    a->f = f;
    a->steps = (step *)(a + 1);
    a->end = a->steps + f->value_count;
    assemble(a, &f->code.head);
    free(a);
    if (f->instruction_count > VB_LONG_INSTRUCTIONS)
        return VB_REFUSE(
            routine,
            "the text passes the limit of %d constants, real operations and roundings, where a plain copy, "
            "or a scalar that is a vector operation's first operand, may count as one more",
            VB_FORMULA_VALUES);
    return VB_OK;
}
