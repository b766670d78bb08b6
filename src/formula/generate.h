/* A formula as C text, for kernels/engines/formula_compiled.h. */
#ifndef VB_FORMULA_GENERATE_H
#define VB_FORMULA_GENERATE_H

#include "formula/formula.h"

/* A kernel for each pass, and across ranks for the closing pass too. The text follows from the formula's steps and
 * constants alone, and has nothing that the user wrote. The caller frees it. NULL if there is no memory. */
char *vb_generate(const struct vecblas_formula_code *f, bool exact, bool across_ranks);

static inline int vb_kernel_count(const struct vecblas_formula_code *f, bool across_ranks)
{
    return f->pass_count + (across_ranks && f->passes[f->pass_count - 1].facts->reductions);
}

int vb_vector_weight(const vb_pass *pass);
int vb_compiled_depth(const struct vecblas_formula_code *f, const vb_pass *pass);

#endif
