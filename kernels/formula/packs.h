/* A generated kernel's wide accesses, such as load_four_floats and store_two_shorts. Each value keeps its own type:
 * CUDA's assembler has twice lost narrow values that were packed into a 64-bit integer. */
#ifndef VB_FORMULA_PACKS_H
#define VB_FORMULA_PACKS_H

#include "portable.h"

/* NOLINTBEGIN(bugprone-macro-parentheses): these are types */
#define PACK_OF_TWO(type, name) \
    typedef struct __attribute__((aligned(2 * sizeof(type)))) { \
        type x, y; \
    } name; \
    VB_FN void load_##name(type *to, const char *from) \
    { \
        const name all = *(const name *)from; \
        to[0] = all.x, to[1] = all.y; \
    } \
    VB_FN void store_##name(char *to, const type *from) \
    { \
        const name all = {from[0], from[1]}; \
        *(name *)to = all; \
    }

#define PACK_OF_FOUR(type, name) \
    typedef struct __attribute__((aligned(4 * sizeof(type)))) { \
        type x, y, z, w; \
    } name; \
    VB_FN void load_##name(type *to, const char *from) \
    { \
        const name all = *(const name *)from; \
        to[0] = all.x, to[1] = all.y, to[2] = all.z, to[3] = all.w; \
    } \
    VB_FN void store_##name(char *to, const type *from) \
    { \
        const name all = {from[0], from[1], from[2], from[3]}; \
        *(name *)to = all; \
    }
/* NOLINTEND(bugprone-macro-parentheses) */

PACK_OF_TWO(uint8_t, two_bytes)
PACK_OF_TWO(uint16_t, two_shorts)
PACK_OF_TWO(int32_t, two_ints)
PACK_OF_TWO(int64_t, two_longs)
PACK_OF_TWO(float, two_floats)
PACK_OF_TWO(double, two_doubles)
PACK_OF_FOUR(uint8_t, four_bytes)
PACK_OF_FOUR(uint16_t, four_shorts)
PACK_OF_FOUR(float, four_floats)

#endif
