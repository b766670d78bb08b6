/* The top 16 bits of a float, computed as float. */
#ifndef VB_TYPES_BFLOAT16_H
#define VB_TYPES_BFLOAT16_H

#define VB_TYPE BF
#define VB_TYPE_IS_BF VB_YES
#define VB_DOUBLE 0
#define VB_COMPLEX 0
#define VB_SIXTEEN
#define STORED_FORMAT VB_AS_BFLOAT16

#include "types/sixteen.h"

typedef uint16_t stored, stored_bits, stored_component_bits;

VB_FN element widen(stored x) { return from_real(from_bfloat16(x)); }
VB_FN stored narrow(element x) { return to_bfloat16(x.component[RE]); }

#endif
