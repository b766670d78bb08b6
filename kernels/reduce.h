/* The reduction engine. Its order of operations follows from n alone:
 *
 *   1. A row is cut into tiles of VB_LANE_PACKS packs per lane, and the tiles are dealt round to the parts.
 *   2. Each lane of a part takes in its packs in order, and a halving tree merges the lanes.
 *   3. Parts equal modulo VB_BLOCK are merged in order, and a halving tree merges those.
 *
 * A team of lanes does a part. Short rows have small teams, several to a block. Usually each part has its own
 * block and the last block does step 3. A batch with more parts than the scratch area holds gives
 * each block the parts equal modulo grid.y, a power of two: that is a subtree of step 3, so the bits agree.
 * Likewise a part may be split among 2^k blocks, each with the lanes equal modulo 2^k: subtrees of step 2. */
#ifndef VB_REDUCE_H
#define VB_REDUCE_H

#include "gather.h"
#include "map_ops.h"

/* Loads or stores `count` elements from element i on. */
VB_FN void move_elements(bool packed, bool storing, pack *data, int count, char *first, int64_t inc, int64_t i)
{
    if (packed && storing)
        store_pack(address(first, i), PACK, data);
    else if (packed)
        load_pack(data, PACK, address(first, i));
    VB_UNROLL
    for (int e = 0; e < PACK; e++) {
        if (!packed && e < count && storing)
            store(address(first, (i + e) * inc), data->at[e]);
        else if (!packed && e < count)
            data->at[e] = load(address(first, (i + e) * inc));
    }
}

/* Takes in packs `at + d * lanes` of a row, for d < depth and `d * lanes < left`. Each has `count` elements. */
VB_FN void take_packs(vb_op op, bool packed, int depth, const vb_plan *p, const scalars *k, vb_partial *a, int64_t row,
                      int64_t at, int left, int count)
{
    const vb_access access = access_of(op, k);
    const bool w_is_y = op == VB_OP_axpy_dot && p->reduce.w_is_y;
    const int lanes = 1 << p->reduce.lane_bits;
    pack data[VB_LANE_PACKS][VB_VECTORS];

    VB_GPU_UNROLL
    for (int d = 0; d < depth; d++) {
        VB_UNROLL
        for (int v = 0; v < VB_VECTORS; v++) {
            memset(&data[d][v], 0, sizeof(pack));
            if ((access.reads >> v & 1) && !(v == 2 && w_is_y) && d * lanes < left)
                move_elements(packed, false, &data[d][v], count, address(p->v[v].first, row * p->v[v].dist),
                              p->v[v].inc, (at + d * lanes) * PACK);
        }
    }

    VB_GPU_UNROLL
    for (int d = 0; d < depth; d++) {
        if (d * lanes < left) {
            element *x = data[d][0].at, *y = data[d][1].at, *w = data[d][2].at;
            VB_UNROLL
            for (int e = 0; e < PACK; e++) {
                if (access.writes)
                    apply(VB_OP_axpy, k, access, &x[e], &y[e], NULL);
                if (e < count)
                    take(op, a, (at + d * lanes) * PACK + e, x[e], y[e], w_is_y ? y[e] : w[e]);
            }
            if (access.writes)
                move_elements(packed, true, &data[d][1], count, address(p->v[1].first, row * p->v[1].dist), p->v[1].inc,
                              (at + d * lanes) * PACK);
        }
    }
}

/* A block's share of a team has 2^team_bits threads. Saying where it is whole saves those kernels registers. */
VB_FN int split_bits(vb_op op, bool packed, const vb_plan *p)
{
    return packed || vb_ops[op].writes ? 0 : p->reduce.split_bits;
}
VB_FN int team_bits(vb_op op, bool packed, const vb_plan *p) { return p->reduce.lane_bits - split_bits(op, packed, p); }

/* Step 2, before its tree, for each of the block's rows. */
VB_FN void take_part(vb_op op, bool packed, const vb_plan *p, const scalars *k, vb_partial *mine, int64_t first_row,
                     int part, vb_thread t)
{
    const int bits = team_bits(op, packed, p), mask = (1 << bits) - 1, tile = VB_LANE_PACKS << p->reduce.lane_bits;
    const int cut = split_bits(op, packed, p), share = cut ? (int)t.block_at.y >> (p->reduce.block_bits - cut) : 0;
    const int64_t packs = (int64_t)((uint64_t)p->n / PACK);
    const int tail = (int)(p->n - packs * PACK);

    VB_EACH_THREAD(t) {
        mine[vb_own(t)] = empty(op);
    }
    VB_NO_UNROLL
    for (int64_t begin = (int64_t)part * tile; begin < packs; begin += (int64_t)p->reduce.parts * tile) {
        int count = (int)vb_min(packs - begin, tile);
        VB_EACH_THREAD(t) {
            int64_t row = first_row + (vb_lane(t) >> bits);
            int lane = (vb_lane(t) & mask) << cut | share;
            if (row < p->rows)
                take_packs(op, packed, VB_LANE_PACKS, p, k, &mine[vb_own(t)], row, begin + lane, count - lane, PACK);
        }
    }
    if (tail && PACK > 1 && part == p->reduce.tail_part) {
        VB_EACH_THREAD(t) {
            int64_t row = first_row + (vb_lane(t) >> bits);
            if (row < p->rows && ((vb_lane(t) & mask) << cut | share) == (packs & ((1 << p->reduce.lane_bits) - 1)))
                take_packs(op, false, 1, p, k, &mine[vb_own(t)], row, packs, 1, tail);
        }
    }
}

/* Step 2 for each part of this block, and step 3 as far as those go. `kept` holds them meanwhile. */
VB_FN void take_parts(vb_op op, bool packed, const vb_plan *p, const scalars *k, vb_partial *mine, int64_t first_row,
                      double *shared, vb_thread t)
{
    VB_SHARED double kept[VB_PARTIAL_WORDS * VB_BLOCK];
    const bool several = p->reduce.parts > (int)t.grid.y;
    if (several) {
        VB_EACH_THREAD(t) {
            put_partial(op, kept + vb_lane(t), VB_BLOCK, empty(op));
        }
    }
    const int first = (int)t.block_at.y & (split_bits(op, packed, p) ? p->reduce.parts - 1 : -1);
    VB_NO_UNROLL
    for (int part = first; part < p->reduce.parts; part += (int)t.grid.y) {
        take_part(op, packed, p, k, mine, first_row, part, t);
        merge_lanes(op, mine, 1 << team_bits(op, packed, p), shared, t);
        VB_EACH_THREAD(t) {
            double *slot = kept + part % VB_BLOCK;
            if (several && vb_lane(t) == 0)
                put_partial(op, slot, VB_BLOCK, merge(op, get_partial(op, slot, VB_BLOCK), mine[vb_own(t)]));
        }
    }
    if (several) {
        vb_barrier();
        VB_EACH_THREAD(t) {
            mine[vb_own(t)] = get_partial(op, kept + vb_lane(t), VB_BLOCK);
        }
        merge_lanes(op, mine, VB_BLOCK, shared, t);
    }
}

VB_FN void reduce_kernel(vb_op op, bool packed, const vb_plan *p, vb_thread t)
{
    VB_SHARED double shared[VB_PARTIAL_WORDS * VB_BLOCK];
    vb_partial mine[VB_OWNERS];
    const scalars k = load_scalars(op, p);
    const int bits = team_bits(op, packed, p);
    const int64_t teams = t.block.x >> bits;

    VB_NO_UNROLL
    for (int64_t first_row = t.block_at.x * teams; first_row < p->rows; first_row += t.grid.x * teams) {
        take_parts(op, packed, p, &k, mine, first_row, shared, t);
        if (t.grid.y > 1) {
            if (!gather_blocks(op, p, mine, first_row, t))
                return;
            merge_lanes(op, mine, 1 << p->reduce.block_bits, shared, t);
        }
        if (vb_ops[op].writes)
            vb_warp_barrier();
        VB_EACH_THREAD(t) {
            int64_t row = first_row + (vb_lane(t) >> bits);
            if ((vb_lane(t) & ((1 << bits) - 1)) == 0 && row < p->rows) {
                if (vb_ops[op].writes && p->to_host)
                    vb_fence_system();
                deliver(p, row, p->reduce.unfinished ? mine[vb_own(t)] : finish(op, mine[vb_own(t)], p->n > 0));
            }
        }
    }
}

#endif
