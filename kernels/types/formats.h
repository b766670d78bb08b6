/* The ways to store a real, for code that learns which only as it runs. */
#ifndef VB_TYPES_FORMATS_H
#define VB_TYPES_FORMATS_H

#include "portable.h"

typedef enum { VB_AS_HALF, VB_AS_BFLOAT16, VB_AS_FLOAT, VB_AS_DOUBLE, VB_FORMATS } vb_format;

VB_FN int vb_format_bytes(vb_format format) { return format <= VB_AS_BFLOAT16 ? 2 : format == VB_AS_FLOAT ? 4 : 8; }

#endif
