/* A formula's names: its declared arguments, its temporaries, and the reserved words, which can be neither. */
#include "formula/front/advice.h"
#include "formula/front/nodes.h"

#include <search.h>

const char *const vb_format_names[] = {"half", "bfloat16", "float", "double", "bool", "uint8", "int32", "int64"};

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
    while (format < VB_FORMATS && !vb_token_is(token, vb_format_names[format]))
        format++;
    return format;
}

bool vb_is_type_name(vb_token token) { return format_named(token) < VB_FORMATS; }

/* The integers' names are not among these: they are types only before another name. */
static bool is_type_keyword(vb_token token)
{
    return vb_token_is_one_of(token, "host complex half bfloat16 float double bool ");
}

static bool starts_declaration(const vb_text *text)
{
    vb_text ahead = *text;
    return is_type_keyword(text->token) ||
           (vb_is_type_name(text->token) && vb_next_token(&ahead) == VB_OK && ahead.token.kind == VB_TOKEN_NAME);
}

/* For a word that starts a declaration, where a name should be. */
static vecblas_status refuse_type_as_name(const vb_text *text, vb_token token, const char *advice)
{
    if (vb_is_type_name(token))
        return VB_REFUSE_TOKEN(text, token, "this word is a type, so it cannot be a name%s", advice);
    return VB_REFUSE_TOKEN(text, token, "this word is part of a type, as in '%.*s double', so it cannot be a name%s",
                           token.length, token.at, advice);
}

vecblas_status vb_check_not_reserved(const vb_program *program, vb_token name)
{
    static const struct {
        const char *spellings, *cause;
    } reserved[] = {
        {"_Complex cuComplex cuFloatComplex cuDoubleComplex vecblas_complex_float vecblas_complex_double ",
         "this word cannot be a name; the complex types are written complex float and complex double"},
        {"const int long short char unsigned ",
         "this word belongs to C's types, so it cannot be a name; a formula's are " VB_TYPE_NAMES},
        {"if else for while do return ", "a statement can only assign; choose between values with ?:"},
        {"INFINITY ", "this is a constant"},
    };
    if (name.length == 1) /* as most are, and no reserved word is */
        return VB_OK;
    if (is_type_keyword(name))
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
    if (vb_advice_on_name(name))
        return VB_REFUSE_TOKEN(&program->text, name, "unknown name: %s", vb_advice_on_name(name));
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

static vecblas_status parse_parameter(vb_program *program, vb_parameter p)
{
    vb_text *text = &program->text;
    const vb_token name = text->token;
    if (name.kind != VB_TOKEN_NAME)
        return VB_REFUSE_TOKEN(text, name, "expected a name after the type %s, with [] for a vector",
                               vb_format_names[p.format]);
    if (starts_declaration(text))
        return refuse_type_as_name(text, name, "; to start a declaration, end the one before it with ';'");
    VB_TRY(vb_check_not_reserved(program, name));
    if (vb_find_variable(program, name))
        return VB_REFUSE_TOKEN(text, name, "this name is already declared");
    VB_TRY(vb_next_token(text));

    p.is_vector = vb_token_is(text->token, "[");
    if (p.is_vector) {
        VB_TRY(vb_next_token(text));
        if (!vb_token_is(text->token, "]"))
            return VB_REFUSE_TOKEN(text, text->token, "expected ']': a vector's length is the call's n");
        VB_TRY(vb_next_token(text));
    }
    if (p.is_vector && p.on_host)
        return VB_REFUSE_TOKEN(text, name, "only a scalar can be declared host");
    if (p.is_vector && program->vector_count++ == VB_FORMULA_VECTORS)
        return VB_REFUSE_TOKEN(text, name, "this passes the limit of %d vectors", VB_FORMULA_VECTORS);
    int *components = p.is_vector ? &program->vector_components : &program->scalar_components;
    p.place = *components;
    *components += vb_components_of(&p);
    if (program->scalar_components > VB_FORMULA_SCALARS)
        return VB_REFUSE_TOKEN(text, name, "this passes the limit of %d scalars, where a complex one is two",
                               VB_FORMULA_SCALARS);

    vb_variable *variable;
    VB_TRY(vb_add_temporary(program, name, &variable));
    *variable = (vb_variable){name, program->parameter_count++, p.is_vector, p.is_complex};
    memcpy(p.name, name.at, (size_t)vb_min(name.length, VB_NAME_BYTES - 1));
    program->parameters[variable->argument] = p;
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

static vecblas_status skip_if_present(vb_text *text, const char *keyword, bool *is_present)
{
    *is_present = vb_token_is(text->token, keyword);
    return *is_present ? skip_type_keyword(text) : VB_OK;
}

static vecblas_status parse_type(vb_program *program, vb_parameter *type)
{
    vb_text *text = &program->text;
    VB_TRY(skip_if_present(text, "host", &type->on_host));
    VB_TRY(skip_if_present(text, "complex", &type->is_complex));
    const vb_token format = text->token;
    if (type->is_complex && vb_token_is(format, "host"))
        return VB_REFUSE_TOKEN(text, format, "this word comes first, as in 'host complex double'");
    type->format = format_named(format);
    if (type->format == VB_FORMATS && !is_type_keyword(format))
        VB_TRY(vb_check_not_reserved(program, format));
    if (type->format == VB_FORMATS && !type->is_complex)
        return VB_REFUSE_TOKEN(text, format, "expected a declaration's type: there are " VB_TYPE_NAMES);
    if (type->format < VB_FORMATS)
        VB_TRY(skip_type_keyword(text));
    if (!type->is_complex)
        VB_TRY(skip_if_present(text, "complex", &type->is_complex));
    if (type->is_complex && type->format != VB_AS_FLOAT && type->format != VB_AS_DOUBLE)
        return VB_REFUSE_TOKEN(text, format, "the complex types are complex float and complex double");
    return VB_OK;
}

static vecblas_status parse_declaration(vb_program *program)
{
    vb_text *text = &program->text;
    vb_parameter type = {""};
    VB_TRY(parse_type(program, &type));
    VB_TRY(parse_parameter(program, type));
    while (vb_token_is(text->token, ",")) {
        VB_TRY(vb_next_token(text));
        VB_TRY(parse_parameter(program, type));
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

/* Looks through the statements, as far as they have good tokens. */
static bool is_assigned(vb_text text, vb_token name)
{
    for (vb_token before = text.token; before.kind != VB_TOKEN_END && vb_next_token(&text) == VB_OK;
         before = text.token)
        if (vb_token_is(text.token, "=") && compare_names(&before, &name) == 0)
            return true;
    return false;
}

/* The statements' constants depend on it, so it is known before them. */
static bool needs_double(const vb_program *program, int argument)
{
    const vb_parameter *p = &program->parameters[argument];
    if (p->format == VB_AS_INT64)
        return p->is_vector || !is_assigned(program->text, program->variables[argument].name);
    return p->format == VB_AS_DOUBLE || p->format == VB_AS_INT32;
}

vecblas_status vb_parse_declarations(vb_program *program)
{
    do
        VB_TRY(parse_declaration(program));
    while (starts_declaration(&program->text));
    for (int i = 0; i < program->parameter_count && !program->in_double; i++)
        program->in_double = needs_double(program, i);
    return VB_OK;
}

void vb_copy_parameters(const vb_program *program, vecblas_formula f)
{
    f->type = program->in_double ? VB_D : VB_S;
    f->parameter_count = program->parameter_count;
    f->vector_components = program->vector_components;
    f->scalar_components = program->scalar_components;
    for (int i = 0; i < f->parameter_count; i++) {
        const vb_parameter *p = &program->parameters[i];
        f->parameters[i] = *p;
        memset((p->is_vector ? f->vector_owners : f->scalar_owners) + p->place, i, (size_t)vb_components_of(p));
    }
}

static vecblas_type type_of(const vb_parameter *p)
{
    switch (p->format) {
    case VB_AS_HALF: return VECBLAS_TYPE_HALF;
    case VB_AS_BFLOAT16: return VECBLAS_TYPE_BFLOAT16;
    case VB_AS_FLOAT: return p->is_complex ? VECBLAS_TYPE_COMPLEX_FLOAT : VECBLAS_TYPE_FLOAT;
    case VB_AS_BOOL: return VECBLAS_TYPE_BOOL;
    case VB_AS_UINT8: return VECBLAS_TYPE_UINT8;
    case VB_AS_INT32: return VECBLAS_TYPE_INT32;
    case VB_AS_INT64: return VECBLAS_TYPE_INT64;
    case VB_AS_DOUBLE: break;
    }
    return p->is_complex ? VECBLAS_TYPE_COMPLEX_DOUBLE : VECBLAS_TYPE_DOUBLE;
}

size_t vb_bytes_of_names(const vb_program *program)
{
    size_t bytes = 0;
    for (int i = 0; i < program->parameter_count; i++)
        bytes += (size_t)program->variables[i].name.length + 1;
    return bytes;
}

void vb_declare_parameters(const vb_program *program, vecblas_formula f, char *names)
{
    for (int i = 0; i < f->parameter_count; i++) {
        const vb_parameter *p = &f->parameters[i];
        const vb_token name = program->variables[i].name;
        memcpy(names, name.at, (size_t)name.length);
        f->declared[i] = (vecblas_parameter){names, type_of(p), p->is_vector, p->is_read, p->is_written};
        names += name.length + 1;
    }
}
