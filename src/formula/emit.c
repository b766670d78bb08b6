/* From a formula's values to its passes' steps. */
#include "core/sums.h"
#include "formula/values.h"

#include <stdlib.h>

#define EACH_VALUE(v, m) for (vb_value * (v) = (m)->values; (v) < (m)->values_end; (v)++)

static bool is_step(const vb_value *v) { return v->uses && v->origin == VB_COMPUTED; }
static bool is_store(const vb_value *v) { return v->origin == VB_COMPUTED && v->op == VB_STEP_STORE; }

/* What is stored last in a pass is needed, and so is every reduction, which keeps the passes as they were written. */
static void count_uses(vb_meaning *m)
{
    for (int i = 0; i < m->parameter_count; i++) {
        const vb_parameter *p = &m->parameters[i];
        for (int pass = 0; pass <= (p->is_vector ? m->pass : 0); pass++) {
            vb_value *store = p->is_vector ? m->vectors[pass][p->place].store : m->variables[i].content.store;
            if (store)
                store->uses = 1;
        }
    }
    for (vb_value *v = m->values_end; v-- > m->values;) {
        v->uses += v->origin == VB_COMPUTED && vb_is_reduction(v->op);
        for (int i = 0; i < 3 && is_step(v) && v->operands[i]; i++) {
            v->operands[i] = vb_itself(v->operands[i]);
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
    for (int i = 1; i >= 0 && is_step(v) && (v->op == VB_STEP_ADD || v->op == VB_STEP_SUB); i--) {
        vb_value *product = v->operands[i];
        if (!is_step(product) || product->op != VB_STEP_MUL || product->uses > 1 || product->is_vector != v->is_vector)
            continue;
        v->op = v->op == VB_STEP_ADD ? VB_STEP_ADD_PRODUCT : i ? VB_STEP_SUB_PRODUCT : VB_STEP_FROM_PRODUCT;
        v->operands[0] = v->operands[1 - i];
        v->operands[1] = product->operands[0];
        v->operands[2] = product->operands[1];
        product->uses = 0;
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
static void bring_first(vb_value *v, const vb_value *kept)
{
    static const struct {
        vb_opcode op, turned;
    } turns[] = {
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
    vb_value *const *of = v->operands;
    const bool has_product = v->op >= VB_STEP_ADD_PRODUCT && v->op <= VB_STEP_FROM_PRODUCT;
    if (has_product && of[1] != kept && (of[2] == kept || !of[1]->is_vector))
        exchange(v, 1, 2);
    if (of[0] == kept || !of[1] || (of[1] != kept && of[0]->is_vector))
        return;
    for (size_t i = 0; i < sizeof turns / sizeof *turns; i++) {
        if (turns[i].op != v->op)
            continue;
        v->op = turns[i].turned;
        exchange(v, 0, 1);
        if (has_product)
            exchange(v, 1, 2);
        return;
    }
}

static vecblas_status check_size(const vb_meaning *m, size_t *count)
{
    EACH_VALUE(v, m)
    {
        *count += (v->uses && v->origin == VB_CONSTANT_VALUE) || (is_step(v) && !is_store(v));
        if (*count > VB_FORMULA_VALUES)
            return VB_REFUSE_WORD(&m->text, v->word, "this passes the limit of %d constants, operations and roundings",
                                  VB_FORMULA_VALUES);
    }
    return VB_OK;
}

/* Gives the scalars their places, and notes which arguments are read. */
static void fill_file(vb_meaning *m, vecblas_formula f)
{
    f->file = (uint16_t)m->scalar_count;
    EACH_VALUE(v, m)
    {
        if (v->uses && (v->origin == VB_SCALAR_ARGUMENT || v->origin == VB_VECTOR_INPUT))
            f->parameters[v->variable->argument].is_read = true;
        if (v->origin == VB_SCALAR_ARGUMENT)
            v->place = (unsigned)f->parameters[v->variable->argument].place;
        if (v->uses && v->origin == VB_CONSTANT_VALUE)
            v->place = f->file++;
    }
    for (int stage = 0; stage <= f->pass_count; stage++) {
        f->known[stage] = f->file;
        EACH_VALUE(v, m)
        if (is_step(v) && !is_store(v) && !v->is_vector && v->stage == stage)
            v->place = f->file++;
        f->known[stage + 1] = f->file;
    }
}

typedef struct {
    vb_meaning *m;
    vb_pass *pass;
    vb_code_tables *tables;
    vb_code_word *words;
    uint16_t count;
    const vb_value *last; /* whose step that is */
    int free_count;
    uint16_t free_slots[VB_MOST_KEPT];
} writer;

static unsigned place_of(const vb_value *v) { return v ? v->place : 0; }

static uint16_t write_scalar_steps(writer *w, int stage)
{
    EACH_VALUE(v, w->m)
    if (is_step(v) && !is_store(v) && v->pass < 0 && v->stage == stage)
        w->words[w->count++] = vb_word_of(
            (vb_step){v->op, v->place, v->operands[0]->place, place_of(v->operands[1]), place_of(v->operands[2])});
    return w->count;
}

/* The pass's own number for the vector that `v` reads or stores. */
static unsigned vector_of(vb_pass *pass, const vb_value *v)
{
    unsigned i = 0;
    while (i < pass->vector_count && pass->vectors[i] != v->variable->argument)
        i++;
    pass->vector_count += i == pass->vector_count;
    pass->vectors[i] = (uint8_t)v->variable->argument;
    return i;
}

static unsigned target_of(writer *w, vb_value *v)
{
    vb_pass *pass = w->pass;
    if (vb_is_reduction(v->op)) {
        const uint8_t word = pass->words;
        w->tables->own[pass->reductions++] = (vb_reduction){v->op, word, (uint16_t)v->place};
        pass->words += vb_words_of(v->op, w->m->in_double);
        return word;
    }
    if (v->last_reader)
        v->place = w->free_count ? w->free_slots[--w->free_count] : ++pass->slots;
    return v->place;
}

/* Where a step finds an operand. A vector's slot is free once its last reader has it. */
static unsigned take(writer *w, const vb_value *v, vb_value *operand)
{
    if (operand && operand->is_vector && operand->last_reader == v) {
        w->free_slots[w->free_count++] = (uint16_t)operand->place;
        operand->last_reader = NULL;
    }
    return place_of(operand);
}

static unsigned code_of(vb_opcode op, const vb_value *b, const vb_value *c)
{
    return op << VB_CODE_SHIFT | (b && !b->is_vector ? VB_B_IN_FILE : 0) | (c && !c->is_vector ? VB_C_IN_FILE : 0);
}

/* It joins the step that made its value, if that was the last one. */
static void write_store(writer *w, vb_value *v, const vb_value *kept)
{
    vb_value *value = v->operands[0];
    vb_step step = {code_of(VB_STEP_STORE, NULL, NULL)};
    if (value != kept && value->is_vector)
        step.a = take(w, v, value);
    else if (value != kept)
        step = (vb_step){code_of(VB_STEP_BROADCAST, value, NULL), .b = value->place};
    else if (w->last == value)
        step = vb_step_in(w->words[--w->count]);
    step.stores = vector_of(w->pass, v) + 1;
    w->pass->written |= 1U << (step.stores - 1);
    w->words[w->count++] = vb_word_of(step);
}

static void write_vector_step(writer *w, vb_value *v, const vb_value *kept)
{
    vb_value *const *of = v->operands;
    if (of[0] != kept && !of[0]->is_vector)
        w->words[w->count++] = vb_word_of((vb_step){code_of(VB_STEP_BROADCAST, of[0], NULL), .b = of[0]->place});
    const unsigned a = of[0] != kept && of[0]->is_vector ? take(w, v, of[0]) : 0;
    const unsigned b = take(w, v, of[1]), c = take(w, v, of[2]);
    w->words[w->count++] = vb_word_of((vb_step){code_of(v->op, of[1], of[2]), target_of(w, v), a, b, c});
}

static const vb_value *kept_after(const vb_value *v) { return v->op >= VB_STEP_STORE ? v->operands[0] : v; }

/* A vector has a slot only if some step cannot find it in the accumulator. */
static uint16_t write_vector_steps(writer *w, int pass)
{
    const vb_value none = {0}, *kept = &none;
    EACH_VALUE(v, w->m)
    {
        if (v->pass == pass && v->uses && v->origin == VB_VECTOR_INPUT)
            v->place = vector_of(w->pass, v) + 1;
        if (v->pass != pass || !is_step(v))
            continue;
        bring_first(v, kept);
        for (int i = v->operands[0] == kept; i < 3 && v->operands[i]; i++)
            v->operands[i]->last_reader = v;
        kept = kept_after(v);
    }
    w->pass->slots = w->pass->inputs = w->pass->vector_count;
    w->free_count = 0;
    kept = &none;
    EACH_VALUE(v, w->m)
    {
        if (v->pass != pass || !is_step(v))
            continue;
        if (is_store(v))
            write_store(w, v, kept);
        else
            write_vector_step(w, v, kept);
        w->last = v;
        kept = kept_after(v);
    }
    w->words[w->count++] = vb_word_of((vb_step){code_of(VB_STEP_END, NULL, NULL)});
    return w->count;
}

static uint64_t bits_of_constant(const vb_meaning *m, double x)
{
    const union {
        float value;
        uint32_t bits;
    } single = {m->in_double ? 0 : (float)x};
    const union {
        double value;
        uint64_t bits;
    } wide = {x};
    return m->in_double ? wide.bits : single.bits;
}

static void write_pass(writer *w, int pass)
{
    w->count = 0;
    w->pass->body = write_scalar_steps(w, pass);
    w->pass->tail = write_vector_steps(w, pass);
    w->pass->end = write_scalar_steps(w, pass + 1);
    EACH_VALUE(v, w->m)
    {
        if (pass == 0 && v->uses && v->origin == VB_CONSTANT_VALUE)
            w->words[w->count++] = bits_of_constant(w->m, v->constant);
        if (v->uses && is_store(v) && !v->is_vector)
            w->tables->results[w->m->parameters[v->variable->argument].place] = (uint16_t)v->operands[0]->place;
    }
    w->pass->is_long = w->count >= VB_SHORT_WORDS;
    w->pass->code = w->tables;
}

static void write_formula(vb_meaning *m, vecblas_formula f)
{
    *f = (struct vecblas_formula_code){m->in_double ? VB_D : VB_S, m->parameter_count, m->scalar_count, m->pass + 1};
    memcpy(f->parameters, m->parameters, sizeof f->parameters);
    fill_file(m, f);
    writer w = {m};
    void *code = f->code;
    for (int pass = 0; pass < f->pass_count; pass++, code = w.words + w.count) {
        if (pass)
            memcpy(((vb_code_tables *)code)->before, w.tables->own, sizeof w.tables->own);
        w.pass = &f->passes[pass];
        w.tables = code;
        w.words = (vb_code_word *)(w.tables + 1);
        write_pass(&w, pass);
        f->most_words = (int)vb_max(f->most_words, w.pass->words);
        f->most_reductions = (int)vb_max(f->most_reductions, w.pass->reductions);
        for (int i = 0; i < w.count; i++)
            f->identity = vb_hashed(f->identity, w.words[i]);
    }
}

vecblas_status vb_emit(vb_meaning *m, vecblas_formula *formula)
{
    size_t values = 0;
    count_uses(m);
    EACH_VALUE(v, m)
    join_product(v);
    EACH_VALUE(v, m)
    find_square(v);
    VB_TRY(check_size(m, &values));

    /* A scalar step is in two passes, and a vector step may follow a broadcast. A launch copies a whole parameter,
     * wherever its pass's code ends. */
    const size_t words = 2 * values + (size_t)m->pass * (2 * (size_t)m->vector_count + 1);
    const size_t bytes = (size_t)m->pass * sizeof(vb_code_tables) + words * sizeof(vb_code_word) + sizeof(vb_long_code);
    vecblas_formula f = calloc(1, sizeof *f + bytes);
    if (!f)
        return VB_FAIL(ALLOC_FAILED, m->text.routine, "no host memory for a formula");
    write_formula(m, *formula = f);
    return VB_OK;
}
