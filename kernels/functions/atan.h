/* The angle of the point (1, x). */
#ifndef VB_FUNCTIONS_ATAN_H
#define VB_FUNCTIONS_ATAN_H

#include "functions/atan2.h"

VB_FN real atan_of(real x) { return atan2_of(x, 1); }

#endif
