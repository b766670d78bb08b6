/* Loads and stores, of one element or of a pack: the 16 bytes that a thread can move at once. */
#ifndef VB_TYPES_PACK_H
#define VB_TYPES_PACK_H

#include VB_TYPE_FILE

#include "arguments.h"

enum { PACK = VB_PACK_BYTES / sizeof(stored) };
static_assert(PACK * sizeof(stored) == VB_PACK_BYTES && sizeof(stored_bits) == sizeof(stored) &&
                  COMPONENTS * sizeof(stored_component_bits) == sizeof(stored),
              "a pack holds whole elements, and the type's integers match them");

#define SAME_AS_LISTED(name, bytes, real_bytes, components, format) \
    VB_WHEN(VB_TYPE_IS_##name, \
            static_assert(sizeof(stored) == (bytes) && sizeof(real) == (real_bytes) && COMPONENTS == (components), \
                          #name);)
VB_TYPES(SAME_AS_LISTED)

/* A real as the type stores one, which for a complex type is a component. */
#ifdef VB_SIXTEEN
typedef stored stored_real;
VB_FN real widen_real(stored_real x) { return widen(x).component[RE]; }
VB_FN stored_real narrow_real(real x) { return narrow(from_real(x)); }
#else
typedef real stored_real;
VB_FN real widen_real(stored_real x) { return x; }
VB_FN stored_real narrow_real(real x) { return x; }
#endif

typedef struct {
    stored at[PACK];
} pack;

/* How much one access moves. An element that is aligned only as its components are takes an access for each. */
typedef enum { BY_PACK, BY_ELEMENT, BY_COMPONENT } grain;

VB_FN int elements_in(grain by) { return by == BY_PACK ? PACK : 1; }
VB_FN char *address(const char *first, int64_t offset) { return (char *)first + offset * (int64_t)sizeof(stored); }

VB_FN void load_pack(pack *to, grain by, const char *from)
{
    if (by == BY_PACK) {
        const vb_bits128 bits = *(const vb_bits128 *)from;
        memcpy(to, &bits, sizeof bits);
    } else if (by == BY_ELEMENT || COMPONENTS == 1) {
        const stored_bits bits = *(const stored_bits *)from;
        memcpy(to, &bits, sizeof bits);
    } else {
        const stored_component_bits bits[2] = {((const stored_component_bits *)from)[0],
                                               ((const stored_component_bits *)from)[1]};
        memcpy(to, bits, sizeof bits);
    }
}

VB_FN void store_pack(char *to, grain by, const pack *from)
{
    if (by == BY_PACK) {
        vb_bits128 bits;
        memcpy(&bits, from, sizeof bits);
        *(vb_bits128 *)to = bits;
    } else if (by == BY_ELEMENT || COMPONENTS == 1) {
        stored_bits bits;
        memcpy(&bits, from, sizeof bits);
        *(stored_bits *)to = bits;
    } else {
        stored_component_bits bits[2];
        memcpy(bits, from, sizeof bits);
        ((stored_component_bits *)to)[0] = bits[0];
        ((stored_component_bits *)to)[1] = bits[1];
    }
}

VB_FN stored load(const char *from, bool loose)
{
    pack one;
    load_pack(&one, loose ? BY_COMPONENT : BY_ELEMENT, from);
    return one.at[0];
}

VB_FN void store(char *to, bool loose, stored x)
{
    pack one;
    one.at[0] = x;
    store_pack(to, loose ? BY_COMPONENT : BY_ELEMENT, &one);
}

#endif
