/* A complex number of two floats. */
#ifndef VB_TYPES_COMPLEX_FLOAT_H
#define VB_TYPES_COMPLEX_FLOAT_H

#define VB_TYPE C
#define VB_TYPE_IS_C VB_YES
#define VB_DOUBLE 0
#define VB_COMPLEX 1

#include "types/unconverted.h"

typedef uint64_t stored_bits;
typedef uint32_t stored_component_bits;

#endif
