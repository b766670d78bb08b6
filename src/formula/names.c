/* A formula's names: its declared arguments, its temporaries, and the words that can be neither. */
#include "formula/values.h"

#include <search.h>

static const char *const format_names[VB_FORMATS] = {"half", "bfloat16", "float", "double"};

static int by_name(const void *a, const void *b)
{
    const vb_word *x = a, *y = b;
    return x->length != y->length ? x->length - y->length : memcmp(x->at, y->at, (size_t)x->length);
}

vb_variable *vb_find_variable(const vb_meaning *m, vb_word name)
{
    vb_variable *const *found = tfind(&name, &m->by_name, by_name);
    return found ? *found : NULL;
}

static vb_format format_named(vb_word word)
{
    vb_format format = 0;
    while (format < VB_FORMATS && !vb_word_is(word, format_names[format]))
        format++;
    return format;
}

static bool starts_declaration(vb_word word) { return vb_word_is(word, "host") || format_named(word) < VB_FORMATS; }

vecblas_status vb_check_not_reserved(const vb_meaning *m, vb_word name)
{
    static const struct {
        const char *words, *cause;
    } reserved[] = {
        {"half bfloat16 float double host ", "this word only starts a declaration, and those come before the "
                                             "statements; there are no casts, and a temporary needs no type"},
        {"complex _Complex cuComplex cuFloatComplex cuDoubleComplex vecblas_complex_float vecblas_complex_double ",
         "formulas do not take complex types"},
        {"const int long short char unsigned bool ", "a declaration starts with half, bfloat16, float, double or host"},
        {"if else for while do return ", "a statement can only assign; choose between values with ?:"},
        {"INFINITY ", "this is a constant"},
    };
    for (size_t i = 0; i < sizeof reserved / sizeof *reserved && name.length > 1; i++)
        if (vb_word_is_one_of(name, reserved[i].words))
            return VB_REFUSE_WORD(&m->text, name, "%s", reserved[i].cause);
    return VB_OK;
}

vecblas_status vb_add_temporary(vb_meaning *m, vb_word name, vb_variable **added)
{
    *added = m->variables_end++;
    **added = (vb_variable){name, -1};
    return tsearch(*added, &m->by_name, by_name) ? VB_OK
                                                 : VB_FAIL(ALLOC_FAILED, m->text.routine, "no host memory for a name");
}

/* Adds to a refusal the first name before `end` that may have been meant. */
static vecblas_status suggest(const vb_meaning *m, vb_word name, const vb_variable *end, vecblas_status status)
{
    for (const vb_variable *v = m->variables; v < end; v++) {
        char hint[64];
        if (vb_words_are_close(name, v->name)) {
            snprintf(hint, sizeof hint, "did you mean '%.*s'?", VB_SHOWN(v->name));
            return vb_hint(status, hint);
        }
    }
    return status;
}

vecblas_status vb_refuse_unknown(const vb_meaning *m, vb_word name)
{
    VB_TRY(vb_check_not_reserved(m, name));
    return suggest(m, name, m->variables_end,
                   VB_REFUSE_WORD(&m->text, name, "unknown name: it is neither declared nor assigned before this"));
}

vecblas_status vb_check_temporaries_used(const vb_meaning *m)
{
    for (const vb_variable *v = m->variables + m->parameter_count; v < m->variables_end; v++)
        if (!v->is_used)
            return suggest(
                m, v->name, v,
                VB_REFUSE_WORD(&m->text, v->name, "this temporary is never used; an output must be declared"));
    return VB_OK;
}

static vecblas_status parse_parameter(vb_meaning *m, vb_format format, bool on_host)
{
    vb_text *text = &m->text;
    const vb_word name = text->word;
    if (name.kind != VB_WORD_NAME)
        return VB_REFUSE_WORD(text, name, "expected a name after the type %s, with [] for a vector",
                              format_names[format]);
    if (starts_declaration(name))
        return VB_REFUSE_WORD(text, name, "this word can only start a declaration: end the one before it with ';'");
    VB_TRY(vb_check_not_reserved(m, name));
    if (vb_find_variable(m, name))
        return VB_REFUSE_WORD(text, name, "this name is already declared");
    VB_TRY(vb_next_word(text));

    const bool is_vector = vb_word_is(text->word, "[");
    if (is_vector) {
        VB_TRY(vb_next_word(text));
        if (!vb_word_is(text->word, "]"))
            return VB_REFUSE_WORD(text, text->word, "expected ']': a vector's length is the call's n");
        VB_TRY(vb_next_word(text));
    }
    int *count = is_vector ? &m->vector_count : &m->scalar_count;
    const int limit = is_vector ? VB_FORMULA_VECTORS : VB_FORMULA_SCALARS;
    if (is_vector && on_host)
        return VB_REFUSE_WORD(text, name, "only a scalar can be declared host");
    if (*count == limit)
        return VB_REFUSE_WORD(text, name, "this passes the limit of %d %s", limit, is_vector ? "vectors" : "scalars");

    vb_variable *variable;
    VB_TRY(vb_add_temporary(m, name, &variable));
    variable->argument = m->parameter_count++;
    variable->is_vector = is_vector;
    vb_parameter *p = &m->parameters[variable->argument];
    *p = (vb_parameter){"", format, (*count)++, is_vector, on_host};
    memcpy(p->name, name.at, (size_t)vb_min(name.length, VB_NAME_BYTES - 1));
    m->in_double |= format == VB_AS_DOUBLE;
    return VB_OK;
}

static vecblas_status parse_declaration(vb_meaning *m)
{
    vb_text *text = &m->text;
    const bool on_host = vb_word_is(text->word, "host");
    if (on_host)
        VB_TRY(vb_next_word(text));
    const vb_format format = format_named(text->word);
    if (format == VB_FORMATS) {
        VB_TRY(vb_check_not_reserved(m, text->word));
        return VB_REFUSE_WORD(text, text->word, "expected a declaration's type: half, bfloat16, float or double");
    }
    do {
        VB_TRY(vb_next_word(text));
        VB_TRY(parse_parameter(m, format, on_host));
    } while (vb_word_is(text->word, ","));
    if (vb_word_is(text->word, "="))
        return VB_REFUSE_WORD(text, text->word, "an argument's value comes from the call; a temporary is not declared");
    if (!vb_word_is(text->word, ";"))
        return VB_REFUSE_WORD(text, text->word, "expected ',' or ';' before this");
    while (vb_word_is(text->word, ";"))
        VB_TRY(vb_next_word(text));
    return VB_OK;
}

vecblas_status vb_parse_declarations(vb_meaning *m)
{
    do
        VB_TRY(parse_declaration(m));
    while (starts_declaration(m->text.word));
    return VB_OK;
}
