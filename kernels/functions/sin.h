/* The sine. A negative angle's is that of its size and a half turn. */
#ifndef VB_FUNCTIONS_SIN_H
#define VB_FUNCTIONS_SIN_H

#include "functions/angle.h"

VB_FN real_bits half_turn_if_negative(real x) { return bits_of(x) >> SIGN_BIT << 1; }
VB_FN real sin_of_modest(real x) { return sine(modest_angle(fabs(x)), half_turn_if_negative(x)); }
VB_FN real sin_of(real x) { return sine(angle_of(fabs(x)), half_turn_if_negative(x)); }

#endif
