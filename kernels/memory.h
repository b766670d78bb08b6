/* Loads and stores: of one element or a 16-byte pack, of scalars, and of results. */
#ifndef VB_MEMORY_H
#define VB_MEMORY_H

#include "element.h"
#include "sync.h"

enum { PACK = VB_PACK_BYTES / sizeof(element) };

/* A function's `width`, 1 or PACK, is the number of elements in use. */
typedef struct {
    element at[PACK];
} pack;

#ifdef __CUDACC__
typedef uint2 bits64;
typedef uint4 bits128;
#define FETCH(type, texture, index) tex1Dfetch<type>(texture, index)
#else
/* Aligned as on a GPU, so that UBSan reports what would be a fault there. */
typedef uint64_t bits64;
typedef uint32_t bits128 __attribute__((vector_size(16)));
#define FETCH(type, texture, index) (((const type *)(uintptr_t)(texture))[index])
#endif

VB_FN char *address(const char *first, int64_t offset) { return (char *)first + offset * (int64_t)sizeof(element); }

/* Reads `width` elements in one access: from `from`, or else from a texture. */
VB_FN void read_pack(pack *to, int width, const char *from, bool textured, uint64_t texture, int texel)
{
    if (width * sizeof(element) == 16) {
        bits128 bits = textured ? FETCH(bits128, texture, texel) : *(const bits128 *)from;
        memcpy(to, &bits, sizeof bits);
    } else if (sizeof(element) == 8) {
        bits64 bits = textured ? FETCH(bits64, texture, texel) : *(const bits64 *)from;
        memcpy(to, &bits, sizeof bits);
    } else {
        uint32_t bits = textured ? FETCH(uint32_t, texture, texel) : *(const uint32_t *)from;
        memcpy(to, &bits, sizeof bits);
    }
}

VB_FN void load_pack(pack *to, int width, const char *from) { read_pack(to, width, from, false, 0, 0); }

VB_FN void store_pack(char *to, int width, const pack *from)
{
    if (width * sizeof(element) == 16) {
        bits128 bits;
        memcpy(&bits, from, sizeof bits);
        *(bits128 *)to = bits;
    } else if (sizeof(element) == 8) {
        bits64 bits;
        memcpy(&bits, from, sizeof bits);
        *(bits64 *)to = bits;
    } else {
        uint32_t bits;
        memcpy(&bits, from, sizeof bits);
        *(uint32_t *)to = bits;
    }
}

VB_FN element load(const char *from)
{
    pack one;
    load_pack(&one, 1, from);
    return one.at[0];
}

VB_FN void store(char *to, element x)
{
    pack one;
    one.at[0] = x;
    store_pack(to, 1, &one);
}

typedef struct {
    real at[VB_SCALAR_REALS];
} scalars;

VB_FN element first_scalar(const scalars *k) { return element_at(k->at); }
VB_FN element second_scalar(const scalars *k) { return element_at(k->at + VB_SECOND_SCALAR); }

VB_FN scalars load_scalars(vb_op op, const vb_plan *p)
{
    scalars k;
    VB_UNROLL
    for (int i = 0; i < VB_SCALAR_REALS; i++)
        k.at[i] = ((const real *)&p->scalars)[i];
    if (vb_ops[op].scalar[0] != VB_NONE && p->scalar_at[0]) {
        VB_UNROLL
        for (int s = 0; s < 2; s++) {
            VB_UNROLL
            for (int i = 0; i < VB_SCALAR_REALS - s * VB_SECOND_SCALAR; i++)
                if (i * sizeof(real) < vb_shape_bytes(vb_ops[op].scalar[s], ELEMENT_TYPE))
                    k.at[s * VB_SECOND_SCALAR + i] = ((const real *)p->scalar_at[s])[i];
        }
    }
    return k;
}

/* Writes a row's result. In a mailbox each 32-bit word travels with a mark of its own in one 64-bit store,
 * so the host can poll for it and no fence has to cross the bus. */
VB_FN void deliver(const vb_plan *p, int64_t row, vb_partial result)
{
    uint32_t words[2 * VB_PARTIAL_WORDS];
    memcpy(words, &result, sizeof words);
    if (!p->mailed && p->result_words * sizeof *words == sizeof(element) && VB_ON_GPU) { /* in one access */
        element whole;
        memcpy(&whole, words, sizeof whole);
        store(address((char *)p->result, row), whole);
        return;
    }
    VB_GPU_UNROLL
    for (int i = 0; i < 2 * VB_PARTIAL_WORDS; i++) {
        if (i >= p->result_words)
            break;
        if (p->mailed)
            ((volatile uint64_t *)p->result)[row * p->result_words + i] = (uint64_t)1 << 32 | words[i];
        else
            ((uint32_t *)p->result)[row * p->result_words + i] = words[i];
    }
}

#endif
