/* A formula's names: its declared arguments, its temporaries, and the reserved words, which can be neither. */
#include "formula/values.h"

#include <search.h>

static const char *const format_names[VB_FORMATS] = {"half", "bfloat16", "float", "double"};

static int compare_names(const void *a, const void *b)
{
    const vb_token *x = a, *y = b;
    return x->length != y->length ? x->length - y->length : memcmp(x->at, y->at, (size_t)x->length);
}

vb_variable *vb_find_variable(const vb_program *program, vb_token name)
{
    vb_variable *const *found = tfind(&name, &program->by_name, compare_names);
    return found ? *found : NULL;
}

static vb_format format_named(vb_token token)
{
    vb_format format = 0;
    while (format < VB_FORMATS && !vb_token_is(token, format_names[format]))
        format++;
    return format;
}

static bool starts_declaration(vb_token token)
{
    return vb_token_is(token, "host") || format_named(token) < VB_FORMATS;
}

/* For a word that starts a declaration, where a name should be. */
static vecblas_status refuse_type_as_name(const vb_text *text, vb_token token, const char *advice)
{
    const char *what = vb_token_is(token, "host") ? "part of a type, as in 'host double'" : "a type";
    return VB_REFUSE_TOKEN(text, token, "this word is %s, so it cannot be a name%s", what, advice);
}

vecblas_status vb_check_not_reserved(const vb_program *program, vb_token name)
{
    static const struct {
        const char *spellings, *cause;
    } reserved[] = {
        {"complex _Complex cuComplex cuFloatComplex cuDoubleComplex vecblas_complex_float vecblas_complex_double ",
         "formulas do not take complex types, and this word cannot be a name"},
        {"const int long short char unsigned bool ",
         "this word belongs to C's types, so it cannot be a name; a declaration starts with half, bfloat16, float, "
         "double or host"},
        {"if else for while do return ", "a statement can only assign; choose between values with ?:"},
        {"INFINITY ", "this is a constant"},
    };
    if (name.length == 1) /* as most are, and no reserved word is */
        return VB_OK;
    if (starts_declaration(name))
        return refuse_type_as_name(
            &program->text, name,
            "; declarations come before the statements, there are no casts, and a temporary needs no type");
    for (size_t i = 0; i < sizeof reserved / sizeof *reserved; i++)
        if (vb_token_is_one_of(name, reserved[i].spellings))
            return VB_REFUSE_TOKEN(&program->text, name, "%s", reserved[i].cause);
    return VB_OK;
}

vecblas_status vb_add_temporary(vb_program *program, vb_token name, vb_variable **added)
{
    *added = program->variables_end++;
    **added = (vb_variable){name, -1};
    if (!tsearch(*added, &program->by_name, compare_names))
        return VB_FAIL(ALLOC_FAILED, program->text.routine, "no host memory for a name");
    return VB_OK;
}

/* Adds to a refusal the first name before `end` that may have been meant. */
static vecblas_status suggest(const vb_program *program, vb_token name, const vb_variable *end, vecblas_status status)
{
    for (const vb_variable *v = program->variables; v < end; v++) {
        char hint[64];
        if (vb_tokens_are_close(name, v->name)) {
            snprintf(hint, sizeof hint, "did you mean '%.*s'?", vb_shown_length(v->name), v->name.at);
            return vb_hint(status, hint);
        }
    }
    return status;
}

vecblas_status vb_refuse_unknown(const vb_program *program, vb_token name)
{
    VB_TRY(vb_check_not_reserved(program, name));
    return suggest(
        program, name, program->variables_end,
        VB_REFUSE_TOKEN(&program->text, name, "unknown name: it is neither declared nor assigned before this"));
}

vecblas_status vb_check_temporaries_used(const vb_program *program)
{
    for (const vb_variable *v = program->variables + program->parameter_count; v < program->variables_end; v++)
        if (!v->is_used)
            return suggest(
                program, v->name, v,
                VB_REFUSE_TOKEN(&program->text, v->name, "this temporary is never used; an output must be declared"));
    return VB_OK;
}

static vecblas_status parse_parameter(vb_program *program, vb_format format, bool on_host)
{
    vb_text *text = &program->text;
    const vb_token name = text->token;
    if (name.kind != VB_TOKEN_NAME)
        return VB_REFUSE_TOKEN(text, name, "expected a name after the type %s, with [] for a vector",
                               format_names[format]);
    if (starts_declaration(name))
        return refuse_type_as_name(text, name, "; to start a declaration, end the one before it with ';'");
    VB_TRY(vb_check_not_reserved(program, name));
    if (vb_find_variable(program, name))
        return VB_REFUSE_TOKEN(text, name, "this name is already declared");
    VB_TRY(vb_next_token(text));

    const bool is_vector = vb_token_is(text->token, "[");
    if (is_vector) {
        VB_TRY(vb_next_token(text));
        if (!vb_token_is(text->token, "]"))
            return VB_REFUSE_TOKEN(text, text->token, "expected ']': a vector's length is the call's n");
        VB_TRY(vb_next_token(text));
    }
    int *count = is_vector ? &program->vector_count : &program->scalar_count;
    const int limit = is_vector ? VB_FORMULA_VECTORS : VB_FORMULA_SCALARS;
    if (is_vector && on_host)
        return VB_REFUSE_TOKEN(text, name, "only a scalar can be declared host");
    if (*count == limit)
        return VB_REFUSE_TOKEN(text, name, "this passes the limit of %d %s", limit, is_vector ? "vectors" : "scalars");

    vb_variable *variable;
    VB_TRY(vb_add_temporary(program, name, &variable));
    variable->argument = program->parameter_count++;
    variable->is_vector = is_vector;
    vb_parameter *p = &program->parameters[variable->argument];
    *p = (vb_parameter){"", format, (*count)++, is_vector, on_host};
    memcpy(p->name, name.at, (size_t)vb_min(name.length, VB_NAME_BYTES - 1));
    program->in_double |= format == VB_AS_DOUBLE;
    return VB_OK;
}

/* Moves past a word of a declaration's type, unless what follows shows that it was meant as a name. */
static vecblas_status skip_type_keyword(vb_text *text)
{
    const vb_token token = text->token;
    VB_TRY(vb_next_token(text));
    if (vb_token_is_one_of(text->token, "= += -= *= /= "))
        return refuse_type_as_name(text, token, "");
    return VB_OK;
}

static vecblas_status parse_declaration(vb_program *program)
{
    vb_text *text = &program->text;
    const bool on_host = vb_token_is(text->token, "host");
    if (on_host)
        VB_TRY(skip_type_keyword(text));
    const vb_format format = format_named(text->token);
    if (format == VB_FORMATS) {
        if (!starts_declaration(text->token))
            VB_TRY(vb_check_not_reserved(program, text->token));
        return VB_REFUSE_TOKEN(text, text->token, "expected a declaration's type: half, bfloat16, float or double");
    }
    VB_TRY(skip_type_keyword(text));
    VB_TRY(parse_parameter(program, format, on_host));
    while (vb_token_is(text->token, ",")) {
        VB_TRY(vb_next_token(text));
        VB_TRY(parse_parameter(program, format, on_host));
    }
    if (vb_token_is(text->token, "="))
        return VB_REFUSE_TOKEN(text, text->token,
                               "an argument's value comes from the call; a temporary is not declared");
    if (!vb_token_is(text->token, ";"))
        return VB_REFUSE_TOKEN(text, text->token, "expected ',' or ';' before this");
    while (vb_token_is(text->token, ";"))
        VB_TRY(vb_next_token(text));
    return VB_OK;
}

vecblas_status vb_parse_declarations(vb_program *program)
{
    do
        VB_TRY(parse_declaration(program));
    while (starts_declaration(program->text.token));
    return VB_OK;
}
