/* double. */
#ifndef VB_TYPES_DOUBLE_H
#define VB_TYPES_DOUBLE_H

#define VB_TYPE D
#define VB_TYPE_IS_D VB_YES
#define VB_DOUBLE 1
#define VB_COMPLEX 0

#include "types/unconverted.h"

typedef uint64_t stored_bits;
typedef uint64_t stored_component_bits;

#endif
