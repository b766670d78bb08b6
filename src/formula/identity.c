/* The hash by which ranks tell that they run the same formula. */
#include "core/hash.h"
#include "formula/formula.h"

/* In halves: given whole words, vb_hashed lets one word's sign bit cancel two bits of the next. */
static void identify(vecblas_formula f, uint64_t fact)
{
    f->identity = vb_hashed(vb_hashed(f->identity, (uint32_t)fact), fact >> 32);
}

/* Each list follows its length, so that no two formulas give the same run of facts. */
static void identify_declarations(vecblas_formula f)
{
    identify(f, (uint64_t)f->parameter_count);
    for (int i = 0; i < f->parameter_count; i++) {
        const vb_parameter *p = &f->parameters[i];
        identify(f, p->format);
        identify(f, p->is_vector);
        identify(f, p->on_host);
        identify(f, p->is_complex);
        identify(f, p->is_written);
    }
}

/* The instructions hold the steps and the constants. The facts began as zeros, their padding too. */
static void identify_pass(vecblas_formula f, const vb_pass *pass)
{
    const int instructions = pass->facts->length;
    identify(f, pass->facts->vectors);
    for (int i = 0; i < pass->facts->vectors; i++)
        identify(f, pass->vectors[i]);
    identify(f, (uint64_t)instructions);
    for (const uint64_t *word = (const uint64_t *)pass->facts; word < vb_instructions_of(pass) + instructions; word++)
        identify(f, *word);
}

void vb_identify(struct vecblas_formula_code *f)
{
    identify_declarations(f);
    for (int i = 0; i <= f->pass_count; i++)
        identify_pass(f, &f->passes[i]);
}
