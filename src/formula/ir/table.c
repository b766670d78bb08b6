/* The operations' properties, and what a formula's table says of its passes. */
#include "formula/formula.h"

enum { REAL, TRUTH };

#define ARITHMETIC(name, operands, type, weight, expression) \
    [VB_DO_##name] = {#expression, operands, VB_COMPUTES, weight, type},

#define OPERANDS_1 "(a)"
#define OPERANDS_2 "(a, b)"
#define FUNCTION(name, operands, weight, ...) \
    {#name "_of" OPERANDS_##operands, operands, VB_COMPUTES, weight, .is_heavy = true},

const vb_properties *vb_properties_of(vb_opcode op, unsigned function)
{
    static const vb_properties functions[] = {VB_FUNCTIONS(FUNCTION)};
    static const vb_properties others[VB_OPCODES] = {
        [VB_DO_CONSTANT] = {NULL, 0, VB_IS_GIVEN},
        [VB_DO_ARGUMENT] = {NULL, 0, VB_IS_GIVEN},
        [VB_DO_LENGTH] = {NULL, 0, VB_IS_GIVEN},
        [VB_DO_LOAD] = {NULL, 0, VB_LOADS},
        [VB_DO_STORE] = {NULL, 1, VB_STORES},
        [VB_DO_ASSIGN] = {NULL, 1, VB_ASSIGNS},
        [VB_DO_COPY] = {"a", 1, VB_COMPUTES},
        [VB_DO_INDEX] = {"index()", 0, VB_COMPUTES, 1, .is_heavy = true},
        [VB_DO_QUOTIENT_RE] = {"quotient_of(a, b, c, d).re", 4, VB_COMPUTES, 40, .is_heavy = true},
        [VB_DO_QUOTIENT_IM] = {"quotient_of(a, b, c, d).im", 4, VB_COMPUTES, 40, .is_heavy = true},
        [VB_DO_SUM] = {"sum", 1, VB_REDUCES, 1, .kind = VB_KIND_SUM},
        [VB_DO_DOT] = {"dot", 2, VB_REDUCES, 1, .kind = VB_KIND_SUM},
        [VB_DO_DOT_PAIR] = {"dot_pair", 4, VB_REDUCES, 40, .is_heavy = true, .kind = VB_KIND_SUM},
        [VB_DO_NRM2] = {"nrm2", 1, VB_REDUCES, 1, .kind = VB_KIND_NORM},
        [VB_DO_NRM2_PAIR] = {"nrm2_pair", 2, VB_REDUCES, 40, .is_heavy = true, .kind = VB_KIND_NORM},
        [VB_DO_MAXVAL] = {"maxval", 1, VB_REDUCES, 1, .kind = VB_KIND_HIGHEST},
        [VB_DO_ARGMAX] = {"argmax", 1, VB_REDUCES, 4, .is_heavy = true, .kind = VB_KIND_ARGMAX},
        [VB_DO_COUNT] = {"count", 1, VB_REDUCES, 1, .is_heavy = true, .kind = VB_KIND_COUNT},
        VB_ARITHMETIC(ARITHMETIC)};
    return op == VB_DO_CALL ? &functions[function] : &others[op];
}

static void number_results(vecblas_formula f)
{
    for (int i = 0; i <= f->pass_count; i++) {
        vb_reductions *sums = &f->passes[i].sums;
        sums->first = f->result_count;
        for (vb_value *v = f->values; v < f->values + f->value_count; v++) {
            if (v->pass != i || vb_about(v)->role != VB_REDUCES)
                continue;
            sums->kinds |= (uint64_t)vb_about(v)->kind << VB_KIND_BITS * sums->count++;
            f->kinds |= vb_about(v)->kind;
            v->which = (uint16_t)f->result_count++;
        }
        f->most_reductions = (int)vb_max(f->most_reductions, sums->count);
    }
}

/* A vector is written whole, and read whole if either component is. */
static void note_use(vecblas_formula f, vb_value *v)
{
    vb_pass *pass = &f->passes[v->pass];
    switch (v->op) {
    case VB_DO_LOAD: {
        vb_parameter *p = &f->parameters[f->vector_owners[v->which]];
        p->is_read = true;
        p->last_read = (int)vb_max(p->last_read, v->pass);
        pass->inputs |= UINT64_C(1) << v->which;
        break;
    }
    case VB_DO_ARGUMENT:
        f->parameters[f->scalar_owners[v->which]].is_read = true;
        f->read |= 1U << v->which;
        break;
    case VB_DO_STORE: pass->outputs |= UINT64_C(1) << v->which; break;
    case VB_DO_ASSIGN: f->assigned |= 1U << v->which; break;
    case VB_DO_CONSTANT: v->which = (uint16_t)f->constant_count++; break;
    case VB_DO_INDEX: f->uses_index = true; break;
    case VB_DO_LENGTH: f->uses_length = true; break;
    default: break;
    }
}

/* The format in which a step holds its operands. */
static vb_format format_for(const struct vecblas_formula_code *f, const vb_value *v)
{
    switch (v->op) {
    case VB_DO_STORE: return f->parameters[f->vector_owners[v->which]].format;
    case VB_DO_ASSIGN: return f->parameters[f->scalar_owners[v->which]].format;
    case VB_DO_TO_HALF: return VB_AS_HALF;
    case VB_DO_TO_BFLOAT16: return VB_AS_BFLOAT16;
    case VB_DO_TO_FLOAT: return VB_AS_FLOAT;
    default: return vb_types[f->type].format;
    }
}

static bool passes_integer_on(const vb_value *v, int operand)
{
    const vb_opcode op = v->op;
    return !v->is_vector && (op == VB_DO_ADD || op == VB_DO_SUB || op == VB_DO_NEG || op == VB_DO_ABS ||
                             op == VB_DO_MIN || op == VB_DO_MAX || (op == VB_DO_SELECT && operand > 0));
}

static void note_integers(vecblas_formula f, vb_value *v)
{
    v->has_integer = vb_is_integer(v);
    for (int i = 0; i < vb_about(v)->operands; i++) {
        if (!f->values[v->operands[i]].has_integer)
            continue;
        v->has_integer |= passes_integer_on(v, i);
        if (vb_digits_of(format_for(f, v)) < vb_digits_of(f->integers_format))
            f->integers_format = format_for(f, v);
    }
}

void vb_summarise(vecblas_formula f)
{
    f->integers_format = VB_AS_INT64;
    number_results(f);
    for (vb_value *v = f->values; v < f->values + f->value_count; v++) {
        vb_pass *pass = &f->passes[v->pass];
        note_use(f, v);
        note_integers(f, v);
        *(v->is_vector ? &pass->weight : &pass->scalar_weight) += vb_about(v)->weight;
        pass->steps += vb_about(v)->weight > 0;
        f->is_heavy |= vb_about(v)->is_heavy;
    }
}
