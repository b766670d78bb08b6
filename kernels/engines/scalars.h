/* An operation's scalars, in registers. */
#ifndef VB_ENGINES_SCALARS_H
#define VB_ENGINES_SCALARS_H

#include "types/pack.h"

typedef struct {
    real at[VB_SCALAR_REALS];
} scalars;

VB_FN element scalar(const scalars *k, int s) { return element_at(k->at + s * VB_SCALAR_PITCH); }
VB_FN real real_scalar(const scalars *k, int s) { return k->at[s * VB_SCALAR_PITCH]; }

VB_FN scalars load_scalars(const vb_op_info *info, const vb_scalars *given)
{
    scalars k = {{0}};
    VB_UNROLL
    for (int s = 0; s < VB_MAX_SCALARS; s++) {
        VB_UNROLL
        for (int i = s * VB_SCALAR_PITCH; i < VB_SCALAR_REALS; i++) {
            const size_t part = (size_t)(i - s * VB_SCALAR_PITCH);
            if (part < vb_reals_in(info->scalars[s].shape, PARTS)) {
                const bool is_stored = sizeof(stored_real) < sizeof(real) && info->takes_stored && given->are_stored;
                k.at[i] = is_stored ? widen_real(((const stored_real *)given->d)[i]) : ((const real *)given->d)[i];
                if (given->on_device)
                    k.at[i] = is_stored ? widen_real(((const stored_real *)given->at[s])[part])
                                        : ((const real *)given->at[s])[part];
            }
        }
    }
    return k;
}

VB_FN vb_access access_of(const vb_op_info *info, const scalars *k)
{
    return vb_access_of(info, k->at, sizeof(real), PARTS);
}

#endif
