#include "formula/generate.h"

#include "formula/decode.h"

#include <inttypes.h>
#include <stdlib.h>

/* In instructions, roughly. Past this, a formula's heavy steps are called and not written out. */
enum { MOST_INLINED = 8000 };

typedef struct {
    FILE *out;
    bool inlines; /* the heavy steps */
} writer;

/* Only the headers that it needs, since NVRTC reads them even when it has the kernel in its cache. */
static void write_includes(writer *w, const struct vecblas_formula_code *f, vb_kernel_list kernels)
{
    const char *called[VB_FUNCTION_COUNT] = {NULL};
    int weight = 0;
    for (const vb_pass *pass = f->passes; pass <= f->passes + f->pass_count; pass++) {
        for (int at = 0; at + 1 < pass->facts->tail;) {
            const int copies = at < pass->facts->body ? 1 : vb_pack_of(f) * pass->team_depth;
            const vb_any_step step = vb_read_step(pass, &at);
            if (step.op == VB_STEP_CALL)
                called[step.as_coded.c] = step.name;
            weight += vb_is_heavy(step.op) ? copies * step.weight : 0;
        }
    }
    w->inlines = weight <= MOST_INLINED;
    if (kernels.passes)
        fputs("#include \"engines/compiled_pass.h\"\n", w->out);
    if (kernels.teams >= 0 || kernels.held >= 0)
        fputs("#include \"engines/compiled_teams.h\"\n", w->out);
    if (kernels.flat >= 0)
        fputs("#include \"engines/compiled_flat.h\"\n", w->out);
    if (!w->inlines)
        fputs("#include \"engines/formula_heavy.h\"\n", w->out);
    for (int i = 0; i < VB_FUNCTION_COUNT; i++)
        if (called[i])
            fprintf(w->out, "#include \"functions/%s.h\"\n", called[i]);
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
static void write_operand(FILE *out, vb_any_step step, int i)
{
    if (i < step.operands)
        fprintf(out, step.is_scalar[i] ? "s[%u]" : "r%u", step.at[i]);
    else
        fputs("0", out);
}

/* Those of a call that has begun, and its end. */
static void write_operands(FILE *out, vb_any_step step, int count)
{
    for (int i = 0; i < count; i++) {
        write_operand(out, step, i);
        fputs(i + 1 < count ? ", " : ")", out);
    }
}

static void write_value(const writer *w, vb_any_step step)
{
    FILE *out = w->out;
    if (step.op < VB_STEP_INDEX) {
        fprintf(out, "compute(VB_STEP_%s, ", step.name);
        write_operands(out, step, 3);
    } else if (step.op == VB_STEP_INDEX) {
        fputs("e->index", out);
    } else if (step.op >= VB_STEP_STORE) {
        write_operand(out, step, 0);
    } else if (!w->inlines) {
        fprintf(out, "compute_heavy(%d, %u, ", step.op, step.as_coded.c);
        write_operands(out, step, 4);
    } else if (step.op == VB_STEP_CALL) {
        fprintf(out, "%s_of(", step.name);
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
        const vb_any_step step = vb_read_step(pass, &at);
        fprintf(w->out, "    s[%u] = ", step.as_coded.to);
        write_value(w, step);
    }
    fputs("}\n", w->out);
}

static void write_terms(FILE *out, vb_any_step step, int reduction)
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
    fprintf(w->out, "\nVB_FN void body_%d(const real *s, element_values *e)\n{\n    real r0 = 0", number);
    for (int r = 1; r <= facts->registers; r++)
        fprintf(w->out, r <= facts->inputs ? ", r%d = e->vector[%d]" : ", r%d", r, r - 1);
    fputs(";\n", w->out);
    for (int at = facts->body, reductions = 0; at + 1 < facts->tail;) {
        const vb_any_step step = vb_read_step(pass, &at);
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
    WRITE_ARRAY(results);
    WRITE_ARRAY(components);
    WRITE_ARRAY(formats);
    WRITE_ARRAY(scalar_formats);
    write_reductions(out, "before", facts->before);
    write_reductions(out, "own", facts->own);
    WRITE_FIELD(pairs);
    WRITE_FIELD(read);
    WRITE_FIELD(assigned);
    WRITE_FIELD(narrow);
    WRITE_FIELD(body);
    WRITE_FIELD(tail);
    WRITE_FIELD(constants);
    WRITE_FIELD(stage);
    WRITE_FIELD(steps);
    WRITE_FIELD(stage_end);
    WRITE_FIELD(is_first);
    WRITE_FIELD(is_last);
    WRITE_FIELD(inputs);
    WRITE_FIELD(reductions);
    WRITE_FIELD(reductions_before);
    WRITE_FIELD(arguments);
    fputs("};\n", out);
}

/* Those of a pass's vectors that `other` has too, among those in `set`. */
static uint64_t in_common(const vb_pass *pass, const vb_pass *other, uint64_t set)
{
    uint64_t common = 0;
    for (int v = 0; v < pass->facts->vectors; v++)
        for (int w = 0; w < other->facts->vectors; w++)
            common |= (uint64_t)((set >> w & 1) && pass->facts->components[v] == other->facts->components[w]) << v;
    return common;
}

static void write_pass(FILE *out, const struct vecblas_formula_code *f, int i, vb_form form)
{
    const vb_pass *pass = &f->passes[i];
    uint64_t held = 0, final = pass->written;
    for (const vb_pass *earlier = f->passes; earlier < pass; earlier++)
        held |= in_common(pass, earlier, UINT64_MAX);
    for (const vb_pass *later = pass + 1; later < f->passes + f->pass_count; later++)
        final &= ~in_common(pass, later, later->written);
    fprintf(out,
            "\nVB_FN compiled_pass pass_%d(void)\n{\n    const compiled_pass c = {&facts_%d, %d, %d, 0x%" PRIx64
            ", 0x%" PRIx64 ", 0x%" PRIx64 ", %d, %d, set_constants, head_%d, body_%d, head_%d};\n    return c;\n}\n",
            i, i, pass->compiled_depth, pass->team_depth, pass->written, held, final, form.exact,
            form.use == VB_ACROSS_RANKS, i, i, (int)vb_min(i + 1, f->pass_count));
}

static void write_kernels(FILE *out, const struct vecblas_formula_code *f, vb_kernel_list kernels)
{
    fputs("\n#define EACH_PASS(DO)", out);
    for (int i = 0; i < f->pass_count; i++)
        fprintf(out, " DO(%d)", i);
    fputs("\n", out);
    for (int i = 0; i < kernels.passes; i++)
        fprintf(out, "VB_PASS(kernel_%d, pass_%d())\n", i, i);
    if (kernels.teams >= 0)
        fprintf(out, "VB_TEAMS(kernel_%d, false, %d)\n", kernels.teams, f->is_lean ? VB_LARGEST_BLOCK : VB_BLOCK);
    if (kernels.held >= 0)
        fprintf(out, "VB_TEAMS(kernel_%d, true, VB_BLOCK)\n", kernels.held);
    if (kernels.flat >= 0)
        fprintf(out, "VB_FLAT(kernel_%d, %d)\n", kernels.flat, f->flat_depth);
}

static bool has_reduction(const struct vecblas_formula_code *f, vb_opcode op)
{
    for (const vb_pass *pass = f->passes; pass < f->passes + f->pass_count; pass++)
        for (int r = 0; r < pass->facts->reductions; r++)
            if (pass->facts->own[r].op == op)
                return true;
    return false;
}

static void write_program(FILE *out, const struct vecblas_formula_code *f, vb_form form)
{
    const vb_kernel_list kernels = vb_kernels_of(f, form);
    fprintf(out, "#define VB_TYPE_FILE \"types/%s.h\"\n", f->type == VB_D ? "double" : "float");
    fprintf(out, "enum { SCALAR_REGISTERS = %d, VECTORS = %d };\n", f->scalar_registers + 1,
            (int)vb_max(f->vector_components, 1));
    fprintf(out, "enum { MAY_HAVE_NORMS = %d, MAY_HAVE_HIGHEST = %d };\n", has_reduction(f, VB_STEP_NRM2),
            has_reduction(f, VB_STEP_MAXVAL));
    writer w = {out};
    write_includes(&w, f, kernels);
    write_constants(out, f->passes);
    for (int i = 0; i <= f->pass_count; i++)
        write_scalar_steps(&w, &f->passes[i], i);
    for (int i = 0; i < vb_max(f->pass_count, kernels.passes); i++) {
        write_vector_steps(&w, &f->passes[i], i);
        write_facts(out, f->passes[i].facts, i);
        write_pass(out, f, i, form);
    }
    write_kernels(out, f, kernels);
}

char *vb_generate(const struct vecblas_formula_code *f, vb_form form)
{
    char *text = NULL;
    size_t length;
    FILE *out = open_memstream(&text, &length);
    if (!out)
        return NULL;
    write_program(out, f, form);
    if (!(ferror(out) | fclose(out)))
        return text;
    free(text);
    return NULL;
}
