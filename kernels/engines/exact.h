/* Exact sums of a row, a batch or a list. Short rows have small teams, and the teams of a block share out the columns
 * of one table. */
#ifndef VB_ENGINES_EXACT_H
#define VB_ENGINES_EXACT_H

#include "engines/exact_merge.h"
#include "engines/exact_tiles.h"

enum { TABLE_PACKS = LONG_ROWS * VB_EXACT_COLUMNS * sizeof(uint32_t) / VB_PACK_BYTES };

typedef struct {
    vb_bits128 buffers[VB_EXACT_BUFFERS][VB_BLOCK];
    vb_bits128 table[TABLE_PACKS];
} exact_memory;

/* Rounds a folded sum, as real `at` of the results. */
VB_FN void end_sum(long_sum sum, bool takes_root, bool is_stored, const vb_loan *loan, bool has_fence_block, int64_t at)
{
    vb_format format = VB_DOUBLE ? VB_AS_DOUBLE : VB_AS_FLOAT;
#ifdef VB_SIXTEEN
    format = is_stored ? STORED_FORMAT : format;
#endif
    const uint64_t bits = round_long_sum(sum, takes_root, format);
    if (format < VB_AS_FLOAT && !loan->mailed)
        *(uint16_t *)loan->result = (uint16_t)bits;
    else
        deliver(loan, has_fence_block, at, sizeof(real) / sizeof(uint32_t), as_result(bits));
}

/* Leaves the block's `count` sums folded. False if another block will end them. */
VB_FN bool merge_long_sums(long_sum shared_sums, int count, int columns, uint32_t *counter, int blocks, vb_thread t)
{
    VB_EACH_THREAD(t) {
        VB_NO_UNROLL
        for (int i = vb_lane(t); i < count * LONG_WORDS; i += VB_BLOCK)
            hand_in_row(from_column(shared_sums, i / LONG_WORDS * columns), i % LONG_WORDS, columns,
                        blocks > 1 ? totals_after(counter) + i : NULL);
    }
    vb_barrier();
    if (blocks == 1)
        return true;
    if (!block_is_last(counter, t.block_at.y, blocks, t))
        return false;
    VB_EACH_THREAD(t) {
        VB_NO_UNROLL
        for (int i = vb_lane(t); i < count * LONG_WORDS; i += VB_BLOCK)
            keep_word(from_column(shared_sums, i / LONG_WORDS * columns), i % LONG_WORDS,
                      vb_take_total(totals_after(counter) + i));
    }
    vb_barrier();
    return true;
}

VB_FN void end_sums(exact_terms k, const vb_exact_arg *a, const vb_loan *loan, long_sum shared_sums, int columns,
                    int64_t first, int count, vb_thread t)
{
    VB_EACH_THREAD(t) {
        const int own = vb_lane(t);
        VB_NO_UNROLL
        for (int i = own; a->unfinished && i < count * LONG_WORDS; i += VB_BLOCK)
            deliver_word(loan, first * LONG_WORDS + i,
                         (uint64_t)*word_at(from_column(shared_sums, i / LONG_WORDS * columns), i % LONG_WORDS));
        if (!a->unfinished && own < count)
            end_sum(from_column(shared_sums, own * columns), k.takes_root, a->scalars.are_stored, loan,
                    t.grid.y > a->blocks, first + own);
    }
}

VB_FN void exact_kernel(reduce_op op, const vb_exact_arg *a, const vb_loan *loan, vb_thread t)
{
    VB_SHARED(exact_memory, shared, t);
    const long_sum shared_sums = {(uint32_t *)shared->table, VB_EXACT_COLUMNS};
    const int sums = op.exact.sums, teams = VB_BLOCK >> a->lane_bits;
    const int columns = VB_EXACT_COLUMNS / sums >> (VB_BLOCK_BITS - a->lane_bits);
    if (t.block_at.y == a->blocks) {
        run_fence_block(loan, sums * (int)(sizeof(real) / sizeof(uint32_t)), t);
        return;
    }
    VB_NO_UNROLL
    for (int64_t first_row = (int64_t)t.block_at.x * teams; first_row < a->rows;
         first_row += (int64_t)t.grid.x * teams) {
        VB_EACH_THREAD(t) {
            const vb_bits128 zeros = {0};
            VB_GPU_UNROLL
            for (int i = 0; i < TABLE_PACKS; i += VB_BLOCK)
                if (i + vb_lane(t) < TABLE_PACKS)
                    shared->table[i + vb_lane(t)] = zeros;
        }
        vb_barrier();
        VB_EACH_THREAD(t) {
            const int own = vb_lane(t), column = (own >> a->lane_bits) * sums * columns + (own & (columns - 1));
            const int64_t row = first_row + (own >> a->lane_bits);
            if (row < a->rows)
                take_tiles(op, share_of_row(a, row, own, &shared->buffers[0][own]), (int)t.block_at.y,
                           from_column(shared_sums, column), columns);
        }
        vb_barrier();
        const int count = (int)vb_min(a->rows - first_row, teams) * sums;
        uint32_t *counter = a->blocks > 1 ? loan->counters + first_row * vb_exact_counters(sums, VB_DOUBLE) : NULL;
        if (!merge_long_sums(shared_sums, count, columns, counter, a->blocks, t))
            return;
        end_sums(op.exact, a, loan, shared_sums, columns, first_row * sums, count, t);
        vb_barrier();
    }
}

#endif
