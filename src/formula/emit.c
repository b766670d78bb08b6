/* From a formula's values to its passes' steps. */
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
        for (int component = 0; component < vb_components_of(p); component++) {
            keep_store(&program->variables[i].content[component]);
            for (int pass = 0; p->is_vector && pass <= program->pass; pass++)
                keep_store(&program->vectors[pass][p->place + component]);
        }
    }
    for (ptrdiff_t at = program->values_end - program->values - 1; at >= 0; at--) {
        vb_value *v = &program->values[at];
        if (v->origin == VB_COMPUTED && vb_is_reduction(v->op) && !v->is_optional)
            v->uses++;
        if (!is_step(v))
            continue;
        for (int i = 0; i < VB_MOST_STEP_OPERANDS && v->operands[i]; i++) {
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

/* Only a first operand can be the accumulator, and a scalar there takes a step of its own. So this brings another
 * there, if some step computes the same that way. */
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
    if (v->op == VB_STEP_FMA && !operands[0]->is_vector && !operands[1]->is_vector) {
        v->op = VB_STEP_ADD_FUSED;
        exchange(v, 0, 2);
    }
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
            *count += 1 + (is_step(v) && vb_has_four_operands(v->op));
        if (*count > VB_FORMULA_VALUES)
            return VB_REFUSE_TOKEN(&program->text, v->token,
                                   "this passes the limit of %d constants, real operations and roundings",
                                   VB_FORMULA_VALUES);
    }
    return VB_OK;
}

/* The scalar registers of a pass: see steps.h. */
typedef struct {
    uint16_t start, given, steps, end;
} stage;

static bool is_scalar_step(const vb_value *v, int in_stage)
{
    return is_step(v) && !is_store(v) && v->pass < 0 && v->stage == in_stage;
}

static bool is_given(const vb_value *v, int to_stage)
{
    if (to_stage == 0)
        return v->uses && v->origin == VB_CONSTANT_VALUE;
    return is_step(v) && vb_is_reduction(v->op) && v->stage == to_stage;
}

static unsigned place_in_arguments(const vb_program *program, const vb_value *v)
{
    return (unsigned)(program->parameters[v->variable->argument].place + v->component);
}

/* Gives the scalars their places, and notes which arguments are read. */
static void place_scalars(vb_program *program, vecblas_formula f, stage *stages)
{
    for (vb_value *v = program->values; v < program->values_end; v++) {
        if (v->uses && (v->origin == VB_SCALAR_ARGUMENT || v->origin == VB_VECTOR_INPUT))
            f->parameters[v->variable->argument].is_read = true;
        if (v->origin == VB_SCALAR_ARGUMENT)
            v->place = place_in_arguments(program, v);
        if (v->origin == VB_LENGTH)
            v->place = (unsigned)program->scalar_components;
        f->uses_length |= v->uses && v->origin == VB_LENGTH;
        f->uses_index |= is_step(v) && v->op == VB_STEP_INDEX;
    }
    f->scalar_registers = (uint16_t)(program->scalar_components + f->uses_length);
    for (int i = 0; i <= f->pass_count; i++) {
        stages[i].start = i ? f->scalar_registers : 0;
        stages[i].given = f->scalar_registers;
        for (vb_value *v = program->values; v < program->values_end; v++)
            if (is_given(v, i))
                v->place = f->scalar_registers++;
        stages[i].steps = f->scalar_registers;
        for (vb_value *v = program->values; v < program->values_end; v++)
            if (is_scalar_step(v, i))
                v->place = f->scalar_registers++;
        stages[i].end = f->scalar_registers;
    }
}

typedef struct {
    vb_program *program;
    vb_pass *pass;
    vb_pass_facts *facts;
    vb_instruction *instructions;
    uint16_t count;
    const vb_value *last_step; /* the value whose step was written last, */
    uint16_t last_at;          /* and where */
    int free_count;
    uint16_t free_registers[VB_MOST_KEPT];
} writer;

static unsigned place_of(const vb_value *v) { return v ? v->place : 0; }

static unsigned code_of(vb_opcode op, const vb_value *b, const vb_value *c)
{
    return op << VB_CODE_SHIFT | (b && !b->is_vector ? VB_B_IS_SCALAR : 0) | (c && !c->is_vector ? VB_C_IS_SCALAR : 0);
}

/* `fourth` is where the step finds that operand, if it has one. */
static void write_step(writer *w, const vb_value *v, vb_step step, unsigned fourth)
{
    step.c = v->op == VB_STEP_CALL ? v->function : step.c;
    w->pass->is_heavy |= vb_is_heavy(v->op);
    w->last_at = w->count;
    w->instructions[w->count++] = vb_encode_step(step);
    if (vb_has_four_operands(v->op))
        w->instructions[w->count++] = vb_encode_step((vb_step){code_of(v->op, v->operands[3], NULL), .b = fourth});
}

static uint16_t write_scalar_steps(writer *w, int of_stage)
{
    for (vb_value *v = w->program->values; v < w->program->values_end; v++) {
        vb_value *const *x = v->operands;
        if (is_scalar_step(v, of_stage))
            write_step(w, v, (vb_step){v->op, v->place, x[0]->place, place_of(x[1]), place_of(x[2])}, place_of(x[3]));
    }
    return w->count;
}

/* The pass's own number for the vector that `v` reads or stores. A pass has both components of one, or neither. */
static unsigned number_vector(writer *w, const vb_value *v)
{
    vb_pass *pass = w->pass;
    unsigned i = 0;
    while (i < pass->facts->vectors && pass->vectors[i] != v->variable->argument)
        i++;
    if (i == pass->facts->vectors) {
        w->facts->pairs |= (uint64_t)v->variable->is_complex << i;
        for (int component = 0; component <= v->variable->is_complex; component++)
            pass->vectors[w->facts->vectors++] = (uint8_t)v->variable->argument;
    }
    return i + (unsigned)v->component;
}

static unsigned allocate_target(writer *w, vb_value *v)
{
    vb_pass *pass = w->pass;
    if (vb_is_reduction(v->op)) {
        const uint8_t word = pass->words;
        const vb_reduction r = vb_reduction_of(v->op, word);
        w->facts->own[w->facts->reductions++] = r;
        pass->words += vb_words_of(r.op, w->program->in_double);
        return word;
    }
    if (v->last_reader && w->free_count)
        v->place = w->free_registers[--w->free_count];
    else if (v->last_reader)
        v->place = ++w->facts->registers;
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

static unsigned read_first_operand(writer *w, const vb_value *v, const vb_value *accumulator)
{
    vb_value *operand = v->operands[0];
    if (!operand || operand == accumulator)
        return 0;
    if (operand->is_vector)
        return read_operand(w, v, operand);
    w->instructions[w->count++] =
        vb_encode_step((vb_step){code_of(VB_STEP_BROADCAST, operand, NULL), .b = operand->place});
    return 0;
}

static void write_vector_step(writer *w, vb_value *v, const vb_value *accumulator)
{
    vb_value *const *operands = v->operands;
    const unsigned a = read_first_operand(w, v, accumulator);
    const unsigned b = read_operand(w, v, operands[1]);
    const unsigned c = read_operand(w, v, operands[2]);
    const unsigned d = read_operand(w, v, operands[3]);
    write_step(w, v, (vb_step){code_of(v->op, operands[1], operands[2]), allocate_target(w, v), a, b, c}, d);
}

/* A store joins the step that made its value, if that was the last one. */
static void write_store(writer *w, vb_value *v, const vb_value *accumulator)
{
    if (v->operands[0] != accumulator || w->last_step != accumulator)
        write_vector_step(w, v, accumulator);
    vb_step step = vb_decode_step(w->instructions[w->last_at]);
    step.stores = number_vector(w, v) + 1;
    w->pass->written |= UINT64_C(1) << (step.stores - 1);
    w->instructions[w->last_at] = vb_encode_step(step);
}

static const vb_value *accumulator_after(const vb_value *v) { return v->op >= VB_STEP_STORE ? v->operands[0] : v; }

/* A vector has a register only if some step cannot find it in the accumulator. */
static uint16_t write_vector_steps(writer *w, int pass)
{
    const vb_value none = {0}, *accumulator = &none;
    for (vb_value *v = w->program->values; v < w->program->values_end; v++) {
        if (v->pass == pass && v->uses && v->origin == VB_VECTOR_INPUT)
            v->place = number_vector(w, v) + 1;
        if (v->pass != pass || !is_step(v))
            continue;
        reorder_operands(v, accumulator);
        const int first_in_register = v->operands[0] == accumulator ? 1 : 0;
        for (int i = first_in_register; i < VB_MOST_STEP_OPERANDS && v->operands[i]; i++)
            v->operands[i]->last_reader = v;
        accumulator = accumulator_after(v);
    }
    w->facts->registers = w->facts->inputs = w->facts->vectors;
    w->free_count = 0;
    w->last_step = NULL;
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

static void describe_arguments(writer *w, const struct vecblas_formula_code *f)
{
    vb_pass_facts *facts = w->facts;
    for (int v = 0; v < w->facts->vectors; v++) {
        const vb_parameter *p = &f->parameters[w->pass->vectors[v]];
        facts->formats[v] = (uint8_t)p->format;
        facts->components[v] = (uint8_t)(p->place + vb_is_imaginary(w->pass, v));
    }
    for (const vb_parameter *p = f->parameters; p < f->parameters + f->parameter_count; p++) {
        for (int i = p->place; !p->is_vector && i < p->place + vb_components_of(p); i++) {
            facts->scalar_formats[i] = (uint8_t)p->format;
            facts->narrow |= (uint32_t)(p->format != vb_types[f->type].format) << i;
            facts->read |= (uint32_t)(facts->is_first && p->is_read) << i;
            facts->assigned |= (uint32_t)(facts->is_last && p->is_written) << i;
        }
    }
}

static void write_pass(writer *w, int pass)
{
    vb_pass_facts *facts = w->facts;
    w->count = 0;
    facts->body = write_scalar_steps(w, pass);
    facts->tail = write_vector_steps(w, pass);
    facts->end = facts->is_last ? write_scalar_steps(w, pass + 1) : facts->tail;
    for (vb_value *v = w->program->values; v < w->program->values_end; v++) {
        if (pass == 0 && is_given(v, 0))
            w->instructions[w->count++] = bits_of_constant(w->program, v->constant);
        if (v->uses && is_store(v) && !v->is_vector)
            facts->results[place_in_arguments(w->program, v)] = (uint16_t)v->operands[0]->place;
    }
    w->pass->is_heavy |= facts->is_first && facts->constants > facts->arguments;
    facts->length = w->count;
    w->pass->is_long = w->count >= VB_SHORT_INSTRUCTIONS;
}

/* Its code must fit a launch, and its registers any GPU's shared memory, if only with one thread at a time. */
static vecblas_status check_room(const vb_program *program, vecblas_formula f, const vb_pass *pass)
{
    if (pass->facts->length >= VB_LONG_INSTRUCTIONS)
        return VB_REFUSE(program->text.routine,
                         "pass %d is over the limit of %d constants, real operations and roundings, "
                         "where a scalar that is a vector operation's first operand may count as one more",
                         (int)(pass - f->passes) + 1, VB_FORMULA_VALUES);
    if (vb_registers_at(f, pass) + pass->facts->registers * VB_PACK_BYTES <= VB_LEAST_SHARED_BYTES)
        return VB_OK;
    return VB_REFUSE(program->text.routine,
                     "pass %d is over the limit of %d KiB for its running sums, scalar values and temporaries: move "
                     "some reductions to another formula",
                     (int)(pass - f->passes) + 1, VB_LEAST_SHARED_BYTES >> 10);
}

static vecblas_status write_formula(vb_program *program, vecblas_formula f)
{
    f->type = program->in_double ? VB_D : VB_S;
    f->parameter_count = program->parameter_count;
    f->pass_count = program->pass + 1;
    f->vector_components = program->vector_components;
    memcpy(f->parameters, program->parameters, sizeof f->parameters);
    stage stages[VB_FORMULA_PASSES + 1] = {{0}};
    place_scalars(program, f, stages);

    writer w = {program};
    void *code = f->code;
    for (int i = 0; i <= f->pass_count; i++) {
        vb_pass_facts *facts = code;
        if (i > 0) {
            facts->reductions_before = w.facts->reductions;
            memcpy(facts->before, w.facts->own, sizeof facts->before);
        }
        facts->is_first = i == 0;
        facts->is_last = i + 1 >= f->pass_count;
        facts->arguments = (uint8_t)program->scalar_components;
        facts->constants = stages[0].given;
        facts->stage = stages[i].start;
        facts->steps = stages[i].steps;
        facts->stage_end = stages[i].end;
        w.pass = &f->passes[i];
        w.pass->facts = w.facts = facts;
        w.instructions = (vb_instruction *)(facts + 1);
        write_pass(&w, i);
        describe_arguments(&w, f);
        f->most_registers = (int)vb_max(f->most_registers, facts->registers);
        f->most_words = (int)vb_max(f->most_words, w.pass->words);
        f->most_reductions = (int)vb_max(f->most_reductions, facts->reductions);
        VB_TRY(check_room(program, f, w.pass));
        code = w.instructions + w.count;
    }
    return VB_OK;
}

static_assert(sizeof(vb_long_batch_code) >= sizeof(vb_long_code), "it is the longest that a launch copies");

vecblas_status vb_emit(vb_program *program, vecblas_formula *formula)
{
    size_t values = 0;
    count_uses(program);
    for (vb_value *v = program->values; v < program->values_end; v++)
        join_product(v);
    for (vb_value *v = program->values; v < program->values_end; v++)
        find_square(v);
    VB_TRY(check_size(program, &values));

    /* A scalar step may be in two passes, and a vector step may follow a broadcast. A launch copies a whole parameter,
     * wherever its pass's code ends. */
    const size_t passes = (size_t)program->pass + 2;
    const size_t instructions = 2 * values + passes * (2 * (size_t)program->vector_components + 1);
    const size_t bytes =
        passes * sizeof(vb_pass_facts) + instructions * sizeof(vb_instruction) + sizeof(vb_long_batch_code);
    vecblas_formula f = calloc(1, sizeof *f + bytes + vb_bytes_of_names(program));
    if (!f)
        return VB_FAIL(ALLOC_FAILED, program->text.routine, "no host memory for a formula");
    const vecblas_status status = write_formula(program, f);
    if (status != VB_OK) {
        free(f);
        return status;
    }
    vb_plan_kernels(f);
    vb_identify(f);
    vb_declare_parameters(program, f, (char *)f->code + bytes);
    *formula = f;
    return VB_OK;
}
