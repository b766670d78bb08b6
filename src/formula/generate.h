/* A formula as C text, for the engines of kernels/engines/compiled.h. */
#ifndef VB_FORMULA_GENERATE_H
#define VB_FORMULA_GENERATE_H

#include "formula/formula.h"

/* Each form is compiled by itself, with the kernels for every n. */
typedef struct {
    vb_formula_use use;
    bool exact;
} vb_form;

/* The passes' own kernels come first. The others' numbers are -1 for those that the form lacks. */
typedef struct {
    int passes, teams, held, flat, count;
} vb_kernel_list;

static inline vb_kernel_list vb_kernels_of(const struct vecblas_formula_code *f, vb_form form)
{
    const bool is_batch = form.use == VB_IN_BATCH;
    const bool joins_passes = f->pass_count > 1 && form.use != VB_ACROSS_RANKS;
    const bool holds = joins_passes && f->may_be_held && !form.exact;
    const bool closes = form.use == VB_ACROSS_RANKS && f->passes[f->pass_count - 1].facts->reductions;
    vb_kernel_list list = {is_batch ? 0 : f->pass_count + closes};
    list.count = list.passes;
    list.teams = is_batch || (joins_passes && !holds) ? list.count++ : -1;
    list.held = holds ? list.count++ : -1;
    list.flat = is_batch && f->flat_depth ? list.count++ : -1;
    return list;
}

/* The text follows from the formula's steps and constants alone, and has nothing that the user wrote. The caller frees
 * it. NULL if there is no memory. */
char *vb_generate(const struct vecblas_formula_code *f, vb_form form);

#endif
