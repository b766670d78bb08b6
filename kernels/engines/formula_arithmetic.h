/* What the steps of VB_ARITHMETIC compute, for every engine. */
#ifndef VB_ENGINES_FORMULA_ARITHMETIC_H
#define VB_ENGINES_FORMULA_ARITHMETIC_H

#include "steps.h"
#include "sums/highest.h"
#include "types/convert.h"

VB_FN real compute(vb_opcode op, real a, real b, real c)
{
    switch (op) {
    case VB_STEP_ADD: return a + b;
    case VB_STEP_SUB: return a - b;
    case VB_STEP_SUB_FROM: return b - a;
    case VB_STEP_MUL: return a * b;
    case VB_STEP_DIV: return a / b;
    case VB_STEP_ADD_PRODUCT: return a + b * c; /* these six round twice, and only save a step */
    case VB_STEP_SUB_PRODUCT: return a - b * c;
    case VB_STEP_FROM_PRODUCT: return b * c - a;
    case VB_STEP_MUL_ADD: return a * b + c;
    case VB_STEP_MUL_SUB: return a * b - c;
    case VB_STEP_MUL_FROM: return c - a * b;
    case VB_STEP_FMA: return fma(a, b, c);
    case VB_STEP_ADD_FUSED: return fma(b, c, a);
    case VB_STEP_NEG: return -a;
    case VB_STEP_ABS: return fabs(a);
    case VB_STEP_SQUARE: return a * a;
    case VB_STEP_SQRT: return sqrt(a);
    case VB_STEP_MIN: return extreme(false, a, b);
    case VB_STEP_MAX: return extreme(true, a, b);
    case VB_STEP_COPYSIGN: return isnan(b) ? fabs(a) : copysign(a, b); /* a NaN's sign differs between machines */
    case VB_STEP_LESS: return a < b ? 1 : 0;
    case VB_STEP_AT_MOST: return a <= b ? 1 : 0;
    case VB_STEP_MORE: return a > b ? 1 : 0;
    case VB_STEP_AT_LEAST: return a >= b ? 1 : 0;
    case VB_STEP_EQUAL: return a == b ? 1 : 0;
    case VB_STEP_UNEQUAL: return a != b ? 1 : 0;
    case VB_STEP_AND: return a != 0 && b != 0 ? 1 : 0;
    case VB_STEP_OR: return a != 0 || b != 0 ? 1 : 0;
    case VB_STEP_NOT: return a == 0 ? 1 : 0;
    case VB_STEP_SELECT: return a != 0 ? b : c;
    case VB_STEP_ISNAN: return isnan(a) ? 1 : 0;
    case VB_STEP_ISFINITE: return fabs(a) <= REAL_MAX ? 1 : 0;
    case VB_STEP_TO_HALF: return decode(VB_AS_HALF, encode(VB_AS_HALF, a));
    case VB_STEP_TO_BFLOAT16: return decode(VB_AS_BFLOAT16, encode(VB_AS_BFLOAT16, a));
    case VB_STEP_TO_FLOAT: return decode(VB_AS_FLOAT, encode(VB_AS_FLOAT, a));
    case VB_STEP_COPY: return a;
    case VB_STEP_BROADCAST: return b;
    case VB_STEP_INDEX:
    case VB_STEP_CALL:
    case VB_STEP_QUOTIENT_RE:
    case VB_STEP_QUOTIENT_IM:
    case VB_STEP_END:
    case VB_STEP_STORE:
    case VB_STEP_SUM:
    case VB_STEP_SUM_OF_SQUARES:
    case VB_STEP_DOT:
    case VB_STEP_NRM2:
    case VB_STEP_MAXVAL:
    case VB_STEP_DOT_PAIR:
    case VB_STEP_NRM2_PAIR: break;
    }
    return a;
}

#endif
