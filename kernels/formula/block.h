/* A block of a formula's kernel, and a thread's share of its work: see vb_formula_shape.
 *
 * These kernels are written for one thread, and not in phases, since generated text should read as a kernel does. So on
 * a CPU each thread needs a stack of its own, which tests/emulation/threads.c gives it. */
#ifndef VB_FORMULA_BLOCK_H
#define VB_FORMULA_BLOCK_H

#include "formula/argument.h"
#include "sums/cell.h"
#include "sync.h"
#include "types/pack.h"

#ifdef __CUDACC__
#define VB_KERNEL(most_threads) extern "C" __global__ void __launch_bounds__(most_threads)
#define VB_GIVEN const __grid_constant__

VB_FN bool vb_meet_block(bool any) { return vb_barrier_any(any); }
VB_FN void vb_wait_for_block(void) { vb_barrier(); }

/* The shuffle shows the compiler that a branch on it keeps a warp together. Every thread must ask. */
VB_FN int vb_first_in_warp(void) { return __shfl_sync(~0U, vb_lane(vb_this_thread()), 0); }
VB_FN double vb_from_later_thread(double own, int distance) { return vb_shuffle_down(&own, 0, distance, vb_thread()); }
#else
#define VB_KERNEL(most_threads) void
#define VB_GIVEN const

vb_thread vb_this_thread(void);
bool vb_meet_block(bool any);
VB_FN void vb_wait_for_block(void) { vb_meet_block(false); }
VB_FN int vb_first_in_warp(void) { return vb_lane(vb_this_thread()) / VB_WARP * VB_WARP; }
double vb_from_later_thread(double own, int distance);
#endif

VB_FN int thread_number(void)
{
#ifdef __CUDACC_RTC__
    return vb_lane(vb_this_thread());
#else /* an interpreter has no registers to spare for what the compiler would work out from it beforehand */
    return (int)vb_opaque(vb_this_thread().thread_at.x);
#endif
}

VB_FN int thread_count(void) { return (int)vb_this_thread().block.x; }
VB_FN char *shared_memory(void) { return vb_sized_shared(vb_this_thread()); }

/* It repeats fields of the shape, so that a kernel that knows them has them as constants. */
typedef struct {
    const vb_formula_shape *shape;
    const vb_loan *loan;
    int member_bits, part_bits, team_bits;
    bool across;
    int lanes;              /* of a team that have a sum at the end */
    uint32_t group, groups; /* its own members are so many groups in */
    uint32_t number, count; /* among the blocks that share those */
} block;

VB_FN block block_of_pass(const vb_formula_shape *s, const vb_loan *loan)
{
    const vb_thread t = vb_this_thread();
    const block b = {s, loan, 0, 0, VB_BLOCK_BITS, false, s->lanes >> s->split_bits, 0, 1, t.block_at.x, t.grid.x};
    return b;
}

VB_FN block block_of_teams(const vb_formula_shape *s, const vb_loan *loan)
{
    const vb_thread t = vb_this_thread();
    const block b = {
        s,        loan,         s->member_bits, s->part_bits, s->team_bits, s->across, 1 << s->team_bits, t.block_at.x,
        t.grid.x, t.block_at.y, t.grid.y};
    return b;
}

/* Each member is one part, with a thread for every lane. */
VB_FN block block_of_short_members(const vb_formula_shape *s, const vb_loan *loan)
{
    block b = block_of_teams(s, loan);
    b.part_bits = 0;
    b.number = 0;
    b.count = 1;
    return b;
}

/* A block may have more threads, to fill a warp. */
VB_FN int threads_in_teams(const block *b) { return 1 << (b->member_bits + b->part_bits + b->team_bits); }

typedef struct {
    uint32_t member;
    bool has_work;   /* one that has none still comes to every barrier */
    int64_t at;      /* the pack at which the part's next portions start */
    int lane, lanes; /* its first, and the part's */
    int in_block;    /* its member's number there */
    bool leads;      /* it is its member's first thread in the block */
} share;

VB_FN share share_of_pass(const block *b)
{
    const vb_formula_shape *s = b->shape;
    const uint32_t split = s->split_bits ? b->number >> s->part_bits : 0, part = b->number - (split << s->part_bits);
    const int lane = thread_number() << s->split_bits | (int)split;
    const share own = {0, lane < s->lanes, part * s->tile, lane, s->lanes, 0, thread_number() == 0};
    return own;
}

/* For a pass with no reduction, where any thread may have any element. */
VB_FN share share_of_elements(const block *b, int depth)
{
    const int lane = thread_number();
    const share own = {0, true, (int64_t)b->number * (depth * VB_BLOCK), lane, VB_BLOCK, 0, lane == 0};
    return own;
}

/* A thread that only fills the warp counts as one of the others. */
VB_FN int own_team(const block *b)
{
    const int t = thread_number() & (threads_in_teams(b) - 1);
    return b->across ? t & ((1 << b->member_bits) - 1) : t >> b->team_bits;
}

VB_FN int lane_in_team(const block *b)
{
    return (b->across ? thread_number() >> b->member_bits : thread_number()) & ((1 << b->team_bits) - 1);
}

VB_FN share share_of_team(const block *b)
{
    const vb_formula_shape *s = b->shape;
    const int team = own_team(b), lane = lane_in_team(b);
    const int in_block = team >> b->part_bits, part = (int)b->number + (team & ((1 << b->part_bits) - 1));
    const uint32_t member = (b->group << b->member_bits) + (uint32_t)in_block;
    const bool has_work = thread_number() < threads_in_teams(b) && member < s->count;
    const share own = {has_work ? member : 0,
                       has_work,
                       (int64_t)part * s->tile,
                       lane,
                       s->lanes,
                       in_block,
                       has_work && lane == 0 && part == (int)b->number};
    return own;
}

VB_FN int rounds_of(const block *b) { return b->shape->lanes >> b->team_bits; }

/* A thread's lanes are a subtree, whose leaves come in the order of their reversed bits. */
VB_FN int lane_in_round(const block *b, int first, int round, int rounds)
{
    return first + ((int)((uint64_t)vb_reverse_bits((uint32_t)round) * (uint32_t)rounds >> 32) << b->team_bits);
}

VB_FN share share_in_round(const block *b, share s, int round)
{
    s.lane = lane_in_round(b, s.lane, round, rounds_of(b));
    return s;
}

/* Moves on by `depth` packs of each lane, and from the end of a tile to the part's next. False at the vector's end. */
VB_FN bool moves_on(const block *b, share *s, int depth)
{
    s->at += depth * s->lanes;
    if (depth == VB_LANE_PACKS || (s->at & (b->shape->tile - 1)) == 0)
        s->at += (b->shape->parts - 1) * b->shape->tile;
    return s->has_work && s->at * PACK < b->shape->n;
}

/* The same for a share of elements. */
VB_FN bool moves_on_by_grid(const block *b, share *s, int depth)
{
    s->at += (int64_t)b->count * (depth * VB_BLOCK);
    return s->has_work && s->at * PACK < b->shape->n;
}

/* For a whole block, which has then done all its reading and writing. True for the last of those that share its
 * members. */
VB_FN bool is_last_block(const block *b)
{
    vb_wait_for_block();
    if (b->count == 1)
        return true;
    return vb_meet_block(thread_number() == 0 && vb_arrives_last(b->loan->counters + b->group, b->number, b->count));
}

/* What earlier launches have left of a member's scalars. */
VB_FN result_cell *kept_by(const block *b, share s)
{
    return (result_cell *)b->loan->scratch + (size_t)s.member * b->shape->cells_kept;
}

#endif
