/* The reduction engine. Its order of operations follows from n alone:
 *
 *   1. A row is cut into tiles of LANE_PACKS packs per lane, and the tiles are dealt round to the parts.
 *   2. Each lane of a part takes in its packs in order, and a halving tree merges the lanes.
 *   3. Parts equal modulo VB_BLOCK are merged in order, and a halving tree merges those.
 *
 * A team of lanes does a part. Short rows have small teams, several to a block. Usually each part has its own
 * slot and the last block does step 3. A batch with more parts than there are slots gives each block the parts
 * equal modulo the grid's height, a power of two: that is a subtree of step 3, so the bits agree. Likewise a part
 * may be split among 2^k blocks, each with the lanes equal modulo 2^k: subtrees of step 2. */
#ifndef VB_ENGINES_REDUCE_H
#define VB_ENGINES_REDUCE_H

#include "engines/deliver.h"
#include "engines/merge.h"
#include "engines/reduce_op.h"

enum { LANE_PACKS = VB_LANE_PACKS_OF(sizeof(stored)) };

/* Loads or stores `count` elements from `at` on. */
VB_FN void move_elements(grain by, bool storing, pack *data, int count, char *at, int64_t inc)
{
    if (by == BY_PACK && storing)
        store_pack(at, by, data);
    else if (by == BY_PACK)
        load_pack(data, by, at);
    VB_UNROLL
    for (int e = 0; e < PACK; e++) {
        if (by != BY_PACK && e < count && storing)
            store(address(at, e * inc), by == BY_COMPONENT, data->at[e]);
        else if (by != BY_PACK && e < count)
            data->at[e] = load(address(at, e * inc), by == BY_COMPONENT);
    }
}

/* A row's pack `at`, and then `ahead` packs on: a GPU finds the second part with less arithmetic. */
VB_FN char *pack_in(grain by, const vb_rows *x, int64_t row, int64_t at, int ahead)
{
    const int64_t inc = by == BY_PACK ? 1 : x->inc;
    return address(x->first, row * x->dist + at * PACK * inc + (uint32_t)(ahead * PACK) * inc);
}

/* Gives the inputs that are the very vector that is written that vector's present value. */
VB_FN void follow_output(unsigned writes, unsigned aliases, pack *data)
{
    VB_UNROLL
    for (int out = 0; out < VB_MAX_VECTORS; out++) {
        VB_UNROLL
        for (int v = 0; v < VB_MAX_VECTORS; v++)
            if ((writes >> out & 1) && v != out && (aliases >> v & 1))
                data[v] = data[out];
    }
}

/* Takes in packs `at + d * lanes` of a row, for d < depth and `d * lanes < left`. Each has `count` elements. */
VB_FN vb_partial take_packs(reduce_op op, grain by, int depth, const vb_reduce_arg *a, const scalars *k, vb_partial sum,
                            int64_t row, int64_t at, int left, int count)
{
    const unsigned writes = op.first.info->writes, aliases = writes ? a->aliases : 0;
    const vb_access access = access_of(op.first.info, k);
    const int lanes = 1 << a->lane_bits;
    pack data[LANE_PACKS][VB_MAX_VECTORS];

    VB_GPU_UNROLL
    for (int d = 0; d < depth; d++) {
        VB_UNROLL
        for (int v = 0; v < VB_MAX_VECTORS; v++) {
            memset(&data[d][v], 0, sizeof(pack));
            if (((access.reads & ~(aliases & ~writes)) >> v & 1) && d * lanes < left)
                move_elements(by, false, &data[d][v], count, pack_in(by, &a->v[v], row, at, d * lanes), a->v[v].inc);
        }
    }

    VB_GPU_UNROLL
    for (int d = 0; d < depth; d++) {
        if (d * lanes >= left)
            continue;
        const int64_t i = (at + d * lanes) * PACK;
        follow_output(writes, aliases, data[d]);
        if (access.writes)
            apply(op.first, k, access.reads, PACK, data[d]);
        follow_output(writes, aliases, data[d]);
        VB_UNROLL
        for (int e = 0; e < PACK; e++) {
            element of[VB_MAX_VECTORS];
            VB_UNROLL
            for (int v = 0; v < VB_MAX_VECTORS; v++)
                of[v] = widen(data[d][v].at[e]);
            if (e < count)
                op.take(&sum, i + e, of);
        }
        VB_UNROLL
        for (int v = 0; v < VB_MAX_VECTORS; v++)
            if (access.writes >> v & 1)
                move_elements(by, true, &data[d][v], count, pack_in(by, &a->v[v], row, at, d * lanes), a->v[v].inc);
    }
    return sum;
}

/* The elements after the last whole pack, if they are this lane's. */
VB_FN vb_partial take_tail(reduce_op op, grain by, const vb_reduce_arg *a, const scalars *k, vb_partial sum,
                           int64_t row, int part, int lane)
{
    const int64_t packs = (int64_t)((uint64_t)a->n / PACK);
    const int tail = (int)((uint64_t)a->n % PACK);
    if (tail && part == a->tail_part && lane == (packs & ((1 << a->lane_bits) - 1)))
        sum = take_packs(op, by == BY_PACK ? BY_ELEMENT : by, 1, a, k, sum, row, packs, 1, tail);
    return sum;
}

/* Step 2, before its tree, for one lane. */
VB_FN vb_partial take_lane(reduce_op op, grain by, const vb_reduce_arg *a, const scalars *k, int64_t row, int part,
                           int lane)
{
    const int tile = LANE_PACKS << a->lane_bits;
    const int64_t packs = (int64_t)((uint64_t)a->n / PACK);
    vb_partial sum = op.sum.empty();
    VB_NO_UNROLL
    for (int64_t begin = part * tile; begin < packs; begin += a->parts * tile) {
        const int64_t at = begin + lane;
        const int left = (int)vb_min(packs - begin, tile) - lane;
        if (by == BY_COMPONENT) { /* a pack at a time keeps a rare path small */
            VB_NO_UNROLL
            for (int done = 0; done < left; done += 1 << a->lane_bits)
                sum = take_packs(op, by, 1, a, k, sum, row, at + done, 1, PACK);
        } else {
            sum = take_packs(op, by, LANE_PACKS, a, k, sum, row, at, left, PACK);
        }
    }
    return take_tail(op, by, a, k, sum, row, part, lane);
}

VB_FN void fill_slot(accumulator sum, const vb_partial *mine, table slots, int slot, vb_thread t)
{
    VB_EACH_THREAD(t) {
        if (vb_lane(t) == 0)
            put_partial(sum, slots, slot, mine[vb_own(t)]);
    }
}

/* Step 3, for a block whose first thread has the total for its last slot. False if another block will end it. */
VB_FN bool merge_row(reduce_op op, const vb_reduce_arg *a, const vb_loan *loan, vb_partial *mine, int64_t row, int slot,
                     partials *shared, vb_thread t)
{
    if (op.first.info->writes) /* the thread that tells of the block's end does so for every thread's stores */
        vb_barrier();
    if (a->slots == 1)
        return true;
    const table slots = slots_of(op.sum, loan->scratch, row, a->slots);
    fill_slot(op.sum, mine, slots, slot, t);
    if (!block_is_last(loan->counters + row, t.block_at.y, a->blocks, t))
        return false;
    VB_EACH_THREAD(t) {
        mine[vb_own(t)] = merge_column(op.sum, slots, vb_lane(t));
    }
    merge_lanes(op.sum, mine, 1 << a->slot_bits, shared, t);
    return true;
}

VB_FN void end_row(reduce_op op, const vb_reduce_arg *a, const vb_loan *loan, bool has_fence_block, int64_t row,
                   vb_partial total)
{
    vb_partial result = a->unfinished ? total : op.sum.finish(total, a->n > 0);
    if (op.first.info->result == VB_INDEX)
        set_word(&result, 0, word_of(&result, 0) - a->from_zero);
#ifdef VB_SIXTEEN
    if (a->scalars.are_stored) {
        set_word(&result, 0, narrow_real(real_in(&result)));
        if (!loan->mailed) {
            *(stored *)loan->result = (stored)word_of(&result, 0);
            return;
        }
    }
#endif
    deliver(loan, has_fence_block, row, a->result_words, result);
}

/* One row, and a slot for each part or share of one. A block of the packed path may fill several. */
VB_FN void reduce_kernel(reduce_op op, grain by, const vb_reduce_arg *a, const vb_loan *loan, vb_thread t)
{
    VB_SHARED(partials, shared, t);
    VB_OWNED(vb_partial, mine, t);
    const scalars k = load_scalars(op.first.info, &a->scalars);
    const int split = by == BY_PACK || op.first.info->writes ? 0 : a->split_bits, team = 1 << (a->lane_bits - split);
    const bool has_fence_block = !op.first.info->writes;
    int slot = (int)t.block_at.y;
    if (has_fence_block && slot == a->blocks) {
        run_fence_block(loan, a->result_words, t);
        return;
    }

    VB_NO_UNROLL
    for (;; slot += a->blocks) {
        const int part = split ? slot & (a->parts - 1) : slot, share = split ? slot >> (a->slot_bits - split) : 0;
        VB_EACH_THREAD(t) {
            const int lane = vb_lane(t);
            mine[vb_own(t)] = lane < team ? take_lane(op, by, a, &k, 0, part, lane << split | share) : op.sum.empty();
        }
        merge_lanes(op.sum, mine, team, shared, t);
        if (by != BY_PACK || op.first.info->writes || slot + a->blocks >= a->slots)
            break;
        fill_slot(op.sum, mine, slots_of(op.sum, loan->scratch, 0, a->slots), slot, t);
        vb_barrier();
    }
    if (!merge_row(op, a, loan, mine, 0, slot, shared, t))
        return;
    VB_EACH_THREAD(t) {
        if (vb_lane(t) == 0)
            end_row(op, a, loan, has_fence_block, 0, mine[vb_own(t)]);
    }
}

typedef struct {
    partials passing, kept;
} batch_memory;

/* Step 2 for each part of this block, and step 3 as far as those go. `kept` holds them meanwhile. */
VB_FN void take_parts(reduce_op op, grain by, const vb_reduce_arg *a, const scalars *k, vb_partial *mine,
                      int64_t first_row, batch_memory *shared, vb_thread t)
{
    const int lanes = 1 << a->lane_bits;
    const bool several = a->parts > a->blocks;
    const table kept = block_table(shared->kept.words);
    VB_EACH_THREAD(t) {
        if (several)
            put_partial(op.sum, kept, vb_lane(t), op.sum.empty());
    }
    VB_NO_UNROLL
    for (int part = (int)t.block_at.y; part < a->parts; part += a->blocks) {
        VB_EACH_THREAD(t) {
            const int64_t row = first_row + (vb_lane(t) >> a->lane_bits);
            mine[vb_own(t)] =
                row < a->rows ? take_lane(op, by, a, k, row, part, vb_lane(t) & (lanes - 1)) : op.sum.empty();
        }
        merge_lanes(op.sum, mine, lanes, &shared->passing, t);
        VB_EACH_THREAD(t) {
            const int slot = part % VB_BLOCK;
            if (several && vb_lane(t) == 0)
                put_partial(op.sum, kept, slot, op.sum.merge(get_partial(op.sum, kept, slot), mine[vb_own(t)]));
        }
        if (lanes > VB_WARP)
            vb_barrier();
    }
    if (several) {
        VB_EACH_THREAD(t) {
            mine[vb_own(t)] = get_partial(op.sum, kept, vb_lane(t));
        }
        merge_lanes(op.sum, mine, VB_BLOCK, &shared->passing, t);
        vb_barrier();
    }
}

VB_FN void reduce_rows_kernel(reduce_op op, grain by, const vb_reduce_arg *a, const vb_loan *loan, vb_thread t)
{
    VB_SHARED(batch_memory, shared, t);
    VB_OWNED(vb_partial, mine, t);
    const scalars k = load_scalars(op.first.info, &a->scalars);
    const int64_t teams = t.block.x >> a->lane_bits;

    VB_NO_UNROLL
    for (int64_t first_row = t.block_at.x * teams; first_row < a->rows; first_row += t.grid.x * teams) {
        take_parts(op, by, a, &k, mine, first_row, shared, t);
        if (!merge_row(op, a, loan, mine, first_row, (int)t.block_at.y, &shared->passing, t))
            return;
        VB_EACH_THREAD(t) {
            const int64_t row = first_row + (vb_lane(t) >> a->lane_bits);
            if ((vb_lane(t) & ((1 << a->lane_bits) - 1)) == 0 && row < a->rows)
                end_row(op, a, loan, false, row, mine[vb_own(t)]);
        }
    }
}

#endif
