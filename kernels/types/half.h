/* IEEE 754's binary16, computed as float. */
#ifndef VB_TYPES_HALF_H
#define VB_TYPES_HALF_H

#define VB_TYPE H
#define VB_TYPE_IS_H VB_YES
#define VB_DOUBLE 0
#define VB_COMPLEX 0
#define VB_SIXTEEN
#define STORED_FORMAT VB_AS_HALF

#include "types/sixteen.h"

typedef uint16_t stored, stored_bits, stored_component_bits;

VB_FN element widen(stored x) { return from_real(from_half(x)); }
VB_FN stored narrow(element x) { return to_half(x.component[RE]); }

#endif
