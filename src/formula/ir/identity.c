/* The hash by which ranks tell that they run the same formula. */
#include "core/hash.h"
#include "formula/formula.h"

static void identify(vecblas_formula f, uint64_t fact) { f->identity = vb_hashed(f->identity, fact); }

void vb_identify(vecblas_formula f)
{
    identify(f, (uint64_t)f->parameter_count); /* so that no two formulas give the same run of facts */
    for (const vb_parameter *p = f->parameters; p < f->parameters + f->parameter_count; p++)
        identify(f, p->format << 4 | p->is_vector << 3 | p->on_host << 2 | p->is_complex << 1 | p->is_written);
    for (const vb_value *v = f->values; v < f->values + f->value_count; v++) {
        uint64_t operands;
        memcpy(&operands, v->operands, sizeof operands);
        identify(f, (uint64_t)v->op << 32 | (uint64_t)v->which << 8 | v->pass);
        identify(f, v->op == VB_DO_CONSTANT ? v->bits : operands);
    }
}
