/* Statements take effect in order, and each lands in the first pass that has what it needs. */
#include "formula/front/nodes.h"

static vb_node *add_node(vb_program *program, vb_token token, vb_opcode op)
{
    *program->nodes_end = (vb_node){op, .token = token, .pass = -1};
    return program->nodes_end++;
}

vb_node *vb_constant(vb_program *program, vb_token token, double x)
{
    vb_node *v = add_node(program, token, VB_DO_CONSTANT);
    v->constant = x;
    return v;
}

vb_node *vb_length(vb_program *program, vb_token token) { return add_node(program, token, VB_DO_LENGTH); }

vb_node *vb_operate(vb_program *program, vb_token token, vb_opcode op, int count, vb_node *const *operands)
{
    vb_node *v = add_node(program, token, op);
    v->is_vector = op == VB_DO_INDEX;
    for (int i = 0; i < count; i++) {
        v->operands[i] = operands[i];
        v->is_vector |= operands[i]->is_vector;
        v->known_at = (int)vb_max(v->known_at, operands[i]->known_at);
    }
    return v;
}

/* v, as a vector if the other is one, and known no sooner. */
vb_node *vb_level_with(vb_program *program, vb_token token, vb_node *v, const vb_node *other)
{
    if (v->is_vector >= other->is_vector && v->known_at >= other->known_at)
        return v;
    vb_node *copy = vb_operate(program, token, VB_DO_COPY, 1, &v);
    copy->is_vector |= other->is_vector;
    copy->known_at = (int)vb_max(v->known_at, other->known_at);
    return copy;
}

vb_components vb_complex(vb_program *program, vb_token token, vb_node *re, vb_node *im)
{
    re = vb_level_with(program, token, re, im);
    return (vb_components){re, vb_level_with(program, token, im, re)};
}

static vb_opcode rounding_to(const vb_program *program, const vb_variable *variable)
{
    switch (program->parameters[variable->argument].format) {
    case VB_AS_HALF: return VB_DO_TO_HALF;
    case VB_AS_BFLOAT16: return VB_DO_TO_BFLOAT16;
    case VB_AS_FLOAT: return VB_DO_TO_FLOAT;
    case VB_AS_BOOL: return VB_DO_TO_BOOL;
    case VB_AS_DOUBLE:
    case VB_AS_UINT8:
    case VB_AS_INT32:
    case VB_AS_INT64: break;
    }
    return VB_DO_COPY;
}

static vb_node *read_component(vb_program *program, vb_token token, vb_variable *variable, int component)
{
    vb_content *content = &variable->content[component];
    if (variable->is_vector || !content->value) {
        vb_node *v = add_node(program, token, variable->is_vector ? VB_DO_LOAD : VB_DO_ARGUMENT);
        v->variable = variable;
        v->component = component;
        v->is_vector = variable->is_vector;
        if (v->is_vector)
            return v;
        content->value = v;
        program->parameters[variable->argument].is_mentioned = true;
    }
    if (content->needs_rounding)
        content->value = vb_operate(program, token, rounding_to(program, variable), 1, &content->value);
    content->needs_rounding = false;
    return content->value;
}

vb_components vb_read_variable(vb_program *program, vb_token token, vb_variable *variable)
{
    vb_node *re = read_component(program, token, variable, 0);
    return (vb_components){re, variable->is_complex ? read_component(program, token, variable, 1) : NULL};
}

/* A name stays a load only if its pass does not have the value yet. Earlier passes have left theirs in memory. */
static void find_vector(vb_program *program, vb_node *name)
{
    vb_variable *variable = name->variable;
    const bool is_temporary = variable->argument < 0;
    vb_content *contents =
        is_temporary ? variable->content : &program->vectors[name->pass][program->parameters[variable->argument].place];
    vb_content *content = &contents[name->component];
    name->operands[0] = content->value;
    name->store = content->store;
    if (content->value)
        name->op = content->needs_rounding ? rounding_to(program, variable) : VB_DO_COPY;
    if (name->op != VB_DO_COPY)
        content->value = name;
    content->needs_rounding = false;
}

/* Gives a pass to `last`, and to the vectors from `first` on that have none. */
static vecblas_status assign_pass(vb_program *program, vb_node *first, vb_node *last)
{
    const int pass = (int)vb_max(program->pass, last->known_at);
    if (pass == VB_FORMULA_PASSES)
        return VB_REFUSE_TOKEN(&program->text, last->token, "this needs more than the limit of %d passes",
                               VB_FORMULA_PASSES);
    program->last_pass = (int)vb_max(program->last_pass, pass);
    for (vb_node *v = first; v < program->nodes_end; v++) {
        if (!v->is_vector || v->pass >= 0)
            continue;
        v->pass = pass;
        if (v->op == VB_DO_LOAD)
            find_vector(program, v);
    }
    return VB_OK;
}

vecblas_status vb_add_reduction(vb_program *program, vb_node *first, vb_node *reduction)
{
    if (!reduction->is_vector)
        return VB_REFUSE_TOKEN(&program->text, reduction->token,
                               "a reduction needs a vector, and this has only scalars");
    VB_TRY(assign_pass(program, first, reduction));
    if (program->reductions[reduction->pass]++ == VB_FORMULA_REDUCTIONS)
        return VB_REFUSE_TOKEN(&program->text, reduction->token,
                               "this passes the limit of %d reductions in a pass, where a complex sum or dot is two",
                               VB_FORMULA_REDUCTIONS);
    reduction->is_vector = false;
    reduction->known_at = reduction->pass + 1;
    return VB_OK;
}

static vb_node *add_store(vb_program *program, vb_token token, vb_variable *target, int component, vb_node *value)
{
    vb_node *store = vb_operate(program, token, target->is_vector ? VB_DO_STORE : VB_DO_ASSIGN, 1, &value);
    store->variable = target;
    store->component = component;
    store->is_vector = target->is_vector;
    return store;
}

static vecblas_status check_integer(const vb_program *program, vb_token token, const vb_parameter *parameter,
                                    const vb_node *value)
{
    const bool is_count_or_place = value->op == VB_DO_ARGMAX || value->op == VB_DO_COUNT;
    if (parameter->format != VB_AS_INT64 || parameter->is_vector || !is_count_or_place)
        return VB_REFUSE_TOKEN(&program->text, token,
                               "an integer is only read, unless it is an int64 scalar that gets argmax(), argmin() or "
                               "count() directly: declare this double, or bool for a truth value");
    if (parameter->is_mentioned)
        return VB_REFUSE_TOKEN(&program->text, token,
                               "an integer cannot be both an input and a result: declare another int64 for the result");
    return VB_OK;
}

static vecblas_status check_assignable(const vb_program *program, vb_token token, const vb_parameter *parameter,
                                       vb_components value)
{
    if (parameter->on_host)
        return VB_REFUSE_TOKEN(&program->text, token, "a scalar that is declared host is only an input");
    if (!parameter->is_vector && value.re->is_vector)
        return VB_REFUSE_TOKEN(&program->text, token,
                               "a vector is assigned to this scalar: reduce it, or declare %.*s[]",
                               vb_shown_length(token), token.at);
    if (!parameter->is_complex && value.im)
        return VB_REFUSE_TOKEN(&program->text, token,
                               "a complex value is assigned to this real argument: take real(), imag() or abs() of it, "
                               "or declare the argument complex");
    const vb_format format = parameter->format;
    const bool is_integer = format == VB_AS_UINT8 || format == VB_AS_INT32 || format == VB_AS_INT64;
    return is_integer ? check_integer(program, token, parameter, value.re) : VB_OK;
}

static vecblas_status assign_argument(vb_program *program, vb_token token, vb_variable *target, vb_node *first,
                                      vb_components value)
{
    vb_parameter *parameter = &program->parameters[target->argument];
    VB_TRY(check_assignable(program, token, parameter, value));
    if (parameter->is_complex && !value.im)
        value = vb_complex(program, token, value.re, vb_constant(program, token, 0));
    const vb_opcode rounding = rounding_to(program, target);
    const bool is_narrower = rounding != VB_DO_COPY && (rounding != VB_DO_TO_FLOAT || program->in_double);
    for (int component = 0; component < vb_components_of(parameter); component++) {
        vb_node *v = component ? value.im : value.re, *store = add_store(program, token, target, component, v);
        if (parameter->is_vector)
            VB_TRY(assign_pass(program, first, store));
        if (!parameter->is_written)
            parameter->first_written = store->pass;
        parameter->is_written = true;
        vb_content *contents =
            parameter->is_vector ? &program->vectors[store->pass][parameter->place] : target->content;
        contents[component] = (vb_content){v, store, is_narrower};
    }
    return VB_OK;
}

/* A vector's store is never run. It only finds the pass. */
static vecblas_status assign_temporary(vb_program *program, vb_token token, vb_variable *target, vb_node *first,
                                       vb_components value)
{
    target->is_reassigned = target->content[0].value;
    target->is_vector = value.re->is_vector;
    target->is_complex = value.im;
    if (target->is_vector)
        VB_TRY(assign_pass(program, first, add_store(program, token, target, 0, value.re)));
    target->content[0] = (vb_content){value.re};
    target->content[1] = (vb_content){value.im};
    return VB_OK;
}

vecblas_status vb_assign(vb_program *program, vb_token token, vb_variable *target, vb_node *first, vb_components value)
{
    if (target->argument >= 0)
        VB_TRY(assign_argument(program, token, target, first, value));
    else
        VB_TRY(assign_temporary(program, token, target, first, value));
    program->pass = program->last_pass;
    return VB_OK;
}
