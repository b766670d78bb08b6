/* Outputs of stride zero, where each step of the plain loop depends on the one before. */
#ifndef VB_ZERO_STRIDE_H
#define VB_ZERO_STRIDE_H

#include "map_ops.h"

/* Swapping y with a fixed x shifts y by one place, through x. Each block rotates one tile, which leaves only
 * the tiles' first elements out of place. Those need the same shift, so the next launch gives it to them,
 * until one tile holds them all and takes in x. */
VB_FN void shift_kernel(const vb_plan *p, vb_thread t)
{
    const int depth = vb_shift_depth(sizeof(element));
    const uint64_t inc = (uint64_t)p->v[1].inc; /* unsigned, like a cursor's offsets */
    element held[VB_OWNERS][VB_MAX_DEPTH];

    VB_NO_UNROLL
    for (int64_t tile = t.block_at.x; tile < p->map.tiles; tile += t.grid.x) {
        char *y = address(p->v[1].first, tile * p->map.tile * p->v[1].inc);
        int count = (int)vb_min(p->n - tile * p->map.tile, p->map.tile);
        VB_EACH_THREAD(t) {
            const int lane = vb_lane(t);
            uint64_t from = (uint64_t)(lane - 1) * inc;
            VB_GPU_UNROLL
            for (int d = 0; d < depth; d++, from += VB_BLOCK * inc) {
                const uint64_t at = d == 0 && lane == 0 ? (uint64_t)(count - 1) * inc : from;
                held[vb_own(t)][d] = d * VB_BLOCK < count - lane ? load(address(y, (int64_t)at)) : from_real(0);
            }
            if (p->map.tiles == 1 && vb_lane(t) == 0) {
                element x = load(p->v[0].first);
                store(p->v[0].first, held[vb_own(t)][0]);
                held[vb_own(t)][0] = x;
            }
        }
        vb_barrier();
        VB_EACH_THREAD(t) {
            uint64_t to = (uint64_t)vb_lane(t) * inc;
            VB_GPU_UNROLL
            for (int d = 0; d < depth; d++, to += VB_BLOCK * inc)
                if (d * VB_BLOCK < count - vb_lane(t))
                    store(address(y, (int64_t)to), held[vb_own(t)][d]);
        }
    }
}

/* The plain loop over a tile. `fixed` holds x and y, of which one may instead be the tile's element. */
VB_FN void run_steps(vb_op op, const scalars *k, unsigned moves, bool same, element *fixed, element *tile, int count)
{
    const vb_access access = {vb_ops[op].reads, vb_ops[op].writes};
    element x = fixed[0], y = fixed[1];
    VB_UNROLL_BY_8
    for (int i = 0; i < count; i++) {
        x = moves == VB_X ? tile[i] : x;
        y = moves == VB_Y ? tile[i] : y;
        apply(op, k, access, &x, &y, NULL);
        if (same)
            x = y = assigns_x_last(op) ? x : y;
        if (moves & access.writes)
            tile[i] = moves == VB_X ? x : y;
    }
    fixed[0] = x;
    fixed[1] = y;
}

VB_FN void move_tile(bool storing, element *tile, int count, char *first, int64_t inc, vb_thread t)
{
    VB_EACH_THREAD(t) {
        VB_GPU_UNROLL
        for (int d = 0; d < VB_SERIAL_DEPTH; d++) {
            const int i = d * VB_BLOCK + vb_lane(t);
            if (i < count && storing)
                store(address(first, i * inc), tile[i]);
            else if (i < count)
                tile[i] = load(address(first, i * inc));
        }
    }
}

/* One thread does the arithmetic, and its block brings the moving vector through shared memory for it. */
VB_FN void serial_row(vb_op op, const vb_plan *p, const scalars *k, int64_t row, vb_thread t)
{
    enum { TILE = VB_SERIAL_DEPTH * VB_BLOCK };
    VB_SHARED element tile[TILE];
    char *x = address(p->v[0].first, row * p->v[0].dist), *y = address(p->v[1].first, row * p->v[1].dist);
    const unsigned moves = p->v[0].inc ? VB_X : p->v[1].inc ? VB_Y : 0, writes = vb_ops[op].writes;
    const int64_t inc = p->v[0].inc + p->v[1].inc;
    element fixed[2] = {load(x), load(y)}; /* only the first thread's count */

    VB_NO_UNROLL
    for (int64_t done = 0, count; done < p->n; done += count) {
        count = vb_min(p->n - done, moves ? TILE : INT32_MAX);
        char *first = address(moves == VB_X ? x : y, done * inc);
        move_tile(false, tile, moves ? (int)count : 0, first, inc, t);
        vb_barrier();
        VB_EACH_THREAD(t) { /* a loop for each case, so that none has a branch in it */
            if (vb_lane(t) == 0 && moves == VB_X)
                run_steps(op, k, VB_X, false, fixed, tile, (int)count);
            else if (vb_lane(t) == 0 && moves == VB_Y)
                run_steps(op, k, VB_Y, false, fixed, tile, (int)count);
            else if (vb_lane(t) == 0 && x != y)
                run_steps(op, k, 0, false, fixed, tile, (int)count);
            else if (vb_lane(t) == 0)
                run_steps(op, k, 0, true, fixed, tile, (int)count);
        }
        vb_barrier();
        move_tile(true, tile, moves & writes ? (int)count : 0, first, inc, t);
    }
    VB_EACH_THREAD(t) {
        if (vb_lane(t) == 0 && (writes & ~moves & VB_X))
            store(x, fixed[0]);
        if (vb_lane(t) == 0 && moves != VB_Y)
            store(y, fixed[1]);
    }
}

VB_FN void serial_kernel(vb_op op, const vb_plan *p, vb_thread t)
{
    const scalars k = load_scalars(op, p);
    VB_NO_UNROLL
    for (int64_t row = t.block_at.x; access_of(op, &k).writes && row < p->rows; row += t.grid.x)
        serial_row(op, p, &k, row, t);
}

#endif
