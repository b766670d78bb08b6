/* What the kernels use of the C library's headers, for NVRTC, which has none. It has the functions built in. */
#ifndef VB_NO_LIBC_H
#define VB_NO_LIBC_H

typedef unsigned char uint8_t;
typedef unsigned short uint16_t;
typedef int int32_t;
typedef unsigned uint32_t;
typedef long int64_t;
typedef unsigned long uint64_t, uintptr_t;

#define NULL nullptr
#define UINT64_C(x) x##UL
#define INT32_MAX 0x7fffffff
#define INFINITY __int_as_float(0x7f800000)
#define FLT_MAX 0x1.fffffep127F
#define FLT_MIN 0x1p-126F
#define FLT_EPSILON 0x1p-23F
#define DBL_MAX 0x1.fffffffffffffp1023
#define DBL_MIN 0x1p-1022
#define DBL_EPSILON 0x1p-52

#endif
