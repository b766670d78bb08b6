/* Up to an integer. */
#ifndef VB_FUNCTIONS_CEIL_H
#define VB_FUNCTIONS_CEIL_H

#include "functions/floor.h"

VB_FN real ceil_of(real x) { return -floor_of(-x); }

#endif
