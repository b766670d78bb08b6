/* The host back end's rival: the loop that one would write by hand, in working precision. */
#include "bench.h"

#include <complex.h>

#define T float
#define LOOP loop_s
#include "plain_loop.inc"

#define T double
#define LOOP loop_d
#include "plain_loop.inc"

#define T float complex
#define LOOP loop_c
#include "plain_loop.inc"

#define T double complex
#define LOOP loop_z
#include "plain_loop.inc"

void plain_loop(const routine_row *r, const arguments *a)
{
    (r->type == 's' ? loop_s : r->type == 'd' ? loop_d : r->type == 'c' ? loop_c : loop_z)(r, a);
}
