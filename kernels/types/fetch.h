/* Loading through a texture, whose texels are each a pack or an element. */
#ifndef VB_TYPES_FETCH_H
#define VB_TYPES_FETCH_H

#include "types/pack.h"

#ifdef __CUDACC__
#define FETCH(type, texture, texel) tex1Dfetch<type>(texture, texel)
typedef uint2 texel64;
#else /* an object is the address of a pointer to texel 0 */
#define FETCH(type, texture, texel) ((*(const type *const *)(uintptr_t)(texture))[texel])
typedef uint64_t texel64;
#endif

VB_FN void fetch_pack(pack *to, grain by, const vb_texture *texture, const char *from)
{
    const size_t bytes = elements_in(by) * sizeof(stored);
    const int texel = (int)(((uintptr_t)from - texture->base) / bytes);
    if (bytes == sizeof(vb_bits128)) {
        const vb_bits128 bits = FETCH(vb_bits128, texture->object, texel);
        memcpy(to, &bits, sizeof bits);
    } else if (bytes == sizeof(texel64)) {
        const texel64 bits = FETCH(texel64, texture->object, texel);
        memcpy(to, &bits, sizeof bits);
    } else if (bytes == sizeof(uint32_t)) {
        const uint32_t bits = FETCH(uint32_t, texture->object, texel);
        memcpy(to, &bits, sizeof bits);
    } else { /* smaller than any texel */
        load_pack(to, by, from);
    }
}

#endif
