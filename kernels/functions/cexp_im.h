/* The imaginary part of e^(x + iy). A real exponent gives a real power, even an infinite one. */
#ifndef VB_FUNCTIONS_CEXP_IM_H
#define VB_FUNCTIONS_CEXP_IM_H

#include "functions/cexp_size.h"

VB_FN real cexp_im_of(real sine_of_y, real size) { return sine_of_y == 0 ? sine_of_y : times_size(sine_of_y, size); }

#endif
