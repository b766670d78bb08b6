/* For a type that is stored as it is computed. Every type's file gives:
 *
 *   VB_TYPE, VB_TYPE_IS_name        its name in types/list.h
 *   VB_DOUBLE, VB_COMPLEX           its arithmetic
 *   VB_SIXTEEN                      if it is stored in 16 bits
 *   stored, widen, narrow           an element in memory, and the way to an `element` and back
 *   stored_bits, stored_component_bits   integers that load all of it, or one component, in one access */
#ifndef VB_TYPES_UNCONVERTED_H
#define VB_TYPES_UNCONVERTED_H

#include "types/arithmetic.h"

typedef element stored;

VB_FN element widen(stored x) { return x; }
VB_FN stored narrow(element x) { return x; }

#endif
