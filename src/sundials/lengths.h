/* Which operand gives a linear sum its length. In SUNDIALS' serial vector that depends on the factors. */
#ifndef VB_SUNDIALS_LENGTHS_H
#define VB_SUNDIALS_LENGTHS_H

#include "call.h"

static inline bool vb_sum_has_length_of_y(double a, double b, bool into_x, bool into_y)
{
    if (b == 1 && into_y)
        return false;
    if (a == 1)
        return into_x || (b != 1 && b != -1);
    return a == -1;
}

/* For z = a x + b y. */
static inline N_Vector vb_leader_of_sum(double a, N_Vector x, double b, N_Vector y, N_Vector z)
{
    return vb_sum_has_length_of_y(a, b, z == x, z == y) ? y : x;
}

/* For `count` such sums, which all have one length. */
static inline N_Vector vb_leader_of_sums(int count, double a, N_Vector *x, double b, N_Vector *y, N_Vector *z)
{
    if (count == 1)
        return vb_leader_of_sum(a, x[0], b, y[0], z[0]);
    if (vb_sum_has_length_of_y(a, b, z == x, z == y))
        return y[0];
    const bool is_special = b == 1 || b == -1 || a == b || a == -b;
    return is_special ? x[0] : z[0];
}

#endif
