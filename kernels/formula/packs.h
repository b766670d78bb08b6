/* A generated kernel's wide accesses. Each value keeps its own type: CUDA's assembler has twice lost narrow values that
 * were packed into a 64-bit integer. */
#ifndef VB_FORMULA_PACKS_H
#define VB_FORMULA_PACKS_H

#include "portable.h"

typedef struct __attribute__((aligned(4))) {
    uint16_t x, y;
} two_shorts;

VB_FN void load_two_shorts(uint16_t *to, const char *from)
{
    const two_shorts all = *(const two_shorts *)from;
    to[0] = all.x, to[1] = all.y;
}

VB_FN void store_two_shorts(char *to, const uint16_t *from)
{
    const two_shorts all = {from[0], from[1]};
    *(two_shorts *)to = all;
}

typedef struct __attribute__((aligned(8))) {
    uint16_t x, y, z, w;
} four_shorts;

VB_FN void load_four_shorts(uint16_t *to, const char *from)
{
    const four_shorts all = *(const four_shorts *)from;
    to[0] = all.x, to[1] = all.y, to[2] = all.z, to[3] = all.w;
}

VB_FN void store_four_shorts(char *to, const uint16_t *from)
{
    const four_shorts all = {from[0], from[1], from[2], from[3]};
    *(four_shorts *)to = all;
}

typedef struct __attribute__((aligned(8))) {
    float x, y;
} two_floats;

VB_FN void load_two_floats(float *to, const char *from)
{
    const two_floats all = *(const two_floats *)from;
    to[0] = all.x, to[1] = all.y;
}

VB_FN void store_two_floats(char *to, const float *from)
{
    const two_floats all = {from[0], from[1]};
    *(two_floats *)to = all;
}

typedef struct __attribute__((aligned(16))) {
    float x, y, z, w;
} four_floats;

VB_FN void load_four_floats(float *to, const char *from)
{
    const four_floats all = *(const four_floats *)from;
    to[0] = all.x, to[1] = all.y, to[2] = all.z, to[3] = all.w;
}

VB_FN void store_four_floats(char *to, const float *from)
{
    const four_floats all = {from[0], from[1], from[2], from[3]};
    *(four_floats *)to = all;
}

typedef struct __attribute__((aligned(16))) {
    double x, y;
} two_doubles;

VB_FN void load_two_doubles(double *to, const char *from)
{
    const two_doubles all = *(const two_doubles *)from;
    to[0] = all.x, to[1] = all.y;
}

VB_FN void store_two_doubles(char *to, const double *from)
{
    const two_doubles all = {from[0], from[1]};
    *(two_doubles *)to = all;
}

#endif
