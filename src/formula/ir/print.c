#include "formula/ir/print.h"

#include <ctype.h>
#include <stdarg.h>

vb_phrase vb_phrase_of(const char *format, ...)
{
    vb_phrase phrase;
    va_list args;
    va_start(args, format);
    vsnprintf(phrase.text, sizeof phrase.text, format, args);
    va_end(args);
    return phrase;
}

vb_phrase vb_name_of(const struct vecblas_formula_code *f, int i)
{
    const vb_value *v = &f->values[i];
    return vb_phrase_of(vb_about(v)->is_truth ? "(real)v%d" : vb_is_integer(v) ? "v%d.value" : "v%d", i);
}

static bool is_in_word(char c) { return isalnum((unsigned char)c) || c == '_'; }

vb_phrase vb_expression_of(const struct vecblas_formula_code *f, const vb_value *v)
{
    const char *row = vb_about(v)->expression;
    vb_phrase phrase = {""};
    char *to = phrase.text;
    for (const char *at = row; *at; at++) {
        const bool is_operand = *at >= 'a' && *at <= 'd' && !is_in_word(at[1]) && (at == row || !is_in_word(at[-1]));
        if (is_operand)
            to = stpcpy(to, vb_name_of(f, v->operands[*at - 'a']).text);
        else
            *to++ = *at;
    }
    return phrase;
}

static void print_component(FILE *out, const struct vecblas_formula_code *f, const vb_value *v)
{
    const vb_parameter *p = &f->parameters[(v->is_vector ? f->vector_owners : f->scalar_owners)[v->which]];
    const char *part = v->which == p->place ? ".re" : ".im";
    fprintf(out, "%s%s%s", p->name, p->is_vector ? "[]" : "", p->is_complex ? part : "");
}

static void print_given(FILE *out, const struct vecblas_formula_code *f, const vb_value *v)
{
    float single;
    double wide;
    memcpy(&single, &(uint32_t){(uint32_t)v->bits}, sizeof single);
    memcpy(&wide, &v->bits, sizeof wide);
    if (v->op == VB_DO_CONSTANT)
        fprintf(out, f->type == VB_D ? "%.17g" : "%.9g", f->type == VB_D ? wide : (double)single);
    else if (v->op == VB_DO_LENGTH)
        fputs("length()", out);
    else
        print_component(out, f, v);
}

static void print_value(FILE *out, const struct vecblas_formula_code *f, const vb_value *v)
{
    const vb_properties *about = vb_about(v);
    fputs("    ", out);
    if (about->role != VB_STORES && about->role != VB_ASSIGNS)
        fprintf(out, "v%d = ", (int)(v - f->values));
    switch (about->role) {
    case VB_IS_GIVEN: print_given(out, f, v); break;
    case VB_LOADS: print_component(out, f, v); break;
    case VB_COMPUTES: fputs(vb_expression_of(f, v).text, out); break;
    case VB_STORES:
    case VB_ASSIGNS:
        print_component(out, f, v);
        fprintf(out, " = v%d", v->operands[0]);
        break;
    case VB_REDUCES:
        fputs(about->expression, out);
        for (int i = 0; i < about->operands; i++)
            fprintf(out, "%sv%d%s", i ? ", " : "(", v->operands[i], i + 1 < about->operands ? "" : ")");
        break;
    }
    fputs("\n", out);
}

static void print_steps(FILE *out, const struct vecblas_formula_code *f, int pass, bool of_vectors)
{
    bool any = false;
    for (const vb_value *v = f->values; v < f->values + f->value_count; v++) {
        if (v->pass != pass || v->is_vector != of_vectors)
            continue;
        if (!any)
            fprintf(out, of_vectors ? "  pass %d:\n" : "  scalars:\n", pass + 1);
        any = true;
        print_value(out, f, v);
    }
}

void vb_print_table(FILE *out, const struct vecblas_formula_code *f)
{
    for (int pass = 0; pass <= f->pass_count; pass++) {
        print_steps(out, f, pass, false);
        print_steps(out, f, pass, true);
    }
}
