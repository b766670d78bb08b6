/* From a formula's values to its passes' steps. */
#include "core/hash.h"
#include "formula/values.h"

#include <stddef.h>
#include <stdlib.h>

static bool is_step(const vb_value *v) { return v->uses && v->origin == VB_COMPUTED; }
static bool is_store(const vb_value *v) { return v->origin == VB_COMPUTED && v->op == VB_STEP_STORE; }

static void keep_store(const vb_content *content)
{
    if (content->store)
        content->store->uses = 1;
}

/* What is stored last in a pass is needed, and so is every reduction, which keeps the passes as they were written. */
static void count_uses(vb_program *program)
{
    for (int i = 0; i < program->parameter_count; i++) {
        const vb_parameter *p = &program->parameters[i];
        if (!p->is_vector)
            keep_store(&program->variables[i].content);
        else
            for (int pass = 0; pass <= program->pass; pass++)
                keep_store(&program->vectors[pass][p->place]);
    }
    for (ptrdiff_t at = program->values_end - program->values - 1; at >= 0; at--) {
        vb_value *v = &program->values[at];
        if (v->origin == VB_COMPUTED && vb_is_reduction(v->op))
            v->uses++;
        if (!is_step(v))
            continue;
        for (int i = 0; i < 3 && v->operands[i]; i++) {
            v->operands[i] = vb_resolve_alias(v->operands[i]);
            v->operands[i]->uses++;
        }
    }
}

static void find_square(vb_value *v)
{
    if (is_step(v) && (v->op == VB_STEP_MUL || v->op == VB_STEP_DOT) && v->operands[0] == v->operands[1]) {
        v->op = v->op == VB_STEP_MUL ? VB_STEP_SQUARE : VB_STEP_SUM_OF_SQUARES;
        v->operands[1] = NULL;
    }
}

/* Makes one step of a sum and a product that nothing else uses. Of two, the earlier is left in the accumulator. */
static void join_product(vb_value *v)
{
    if (!is_step(v) || (v->op != VB_STEP_ADD && v->op != VB_STEP_SUB))
        return;
    for (int i = 1; i >= 0; i--) {
        vb_value *product = v->operands[i];
        if (!is_step(product) || product->op != VB_STEP_MUL || product->uses > 1 || product->is_vector != v->is_vector)
            continue;
        if (v->op == VB_STEP_ADD)
            v->op = VB_STEP_ADD_PRODUCT;
        else if (i == 1)
            v->op = VB_STEP_SUB_PRODUCT;
        else
            v->op = VB_STEP_FROM_PRODUCT;
        v->operands[0] = v->operands[1 - i];
        v->operands[1] = product->operands[0];
        v->operands[2] = product->operands[1];
        product->uses = 0;
        return;
    }
}

static void exchange(vb_value *v, int i, int j)
{
    vb_value *first = v->operands[i];
    v->operands[i] = v->operands[j];
    v->operands[j] = first;
}

/* Only a first operand can be the accumulator, and it cannot be a scalar. So this brings another there, if some step
 * computes the same that way. */
static void reorder_operands(vb_value *v, const vb_value *accumulator)
{
    static const struct {
        vb_opcode op, mirrored;
    } mirrors[] = {
        {VB_STEP_ADD, VB_STEP_ADD},
        {VB_STEP_SUB, VB_STEP_SUB_FROM},
        {VB_STEP_MUL, VB_STEP_MUL},
        {VB_STEP_FMA, VB_STEP_FMA},
        {VB_STEP_MIN, VB_STEP_MIN},
        {VB_STEP_MAX, VB_STEP_MAX},
        {VB_STEP_LESS, VB_STEP_MORE},
        {VB_STEP_MORE, VB_STEP_LESS},
        {VB_STEP_AT_MOST, VB_STEP_AT_LEAST},
        {VB_STEP_AT_LEAST, VB_STEP_AT_MOST},
        {VB_STEP_EQUAL, VB_STEP_EQUAL},
        {VB_STEP_UNEQUAL, VB_STEP_UNEQUAL},
        {VB_STEP_AND, VB_STEP_AND},
        {VB_STEP_OR, VB_STEP_OR},
        {VB_STEP_DOT, VB_STEP_DOT},
        {VB_STEP_ADD_PRODUCT, VB_STEP_MUL_ADD},
        {VB_STEP_SUB_PRODUCT, VB_STEP_MUL_FROM},
        {VB_STEP_FROM_PRODUCT, VB_STEP_MUL_SUB},
    };
    vb_value *const *operands = v->operands;
    const bool has_product = v->op >= VB_STEP_ADD_PRODUCT && v->op <= VB_STEP_FROM_PRODUCT;
    if (has_product && operands[1] != accumulator && (operands[2] == accumulator || !operands[1]->is_vector))
        exchange(v, 1, 2);
    if (operands[0] == accumulator || !operands[1] || (operands[1] != accumulator && operands[0]->is_vector))
        return;
    for (size_t i = 0; i < sizeof mirrors / sizeof *mirrors; i++) {
        if (mirrors[i].op != v->op)
            continue;
        v->op = mirrors[i].mirrored;
        exchange(v, 0, 1);
        if (has_product)
            exchange(v, 1, 2);
        return;
    }
}

static vecblas_status check_size(const vb_program *program, size_t *count)
{
    for (vb_value *v = program->values; v < program->values_end; v++) {
        if ((v->uses && v->origin == VB_CONSTANT_VALUE) || (is_step(v) && !is_store(v)))
            ++*count;
        if (*count > VB_FORMULA_VALUES)
            return VB_REFUSE_TOKEN(&program->text, v->token,
                                   "this passes the limit of %d constants, operations and roundings",
                                   VB_FORMULA_VALUES);
    }
    return VB_OK;
}

/* Gives the scalars their places, and notes which arguments are read. */
static void place_scalars(vb_program *program, vecblas_formula f)
{
    f->scalar_registers = (uint16_t)program->scalar_count;
    for (vb_value *v = program->values; v < program->values_end; v++) {
        if (v->uses && (v->origin == VB_SCALAR_ARGUMENT || v->origin == VB_VECTOR_INPUT))
            f->parameters[v->variable->argument].is_read = true;
        if (v->origin == VB_SCALAR_ARGUMENT)
            v->place = (unsigned)f->parameters[v->variable->argument].place;
        if (v->uses && v->origin == VB_CONSTANT_VALUE)
            v->place = f->scalar_registers++;
    }
    for (int stage = 0; stage <= f->pass_count; stage++) {
        f->known[stage] = f->scalar_registers;
        for (vb_value *v = program->values; v < program->values_end; v++)
            if (is_step(v) && !is_store(v) && !v->is_vector && v->stage == stage)
                v->place = f->scalar_registers++;
        f->known[stage + 1] = f->scalar_registers;
    }
}

typedef struct {
    vb_program *program;
    vb_pass *pass;
    vb_code_tables *tables;
    vb_instruction *instructions;
    uint16_t count;
    const vb_value *last_step; /* the value whose step was written last */
    int free_count;
    uint16_t free_registers[VB_MOST_KEPT];
} writer;

static unsigned place_of(const vb_value *v) { return v ? v->place : 0; }

static uint16_t write_scalar_steps(writer *w, int stage)
{
    for (vb_value *v = w->program->values; v < w->program->values_end; v++)
        if (is_step(v) && !is_store(v) && v->pass < 0 && v->stage == stage)
            w->instructions[w->count++] = vb_encode_step(
                (vb_step){v->op, v->place, v->operands[0]->place, place_of(v->operands[1]), place_of(v->operands[2])});
    return w->count;
}

/* The pass's own number for the vector that `v` reads or stores. */
static unsigned number_vector(vb_pass *pass, const vb_value *v)
{
    unsigned i = 0;
    while (i < pass->vector_count && pass->vectors[i] != v->variable->argument)
        i++;
    if (i == pass->vector_count)
        pass->vectors[pass->vector_count++] = (uint8_t)v->variable->argument;
    return i;
}

static unsigned allocate_target(writer *w, vb_value *v)
{
    vb_pass *pass = w->pass;
    if (vb_is_reduction(v->op)) {
        const uint8_t word = pass->words;
        w->tables->own[pass->reductions++] = (vb_reduction){v->op, word, (uint16_t)v->place};
        pass->words += vb_words_of(v->op, w->program->in_double);
        return word;
    }
    if (v->last_reader && w->free_count)
        v->place = w->free_registers[--w->free_count];
    else if (v->last_reader)
        v->place = ++pass->registers;
    return v->place;
}

/* Where a step finds an operand. A vector's register is free once its last reader has it. */
static unsigned read_operand(writer *w, const vb_value *v, vb_value *operand)
{
    if (operand && operand->is_vector && operand->last_reader == v) {
        w->free_registers[w->free_count++] = (uint16_t)operand->place;
        operand->last_reader = NULL;
    }
    return place_of(operand);
}

static unsigned code_of(vb_opcode op, const vb_value *b, const vb_value *c)
{
    return op << VB_CODE_SHIFT | (b && !b->is_vector ? VB_B_IS_SCALAR : 0) | (c && !c->is_vector ? VB_C_IS_SCALAR : 0);
}

/* A store joins the step that made its value, if that was the last one. */
static void write_store(writer *w, vb_value *v, const vb_value *accumulator)
{
    vb_value *value = v->operands[0];
    vb_step step = {code_of(VB_STEP_STORE, NULL, NULL)};
    if (value != accumulator && value->is_vector)
        step.a = read_operand(w, v, value);
    else if (value != accumulator)
        step = (vb_step){code_of(VB_STEP_BROADCAST, value, NULL), .b = value->place};
    else if (w->last_step == value)
        step = vb_decode_step(w->instructions[--w->count]);
    step.stores = number_vector(w->pass, v) + 1;
    w->pass->written |= 1U << (step.stores - 1);
    w->instructions[w->count++] = vb_encode_step(step);
}

static void write_vector_step(writer *w, vb_value *v, const vb_value *accumulator)
{
    vb_value *const *operands = v->operands;
    if (operands[0] != accumulator && !operands[0]->is_vector)
        w->instructions[w->count++] =
            vb_encode_step((vb_step){code_of(VB_STEP_BROADCAST, operands[0], NULL), .b = operands[0]->place});
    const unsigned a = operands[0] != accumulator && operands[0]->is_vector ? read_operand(w, v, operands[0]) : 0;
    const unsigned b = read_operand(w, v, operands[1]);
    const unsigned c = read_operand(w, v, operands[2]);
    w->instructions[w->count++] =
        vb_encode_step((vb_step){code_of(v->op, operands[1], operands[2]), allocate_target(w, v), a, b, c});
}

static const vb_value *accumulator_after(const vb_value *v) { return v->op >= VB_STEP_STORE ? v->operands[0] : v; }

/* A vector has a register only if some step cannot find it in the accumulator. */
static uint16_t write_vector_steps(writer *w, int pass)
{
    const vb_value none = {0}, *accumulator = &none;
    for (vb_value *v = w->program->values; v < w->program->values_end; v++) {
        if (v->pass == pass && v->uses && v->origin == VB_VECTOR_INPUT)
            v->place = number_vector(w->pass, v) + 1;
        if (v->pass != pass || !is_step(v))
            continue;
        reorder_operands(v, accumulator);
        const int first_in_register = v->operands[0] == accumulator ? 1 : 0;
        for (int i = first_in_register; i < 3 && v->operands[i]; i++)
            v->operands[i]->last_reader = v;
        accumulator = accumulator_after(v);
    }
    w->pass->registers = w->pass->inputs = w->pass->vector_count;
    w->free_count = 0;
    accumulator = &none;
    for (vb_value *v = w->program->values; v < w->program->values_end; v++) {
        if (v->pass != pass || !is_step(v))
            continue;
        if (is_store(v))
            write_store(w, v, accumulator);
        else
            write_vector_step(w, v, accumulator);
        w->last_step = v;
        accumulator = accumulator_after(v);
    }
    w->instructions[w->count++] = vb_encode_step((vb_step){code_of(VB_STEP_END, NULL, NULL)});
    return w->count;
}

static uint64_t bits_of_constant(const vb_program *program, double x)
{
    const union {
        float value;
        uint32_t bits;
    } single = {program->in_double ? 0 : (float)x};
    const union {
        double value;
        uint64_t bits;
    } wide = {x};
    return program->in_double ? wide.bits : single.bits;
}

static void write_pass(writer *w, int pass)
{
    w->count = 0;
    w->pass->body = write_scalar_steps(w, pass);
    w->pass->tail = write_vector_steps(w, pass);
    w->pass->end = write_scalar_steps(w, pass + 1);
    for (vb_value *v = w->program->values; v < w->program->values_end; v++) {
        if (pass == 0 && v->uses && v->origin == VB_CONSTANT_VALUE)
            w->instructions[w->count++] = bits_of_constant(w->program, v->constant);
        if (v->uses && is_store(v) && !v->is_vector)
            w->tables->results[w->program->parameters[v->variable->argument].place] = (uint16_t)v->operands[0]->place;
    }
    w->pass->is_long = w->count >= VB_SHORT_INSTRUCTIONS;
    w->pass->code = w->tables;
}

/* In halves: given whole words, vb_hashed lets one word's sign bit cancel two bits of the next. */
static void identify(vecblas_formula f, uint64_t fact)
{
    f->identity = vb_hashed(vb_hashed(f->identity, (uint32_t)fact), fact >> 32);
}

/* Each list follows its length, so that no two formulas give the same run of facts. */
static void identify_declarations(vecblas_formula f)
{
    identify(f, (uint64_t)f->parameter_count);
    for (int i = 0; i < f->parameter_count; i++) {
        const vb_parameter *p = &f->parameters[i];
        identify(f, p->format);
        identify(f, p->is_vector);
        identify(f, p->on_host);
        identify(f, p->is_written);
    }
}

/* The instructions hold the steps and the constants. What is left out here follows from the rest. */
static void identify_pass(vecblas_formula f, const vb_pass *pass, const vb_instruction *instructions, int count)
{
    const vb_code_tables *tables = pass->code;
    identify(f, pass->inputs);
    identify(f, pass->vector_count);
    for (int i = 0; i < pass->vector_count; i++)
        identify(f, pass->vectors[i]);
    for (int i = 0; i < f->scalar_count; i++)
        identify(f, tables->results[i]);
    identify(f, pass->reductions);
    for (int i = 0; i < pass->reductions; i++) {
        identify(f, tables->own[i].op);
        identify(f, tables->own[i].to);
    }
    identify(f, pass->body);
    identify(f, pass->tail);
    identify(f, pass->end);
    identify(f, (uint64_t)count);
    for (int i = 0; i < count; i++)
        identify(f, instructions[i]);
}

static void write_formula(vb_program *program, vecblas_formula f)
{
    *f = (struct vecblas_formula_code){program->in_double ? VB_D : VB_S, program->parameter_count,
                                       program->scalar_count, program->pass + 1};
    memcpy(f->parameters, program->parameters, sizeof f->parameters);
    place_scalars(program, f);
    identify_declarations(f);
    writer w = {program};
    void *code = f->code;
    for (int pass = 0; pass < f->pass_count; pass++) {
        if (pass)
            memcpy(((vb_code_tables *)code)->before, w.tables->own, sizeof w.tables->own);
        w.pass = &f->passes[pass];
        w.tables = code;
        w.instructions = (vb_instruction *)(w.tables + 1);
        write_pass(&w, pass);
        f->most_words = (int)vb_max(f->most_words, w.pass->words);
        f->most_reductions = (int)vb_max(f->most_reductions, w.pass->reductions);
        identify_pass(f, w.pass, w.instructions, w.count);
        code = w.instructions + w.count;
    }
}

vecblas_status vb_emit(vb_program *program, vecblas_formula *formula)
{
    size_t values = 0;
    count_uses(program);
    for (vb_value *v = program->values; v < program->values_end; v++)
        join_product(v);
    for (vb_value *v = program->values; v < program->values_end; v++)
        find_square(v);
    VB_TRY(check_size(program, &values));

    /* A scalar step is in two passes, and a vector step may follow a broadcast. A launch copies a whole parameter,
     * wherever its pass's code ends. */
    const size_t instructions = 2 * values + (size_t)program->pass * (2 * (size_t)program->vector_count + 1);
    const size_t bytes =
        (size_t)program->pass * sizeof(vb_code_tables) + instructions * sizeof(vb_instruction) + sizeof(vb_long_code);
    vecblas_formula f = calloc(1, sizeof *f + bytes);
    if (!f)
        return VB_FAIL(ALLOC_FAILED, program->text.routine, "no host memory for a formula");
    write_formula(program, f);
    *formula = f;
    return VB_OK;
}
