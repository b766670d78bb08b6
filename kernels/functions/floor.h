/* Down to an integer. */
#ifndef VB_FUNCTIONS_FLOOR_H
#define VB_FUNCTIONS_FLOOR_H

#include "functions/rint.h"

VB_FN real floor_of(real x) { return rint_of(x) > x ? rint_of(x) - 1 : rint_of(x); }

#endif
