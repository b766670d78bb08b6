/* Two vectors, with an output of stride zero: each step of the plain loop depends on the one before. One thread does
 * the arithmetic, and its block brings the moving vector through shared memory for it. */
#ifndef VB_ENGINES_SERIAL_H
#define VB_ENGINES_SERIAL_H

#include "engines/map_op.h"

enum { SERIAL_TILE = VB_SERIAL_DEPTH * VB_BLOCK };

typedef struct {
    stored at[SERIAL_TILE];
} serial_tile;

/* The plain loop over a tile. `fixed` holds x and y, of which one may instead be the tile's element. */
VB_FN void run_steps(map_op op, const scalars *k, unsigned moves, bool same, stored *fixed, stored *tile, int count)
{
    pack data[VB_MAX_VECTORS];
    memset(data, 0, sizeof data);
    stored x = fixed[X], y = fixed[Y];
    VB_UNROLL_BY_8
    for (int i = 0; i < count; i++) {
        data[X].at[0] = moves == VB_X ? tile[i] : x;
        data[Y].at[0] = moves == VB_Y ? tile[i] : y;
        apply(op, k, op.info->reads, 1, data);
        x = data[X].at[0];
        y = data[Y].at[0];
        if (same)
            x = y = op.info->stores_backwards ? x : y;
        if (moves & op.info->writes)
            tile[i] = moves == VB_X ? x : y;
    }
    fixed[X] = x;
    fixed[Y] = y;
}

/* Memory is not the limit here, so every element is taken as loose. */
VB_FN void move_tile(bool storing, stored *tile, int count, char *first, int64_t inc, vb_thread t)
{
    VB_EACH_THREAD(t) {
        VB_GPU_UNROLL
        for (int d = 0; d < VB_SERIAL_DEPTH; d++) {
            const int i = d * VB_BLOCK + vb_lane(t);
            if (i < count && storing)
                store(address(first, i * inc), true, tile[i]);
            else if (i < count)
                tile[i] = load(address(first, i * inc), true);
        }
    }
}

VB_FN void run_recurrence(map_op op, const vb_serial_arg *a, const scalars *k, vb_thread t)
{
    VB_SHARED(serial_tile, tile, t);
    char *x = a->v[X].first, *y = a->v[Y].first;
    const unsigned moves = a->v[X].inc ? VB_X : a->v[Y].inc ? VB_Y : 0, writes = op.info->writes;
    const int64_t inc = a->v[X].inc + a->v[Y].inc;
    stored fixed[2] = {load(x, true), load(y, true)}; /* only the first thread's count */

    VB_NO_UNROLL
    for (int64_t done = 0, count; done < a->n; done += count) {
        count = vb_min(a->n - done, moves ? SERIAL_TILE : INT32_MAX);
        char *first = address(moves == VB_X ? x : y, done * inc);
        move_tile(false, tile->at, moves ? (int)count : 0, first, inc, t);
        vb_barrier();
        VB_EACH_THREAD(t) { /* a loop for each case, so that none has a branch in it */
            if (vb_lane(t) == 0 && moves == VB_X)
                run_steps(op, k, VB_X, false, fixed, tile->at, (int)count);
            else if (vb_lane(t) == 0 && moves == VB_Y)
                run_steps(op, k, VB_Y, false, fixed, tile->at, (int)count);
            else if (vb_lane(t) == 0 && x != y)
                run_steps(op, k, 0, false, fixed, tile->at, (int)count);
            else if (vb_lane(t) == 0)
                run_steps(op, k, 0, true, fixed, tile->at, (int)count);
        }
        vb_barrier();
        move_tile(true, tile->at, moves & writes ? (int)count : 0, first, inc, t);
    }
    VB_EACH_THREAD(t) {
        if (vb_lane(t) == 0 && (writes & ~moves & VB_X))
            store(x, true, fixed[X]);
        if (vb_lane(t) == 0 && (writes & ~moves & VB_Y))
            store(y, true, fixed[Y]);
    }
}

VB_FN void serial_kernel(map_op op, const vb_serial_arg *a, const vb_loan *loan, vb_thread t)
{
    const scalars k = load_scalars(op.info, &a->scalars);
    if (!is_cancelled(access_of(op.info, &k), loan, t))
        run_recurrence(op, a, &k, t);
}

#endif
