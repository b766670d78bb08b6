/* (x, y) = H (x, y). param is flag, h11, h21, h12, h22, and the flag says which entries are implied ones. */
#ifndef VB_OPS_ROTM_H
#define VB_OPS_ROTM_H

#include "operation.h"

#define VB_TYPES_rotm VB_ALL_REAL_TYPES
#define VB_PATHS_rotm(P, op) VB_MAP(P, op) VB_SERIAL(P, op)
VB_CONSTANT vb_op_info rotm_info = {
    .vectors = {"x", "y"},
    .reads = VB_X | VB_Y,
    .writes = VB_X | VB_Y,
    .scalars = {{.name = "param", .shape = VB_FIVE_REALS, .when = VB_MINUS_TWO, .cancels = true}},
    .takes_stored = true,
};

#if defined(VB_TYPE) && !VB_COMPLEX
#include "engines/map_op.h"

/* Through the bits, since a CPU's compiler would put a branch in the loop, and then make no vectors of it. */
VB_FN real entry(bool is_given, real given, real implied)
{
    real_bits bits[2];
    memcpy(&bits[0], &given, sizeof given);
    memcpy(&bits[1], &implied, sizeof implied);
    bits[0] = bits[1] ^ ((bits[0] ^ bits[1]) & -(real_bits)is_given);
    memcpy(&given, &bits[0], sizeof given);
    return given;
}

VB_FN void rotm_step(const scalars *k, unsigned reads, element *v)
{
    const real *param = k->at, x = v[X].component[RE], y = v[Y].component[RE];
    const bool off_diagonal = param[0] <= 0, diagonal = param[0] != 0;
    v[X].component[RE] = fma(entry(diagonal, param[1], 1), x, entry(off_diagonal, param[3], 1) * y);
    v[Y].component[RE] = fma(entry(off_diagonal, param[2], -1), x, entry(diagonal, param[4], 1) * y);
}

VB_FN map_op rotm_op(const vb_op_info *info) { return computing(info, rotm_step); }
#endif

#endif
