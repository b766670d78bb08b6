/* What each routine should give: the manual's formulas in a plain loop, and sums in quadruple precision. */
#ifndef ORACLE_H
#define ORACLE_H

#include "big.h"
#include "routines.h"

#include <float.h>

#if LDBL_MANT_DIG >= 113
typedef long double quad;
#else
__extension__ typedef __float128 quad;
#endif

typedef struct {
    quad part[2]; /* the true result */
    quad mass[2]; /* the sum of the terms' magnitudes, which scales the error allowed */
    int64_t index;
    big_sum exact[2]; /* if sums_are_exact; for nrm2, the square */
} true_result;

extern bool sums_are_exact;

/* Runs one member of the call on host memory. Complex quotients are rounded from higher precision. */
true_result oracle(const routine_row *r, const arguments *a, int64_t member);

/* Whether `result` is the true one, as if formed in twice the working precision and rounded once; or if
 * sums_are_exact, formed with no error. */
bool result_is_right(const routine_row *r, int64_t n, true_result truth, const void *result);

#endif
