/* A thread's share of a tile, for the element-wise engines. It takes every VB_BLOCK-th unit, and makes all its
 * loads before its first store. A unit is a pack or an element. */
#ifndef VB_ENGINES_MAP_UNITS_H
#define VB_ENGINES_MAP_UNITS_H

#include "engines/map_op.h"
#include "types/fetch.h"

enum { STRIDED_DEPTH = VB_STRIDED_BYTES / VB_REGISTER_BYTES(sizeof(stored)) };

/* A unit's offset in each vector, in bytes. Unsigned, because a cursor may step far past the end, where it is not used.
 */
typedef struct {
    uintptr_t offset[VB_MAX_VECTORS];
    int64_t column;
} cursor;

/* Where the vectors are, and how to move on by VB_BLOCK units. */
typedef struct {
    grain by;
    const vb_texture *textures; /* or NULL */
    uint32_t zero;
    char *first[VB_MAX_VECTORS];
    uintptr_t bytes[VB_MAX_VECTORS];
    bool has_rows; /* then the column moves on too, and passing the row's end adds `turn` */
    int64_t columns, n;
    uintptr_t turn[VB_MAX_VECTORS];
} walk;

VB_FN uintptr_t bytes_of(int64_t count, int64_t inc) { return (uintptr_t)count * (uintptr_t)inc * sizeof(stored); }

VB_FN void advance(const walk *w, cursor *c)
{
    const bool turns = w->has_rows && c->column + w->columns >= w->n;
    c->column += turns ? w->columns - w->n : w->columns;
    VB_UNROLL
    for (int v = 0; v < VB_MAX_VECTORS; v++)
        c->offset[v] += turns ? w->bytes[v] + w->turn[v] : w->bytes[v];
}

/* Zero, but only once the packs have arrived. Left alone, an exchange stores over a pack whose own load is still
 * under way. That costs a tenth of the bandwidth, and a texture fetch, which stores can overtake, gets the new value.
 */
VB_FN uintptr_t once_loaded(map_op op, const walk *w, const pack *data)
{
    uint32_t any = 0;
    VB_UNROLL
    for (int v = 0; v < VB_MAX_VECTORS; v++) {
        uint32_t word;
        memcpy(&word, &data[v], sizeof word);
        any |= VB_ON_GPU && op.move && ((op.info->reads & op.info->writes) >> v & 1) ? word : 0;
    }
    return any & w->zero;
}

VB_FN void load_unit(const walk *w, unsigned reads, const cursor *c, pack *data)
{
    VB_UNROLL
    for (int v = 0; v < VB_MAX_VECTORS; v++) {
        memset(&data[v], 0, sizeof(pack));
        if ((reads >> v & 1) && w->textures)
            fetch_pack(&data[v], w->by, &w->textures[v], w->first[v] + (intptr_t)c->offset[v]);
        else if (reads >> v & 1)
            load_pack(&data[v], w->by, w->first[v] + (intptr_t)c->offset[v]);
    }
}

VB_FN void finish_unit(map_op op, const walk *w, const scalars *k, unsigned reads, const cursor *c, pack *data)
{
    const uintptr_t late = once_loaded(op, w, data);
    apply(op, k, reads, elements_in(w->by), data);
    VB_UNROLL
    for (int i = 0; i < VB_MAX_VECTORS; i++) {
        const int v = op.info->stores_backwards ? VB_MAX_VECTORS - 1 - i : i;
        if (op.info->writes >> v & 1)
            store_pack(w->first[v] + (intptr_t)(c->offset[v] + late), w->by, &data[v]);
    }
}

/* Does the units `d * VB_BLOCK` on from `from`, for the d below `depth` that have `d * VB_BLOCK` in [low, high). */
VB_FN void map_units(map_op op, const walk *w, int depth, const scalars *k, unsigned reads, cursor from, int low,
                     int high)
{
    pack data[STRIDED_DEPTH][VB_MAX_VECTORS];
    cursor to = from;
    if (!VB_ON_GPU && depth > 1) /* a CPU would walk through the steps that a short tile leaves empty */
        depth = (int)vb_min(depth, (high + VB_BLOCK - 1) / VB_BLOCK);
    /* With `depth` as the loops' bound, sm_100 would keep `data` in local memory. */
    const int steps = VB_ON_GPU ? STRIDED_DEPTH : depth;
    VB_GPU_UNROLL
    for (int d = 0; d < steps; d++, advance(w, &from))
        if (d < depth)
            load_unit(w, (d > 0 || low <= 0) && d * VB_BLOCK < high ? reads : 0, &from, data[d]);
    VB_GPU_UNROLL
    for (int d = 0; d < steps; d++, advance(w, &to))
        if (d < depth && (d > 0 || low <= 0) && d * VB_BLOCK < high)
            finish_unit(op, w, k, reads, &to, data[d]);
}

#endif
