/* What the tests of the SUNDIALS vector share. The back end comes from the environment. */
#ifndef COMMON_H
#define COMMON_H

#include <math.h>
#include <nvector/nvector_serial.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <vecblas/sundials.h>

#include <cmocka.h>

#define ok(call) assert_int_equal(call, 0)

extern vecblas_handle handle;
extern SUNContext context;
extern char last_message[512]; /* that the context's handler got */

int test_operations(void);
int test_solvers(void);
int test_vector(void);

#endif
