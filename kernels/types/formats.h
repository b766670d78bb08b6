/* The ways to store a real, for code that learns which only as it runs. */
#ifndef VB_TYPES_FORMATS_H
#define VB_TYPES_FORMATS_H

#include "portable.h"

typedef enum { VB_AS_HALF, VB_AS_BFLOAT16, VB_AS_FLOAT, VB_AS_DOUBLE } vb_format;
#define VB_FORMATS (VB_AS_DOUBLE + 1)

VB_FN int vb_format_bytes(vb_format format)
{
    switch (format) {
    case VB_AS_HALF:
    case VB_AS_BFLOAT16: return 2;
    case VB_AS_FLOAT: return 4;
    case VB_AS_DOUBLE: break;
    }
    return 8;
}

#endif
