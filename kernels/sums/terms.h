/* What an exact sum adds up. An element has several terms, and each is a real or the product of two. */
#ifndef VB_SUMS_TERMS_H
#define VB_SUMS_TERMS_H

#include "types/pack.h"

typedef struct {
    real x, y;
} factor_pair;

typedef struct {
    factor_pair (*at)(const element *v, int term); /* `term` may not be constant, and registers have no index */
    int sums, in_each;                             /* the terms of the result's first real come first */
    bool are_products, takes_root;
} exact_terms;

VB_FN factor_pair factors_of(real x, real y)
{
    const factor_pair f = {x, y};
    return f;
}

VB_FN real component_of(element x, int c) { return c ? x.component[COMPONENTS - 1] : x.component[RE]; }

/* As add_product has them. */
VB_FN factor_pair term_of_product(element x, element y, int term)
{
    return factors_of(term == 1 ? -component_of(x, IM) : component_of(x, term & 1),
                      component_of(y, term == 1 || term == 2));
}

VB_FN exact_terms terms_of(factor_pair (*at)(const element *v, int term), int sums, int in_each, bool are_products)
{
    const exact_terms k = {at, sums, in_each, are_products, false};
    return k;
}

#endif
