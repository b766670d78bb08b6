/* The functions of formulas. */
#ifndef VB_FUNCTIONS_LIST_H
#define VB_FUNCTIONS_LIST_H

#include "portable.h"

/* Each is `name_of`, in the file of its name. A row has:
 *   - its number of operands;
 *   - roughly its number of instructions;
 *   - a test for the operands that are easy, and a form of the function that takes only those and has no branch. */
/* clang-format off */
#define VB_NAMED_FUNCTIONS(ROW) \
    ROW(exp,   1, 25, always, exp_of) \
    ROW(expm1, 1, 35, always, expm1_of) \
    ROW(log,   1, 35, always, log_of) \
    ROW(log1p, 1, 35, always, log1p_of) \
    ROW(pow,   2, 130, always, pow_of) \
    ROW(sin,   1, 45, is_modest_angle, sin_of_modest) \
    ROW(cos,   1, 45, is_modest_angle, cos_of_modest) \
    ROW(tanh,  1, 50, always, tanh_of) \
    ROW(atan2, 2, 60, always, atan2_of) \
    ROW(hypot, 2, 35, always, hypot_of) \
    ROW(floor, 1, 8, always, floor_of) \
    ROW(ceil,  1, 8, always, ceil_of) \
    ROW(rint,  1, 5, always, rint_of) \
    ROW(trunc, 1, 10, always, trunc_of) \
    ROW(fmod,  2, 25, is_modest_quotient, fmod_of_modest) \
    ROW(log2,  1, 40, always, log2_of) \
    ROW(log10, 1, 40, always, log10_of) \
    ROW(tan,   1, 50, is_modest_angle, tan_of_modest) \
    ROW(asin,  1, 35, always, asin_of) \
    ROW(acos,  1, 35, always, acos_of) \
    ROW(atan,  1, 40, always, atan_of) \
    ROW(sinh,  1, 40, always, sinh_of) \
    ROW(cosh,  1, 40, always, cosh_of) \
    ROW(erf,   1, 65, always, erf_of) \
    ROW(erfc,  1, 80, always, erfc_of)

/* The steps of complex functions, which a text cannot name. */
#define VB_COMPLEX_STEPS(ROW) \
    ROW(cexp_size,     1, 30, always, cexp_size_of) \
    ROW(cexp_re,       2, 8, always, cexp_re_of) \
    ROW(cexp_im,       2, 8, always, cexp_im_of) \
    ROW(csqrt_larger,  2, 55, always, csqrt_larger_of) \
    ROW(csqrt_smaller, 2, 15, always, csqrt_smaller_of) \
    ROW(clog_re,       2, 85, always, clog_re_of)
/* clang-format on */

#define VB_FUNCTIONS(ROW) VB_NAMED_FUNCTIONS(ROW) VB_COMPLEX_STEPS(ROW)

#define VB_FUNCTION_ENUM(name, ...) VB_FUNCTION_##name,
typedef enum { VB_FUNCTIONS(VB_FUNCTION_ENUM) VB_FUNCTION_COUNT } vb_function;

#endif
