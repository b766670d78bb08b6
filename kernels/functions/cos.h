/* The cosine is the sine of a quarter turn more. */
#ifndef VB_FUNCTIONS_COS_H
#define VB_FUNCTIONS_COS_H

#include "functions/angle.h"

VB_FN real cos_of_modest(real x) { return sine(modest_angle(fabs(x)), 1); }
VB_FN real cos_of(real x) { return sine(angle_of(fabs(x)), 1); }

#endif
