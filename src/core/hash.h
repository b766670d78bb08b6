/* A hash by which ranks compare their calls. */
#ifndef VB_CORE_HASH_H
#define VB_CORE_HASH_H

#include <stdint.h>

/* FNV-1a, a byte at a time. */
static inline uint64_t vb_hashed(uint64_t hash, uint64_t value)
{
    for (int byte = 0; byte < 8; byte++)
        hash = (hash ^ (value >> 8 * byte & 0xff)) * UINT64_C(0x100000001b3);
    return hash;
}

#endif
