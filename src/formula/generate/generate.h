/* A formula's kernels, as C text that includes the headers of kernels/formula/. */
#ifndef VB_FORMULA_GENERATE_GENERATE_H
#define VB_FORMULA_GENERATE_GENERATE_H

#include "formula/formula.h"

static inline int vb_kernel_count(const struct vecblas_formula_code *f, vb_form form)
{
    switch (form) {
    case VB_FORM_PASSES: return f->pass_count;
    case VB_FORM_RANKS: return f->pass_count + (f->passes[f->pass_count - 1].sums.count > 0);
    case VB_FORM_FLAT: return 1 + (f->assigned != 0);
    case VB_FORM_SHORT:
    case VB_FORM_TEAMS:
    case VB_FORMS: break;
    }
    return 1;
}

/* The text follows from the formula's table alone, and has nothing that the user wrote. The caller frees it. NULL if
 * there is no memory. */
char *vb_generate(const struct vecblas_formula_code *f, vb_variant variant);

#endif
