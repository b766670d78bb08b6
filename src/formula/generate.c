#include "formula/generate.h"

#include "functions/list.h"

#include <inttypes.h>
#include <stdlib.h>

typedef struct {
    const char *name;
    int operands, weight;
} description;

#define DESCRIBE_STEP(name, operands) [VB_STEP_##name] = {#name, operands},
#define DESCRIBE_FUNCTION(name, operands, weight, ...) {#name, operands, weight},
static const description arithmetic[] = {VB_ARITHMETIC(DESCRIBE_STEP)}, functions[] = {VB_FUNCTIONS(DESCRIBE_FUNCTION)};

/* In instructions, roughly. Past the last, a formula's heavy steps are called and not written out. */
enum { DIVISION_WEIGHT = 10, QUOTIENT_WEIGHT = 40, MOST_UNROLLED = 1000, MOST_INLINED = 8000 };

/* A step of either kind, with its operands sorted out. */
typedef struct {
    vb_opcode op;
    vb_step as_coded;
    int operands;
    unsigned at[VB_MOST_STEP_OPERANDS];
    bool is_scalar[VB_MOST_STEP_OPERANDS];
} any_step;

static int operands_of(vb_opcode op, unsigned function)
{
    if (vb_has_four_operands(op))
        return 4;
    if (op == VB_STEP_CALL)
        return functions[function].operands;
    return op < VB_STEP_INDEX ? arithmetic[op].operands : op == VB_STEP_DOT ? 2 : 1;
}

/* Moves `at` past the step. */
static any_step read_step(const vb_pass *pass, int *at)
{
    const bool on_scalars = *at < pass->facts->body;
    const vb_step coded = vb_decode_step(vb_instructions_of(pass)[(*at)++]);
    const vb_opcode op = (vb_opcode)(on_scalars ? coded.code : coded.code >> VB_CODE_SHIFT);
    const vb_step second = vb_has_four_operands(op) ? vb_decode_step(vb_instructions_of(pass)[(*at)++]) : coded;
    return (any_step){op,
                      coded,
                      operands_of(op, coded.c),
                      {coded.a % VB_SCALAR_A, coded.b, coded.c, second.b},
                      {on_scalars || (coded.a & VB_SCALAR_A), on_scalars || (coded.code & VB_B_IS_SCALAR),
                       on_scalars || (coded.code & VB_C_IS_SCALAR), on_scalars || (second.code & VB_B_IS_SCALAR)}};
}

static int weight_of(any_step step)
{
    if (step.op == VB_STEP_CALL)
        return functions[step.as_coded.c].weight;
    if (vb_has_four_operands(step.op))
        return QUOTIENT_WEIGHT;
    return step.op == VB_STEP_DIV || step.op == VB_STEP_SQRT ? DIVISION_WEIGHT : 1;
}

static int pack_of(const struct vecblas_formula_code *f) { return VB_PACK_BYTES / (int)vb_real_bytes(f->type); }

int vb_vector_weight(const vb_pass *pass)
{
    int weight = 0;
    for (int at = pass->facts->body; at + 1 < pass->facts->tail;)
        weight += weight_of(read_step(pass, &at));
    return weight;
}

/* A thread should have enough bytes in flight, but not so many that it runs out of registers, nor so many steps written
 * out that they take long to compile. */
int vb_compiled_depth(const struct vecblas_formula_code *f, const vb_pass *pass)
{
    const vb_pass_facts *facts = pass->facts;
    int depth = pass->weight < VB_SHALLOW_FROM_WEIGHT ? VB_LANE_PACKS : 1, pack_bytes = 0;
    for (int v = 0; v < facts->inputs; v++)
        pack_bytes += pack_of(f) * vb_format_bytes((vb_format)facts->formats[v]);
    while (!facts->reductions && depth > 1 && depth / 2 * pack_bytes >= VB_PACK_BYTES)
        depth /= 2;
    while (depth > 1 &&
           (depth * pass->vector_count > VB_COMPILED_PACKS || depth * pack_of(f) * pass->weight > MOST_UNROLLED))
        depth /= 2;
    return depth;
}

typedef struct {
    FILE *out;
    bool inlines; /* the heavy steps */
} writer;

/* Only the headers that it needs, since NVRTC reads them even when it has the kernel in its cache. */
static void write_includes(writer *w, const struct vecblas_formula_code *f)
{
    unsigned called = 0;
    int weight = 0;
    for (const vb_pass *pass = f->passes; pass <= f->passes + f->pass_count; pass++) {
        for (int at = 0; at + 1 < pass->facts->tail;) {
            const int copies = at < pass->facts->body ? 1 : pack_of(f) * pass->compiled_depth;
            const any_step step = read_step(pass, &at);
            called |= step.op == VB_STEP_CALL ? 1U << step.as_coded.c : 0;
            weight += vb_is_heavy(step.op) ? copies * weight_of(step) : 0;
        }
    }
    w->inlines = weight <= MOST_INLINED;
    fputs("#include \"engines/formula_compiled.h\"\n", w->out);
    if (!w->inlines)
        fputs("#include \"engines/formula_heavy.h\"\n", w->out);
    for (int i = 0; i < VB_FUNCTION_COUNT; i++)
        if (called >> i & 1)
            fprintf(w->out, "#include \"functions/%s.h\"\n", functions[i].name);
}

static void write_constants(FILE *out, const vb_pass *first)
{
    const vb_pass_facts *facts = first->facts;
    fputs("\nVB_FN void set_constants(real *s)\n{\n", out);
    for (int i = facts->constants; i < facts->steps; i++)
        fprintf(out, "    s[%d] = constant(0x%" PRIx64 ");\n", i,
                vb_instructions_of(first)[facts->end + i - facts->constants]);
    fputs("}\n", out);
}

/* r0 is the accumulator. */
static void write_operand(FILE *out, any_step step, int i)
{
    if (i < step.operands)
        fprintf(out, step.is_scalar[i] ? "s[%u]" : "r%u", step.at[i]);
    else
        fputs("0", out);
}

/* Those of a call that has begun, and its end. */
static void write_operands(FILE *out, any_step step, int count)
{
    for (int i = 0; i < count; i++) {
        write_operand(out, step, i);
        fputs(i + 1 < count ? ", " : ")", out);
    }
}

static void write_value(const writer *w, any_step step)
{
    FILE *out = w->out;
    if (step.op < VB_STEP_INDEX) {
        fprintf(out, "compute(VB_STEP_%s, ", arithmetic[step.op].name);
        write_operands(out, step, 3);
    } else if (step.op == VB_STEP_INDEX) {
        fputs("e->index", out);
    } else if (step.op >= VB_STEP_STORE) {
        write_operand(out, step, 0);
    } else if (!w->inlines) {
        fprintf(out, "compute_heavy(%d, %u, ", step.op, step.as_coded.c);
        write_operands(out, step, 4);
    } else if (step.op == VB_STEP_CALL) {
        fprintf(out, "%s_of(", functions[step.as_coded.c].name);
        write_operands(out, step, step.operands);
    } else {
        fputs("quotient_of(", out);
        write_operands(out, step, 4);
        fputs(step.op == VB_STEP_QUOTIENT_RE ? ".re" : ".im", out);
    }
    fputs(";\n", out);
}

static void write_scalar_steps(const writer *w, const vb_pass *pass, int number)
{
    fprintf(w->out, "\nVB_FN void head_%d(real *s)\n{\n", number);
    for (int at = 0; at < pass->facts->body;) {
        const any_step step = read_step(pass, &at);
        fprintf(w->out, "    s[%u] = ", step.as_coded.to);
        write_value(w, step);
    }
    fputs("}\n", w->out);
}

static void write_terms(FILE *out, any_step step, int reduction)
{
    for (int i = 0; i < step.operands; i++) {
        fprintf(out, "    e->term[%d][%d] = ", reduction, i);
        write_operand(out, step, i);
        fputs(";\n", out);
    }
}

static void write_vector_steps(const writer *w, const vb_pass *pass, int number)
{
    const vb_pass_facts *facts = pass->facts;
    fprintf(w->out, "\nVB_FN void body_%d(const real *s, element_values *e)\n{\n    real r0", number);
    for (int r = 1; r <= facts->registers; r++)
        fprintf(w->out, r <= facts->inputs ? ", r%d = e->vector[%d]" : ", r%d", r, r - 1);
    fputs(";\n", w->out);
    for (int at = facts->body, reductions = 0; at + 1 < facts->tail;) {
        const any_step step = read_step(pass, &at);
        fputs("    r0 = ", w->out);
        write_value(w, step);
        if (step.op > VB_STEP_STORE)
            write_terms(w->out, step, reductions++);
        else if (step.as_coded.to)
            fprintf(w->out, "    r%u = r0;\n", step.as_coded.to);
        if (step.as_coded.stores)
            fprintf(w->out, "    e->vector[%u] = r0;\n", step.as_coded.stores - 1);
    }
    fputs("}\n", w->out);
}

static void write_reductions(FILE *out, const char *field, const vb_reduction *list)
{
    fprintf(out, "    .%s = {", field);
    for (int r = 0; r < VB_FORMULA_REDUCTIONS; r++)
        fprintf(out, "{%d, %d, %d}, ", list[r].op, list[r].word, list[r].is_pair);
    fputs("},\n", out);
}

#define WRITE_FIELD(field) fprintf(out, "    ." #field " = %" PRIu64 ",\n", (uint64_t)facts->field)
#define WRITE_ARRAY(field) \
    do { \
        fputs("    ." #field " = {", out); \
        for (size_t i = 0; i < sizeof facts->field / sizeof *facts->field; i++) \
            fprintf(out, "%d, ", facts->field[i]); \
        fputs("},\n", out); \
    } while (0)

static void write_facts(FILE *out, const vb_pass_facts *facts, int number)
{
    fprintf(out, "\nstatic const vb_pass_facts facts_%d = {\n", number);
    WRITE_FIELD(is_first);
    WRITE_FIELD(is_last);
    WRITE_FIELD(inputs);
    WRITE_FIELD(reductions);
    WRITE_FIELD(reductions_before);
    WRITE_FIELD(arguments);
    WRITE_FIELD(constants);
    WRITE_FIELD(stage);
    WRITE_FIELD(steps);
    WRITE_FIELD(stage_end);
    WRITE_FIELD(read);
    WRITE_FIELD(assigned);
    WRITE_FIELD(narrow);
    WRITE_FIELD(pairs);
    write_reductions(out, "own", facts->own);
    write_reductions(out, "before", facts->before);
    WRITE_ARRAY(formats);
    WRITE_ARRAY(scalar_formats);
    WRITE_ARRAY(results);
    fputs("};\n", out);
}

static void write_program(FILE *out, const struct vecblas_formula_code *f, bool exact, bool across_ranks)
{
    int vectors = 1;
    for (int i = 0; i < f->pass_count; i++)
        vectors = (int)vb_max(vectors, f->passes[i].vector_count);
    fprintf(out, "#define VB_TYPE_FILE \"types/%s.h\"\n", f->type == VB_D ? "double" : "float");
    fprintf(out, "enum { SCALAR_REGISTERS = %d, VECTORS = %d };\n", f->scalar_registers + 1, vectors);
    writer w = {out};
    write_includes(&w, f);
    write_constants(out, f->passes);
    for (int i = 0; i <= f->pass_count; i++)
        write_scalar_steps(&w, &f->passes[i], i);

    for (int i = 0; i < vb_kernel_count(f, across_ranks); i++) {
        const vb_pass *pass = &f->passes[i];
        write_vector_steps(&w, pass, i);
        write_facts(out, pass->facts, i);
        fprintf(
            out,
            "\nVB_PASS(kernel_%d, &facts_%d, %d, 0x%" PRIx64 ", %d, %d, set_constants, head_%d, body_%d, head_%d)\n", i,
            i, pass->compiled_depth, pass->written, exact, across_ranks, i, i, (int)vb_min(i + 1, f->pass_count));
    }
}

char *vb_generate(const struct vecblas_formula_code *f, bool exact, bool across_ranks)
{
    char *text = NULL;
    size_t length;
    FILE *out = open_memstream(&text, &length);
    if (!out)
        return NULL;
    write_program(out, f, exact, across_ranks);
    if (!(ferror(out) | fclose(out)))
        return text;
    free(text);
    return NULL;
}
