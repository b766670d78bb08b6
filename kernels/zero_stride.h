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

/* The plain loop itself, with the fixed elements in registers. At most one of x and y moves. */
VB_FN void serial_row(vb_op op, const vb_plan *p, const scalars *k, vb_access access, int64_t row)
{
    char *x_at = address(p->v[0].first, row * p->v[0].dist), *y_at = address(p->v[1].first, row * p->v[1].dist);
    const bool x_moves = p->v[0].inc != 0, y_moves = p->v[1].inc != 0;
    const int64_t inc = x_moves ? p->v[0].inc : p->v[1].inc;
    char *moving = x_moves ? x_at : y_at;
    element x = load(x_at), y = load(y_at);

    VB_NO_UNROLL
    for (int64_t i = 0, count; i < p->n; i += count) {
        count = vb_min(p->n - i, VB_SERIAL_DEPTH);
        element ahead[VB_SERIAL_DEPTH];
        VB_GPU_UNROLL
        for (int d = 0; d < VB_SERIAL_DEPTH; d++)
            ahead[d] = d < count && inc ? load(address(moving, (i + d) * inc)) : from_real(0);
        VB_GPU_UNROLL
        for (int d = 0; d < VB_SERIAL_DEPTH; d++) {
            if (d >= count)
                break;
            x = x_moves ? ahead[d] : x;
            y = y_moves ? ahead[d] : y;
            apply(op, k, access, &x, &y, NULL);
            if (x_at == y_at && !inc)
                x = y = assigns_x_last(op) ? x : y;
            if (y_moves || (x_moves && (vb_ops[op].writes & VB_X)))
                store(address(moving, (i + d) * inc), x_moves ? x : y);
        }
    }
    if (!x_moves && (vb_ops[op].writes & VB_X))
        store(x_at, x);
    if (!y_moves)
        store(y_at, y);
}

VB_FN void serial_kernel(vb_op op, const vb_plan *p, vb_thread t)
{
    const scalars k = load_scalars(op, p);
    const vb_access access = access_of(op, &k);
    VB_EACH_THREAD(t) {
        VB_NO_UNROLL
        for (int64_t row = vb_thread_along_x(t); access.writes && row < p->rows; row += vb_threads_along_x(t))
            serial_row(op, p, &k, access, row);
    }
}

#endif
