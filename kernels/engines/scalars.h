/* An operation's scalars, in registers. */
#ifndef VB_ENGINES_SCALARS_H
#define VB_ENGINES_SCALARS_H

#include "types/pack.h"

typedef struct {
    real at[VB_SCALAR_REALS];
    bool takes_zero;
} scalars;

VB_FN element scalar(const scalars *k, int s) { return element_at(k->at + s * VB_SCALAR_PITCH); }
VB_FN real real_scalar(const scalars *k, int s) { return k->at[s * VB_SCALAR_PITCH]; }

/* As scal has it, a complex 1 changes nothing. */
VB_FN element scaled(element by, element x)
{
    return VB_COMPLEX && by.component[RE] == 1 && by.component[COMPONENTS - 1] == 0 ? x : times(by, x);
}

VB_FN real real_of(bool are_stored, const void *reals, size_t i)
{
    return are_stored ? widen_real(((const stored_real *)reals)[i]) : ((const real *)reals)[i];
}

VB_FN scalars load_scalars_as(bool are_stored, const vb_op_info *info, const vb_scalars *given)
{
    scalars k = {{0}, given->takes_zero};
    VB_UNROLL
    for (int s = 0; s < VB_MAX_SCALARS; s++) {
        VB_UNROLL
        for (int i = s * VB_SCALAR_PITCH; i < VB_SCALAR_REALS; i++) {
            const size_t c = (size_t)(i - s * VB_SCALAR_PITCH);
            if (c < vb_reals_in(info->scalars[s].shape, COMPONENTS)) {
                k.at[i] = real_of(are_stored, given->d, (size_t)i);
                if (given->on_device)
                    k.at[i] = real_of(are_stored, given->at[s], c);
            }
        }
    }
    return k;
}

VB_FN scalars load_scalars(const vb_op_info *info, const vb_scalars *given)
{
    if (__builtin_expect(sizeof(stored_real) < sizeof(real) && info->takes_stored && given->are_stored, 0))
        return load_scalars_as(true, info, given);
    return load_scalars_as(false, info, given);
}

VB_FN vb_access access_of(const vb_op_info *info, const scalars *k)
{
    return vb_access_of(info, k->at, sizeof(real), COMPONENTS, k->takes_zero);
}

#endif
