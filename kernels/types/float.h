/* float. */
#ifndef VB_TYPES_FLOAT_H
#define VB_TYPES_FLOAT_H

#define VB_TYPE S
#define VB_TYPE_IS_S VB_YES
#define VB_DOUBLE 0
#define VB_COMPLEX 0

#include "types/unconverted.h"

typedef uint32_t stored_bits;
typedef uint32_t stored_component_bits;

#endif
