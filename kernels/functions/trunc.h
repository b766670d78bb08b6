/* To an integer, towards 0. */
#ifndef VB_FUNCTIONS_TRUNC_H
#define VB_FUNCTIONS_TRUNC_H

#include "functions/floor.h"

VB_FN real trunc_of(real x) { return copysign(floor_of(fabs(x)), x); }

#endif
