/* Statements take effect in order, and each lands in the first pass that has what it needs. */
#include "formula/values.h"

static vb_value *add_value(vb_program *program, vb_token token, vb_origin origin)
{
    *program->values_end = (vb_value){origin, .token = token, .pass = -1};
    return program->values_end++;
}

vb_value *vb_constant(vb_program *program, vb_token token, double x)
{
    vb_value *v = add_value(program, token, VB_CONSTANT_VALUE);
    v->constant = x;
    return v;
}

vb_value *vb_length(vb_program *program, vb_token token) { return add_value(program, token, VB_LENGTH); }

vb_value *vb_operate(vb_program *program, vb_token token, vb_opcode op, int count, vb_value *const *operands)
{
    vb_value *v = add_value(program, token, VB_COMPUTED);
    v->op = op;
    v->is_vector = op == VB_STEP_INDEX;
    for (int i = 0; i < count; i++) {
        v->operands[i] = operands[i];
        v->is_vector |= operands[i]->is_vector;
        v->stage = (int)vb_max(v->stage, operands[i]->stage);
    }
    return v;
}

/* v, as a vector if the other is one, and known no sooner. */
vb_value *vb_level_with(vb_program *program, vb_token token, vb_value *v, const vb_value *other)
{
    if (v->is_vector >= other->is_vector && v->stage >= other->stage)
        return v;
    vb_value *copy = vb_operate(program, token, VB_STEP_COPY, 1, &v);
    copy->is_vector |= other->is_vector;
    copy->stage = (int)vb_max(v->stage, other->stage);
    return copy;
}

vb_components vb_complex(vb_program *program, vb_token token, vb_value *re, vb_value *im)
{
    re = vb_level_with(program, token, re, im);
    return (vb_components){re, vb_level_with(program, token, im, re)};
}

static vb_opcode rounding_to(const vb_program *program, const vb_variable *variable)
{
    const vb_format format = program->parameters[variable->argument].format;
    if (format == VB_AS_HALF)
        return VB_STEP_TO_HALF;
    if (format == VB_AS_BFLOAT16)
        return VB_STEP_TO_BFLOAT16;
    return VB_STEP_TO_FLOAT;
}

static vb_value *read_component(vb_program *program, vb_token token, vb_variable *variable, int component)
{
    vb_content *content = &variable->content[component];
    if (variable->is_vector || !content->value) {
        vb_value *v = add_value(program, token, variable->is_vector ? VB_VECTOR_NAME : VB_SCALAR_ARGUMENT);
        v->variable = variable;
        v->component = component;
        v->is_vector = variable->is_vector;
        if (v->is_vector)
            return v;
        content->value = v;
    }
    if (content->needs_rounding)
        content->value = vb_operate(program, token, rounding_to(program, variable), 1, &content->value);
    content->needs_rounding = false;
    return content->value;
}

vb_components vb_read_variable(vb_program *program, vb_token token, vb_variable *variable)
{
    vb_value *re = read_component(program, token, variable, 0);
    return (vb_components){re, variable->is_complex ? read_component(program, token, variable, 1) : NULL};
}

/* A later pass finds a vector in memory, where the earlier ones left it. */
static vecblas_status find_vector(vb_program *program, vb_value *name)
{
    vb_variable *variable = name->variable;
    const bool is_temporary = variable->argument < 0;
    if (is_temporary && variable->pass != name->pass)
        return VB_REFUSE_TOKEN(&program->text, name->token,
                               "this vector temporary was made in pass %d, and this is pass %d, which began where a "
                               "reduction's result was needed: use it before that, compute it again, or declare it",
                               variable->pass + 1, name->pass + 1);
    vb_content *contents =
        is_temporary ? variable->content : &program->vectors[name->pass][program->parameters[variable->argument].place];
    vb_content *content = &contents[name->component];
    name->operands[0] = content->value;
    if (!content->value) {
        name->origin = VB_VECTOR_INPUT;
        content->value = name;
    } else if (content->needs_rounding) {
        name->origin = VB_COMPUTED;
        name->op = rounding_to(program, variable);
        content->value = name;
    } else {
        name->origin = VB_ALIAS;
    }
    content->needs_rounding = false;
    return VB_OK;
}

/* Gives a pass to `last`, and to the vectors from `first` on that have none. */
static vecblas_status assign_pass(vb_program *program, vb_value *first, vb_value *last)
{
    const int pass = (int)vb_max(program->pass, last->stage);
    if (pass == VB_FORMULA_PASSES)
        return VB_REFUSE_TOKEN(&program->text, last->token, "this needs more than the limit of %d passes",
                               VB_FORMULA_PASSES);
    program->last_pass = (int)vb_max(program->last_pass, pass);
    for (vb_value *v = first; v < program->values_end; v++) {
        if (!v->is_vector || v->pass >= 0)
            continue;
        v->pass = pass;
        if (v->origin == VB_VECTOR_NAME)
            VB_TRY(find_vector(program, v));
    }
    return VB_OK;
}

vecblas_status vb_add_reduction(vb_program *program, vb_value *first, vb_value *reduction)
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
    reduction->stage = reduction->pass + 1;
    return VB_OK;
}

static vb_value *add_store(vb_program *program, vb_token token, vb_variable *target, int component, vb_value *value)
{
    vb_value *store = vb_operate(program, token, VB_STEP_STORE, 1, &value);
    store->variable = target;
    store->component = component;
    store->is_vector = target->is_vector;
    return store;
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
    return VB_OK;
}

static vecblas_status assign_argument(vb_program *program, vb_token token, vb_variable *target, vb_value *first,
                                      vb_components value)
{
    vb_parameter *parameter = &program->parameters[target->argument];
    VB_TRY(check_assignable(program, token, parameter, value));
    if (parameter->is_complex && !value.im)
        value = vb_complex(program, token, value.re, vb_constant(program, token, 0));
    parameter->is_written = true;
    const bool is_narrower = parameter->format < (program->in_double ? VB_AS_DOUBLE : VB_AS_FLOAT);
    for (int component = 0; component < vb_components_of(parameter); component++) {
        vb_value *v = component ? value.im : value.re, *store = add_store(program, token, target, component, v);
        if (parameter->is_vector)
            VB_TRY(assign_pass(program, first, store));
        vb_content *contents =
            parameter->is_vector ? &program->vectors[store->pass][parameter->place] : target->content;
        contents[component] = (vb_content){vb_resolve_alias(v), store, is_narrower};
    }
    return VB_OK;
}

/* A vector's store is never run. It only finds the pass. */
static vecblas_status assign_temporary(vb_program *program, vb_token token, vb_variable *target, vb_value *first,
                                       vb_components value)
{
    target->is_vector = value.re->is_vector;
    target->is_complex = value.im;
    if (target->is_vector) {
        vb_value *store = add_store(program, token, target, 0, value.re);
        VB_TRY(assign_pass(program, first, store));
        target->pass = store->pass;
    }
    target->content[0] = (vb_content){vb_resolve_alias(value.re)};
    target->content[1] = (vb_content){vb_resolve_alias(value.im)};
    return VB_OK;
}

vecblas_status vb_assign(vb_program *program, vb_token token, vb_variable *target, vb_value *first, vb_components value)
{
    if (target->argument >= 0)
        VB_TRY(assign_argument(program, token, target, first, value));
    else
        VB_TRY(assign_temporary(program, token, target, first, value));
    program->pass = program->last_pass;
    return VB_OK;
}
