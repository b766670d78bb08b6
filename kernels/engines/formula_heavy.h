/* The arithmetic of heavy steps, out of line, so that a kernel has one copy of it. */
#ifndef VB_ENGINES_FORMULA_HEAVY_H
#define VB_ENGINES_FORMULA_HEAVY_H

#include "functions/all.h"
#include "steps.h"

VB_RARE real quotient_component(bool is_imaginary, real a, real b, real c, real d)
{
    const quotient q = quotient_of(a, b, c, d);
    return is_imaginary ? q.im : q.re;
}

/* For a call or a quotient. */
VB_FN real compute_heavy(unsigned op, unsigned function, real a, real b, real c, real d)
{
    if (op == VB_STEP_CALL)
        return call_function((vb_function)function, a, b);
    return quotient_component(op == VB_STEP_QUOTIENT_IM, a, b, c, d);
}

#endif
