/* Statements take effect in order, and each lands in the first pass that has what it needs. */
#include "formula/values.h"

static vb_value *add_value(vb_meaning *m, vb_word word, vb_origin origin)
{
    *m->values_end = (vb_value){origin, .word = word, .pass = -1};
    return m->values_end++;
}

vb_value *vb_constant(vb_meaning *m, vb_word word, double x)
{
    vb_value *v = add_value(m, word, VB_CONSTANT_VALUE);
    v->constant = x;
    return v;
}

vb_value *vb_operate(vb_meaning *m, vb_word word, vb_opcode op, int count, vb_value *const *operands)
{
    vb_value *v = add_value(m, word, VB_COMPUTED);
    v->op = op;
    for (int i = 0; i < count; i++) {
        v->operands[i] = operands[i];
        v->is_vector |= operands[i]->is_vector;
        v->stage = (int)vb_max(v->stage, operands[i]->stage);
    }
    return v;
}

static vb_opcode rounding_to(const vb_meaning *m, const vb_variable *variable)
{
    const vb_format format = m->parameters[variable->argument].format;
    return format == VB_AS_HALF ? VB_STEP_TO_HALF : format == VB_AS_BFLOAT16 ? VB_STEP_TO_BFLOAT16 : VB_STEP_TO_FLOAT;
}

vb_value *vb_read_variable(vb_meaning *m, vb_word word, vb_variable *variable)
{
    vb_content *content = &variable->content;
    if (variable->is_vector || !content->value) {
        vb_value *v = add_value(m, word, variable->is_vector ? VB_VECTOR_NAME : VB_SCALAR_ARGUMENT);
        v->variable = variable;
        v->is_vector = variable->is_vector;
        if (v->is_vector)
            return v;
        content->value = v;
    }
    if (content->needs_rounding)
        content->value = vb_operate(m, word, rounding_to(m, variable), 1, &content->value);
    content->needs_rounding = false;
    return content->value;
}

/* A later pass finds a vector in memory, where the earlier ones left it. */
static vecblas_status find_vector(vb_meaning *m, vb_value *name)
{
    vb_variable *variable = name->variable;
    const bool is_temporary = variable->argument < 0;
    if (is_temporary && variable->pass != name->pass)
        return VB_REFUSE_WORD(&m->text, name->word,
                              "this vector temporary was made in pass %d, and this is pass %d, which began where a "
                              "reduction's result was needed: use it before that, compute it again, or declare it",
                              variable->pass + 1, name->pass + 1);
    vb_content *content =
        is_temporary ? &variable->content : &m->vectors[name->pass][m->parameters[variable->argument].place];
    name->origin = !content->value ? VB_VECTOR_INPUT : content->needs_rounding ? VB_COMPUTED : VB_SAME_VALUE;
    name->operands[0] = content->value;
    if (name->origin == VB_COMPUTED)
        name->op = rounding_to(m, variable);
    if (name->origin != VB_SAME_VALUE)
        content->value = name;
    content->needs_rounding = false;
    return VB_OK;
}

/* Gives a pass to `last`, and to the vectors from `first` on that have none. */
static vecblas_status place(vb_meaning *m, vb_value *first, vb_value *last)
{
    const int pass = (int)vb_max(m->pass, last->stage);
    if (pass == VB_FORMULA_PASSES)
        return VB_REFUSE_WORD(&m->text, last->word, "this needs more than the limit of %d passes", VB_FORMULA_PASSES);
    m->last_pass = (int)vb_max(m->last_pass, pass);
    for (vb_value *v = first; v < m->values_end; v++) {
        if (!v->is_vector || v->pass >= 0)
            continue;
        v->pass = pass;
        if (v->origin == VB_VECTOR_NAME)
            VB_TRY(find_vector(m, v));
    }
    return VB_OK;
}

vecblas_status vb_reduce(vb_meaning *m, vb_value *first, vb_value *reduction)
{
    if (!reduction->is_vector)
        return VB_REFUSE_WORD(&m->text, reduction->word, "a reduction needs a vector, and this has only scalars");
    VB_TRY(place(m, first, reduction));
    if (m->reductions[reduction->pass]++ == VB_FORMULA_REDUCTIONS)
        return VB_REFUSE_WORD(&m->text, reduction->word, "this passes the limit of %d reductions in a pass",
                              VB_FORMULA_REDUCTIONS);
    reduction->is_vector = false;
    reduction->stage = reduction->pass + 1;
    return VB_OK;
}

vecblas_status vb_assign(vb_meaning *m, vb_word word, vb_variable *target, vb_value *first, vb_value *value)
{
    const bool is_argument = target->argument >= 0;
    vb_parameter *p = &m->parameters[is_argument ? target->argument : 0];
    if (is_argument && p->on_host)
        return VB_REFUSE_WORD(&m->text, word, "a scalar that is declared host is only an input");
    if (is_argument && !p->is_vector && value->is_vector)
        return VB_REFUSE_WORD(&m->text, word, "a vector is assigned to this scalar: reduce it, or declare %.*s[]",
                              VB_SHOWN(word));
    vb_content assigned = {value, NULL, is_argument && p->format < (m->in_double ? VB_AS_DOUBLE : VB_AS_FLOAT)};
    vb_content *content = &target->content;
    target->is_vector = is_argument ? p->is_vector : value->is_vector;
    if (target->is_vector || is_argument) {
        assigned.store = vb_operate(m, word, VB_STEP_STORE, 1, &value);
        assigned.store->variable = target;
        assigned.store->is_vector = target->is_vector;
    }
    if (target->is_vector) {
        VB_TRY(place(m, first, assigned.store));
        target->pass = assigned.store->pass;
        assigned.value = vb_itself(value);
        content = is_argument ? &m->vectors[target->pass][p->place] : content;
    }
    if (is_argument)
        p->is_written = true;
    *content = assigned;
    m->pass = m->last_pass;
    return VB_OK;
}
