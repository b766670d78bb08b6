/* The element-wise engine. A block takes a tile at a time; a thread takes every VB_BLOCK-th unit of the tile,
 * and makes all its loads before its first store. A unit is a pack or an element. */
#ifndef VB_MAP_H
#define VB_MAP_H

#include "map_ops.h"

/* A unit's place in each vector. Unsigned, because a cursor may step far past the end, where it is not used. */
typedef struct {
    uint64_t offset[VB_VECTORS];
    int64_t column;
} cursor;

VB_FN bool is_packed(vb_path path) { return path == VB_PATH_packed || path == VB_PATH_packed_texture; }
VB_FN bool is_textured(vb_path path) { return path == VB_PATH_packed_texture || path == VB_PATH_strided_texture; }

VB_FN cursor cursor_at(vb_path path, const vb_plan *p, int64_t unit)
{
    uint64_t row = path == VB_PATH_rows ? (uint64_t)unit / (uint64_t)p->n : 0;
    cursor c;
    c.column = unit - (int64_t)row * p->n;
    VB_UNROLL
    for (int v = 0; v < VB_VECTORS; v++)
        c.offset[v] = is_packed(path) ? (uint64_t)(p->map.head + unit * PACK)
                                      : row * (uint64_t)p->v[v].dist + (uint64_t)c.column * (uint64_t)p->v[v].inc;
    return c;
}

/* Moves on by VB_BLOCK units, without dividing again. */
VB_FN void advance(vb_path path, const vb_plan *p, cursor *c)
{
    bool wraps = path == VB_PATH_rows && c->column + p->map.step >= p->n;
    c->column += wraps ? p->map.step - p->n : p->map.step;
    VB_UNROLL
    for (int v = 0; v < VB_VECTORS; v++) {
        uint64_t inc = is_packed(path) ? (uint64_t)PACK : (uint64_t)p->v[v].inc, dist = (uint64_t)p->v[v].dist;
        uint64_t within = (uint64_t)p->map.leap * dist + (uint64_t)p->map.step * inc;
        c->offset[v] += path != VB_PATH_rows ? VB_BLOCK * inc : wraps ? within + dist - (uint64_t)p->n * inc : within;
    }
}

/* Zero, but only once both packs have arrived. Left alone, a swap stores over a pack whose own load is still under
 * way. That costs a tenth of the bandwidth, and a texture fetch, which stores can overtake, gets the new value. */
VB_FN int64_t once_loaded(const vb_plan *p, const pack *x, const pack *y)
{
    uint32_t of_x, of_y;
    memcpy(&of_x, x, sizeof of_x);
    memcpy(&of_y, y, sizeof of_y);
    return (of_x | of_y) & p->map.zero;
}

/* Bits move a whole pack at a time: a CPU stalls on one that was put together from elements. */
VB_FN void apply_to_packs(vb_op op, const scalars *k, vb_access access, int width, pack *of)
{
    if (width > 1 && (op == VB_OP_swap || op == VB_OP_copy)) {
        const pack x = of[0];
        of[0] = of[1];
        of[1] = x;
        return;
    }
    VB_UNROLL
    for (int e = 0; e < width; e++)
        apply(op, k, access, &of[0].at[e], &of[1].at[e], &of[2].at[e]);
}

/* Does units `unit + d * VB_BLOCK` for the d from 0 to depth - 1 that have `d * VB_BLOCK` in [low, high). */
VB_FN void map_units(vb_op op, vb_path path, int depth, const vb_plan *p, const scalars *k, vb_access access,
                     int64_t unit, int low, int high)
{
    const int width = is_packed(path) ? PACK : 1;
    pack data[VB_MAX_DEPTH][VB_VECTORS];
    cursor from = cursor_at(path, p, unit), to = from;
    if (!VB_ON_GPU && depth > 1) /* a CPU would walk through the steps that a short tile leaves empty */
        depth = (int)vb_min(depth, (high + VB_BLOCK - 1) / VB_BLOCK);

    VB_GPU_UNROLL
    for (int d = 0; d < depth; d++) {
        VB_UNROLL
        for (int v = 0; v < 2; v++) {
            memset(&data[d][v], 0, sizeof(pack));
            if ((access.reads >> v & 1) && (d > 0 || low <= 0) && d * VB_BLOCK < high) {
                int64_t texel = p->map.texel[v] + (unit + d * VB_BLOCK) * (is_packed(path) ? 1 : p->v[v].inc);
                read_pack(&data[d][v], width, address(p->v[v].first, (int64_t)from.offset[v]), is_textured(path),
                          p->map.texture[v], is_textured(path) ? (int)texel : 0);
            }
        }
        advance(path, p, &from);
    }

    VB_GPU_UNROLL
    for (int d = 0; d < depth; d++) {
        if ((d > 0 || low <= 0) && d * VB_BLOCK < high) {
            const int64_t late = op == VB_OP_swap && VB_ON_GPU ? once_loaded(p, &data[d][0], &data[d][1]) : 0;
            apply_to_packs(op, k, access, width, data[d]);
            VB_UNROLL
            for (int i = 0; i < VB_VECTORS; i++) {
                const int v = assigns_x_last(op) ? VB_VECTORS - 1 - i : i;
                if (vb_ops[op].writes >> v & 1)
                    store_pack(address(p->v[v].first, (int64_t)to.offset[v]) + late, width, &data[d][v]);
            }
        }
        advance(path, p, &to);
    }
}

VB_FN void map_kernel(vb_op op, vb_path path, const vb_plan *p, vb_thread t)
{
    const scalars k = load_scalars(op, p);
    vb_access access = access_of(op, &k);
    if (op == VB_OP_scal) /* a factor of 1 is too rare to hold the loads back for */
        access.reads = VB_X;
    else if (!access.writes) {
        if (vb_ops[op].divides && t.block_at.x == 0) {
            VB_EACH_THREAD(t) {
                if (vb_lane(t) == 0)
                    vb_raise(&p->faults[VB_FAULT_ZERO_DIVISOR]);
            }
        }
        return;
    }

    const int depth = is_packed(path) ? vb_packed_depth(op) : vb_strided_depth(sizeof(element));
    int64_t tile = t.block_at.x;
    VB_NO_UNROLL
    for (; tile < p->map.tiles; tile += t.grid.x) {
        int64_t begin = tile * p->map.tile - (is_packed(path) ? 0 : p->map.head);
        int skipped = is_packed(path) || begin >= 0 ? 0 : (int)-begin;
        int count = (int)vb_min(p->map.units - begin, p->map.tile);
        VB_EACH_THREAD(t) {
            int lane = vb_lane(t);
            if (VB_ON_GPU && path == VB_PATH_strided && depth > VB_SHALLOW_DEPTH &&
                count <= VB_SHALLOW_DEPTH * VB_BLOCK)
                map_units(op, path, VB_SHALLOW_DEPTH, p, &k, access, begin + lane, skipped - lane, count - lane);
            else
                map_units(op, path, depth, p, &k, access, begin + lane, skipped - lane, count - lane);
        }
    }

    /* The elements before and after a packed body are one more tile. */
    if (is_packed(path) && tile == p->map.tiles) {
        int64_t body = p->map.units * PACK;
        VB_EACH_THREAD(t) {
            int lane = vb_lane(t);
            map_units(op, VB_PATH_strided, 1, p, &k, access, lane < p->map.head ? lane : body + lane, 0,
                      (int)(p->n - body) - lane);
        }
    }
}

#endif
