/* scatter. Where an index repeats, only its last member may be stored, so it takes two launches. In the first, members
 * claim their indices in a hash table, and where two meet, the earlier is given the later as its rival. In the second,
 * a member is stored unless it has one.
 *
 * Scratch needs no clearing first. It holds only members' numbers, whose indices are looked up and compared, so old
 * contents can do no more than take up a place in the table. Few pass for a claim, and the second launch removes those.
 */
#ifndef VB_ENGINES_SCATTER_H
#define VB_ENGINES_SCATTER_H

#include "engines/indices.h"
#include "types/pack.h"

/* A claim is a member's number, under a mark that no ordinary number or small integer has. */
#define CLAIM_MARK 0xfeb40000U
static_assert(CLAIM_MARK % VB_SCATTER_MEMBERS == 0, "a number fits under it");

VB_FN uint32_t *claims_in(const vb_loan *loan) { return (uint32_t *)loan->scratch; }
VB_FN uint32_t *rivals_in(const vb_scatter_arg *a, const vb_loan *loan) { return claims_in(loan) + a->places; }
VB_FN int64_t index_of_member(const vb_scatter_arg *a, uint32_t j) { return index_at(a->rule.index64, a->indices, j); }

VB_FN void claim_index(const vb_scatter_arg *a, const vb_loan *loan, uint32_t member)
{
    const int64_t index = index_of_member(a, member);
    const uint64_t hash = (uint64_t)index * UINT64_C(0x9e3779b97f4a7c15);
    const uint32_t step = (uint32_t)((uint64_t)(uint32_t)(hash >> 8) * (a->places / 6) >> 32) * 6 + 1; /* coprime */
    uint32_t place = (uint32_t)((hash >> 32) * a->places >> 32), expected = 0;
    VB_NO_UNROLL
    for (uint32_t tries = 0; tries < 2 * a->places; tries++) {
        const uint32_t found = vb_replace(&claims_in(loan)[place], expected, CLAIM_MARK | member);
        const uint32_t holder = found ^ CLAIM_MARK;
        if (found == expected)
            return;
        expected = holder < a->count ? 0 : found;
        if (holder >= a->count)
            continue;
        if (index_of_member(a, holder) == index) {
            const uint32_t latest = vb_raise_to(&claims_in(loan)[place], CLAIM_MARK | member) ^ CLAIM_MARK;
            if (latest != member && latest < a->count)
                rivals_in(a, loan)[latest < member ? latest : member] = latest < member ? member : latest;
            return;
        }
        place += step - (place + step >= a->places ? a->places : 0);
    }
}

VB_FN void claim_kernel(const vb_scatter_arg *a, const vb_loan *loan, vb_thread t)
{
    VB_EACH_THREAD(t) {
        if (vb_thread_along_x(t) < a->count)
            claim_index(a, loan, (uint32_t)vb_thread_along_x(t));
    }
}

/* A member that has no rival, or only a stale one, is stored. */
VB_FN bool is_last_of_its_index(const vb_scatter_arg *a, uint32_t member, int64_t index, uint32_t rival)
{
    return !(rival > member && rival < a->count && index_of_member(a, rival) == index);
}

/* Memory is lines of cells: members of elements, or the other way round. A thread's cells are VB_BLOCK apart. */
VB_FN void scatter_cells(const vb_scatter_arg *a, const vb_loan *loan, int64_t first)
{
    const int64_t cells = a->across ? a->count : a->n, left = a->count * a->n - first;
    int64_t line = (int64_t)((uint64_t)first / (uint64_t)cells), cell = first - line * cells;
    int64_t index[VB_MEMBER_DEPTH], place[VB_MEMBER_DEPTH];
    uint32_t member[VB_MEMBER_DEPTH], rival[VB_MEMBER_DEPTH];
    stored x[VB_MEMBER_DEPTH];
    VB_GPU_UNROLL
    for (int d = 0; d < VB_MEMBER_DEPTH; d++) {
        const bool exists = d * VB_BLOCK < left; /* or it loads the first, so that there is no branch */
        member[d] = exists ? (uint32_t)(a->across ? cell : line) : 0;
        place[d] = exists ? (a->across ? line : cell) : 0;
        index[d] = index_of_member(a, member[d]);
        rival[d] = a->places ? rivals_in(a, loan)[member[d]] : 0;
        memset(&x[d], 0, sizeof x[d]);
        if (a->x.first)
            x[d] = load(address(a->x.first, member[d] * a->x.dist + place[d] * a->x.inc), false);
        const bool wraps = cell + a->step >= cells;
        line += a->leap + wraps;
        cell += a->step - (wraps ? cells : 0);
    }
    VB_GPU_UNROLL
    for (int d = 0; d < VB_MEMBER_DEPTH; d++) {
        const int64_t named = d * VB_BLOCK < left ? member_named(&a->rule, index[d], loan) : -1;
        if (named >= 0 && is_last_of_its_index(a, member[d], index[d], rival[d]))
            store(address(a->y.first, named * a->y.dist + place[d] * a->y.inc), false, x[d]);
    }
}

VB_FN void scatter_kernel(const vb_scatter_arg *a, const vb_loan *loan, vb_thread t)
{
    enum { TILE = VB_MEMBER_DEPTH * VB_BLOCK };
    VB_EACH_THREAD(t) {
        VB_NO_UNROLL
        for (int64_t at = (int64_t)t.block_at.x * TILE + vb_lane(t); at < a->count * a->n;
             at += (int64_t)t.grid.x * TILE)
            scatter_cells(a, loan, at);
        VB_NO_UNROLL
        for (int64_t place = vb_thread_along_x(t); place < a->places; place += vb_threads_along_x(t))
            claims_in(loan)[place] = 0;
    }
}

#endif
