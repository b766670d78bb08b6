#include "formula/generate.h"

#include <inttypes.h>
#include <stdlib.h>

int knob(const char *name, int usual);

#define NAME_AND_OPERANDS(name, operands) [VB_STEP_##name] = {#name, operands},
static const struct {
    const char *name;
    int operands;
} arithmetic[VB_STEP_END] = {VB_ARITHMETIC(NAME_AND_OPERANDS)};

/* A thread should have enough bytes in flight, but not so many that it runs out of registers, nor so many steps written
 * out that they take long to compile. */
int vb_compiled_depth(const struct vecblas_formula_code *f, const vb_pass *pass)
{
    const vb_pass_facts *facts = pass->facts;
    const int pack = VB_PACK_BYTES / (int)vb_real_bytes(f->type);
    int depth = VB_LANE_PACKS, pack_bytes = 0;
    for (int v = 0; v < facts->inputs; v++)
        pack_bytes += pack * vb_format_bytes((vb_format)facts->formats[v]);
    while (!facts->reductions && depth > 1 && depth / 2 * pack_bytes >= knob("K_BYTES", VB_PACK_BYTES))
        depth /= 2;
    while (depth > 1 && (depth * pass->vector_count > knob("K_PACKS", 20) ||
                         depth * pack * (facts->tail - facts->body) > knob("K_STEPS", 4000)))
        depth /= 2;
    return depth;
}

static void write_constants(FILE *out, const vb_pass *first)
{
    const vb_pass_facts *facts = first->facts;
    fputs("\nVB_FN void set_constants(real *s)\n{\n", out);
    for (int i = facts->constants; i < facts->steps; i++)
        fprintf(out, "    s[%d] = real_from(0x%" PRIx64 ");\n", i,
                vb_instructions_of(first)[facts->end + i - facts->constants]);
    fputs("}\n", out);
}

static void write_scalar_steps(FILE *out, const vb_pass *pass, int number)
{
    fprintf(out, "\nVB_FN void head_%d(real *s)\n{\n", number);
    for (int at = 0; at < pass->facts->body; at++) {
        const vb_step step = vb_decode_step(vb_instructions_of(pass)[at]);
        fprintf(out, "    s[%u] = compute(VB_STEP_%s, s[%u], s[%u], s[%u]);\n", step.to, arithmetic[step.code].name,
                step.a, step.b, step.c);
    }
    fputs("}\n", out);
}

static void write_operand(FILE *out, bool is_used, bool is_scalar, unsigned at)
{
    if (is_used)
        fprintf(out, is_scalar ? "s[%u]" : "r%u", at);
    else
        fputs("0", out);
}

static void write_terms(FILE *out, vb_step step, int reduction)
{
    fprintf(out, "    e->term[%d][0] = a;\n    e->term[%d][1] = ", reduction, reduction);
    write_operand(out, step.code >> VB_CODE_SHIFT == VB_STEP_DOT, step.code & VB_B_IS_SCALAR, step.b);
    fputs(";\n", out);
}

static void write_arithmetic(FILE *out, vb_step step)
{
    const unsigned op = step.code >> VB_CODE_SHIFT;
    if (op == VB_STEP_BROADCAST) {
        fprintf(out, "    a = s[%u];\n", step.b);
    } else if (op != VB_STEP_STORE) {
        fprintf(out, "    a = compute(VB_STEP_%s, a, ", arithmetic[op].name);
        write_operand(out, arithmetic[op].operands > 1, step.code & VB_B_IS_SCALAR, step.b);
        fputs(", ", out);
        write_operand(out, arithmetic[op].operands > 2, step.code & VB_C_IS_SCALAR, step.c);
        fputs(");\n", out);
    }
    if (step.to)
        fprintf(out, "    r%u = a;\n", step.to);
    if (step.stores)
        fprintf(out, "    e->vector[%u] = a;\n", step.stores - 1);
}

/* `a` is the accumulator, and the registers are r1, r2 and so on. */
static void write_vector_steps(FILE *out, const vb_pass *pass, int number)
{
    const vb_pass_facts *facts = pass->facts;
    fprintf(out, "\nVB_FN void body_%d(const real *s, element_values *e)\n{\n    real a = 0", number);
    for (int r = 1; r <= facts->registers; r++)
        fprintf(out, r <= facts->inputs ? ", r%d = e->vector[%d]" : ", r%d", r, r - 1);
    fputs(";\n", out);
    for (int at = facts->body, reductions = 0; at + 1 < facts->tail; at++) {
        const vb_step step = vb_decode_step(vb_instructions_of(pass)[at]);
        if (step.a)
            fprintf(out, "    a = r%u;\n", step.a);
        if (step.code >> VB_CODE_SHIFT > VB_STEP_STORE)
            write_terms(out, step, reductions++);
        else
            write_arithmetic(out, step);
    }
    fputs("}\n", out);
}

static void write_reductions(FILE *out, const char *field, const vb_reduction *list)
{
    fprintf(out, "    .%s = {", field);
    for (int r = 0; r < VB_FORMULA_REDUCTIONS; r++)
        fprintf(out, "{%d, %d}, ", list[r].op, list[r].word);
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
    WRITE_FIELD(constants);
    WRITE_FIELD(stage);
    WRITE_FIELD(steps);
    WRITE_FIELD(stage_end);
    WRITE_FIELD(read);
    WRITE_FIELD(assigned);
    WRITE_FIELD(narrow);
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
    if (getenv("K_TEXT")) fprintf(out, "#define %s 1\n", getenv("K_TEXT"));
    fputs("#include \"engines/formula_compiled.h\"\n", out);
    write_constants(out, f->passes);
    for (int i = 0; i <= f->pass_count; i++)
        write_scalar_steps(out, &f->passes[i], i);

    for (int i = 0; i < vb_kernel_count(f, across_ranks); i++) {
        const vb_pass *pass = &f->passes[i];
        write_vector_steps(out, pass, i);
        write_facts(out, pass->facts, i);
        fprintf(out, "\nVB_PASS(kernel_%d, &facts_%d, %d, 0x%" PRIx32 ", %d, %d, set_constants, head_%d, body_%d, %s%d)\n",
                i, i, pass->compiled_depth, pass->written, exact, across_ranks, i, i, "head_",
                (int)vb_min(i + 1, f->pass_count));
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
