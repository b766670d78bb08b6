/* A sequence of exchanges, as one permutation. Each block works out for itself where every member's content comes
 * from, for up to VB_BLOCK exchanges at a time, and then moves its own strips of all those members at once.
 *
 * An exchange touches two members. Exchange j has touches j and j + half. */
#ifndef VB_ENGINES_PIVOTS_H
#define VB_ENGINES_PIVOTS_H

#include "engines/indices.h"
#include "types/pack.h"

enum { TOUCHES = 2 * VB_BLOCK, BUCKET_BITS = 10, NO_TOUCH = TOUCHES };

typedef struct {
    int64_t member[TOUCHES]; /* or -1 */
    int64_t source[TOUCHES]; /* at a member's last touch, the one whose content it ends with; otherwise -1 */
    uint32_t buckets[1 << BUCKET_BITS];
    uint16_t next_in_bucket[TOUCHES], before[TOUCHES]; /* the same member's touch before this one */
} permutation;

typedef struct {
    stored_bits at[VB_PIVOT_DEPTH];
} moved;

VB_FN uint32_t *bucket_of(permutation *p, int64_t member)
{
    return &p->buckets[(uint64_t)member * 0x9e3779b97f4a7c15U >> (64 - BUCKET_BITS)];
}

/* Exchange number `step`, in the order that they are made. Both are -1 if it changes nothing. */
VB_FN void members_of_exchange(const vb_pivots_arg *a, const vb_loan *loan, int64_t step, int64_t *own, int64_t *other)
{
    const int64_t j = a->backwards ? a->count - 1 - step : step;
    const int64_t pivot = step < a->count ? member_named(&a->rule, index_at(a->rule.index64, a->pivots, j), loan) : -1;
    *other = pivot == a->first + j ? -1 : pivot;
    *own = *other < 0 ? -1 : a->first + j;
}

/* True if no later exchange touches its member. */
VB_FN bool link_touch(permutation *p, int touch, int half)
{
    const int own = touch & (half - 1);
    int latest = -1;
    bool is_last = true;
    p->before[touch] = NO_TOUCH;
    for (int other = (int)*bucket_of(p, p->member[touch]); other != NO_TOUCH; other = p->next_in_bucket[other]) {
        const int j = other & (half - 1);
        if (p->member[other] != p->member[touch])
            continue;
        is_last &= j <= own;
        if (j < own && j > latest) {
            latest = j;
            p->before[touch] = (uint16_t)other;
        }
    }
    return is_last;
}

VB_FN void compose(const vb_pivots_arg *a, const vb_loan *loan, int64_t done, permutation *p, vb_thread t)
{
    const int half = 1 << (a->touch_bits - 1);
    VB_EACH_THREAD(t) {
        if (vb_lane(t) < half)
            members_of_exchange(a, loan, done + vb_lane(t), &p->member[vb_lane(t)], &p->member[vb_lane(t) + half]);
        for (int i = vb_lane(t); i < 1 << BUCKET_BITS; i += VB_BLOCK)
            p->buckets[i] = NO_TOUCH;
    }
    vb_barrier();
    VB_EACH_THREAD(t) {
        for (int touch = vb_lane(t); touch < 2 * half; touch += VB_BLOCK)
            if (p->member[touch] >= 0)
                p->next_in_bucket[touch] = (uint16_t)vb_exchange(bucket_of(p, p->member[touch]), (uint32_t)touch);
    }
    vb_barrier();
    VB_EACH_THREAD(t) {
        for (int touch = vb_lane(t); touch < 2 * half; touch += VB_BLOCK)
            p->source[touch] = p->member[touch] >= 0 && link_touch(p, touch, half) ? 0 : -1;
    }
    vb_barrier();
    VB_EACH_THREAD(t) {
        for (int touch = vb_lane(t); touch < 2 * half; touch += VB_BLOCK) {
            int from = touch ^ half;
            if (p->source[touch] < 0)
                continue;
            while (p->before[from] != NO_TOUCH)
                from = p->before[from] ^ half;
            p->source[touch] = p->member[from];
        }
    }
    vb_barrier();
}

/* The strip's unit `at` in the member that `list` has for its touch, or NULL if nothing moves there. */
VB_FN stored_bits *unit_in(const vb_pivots_arg *a, const permutation *p, const int64_t *list, int64_t begin, int at)
{
    const int touch = a->across ? at & ((1 << a->touch_bits) - 1) : at >> a->width_bits;
    const int64_t i = begin + (a->across ? at >> a->touch_bits : at & ((1 << a->width_bits) - 1));
    if (at >> (a->touch_bits + a->width_bits) || i >= a->n || p->source[touch] < 0)
        return NULL;
    return (stored_bits *)address(a->a.first, list[touch] * a->a.dist + i * a->a.inc);
}

VB_FN void pivots_kernel(const vb_pivots_arg *a, const vb_loan *loan, vb_thread t)
{
    VB_SHARED(permutation, p, t);
    VB_OWNED(moved, mine, t);
    VB_NO_UNROLL
    for (int64_t done = 0; done < a->count; done += VB_BLOCK) {
        compose(a, loan, done, p, t);
        VB_NO_UNROLL
        for (int64_t begin = (int64_t)t.block_at.x << a->width_bits; begin < a->n;
             begin += (int64_t)t.grid.x << a->width_bits) {
            VB_EACH_THREAD(t) {
                VB_GPU_UNROLL
                for (int d = 0; d < VB_PIVOT_DEPTH; d++) {
                    const stored_bits *from = unit_in(a, p, p->source, begin, d * VB_BLOCK + vb_lane(t));
                    if (from)
                        mine[vb_own(t)].at[d] = *from;
                }
            }
            vb_barrier();
            VB_EACH_THREAD(t) {
                VB_GPU_UNROLL
                for (int d = 0; d < VB_PIVOT_DEPTH; d++) {
                    stored_bits *to = unit_in(a, p, p->member, begin, d * VB_BLOCK + vb_lane(t));
                    if (to)
                        *to = mine[vb_own(t)].at[d];
                }
            }
        }
        vb_barrier();
    }
}

#endif
