/* The element-wise engines. A block takes a tile at a time, and each engine finds the tile its own way. */
#ifndef VB_ENGINES_MAP_H
#define VB_ENGINES_MAP_H

#include "engines/map_units.h"

/* A short call is all latency, so even the scalars do not hold back the loads unless they must. */
VB_FN void brief_kernel(map_op op, const vb_brief_arg *a, const vb_loan *loan, vb_thread t)
{
    walk w = {BY_ELEMENT};
    const scalars k = load_scalars(op.info, &a->scalars);
    const vb_access access = access_of(op.info, &k);
    VB_EACH_THREAD(t) {
        const uint32_t i = t.block_at.x * VB_BLOCK + (uint32_t)vb_lane(t);
        cursor c = {{0}};
        pack data[VB_MAX_VECTORS];
        VB_UNROLL
        for (int v = 0; v < VB_MAX_VECTORS; v++) {
            w.first[v] = a->v[v].first;
            c.offset[v] = bytes_of(i, a->v[v].inc);
        }
        load_unit(&w, i < a->n ? access.reads : 0, &c, data);
        if (i < a->n && !access.cancelled)
            finish_unit(op, &w, &k, access.reads, &c, data);
    }
    is_cancelled(access, loan, t);
}

VB_FN cursor in_body(int64_t i)
{
    cursor c = {{0}};
    VB_UNROLL
    for (int v = 0; v < VB_MAX_VECTORS; v++)
        c.offset[v] = bytes_of(i, 1);
    return c;
}

VB_FN void packed_kernel(map_op op, const vb_packed_arg *a, const vb_loan *loan, const vb_texture *textures,
                         vb_thread t)
{
    const scalars k = load_scalars(op.info, &a->scalars);
    const vb_access access = access_of(op.info, &k);
    if (is_cancelled(access, loan, t))
        return;
    const int depth = vb_packed_depth(op.info), tile = depth * VB_BLOCK;
    walk w = {BY_PACK, textures, a->zero};
    VB_UNROLL
    for (int v = 0; v < VB_MAX_VECTORS; v++) {
        w.first[v] = a->body[v];
        w.bytes[v] = (uintptr_t)VB_BLOCK * VB_PACK_BYTES;
    }

    int64_t begin = (int64_t)t.block_at.x * tile;
    VB_NO_UNROLL
    for (; begin < a->packs; begin += (int64_t)t.grid.x * tile) {
        const int count = (int)vb_min(a->packs - begin, tile);
        VB_EACH_THREAD(t) {
            map_units(op, &w, depth, &k, access.reads, in_body((begin + vb_lane(t)) * PACK), 0, count - vb_lane(t));
        }
    }

    /* The elements before and after the body are one more tile. */
    if (begin < a->packs + tile) {
        w.by = BY_ELEMENT;
        w.textures = NULL;
        VB_EACH_THREAD(t) {
            const int i = vb_lane(t) - a->head;
            map_units(op, &w, 1, &k, access.reads, in_body(i < 0 ? i : a->packs * PACK + i), 0, a->ends - vb_lane(t));
        }
    }
}

/* One tile a block: a loop would cost a third of the occupancy, in steps that the compiler works out ahead. */
VB_FN void strided_kernel(map_op op, const vb_strided_arg *a, const vb_loan *loan, const vb_texture *textures,
                          vb_thread t)
{
    const scalars k = load_scalars(op.info, &a->scalars);
    const vb_access access = access_of(op.info, &k);
    if (is_cancelled(access, loan, t))
        return;
    walk w = {BY_ELEMENT, textures, a->zero};
    VB_UNROLL
    for (int v = 0; v < VB_MAX_VECTORS; v++) {
        w.first[v] = a->v[v].first;
        w.bytes[v] = bytes_of(VB_BLOCK, a->v[v].inc);
    }

    const int64_t begin = (int64_t)t.block_at.x * a->tile - a->head;
    const int skipped = begin >= 0 ? 0 : (int)-begin, count = (int)vb_min(a->n - begin, a->tile);
    VB_EACH_THREAD(t) {
        const int lane = vb_lane(t);
        cursor c = {{0}};
        VB_UNROLL
        for (int v = 0; v < VB_MAX_VECTORS; v++)
            c.offset[v] = bytes_of(begin + lane, a->v[v].inc);
        if (VB_ON_GPU && !textures && (int)STRIDED_DEPTH > VB_SHALLOW_DEPTH && count <= VB_SHALLOW_DEPTH * VB_BLOCK)
            map_units(op, &w, VB_SHALLOW_DEPTH, &k, access.reads, c, skipped - lane, count - lane);
        else
            map_units(op, &w, STRIDED_DEPTH, &k, access.reads, c, skipped - lane, count - lane);
    }
}

/* The bytes of `count` steps. Where vector W has the members' items, its strides are in bytes already. */
VB_FN uintptr_t bytes_in(int v, bool has_items, int64_t count, int64_t stride)
{
    return has_items && v == W ? (uintptr_t)count * (uintptr_t)stride : bytes_of(count, stride);
}

VB_FN walk walk_rows(const vb_rows_arg *a, bool loose, bool has_items)
{
    walk w = {loose ? BY_COMPONENT : BY_ELEMENT, NULL, a->zero, {NULL}, {0}, true, a->step, a->n};
    VB_UNROLL
    for (int v = 0; v < VB_MAX_VECTORS; v++) {
        w.first[v] = a->v[v].first;
        w.bytes[v] = bytes_in(v, has_items, a->leap, a->v[v].dist) + bytes_in(v, has_items, a->step, a->v[v].inc);
        w.turn[v] = bytes_in(v, has_items, 1, a->v[v].dist) - bytes_in(v, has_items, a->n, a->v[v].inc);
    }
    return w;
}

VB_FN cursor cursor_in_rows(const vb_rows_arg *a, bool has_items, int64_t i)
{
    const int64_t row = (int64_t)((uint64_t)i / (uint64_t)a->n);
    cursor c = {{0}, i - row * a->n};
    VB_UNROLL
    for (int v = 0; v < VB_MAX_VECTORS; v++)
        c.offset[v] = bytes_in(v, has_items, row, a->v[v].dist) + bytes_in(v, has_items, c.column, a->v[v].inc);
    return c;
}

/* Loose elements go one to a thread, which keeps a rare path small. */
VB_FN void rows_kernel(map_op op, bool loose, const vb_rows_arg *a, const vb_loan *loan, vb_thread t)
{
    const scalars k = load_scalars(op.info, &a->scalars);
    const vb_access access = access_of(op.info, &k);
    if (is_cancelled(access, loan, t))
        return;
    const walk w = walk_rows(a, loose, false);
    VB_NO_UNROLL
    for (int64_t begin = (int64_t)t.block_at.x * a->tile; begin < a->elements; begin += (int64_t)t.grid.x * a->tile) {
        const int count = (int)vb_min(a->elements - begin, a->tile);
        VB_EACH_THREAD(t) {
            const cursor c = cursor_in_rows(a, false, begin + vb_lane(t));
            map_units(op, &w, loose ? 1 : STRIDED_DEPTH, &k, access.reads, c, 0, count - vb_lane(t));
        }
    }
}

#endif
