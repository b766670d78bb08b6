/* The ways to store a real, for code that learns which only as it runs. */
#ifndef VB_TYPES_FORMATS_H
#define VB_TYPES_FORMATS_H

#include "portable.h"

/* Only formulas have bool and the integers. */
typedef enum {
    VB_AS_HALF,
    VB_AS_BFLOAT16,
    VB_AS_FLOAT,
    VB_AS_DOUBLE,
    VB_AS_BOOL,
    VB_AS_UINT8,
    VB_AS_INT32,
    VB_AS_INT64
} vb_format;
#define VB_FORMATS (VB_AS_INT64 + 1)

VB_FN int vb_format_bytes(vb_format format)
{
    switch (format) {
    case VB_AS_BOOL:
    case VB_AS_UINT8: return 1;
    case VB_AS_HALF:
    case VB_AS_BFLOAT16: return 2;
    case VB_AS_INT32:
    case VB_AS_FLOAT: return 4;
    case VB_AS_INT64:
    case VB_AS_DOUBLE: break;
    }
    return 8;
}

#endif
