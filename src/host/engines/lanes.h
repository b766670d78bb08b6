/* A part's lanes on a CPU, in the order that kernels/engines/reduce.h describes. They lie word by word, so that
 * neighbouring lanes are those of a vector register. */
#ifndef VB_HOST_ENGINES_LANES_H
#define VB_HOST_ENGINES_LANES_H

#include "engines/merge.h"
#include "engines/reduce_op.h"
#include "host/engines/group.h"
#include "host/engines/map.h"

/* NOLINTNEXTLINE(bugprone-macro-parentheses): lane is being declared */
#define EACH_LANE(lane, count) INDEPENDENT for (int64_t lane = 0; (lane) < (count); (lane)++)

VB_FN void empty_lanes(accumulator sum, table lanes, int64_t count)
{
    EACH_LANE(lane, count)
    put_partial(sum, lanes, lane, sum.empty());
}

/* Points to `count` elements of each vector, side by side. */
VB_FN void line_up(reduce_op op, vb_host_memory *memory, const run *r, int64_t count, const stored **from)
{
    VB_UNROLL
    for (int v = 0; v < VB_MAX_VECTORS; v++) {
        stored *gathered = (stored *)memory->gathered[v];
        from[v] = r->first[v];
        if (!(op.takes >> v & 1) || r->inc[v] == 1)
            continue;
        UNROLL(4) for (int64_t i = 0; i < count; i++) copy_components(&gathered[i], &r->first[v][i * r->inc[v]]);
        from[v] = gathered;
    }
}

VB_FN void elements_at(reduce_op op, const stored *const *from, int64_t i, element *of)
{
    VB_UNROLL
    for (int v = 0; v < VB_MAX_VECTORS; v++) {
        stored x = {0};
        if (op.takes >> v & 1)
            copy_components(&x, &from[v][i]);
        of[v] = widen(x);
    }
}

VB_FN void elements_in_group(reduce_op op, const stored_real *const *group, int64_t lane, int e, element *of)
{
    VB_UNROLL
    for (int v = 0; v < VB_MAX_VECTORS; v++) {
        stored x = {0};
        VB_UNROLL
        for (int c = 0; c < COMPONENTS; c++)
            if (op.takes >> v & 1)
                ((stored_real *)&x)[c] = group[v][place_in_group(lane, e * COMPONENTS + c)];
        of[v] = widen(x);
    }
}

VB_FN void take_pack(reduce_op op, take_function take, table lanes, const stored *const *from, int64_t lane, int count)
{
    vb_partial sum = get_partial(op.sum, lanes, lane);
    VB_UNROLL
    for (int e = 0; e < PACK; e++) {
        element of[VB_MAX_VECTORS];
        if (e >= count)
            break;
        elements_at(op, from, lane * PACK + e, of);
        take(&sum, 0, of);
    }
    put_partial(op.sum, lanes, lane, sum);
}

VB_FN void take_group(reduce_op op, take_function take, table lanes, const stored *const *from, int64_t first_lane,
                      bool by_packs)
{
    group_room room[VB_MAX_VECTORS];
    const stored_real *group[VB_MAX_VECTORS] = {NULL};
    VB_UNROLL
    for (int v = 0; v < VB_MAX_VECTORS; v++) {
        if (!(op.takes >> v & 1))
            continue;
        const stored *packs = from[v] + first_lane * PACK;
        group[v] = by_packs ? arrange_by_packs(packs, &room[v]) : arrange_group(packs, &room[v]);
    }
    INDEPENDENT UNROLL(1) for (int64_t lane = 0; lane < GROUP; lane++)
    {
        vb_partial sum = get_partial(op.sum, lanes, first_lane + lane);
        VB_UNROLL
        for (int e = 0; e < PACK; e++) {
            element of[VB_MAX_VECTORS];
            elements_in_group(op, group, lane, e, of);
            take(&sum, 0, of);
        }
        put_partial(op.sum, lanes, first_lane + lane, sum);
    }
}

/* Only norms of doubles have hard cases, and there a lane or a component of x is hard whatever it meets. So each is
 * judged alone, which needs no shuffles. */
VB_FN bool are_easy(reduce_op op, table lanes, const stored *const *from, int64_t packs)
{
    const vb_partial empty = op.sum.empty();
    const element zeros[VB_MAX_VECTORS] = {0};
    const int64_t numbers = packs * VB_PACK_BYTES / (int64_t)sizeof(real);
    int64_t easy = 0;
    EACH_LANE(lane, packs)
    {
        const vb_partial sum = get_partial(op.sum, lanes, lane);
        easy += op.is_easy(&sum, zeros);
    }
    for (int64_t i = 0; i < numbers; i++) {
        const element of[VB_MAX_VECTORS] = {from_real(((const real *)from[X])[i])};
        easy += op.is_easy(&empty, of);
    }
    return easy == packs + numbers;
}

/* Asks for bytes that will soon be read. A processor would not guess where a part's next tile is. */
VB_FN void fetch_ahead(const void *from, int64_t bytes, bool very_soon)
{
    for (int64_t at = 0; at < bytes; at += CPU_LINE_BYTES) {
        if (very_soon)
            __builtin_prefetch((const char *)from + at, 0, 3);
        else
            __builtin_prefetch((const char *)from + at, 0, 2);
    }
}

/* Gives each lane its pack of `count` contiguous elements, and asks for as many from each of `soon` that is not NULL.
 * It asks a few lines at a time, since a burst would stall the arithmetic until most of them had come. */
VB_FN void take_in_lanes(reduce_op op, table lanes, const stored *const *given, int64_t count,
                         const stored *const *given_soon)
{
    const stored *const from[VB_MAX_VECTORS] = {given[0], given[1], given[2]};
    const stored *const soon[VB_MAX_VECTORS] = {given_soon[0], given_soon[1], given_soon[2]};
    const int64_t packs = count / PACK;
    int64_t lane = 0;
    if (!op.is_easy || are_easy(op, lanes, from, packs)) {
        const take_function take = op.is_easy ? op.take_easy : op.take;
        const bool by_packs =
            (soon[X] || soon[Y]) && (crosses_lines(from[X]) || (op.takes >> Y & 1 && crosses_lines(from[Y])));
        for (; lane + GROUP <= packs; lane += GROUP) {
            VB_UNROLL
            for (int v = 0; v < VB_MAX_VECTORS; v++)
                if (soon[v])
                    fetch_ahead(soon[v] + lane * PACK, GROUP * VB_PACK_BYTES, true);
            if (by_packs) /* a call for each, so that each is compiled with its own loads */
                take_group(op, take, lanes, from, lane, true);
            else
                take_group(op, take, lanes, from, lane, false);
        }
        INDEPENDENT
        for (; lane < packs; lane++)
            take_pack(op, take, lanes, from, lane, PACK);
    }
    for (; lane * PACK < count; lane++)
        take_pack(op, op.take, lanes, from, lane, (int)vb_min(count - lane * PACK, PACK));
}

/* The halving tree, over any number of lanes. */
VB_FN vb_partial merge_all_lanes(accumulator sum, table lanes, int64_t count)
{
    for (int64_t half; count > 1; count = half) {
        half = INT64_C(1) << (63 - __builtin_clzll((uint64_t)count - 1));
        EACH_LANE(lane, count - half)
        put_partial(sum, lanes, lane, sum.merge(get_partial(sum, lanes, lane), get_partial(sum, lanes, lane + half)));
    }
    return get_partial(sum, lanes, 0);
}

/* Uses the lanes up. */
VB_FN vb_partial merge_parts(accumulator sum, table lanes, table totals)
{
    const int count = (int)vb_min(totals.count, VB_BLOCK);
    for (int lane = 0; lane < count; lane++)
        put_partial(sum, lanes, lane, merge_column(sum, totals, lane));
    return merge_all_lanes(sum, lanes, count);
}

#endif
