/* A complex number of two doubles. */
#ifndef VB_TYPES_COMPLEX_DOUBLE_H
#define VB_TYPES_COMPLEX_DOUBLE_H

#define VB_TYPE Z
#define VB_TYPE_IS_Z VB_YES
#define VB_DOUBLE 1
#define VB_COMPLEX 1

#include "types/unconverted.h"

typedef vb_bits128 stored_bits;
typedef uint64_t stored_component_bits;

#endif
