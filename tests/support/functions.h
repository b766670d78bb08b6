/* For tests of formulas' functions. */
#ifndef FUNCTIONS_H
#define FUNCTIONS_H

#include "formulas.h"

/* Operands of that format, dense where the function's method is weakest. They are the same on every machine. */
void draw_operands(uint64_t *seed, const char *function, real_format format, double *x, double *y);

/* Through a formula of that format, on any back end. A function of one operand ignores y. */
void apply_function(vecblas_handle on, const char *function, real_format format, int64_t n, const double *x,
                    const double *y, double *results);

/* The same for a complex operand x + iy, and for exp, sqrt or log of it. */
void draw_complex_operand(uint64_t *seed, const char *function, real_format format, double *x, double *y);
void apply_complex_function(vecblas_handle on, const char *function, real_format format, int64_t n, const double *x,
                            const double *y, double *re, double *im);

/* Of their bits. All NaNs count as one. */
uint64_t digest_of(int64_t n, const double *x);

#endif
