/* Reductions of many members with one vector, each in the order that reduce.h describes. A block does the same part of
 * several members at once, so that they find the shared vector, and a row-major matrix's lines, in the nearest cache.
 *
 * A member then has a team that is smaller than its part's lanes. Each thread takes the lanes that are equal to it
 * modulo the team's size, which are a subtree of step 2. Every part, or share of one, has a slot. */
#ifndef VB_ENGINES_MANY_H
#define VB_ENGINES_MANY_H

#include "engines/list.h"
#include "engines/reduce.h"

/* A thread takes as many lanes as its block has members, and keeps a sum for each doubling. */
typedef union {
    double stack[VB_MANY_STACK_WORDS * VB_BLOCK];
    partials passing;
} many_memory;

/* The reduction of member `row` alone. */
VB_FN vb_reduce_arg one_of_many(const vb_many_arg *a, int64_t row)
{
    vb_reduce_arg one = a->each;
    one.v[X].first = member_of(&a->each.v[X], &a->list, row);
    one.v[Y].first = address(one.v[Y].first, row * one.v[Y].dist);
    return one;
}

VB_FN void load_ahead(grain by, pack *to, const vb_rows *x, int64_t at, int lanes, int left)
{
    VB_GPU_UNROLL
    for (int d = 0; d < LANE_PACKS; d++) {
        memset(&to[d], 0, sizeof *to);
        if (d * lanes < left)
            move_elements(by, false, &to[d], PACK, pack_in(by, x, 0, at, d * lanes), x->inc);
    }
}

/* take_lane, in fewer instructions: a product of zeros changes no bit, so only the loads need know where a row ends. */
VB_FN vb_partial take_products(reduce_op op, grain by, const vb_reduce_arg *a, int part, int lane)
{
    const scalars k = {{0}};
    const int lanes = 1 << a->lane_bits, tile = LANE_PACKS * lanes;
    const int64_t packs = (int64_t)((uint64_t)a->n / PACK);
    const bool y_is_packed =
        by == BY_ELEMENT && PACK > 1 && a->v[Y].inc == 1 && (uintptr_t)a->v[Y].first % VB_PACK_BYTES == 0;
    vb_partial sum = op.sum.empty();
    if (by == BY_COMPONENT)
        return take_lane(op, by, a, &k, 0, part, lane);
    VB_NO_UNROLL
    for (int64_t at = part * tile + lane; at < packs; at += a->parts * tile) {
        const int left = (int)vb_min(packs - at, tile);
        pack x[LANE_PACKS], y[LANE_PACKS];
        load_ahead(by, x, &a->v[X], at, lanes, left);
        if (y_is_packed)
            load_ahead(BY_PACK, y, &a->v[Y], at, lanes, left);
        else
            load_ahead(by, y, &a->v[Y], at, lanes, left);
        VB_GPU_UNROLL
        for (int i = 0; i < LANE_PACKS * PACK; i++) {
            const element of[VB_MAX_VECTORS] = {widen(x[i / PACK].at[i % PACK]), widen(y[i / PACK].at[i % PACK])};
            op.take(&sum, 0, of);
        }
    }
    return take_tail(op, by, a, &k, sum, 0, part, lane);
}

/* The lanes `first + i * step`, for i below 2^bits. In bit-reversed order they come as the tree's leaves do, so only a
 * subtree of each height need wait. */
VB_FN vb_partial take_lanes(reduce_op op, grain by, const vb_many_arg *a, uint32_t row, int part, int first, int step,
                            int bits, table stack, int own)
{
    int lane = first;
    VB_NO_UNROLL
    for (int taken = 0;; taken++) {
        const vb_reduce_arg one = one_of_many(a, vb_opaque(row)); /* anew, since registers are short */
        vb_partial total = take_products(op, by, &one, part, lane);
        int height = 0;
        VB_NO_UNROLL
        for (; taken >> height & 1; height++) {
            total = op.sum.merge(get_partial(op.sum, from_word(stack, height * op.sum.words), own), total);
            lane -= step << (bits - 1 - height);
        }
        if (height == bits)
            return total;
        put_partial(op.sum, from_word(stack, height * op.sum.words), own, total);
        lane += step << (bits - 1 - height);
    }
}

/* One thread's share of step 3, where a warp does it. It comes in two halves, since registers are short. */
VB_FN vb_partial merge_slots(accumulator sum, table slots, int lane)
{
    vb_partial total = sum.empty();
    VB_NO_UNROLL
    for (int from = 0; from < 2 * VB_WARP && from < slots.count; from += VB_WARP) {
        const vb_partial half = slots.count <= 2 * VB_WARP
                                    ? partial_or_empty(sum, slots, from + lane, 0)
                                    : merge_four(sum, slots, from + lane, 2 * VB_WARP, sum.words > 1 ? 1 : 2);
        total = from ? sum.merge(total, half) : half;
    }
    return total;
}

/* Step 3, by a warp for each member. */
VB_FN void end_members(reduce_op op, const vb_many_arg *a, const vb_loan *loan, vb_partial *mine, int64_t first_row,
                       int64_t end, vb_thread t)
{
    VB_NO_UNROLL
    for (; first_row < end; first_row += WARPS) {
        VB_EACH_THREAD(t) {
            const int64_t row = first_row + vb_lane(t) / VB_WARP;
            mine[vb_own(t)] = op.sum.empty();
            if (row < end)
                mine[vb_own(t)] =
                    merge_slots(op.sum, slots_of(op.sum, loan->scratch, row, a->each.slots), vb_lane(t) % VB_WARP);
        }
        merge_in_warp(op.sum, mine, (int)vb_min(1 << a->each.slot_bits, VB_WARP), t);
        VB_EACH_THREAD(t) {
            const int64_t row = first_row + vb_lane(t) / VB_WARP;
            if (vb_lane(t) % VB_WARP == 0 && row < end)
                end_row(op, &a->each, loan, false, row, mine[vb_own(t)]);
        }
    }
}

VB_FN void many_kernel(reduce_op op, grain by, const vb_many_arg *a, const vb_loan *loan, vb_thread t)
{
    VB_SHARED(many_memory, shared, t);
    VB_OWNED(vb_partial, mine, t);
    const table passing = block_table(shared->passing.words);
    const vb_reduce_arg *each = &a->each;
    const bool across = by != BY_PACK && a->across;
    const int team_bits = VB_BLOCK_BITS - a->member_bits, team = 1 << team_bits, members = 1 << a->member_bits;
    const int split = across ? each->split_bits : 0, slot = (int)t.block_at.y;
    const int part = split ? slot & (each->parts - 1) : slot, share = split ? slot >> (each->slot_bits - split) : 0;
    const int64_t first_row = (int64_t)t.block_at.x << a->member_bits, end = vb_min(first_row + members, each->rows);

    VB_EACH_THREAD(t) {
        const int own = vb_lane(t), place = across ? own >> a->member_bits : own & (team - 1);
        const int64_t row = first_row + (across ? own & (members - 1) : own >> team_bits);
        mine[vb_own(t)] = op.sum.empty();
        if (row < end)
            mine[vb_own(t)] = take_lanes(op, by, a, (uint32_t)row, part, place << split | share, team << split,
                                         each->lane_bits - split - team_bits, block_table(shared->stack), own);
        if (across)
            put_partial(op.sum, passing, own, mine[vb_own(t)]);
    }
    if (across) { /* bring each team together */
        vb_barrier();
        VB_EACH_THREAD(t) {
            const int own = vb_lane(t);
            mine[vb_own(t)] = get_partial(op.sum, passing, (own & (team - 1)) << a->member_bits | own >> team_bits);
        }
        vb_barrier();
    }
    merge_lanes(op.sum, mine, team, &shared->passing, t);

    VB_EACH_THREAD(t) {
        const int64_t row = first_row + (vb_lane(t) >> team_bits);
        const bool leads = (vb_lane(t) & (team - 1)) == 0 && row < end;
        if (leads && each->slots == 1)
            end_row(op, each, loan, false, row, mine[vb_own(t)]);
        else if (leads)
            put_partial(op.sum, slots_of(op.sum, loan->scratch, row, each->slots), slot, mine[vb_own(t)]);
    }
    if (each->slots == 1)
        return;
    vb_barrier(); /* the thread that tells of the block's end does so for every team */
    if (block_is_last(loan->counters + t.block_at.x, t.block_at.y, each->slots, t))
        end_members(op, a, loan, mine, first_row, end, t);
}

#endif
