/* Exchanging a vector with one fixed element shifts it by one place, through that element. Each block rotates one
 * tile, which leaves only the tiles' first elements out of place. Those need the same shift, so the next launch
 * gives it to them, until one tile holds them all and takes in the fixed element. */
#ifndef VB_ENGINES_SHIFT_H
#define VB_ENGINES_SHIFT_H

#include "sync.h"
#include "types/pack.h"

enum { SHIFT_DEPTH = VB_SHIFT_BYTES / VB_REGISTER_BYTES(sizeof(stored)), SHIFT_TILE = (int)SHIFT_DEPTH * VB_BLOCK };

typedef struct {
    stored at[SHIFT_DEPTH];
} in_hand;

VB_FN void shift_tiles(bool loose, const vb_shift_arg *a, vb_thread t)
{
    VB_OWNED(in_hand, own, t);
    const uint64_t inc = (uint64_t)a->moving.inc; /* unsigned, since offsets step far past the end */
    const stored none = {0};

    VB_NO_UNROLL
    for (int64_t begin = (int64_t)t.block_at.x * SHIFT_TILE; begin < a->n; begin += (int64_t)t.grid.x * SHIFT_TILE) {
        char *tile = address(a->moving.first, begin * a->moving.inc);
        const int count = (int)vb_min(a->n - begin, SHIFT_TILE);
        VB_EACH_THREAD(t) {
            const int lane = vb_lane(t);
            stored *mine = own[vb_own(t)].at;
            uint64_t from = (uint64_t)(lane - 1) * inc;
            VB_GPU_UNROLL
            for (int d = 0; d < SHIFT_DEPTH; d++, from += VB_BLOCK * inc) {
                const uint64_t at = d == 0 && lane == 0 ? (uint64_t)(count - 1) * inc : from;
                mine[d] = d * VB_BLOCK < count - lane ? load(address(tile, (int64_t)at), loose) : none;
            }
            if (a->n <= SHIFT_TILE && lane == 0) {
                const stored fixed = load(a->fixed, loose);
                store(a->fixed, loose, mine[0]);
                mine[0] = fixed;
            }
        }
        vb_barrier();
        VB_EACH_THREAD(t) {
            uint64_t to = (uint64_t)vb_lane(t) * inc;
            VB_GPU_UNROLL
            for (int d = 0; d < SHIFT_DEPTH; d++, to += VB_BLOCK * inc)
                if (d * VB_BLOCK < count - vb_lane(t))
                    store(address(tile, (int64_t)to), loose, own[vb_own(t)].at[d]);
        }
    }
}

VB_FN void shift_kernel(const vb_shift_arg *a, vb_thread t)
{
    if (VB_COMPLEX && a->loose)
        shift_tiles(true, a, t);
    else
        shift_tiles(false, a, t);
}

#endif
