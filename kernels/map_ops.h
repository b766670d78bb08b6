/* What each element-wise operation does to one element of its vectors. */
#ifndef VB_MAP_OPS_H
#define VB_MAP_OPS_H

#include "memory.h"

/* Zero and identity scalars spare vectors, whatever those hold. */
VB_FN vb_access access_of(vb_op op, const scalars *k)
{
    vb_access all = {vb_ops[op].reads, vb_ops[op].writes}, none = {0, 0};
    bool zero = vb_ops[op].scalar[0] == VB_REAL ? real_is_zero(k->at[0]) : is_zero(first_scalar(k));
    switch (op) {
    case VB_OP_scal: return VB_COMPLEX && k->at[RE] == 1 && real_is_zero(k->at[IM]) ? none : all;
    case VB_OP_axpy: return zero ? none : all;
    case VB_OP_rotm: return k->at[0] == -2 ? none : all;
    case VB_OP_axpby:
    case VB_OP_waxpby: all.reads = (zero ? 0 : VB_X) | (is_zero(second_scalar(k)) ? 0 : VB_Y); return all;
    case VB_OP_axpy_dot:
        all.reads = zero ? VB_Y | VB_W : VB_XYW;
        all.writes = zero ? 0 : VB_Y;
        return all;
    default: return vb_ops[op].divides && zero ? none : all;
    }
}

VB_FN void swap(element *x, element *y)
{
    element was_x = *x;
    *x = *y;
    *y = was_x;
}

/* The minus goes on s: gcc folds one on an fma's result into the fma, which changes the sign of a zero. */
VB_FN void rot(real c, element s, element *x, element *y)
{
    element was_x = *x;
    *x = times_real_plus(c, was_x, times(s, *y));
    *y = times_real_plus(c, *y, times(times_real(-1, conjugate(s)), was_x));
}

VB_FN void rot_real(real c, real s, element *x, element *y)
{
    element was_x = *x;
    *x = times_real_plus(c, was_x, times_real(s, *y));
    *y = times_real_plus(c, *y, times_real(-s, was_x));
}

/* param is flag, h11, h21, h12, h22. The flag says which entries are implied ones. */
VB_FN void rotm(const real *param, real *x, real *y)
{
    const real flag = param[0], u = *x, v = *y;
    const bool off_diagonal = flag <= 0, diagonal = flag != 0;
    *x = fma(diagonal ? param[1] : 1, u, (off_diagonal ? param[3] : 1) * v);
    *y = fma(off_diagonal ? param[2] : -1, u, (diagonal ? param[4] : 1) * v);
}

VB_FN real div_saturate(real x, real divisor)
{
    real q = x / divisor;
    return fabs(q) > REAL_MAX ? copysign((real)REAL_MAX, q) : q;
}

VB_FN real div_threshold(real x, real divisor)
{
    if (fabs(divisor) < REAL_EPSILON)
        return x == 0 ? 0 : x > 0 ? REAL_MAX : -REAL_MAX;
    return fabs(x) > REAL_MAX / 2 ? copysign((real)REAL_MAX, x) : x / divisor;
}

VB_FN element axpby(const scalars *k, unsigned reads, const element *x, const element *y)
{
    if (reads == VB_XY)
        return times_plus(first_scalar(k), *x, times(second_scalar(k), *y));
    if (reads == VB_X)
        return times(first_scalar(k), *x);
    return reads == VB_Y ? times(second_scalar(k), *y) : from_real(0);
}

VB_FN void apply(vb_op op, const scalars *k, vb_access access, element *x, element *y, element *w)
{
    switch (op) {
    case VB_OP_swap: swap(x, y); break;
    case VB_OP_copy: *y = *x; break;
    case VB_OP_scal: *x = access.writes ? times(first_scalar(k), *x) : *x; break;
    case VB_OP_scal_real: *x = times_real(k->at[0], *x); break;
    case VB_OP_axpy: *y = times_plus(first_scalar(k), *x, *y); break;
    case VB_OP_rot: rot(k->at[0], second_scalar(k), x, y); break;
    case VB_OP_rot_real: rot_real(k->at[0], k->at[VB_SECOND_SCALAR], x, y); break;
    case VB_OP_rotm: rotm(k->at, x->part, y->part); break;
    case VB_OP_div: *x = over(*x, first_scalar(k)); break;
    case VB_OP_div_real: *x = over_real(*x, k->at[0]); break;
    case VB_OP_div_saturate: x->part[RE] = div_saturate(x->part[RE], k->at[0]); break;
    case VB_OP_div_threshold: x->part[RE] = div_threshold(x->part[RE], k->at[0]); break;
    case VB_OP_fill: *x = first_scalar(k); break;
    case VB_OP_axpby: *y = axpby(k, access.reads, x, y); break;
    case VB_OP_waxpby: *w = axpby(k, access.reads, x, y); break;
    case VB_OP_vmul: *w = times(*x, *y); break;
    case VB_OP_vdiv: *w = over(*x, *y); break;
    default: break;
    }
}

/* Which assignment stands when x and y are the same vector: the one that BLAS's loop makes last. */
VB_FN bool assigns_x_last(vb_op op) { return op == VB_OP_rot || op == VB_OP_rot_real; }

#endif
