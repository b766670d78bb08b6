/* A formula's heavy steps on a CPU, over a piece of the vectors. */
#ifndef VB_HOST_ENGINES_FORMULA_HEAVY_H
#define VB_HOST_ENGINES_FORMULA_HEAVY_H

#include "formula/arithmetic.h"
#include "host/engines/map.h"

/* A function's easy form has no branch, so its loop becomes vector instructions. False if some operand is not easy. */
#define EASY_LOOP(name, operands, weight, is_easy, easy_form) \
    static bool name##_if_easy(const real *a, const real *b, real *out, int64_t count) \
    { \
        real_bits hard = 0; \
        for (int64_t i = 0; i < count; i++) \
            hard |= !is_easy(a[i], b[i]); \
        if (hard) \
            return false; \
        INDEPENDENT \
        for (int64_t i = 0; i < count; i++) \
            out[i] = APPLY_##operands(easy_form, a[i], b[i]); \
        return true; \
    }
VB_FUNCTIONS(EASY_LOOP)

#define ITS_EASY_LOOP(name, ...) name##_if_easy,

/* `first` is the piece's place in the vectors. */
static void compute_heavy_piece(vb_opcode op, unsigned function, const real *const *x, real *out, int64_t first,
                                int64_t count)
{
    static bool (*const easy_loops[])(const real *, const real *, real *, int64_t) = {VB_FUNCTIONS(ITS_EASY_LOOP)};
    if (op == VB_DO_CALL && easy_loops[function](x[0], x[1], out, count))
        return;
    for (int64_t i = 0; i < count; i++) {
        if (op == VB_DO_INDEX)
            out[i] = (real)(first + i);
        else if (op == VB_DO_CALL)
            out[i] = call_function((vb_function)function, x[0][i], x[1][i]);
        else
            out[i] = quotient_component(op == VB_DO_QUOTIENT_IM, x[0][i], x[1][i], x[2][i], x[3][i]);
    }
}

#endif
