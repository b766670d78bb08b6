/* A thread's share of an exact sum. Order does not matter, so it takes whichever elements are best to load. They are
 * fetched into its buffers in shared memory, where a loop can index them: that keeps the code a fraction of the size.
 */
#ifndef VB_ENGINES_EXACT_TILES_H
#define VB_ENGINES_EXACT_TILES_H

#include "engines/reduce.h"
#include "sums/window.h"

typedef struct {
    const vb_exact_arg *a;
    char *first[VB_MAX_VECTORS]; /* of the row */
    vb_bits128 *buffers;
    int lane;
    uint32_t active;
    int64_t begin; /* of the tile */
} row_share;

VB_FN row_share share_of_row(const vb_exact_arg *a, int64_t row, int thread, vb_bits128 *buffers)
{
    row_share s = {a, {NULL}, buffers, thread & ((1 << a->lane_bits) - 1), vb_active_threads(), 0};
    VB_UNROLL
    for (int v = 0; v < VB_MAX_VECTORS; v++)
        s.first[v] = v == X && a->is_listed
                         ? a->list.first[row]
                         : (char *)((uintptr_t)a->v[v].first + (uintptr_t)(row * a->v[v].dist) * sizeof(stored));
    return s;
}

VB_FN pack *buffer_for(reduce_op op, const row_share *s, int d, int v)
{
    return (pack *)&s->buffers[(d * vb_count_bits(op.first.info->reads) + v) * VB_BLOCK];
}

/* Element e of the thread's pack d. Unless packs can be moved, neighbouring threads have neighbouring elements. */
VB_FN int64_t index_in_row(const row_share *s, int d, int e)
{
    const int bits = s->a->lane_bits;
    return s->begin + (s->a->is_packed ? ((d << bits) + s->lane) * PACK + e : ((d * PACK + e) << bits) + s->lane);
}

VB_FN bool moves_whole(const row_share *s, int d) { return s->a->is_packed && index_in_row(s, d, PACK) <= s->a->n; }

/* Elements past the end become zeros. */
VB_FN void fetch_to_buffers(reduce_op op, unsigned reads, const row_share *s, int d)
{
    enum { COMPONENT_BYTES = sizeof(stored_real) };
    if (moves_whole(s, d)) {
        VB_UNROLL
        for (int v = 0; v < VB_MAX_VECTORS; v++)
            if (op.first.info->reads >> v & reads >> v & 1)
                vb_fetch(buffer_for(op, s, d, v), address(s->first[v], index_in_row(s, d, 0)), VB_PACK_BYTES);
        return;
    }
    VB_NO_UNROLL
    for (int c = 0; c < PACK * COMPONENTS; c++) {
        const int64_t i = index_in_row(s, d, c / COMPONENTS);
        VB_UNROLL
        for (int v = 0; v < VB_MAX_VECTORS; v++) {
            if (!(op.first.info->reads >> v & reads >> v & 1))
                continue;
            stored_component_bits *to = (stored_component_bits *)buffer_for(op, s, d, v) + c;
            if (i < s->a->n)
                vb_fetch(to, address(s->first[v], i * s->a->v[v].inc) + c % COMPONENTS * COMPONENT_BYTES,
                         COMPONENT_BYTES);
            else
                *to = 0;
        }
    }
}

VB_FN void read_buffers(reduce_op op, unsigned vectors, const row_share *s, int d, pack *data)
{
    VB_UNROLL
    for (int v = 0; v < VB_MAX_VECTORS; v++) {
        memset(&data[v], 0, sizeof(pack));
        if (vectors >> v & 1)
            load_pack(&data[v], BY_PACK, (const char *)buffer_for(op, s, d, v));
    }
}

/* The operation's first half, on the buffers and on memory. */
VB_FN void write_pack(reduce_op op, const scalars *k, const row_share *s, int d)
{
    const vb_op_info *info = op.first.info;
    const int out = vb_count_bits(info->writes - 1);
    pack data[VB_MAX_VECTORS];
    read_buffers(op, info->reads, s, d, data);
    apply(op.first, k, info->reads, PACK, data);
    const bool whole = moves_whole(s, d);
    if (whole)
        store_pack(address(s->first[out], index_in_row(s, d, 0)), BY_PACK, &data[out]);
    VB_UNROLL
    for (int e = 0; e < PACK; e++) {
        if (whole)
            break;
        const int64_t i = index_in_row(s, d, e);
        if (i < s->a->n)
            store(address(s->first[out], i * s->a->v[out].inc), true, data[out].at[e]);
        else
            data[out].at[e] = narrow(from_real(0));
    }
    VB_UNROLL
    for (int v = 0; v < VB_MAX_VECTORS; v++)
        if ((info->writes | s->a->aliases) >> v & op.takes >> v & 1)
            store_pack((char *)buffer_for(op, s, d, v), BY_PACK, &data[out]);
}

VB_FN int terms_in_element(reduce_op op) { return op.exact.sums * op.exact.in_each; }
VB_FN int sum_for_term(reduce_op op, int j) { return j % terms_in_element(op) / op.exact.in_each; }

/* Term j of a pack. */
VB_FN factor_pair term_in(reduce_op op, const pack *data, int j)
{
    element of[VB_MAX_VECTORS];
    VB_UNROLL
    for (int v = 0; v < VB_MAX_VECTORS; v++)
        of[v] = widen(data[v].at[j / terms_in_element(op)]);
    return op.exact.at(of, j % terms_in_element(op));
}

VB_FN void find_heights(reduce_op op, const row_share *s, int d, uint32_t *heights)
{
    pack data[VB_MAX_VECTORS];
    read_buffers(op, op.takes, s, d, data);
    VB_UNROLL
    for (int j = 0; j < PACK * terms_in_element(op); j++) {
        const uint32_t own = height_of(op.exact.are_products, term_in(op, data, j));
        heights[sum_for_term(op, j)] = own > heights[sum_for_term(op, j)] ? own : heights[sum_for_term(op, j)];
    }
}

VB_FN void take_exact_pack(reduce_op op, const row_share *s, int d, window *windows, long_sum sum, int columns)
{
    const bool are_products = op.exact.are_products;
    pack data[VB_MAX_VECTORS];
    uint32_t missed = 0;
    read_buffers(op, op.takes, s, d, data);
    VB_UNROLL
    for (int j = 0; j < PACK * terms_in_element(op); j++) {
        window *w = &windows[sum_for_term(op, j)];
        missed |= (uint32_t)is_missed(w, are_products, term_in(op, data, j)) << j;
        add_to_window(w, are_products, term_in(op, data, j));
    }
    VB_NO_UNROLL
    while (vb_any_active(s->active, missed)) {
        if (!missed)
            continue;
        const int j = (31 - vb_leading_zeros(missed)) & 31;
        element of[VB_MAX_VECTORS];
        missed ^= 1U << j;
        VB_UNROLL
        for (int v = 0; v < VB_MAX_VECTORS; v++)
            of[v] = op.takes >> v & 1 ? widen(buffer_for(op, s, d, v)->at[j / terms_in_element(op)]) : from_real(0);
        add_term(from_column(sum, sum_for_term(op, j) * columns), are_products,
                 op.exact.at(of, j % terms_in_element(op)));
        VB_UNROLL
        for (int which = 0; which < op.exact.sums; which++)
            windows[which].room -= MISS_COST;
    }
}

/* `sum` is this thread's column of the row's first sum, and the next one's is `columns` on. */
VB_FN void take_tiles(reduce_op op, row_share s, int block, long_sum sum, int columns)
{
    const vb_exact_arg *a = s.a;
    const scalars k = load_scalars(op.first.info, &a->scalars);
    const vb_access access = access_of(op.first.info, &k);
    const int tile = a->depth * PACK << a->lane_bits;
    window windows[COMPONENTS] = {0};
    VB_NO_UNROLL
    for (s.begin = block * tile;; s.begin += a->blocks * tile) {
        const int depth = s.begin < a->n ? a->depth : 0;
        uint32_t heights[COMPONENTS] = {0};
        VB_NO_UNROLL
        for (int d = 0; d < depth; d++)
            fetch_to_buffers(op, access.reads, &s, d);
        vb_await_fetches();
        VB_NO_UNROLL
        for (int d = 0; d < depth; d++) {
            if (op.first.info->writes && access.writes)
                write_pack(op, &k, &s, d);
            find_heights(op, &s, d, heights);
        }
        VB_UNROLL
        for (int which = 0; which < op.exact.sums; which++)
            open_window(&windows[which], from_column(sum, which * columns), op.exact.are_products, heights[which],
                        depth * PACK * op.exact.in_each);
        if (depth == 0)
            return;
        vb_meet_active(s.active);
        VB_NO_UNROLL
        for (int d = 0; d < depth; d++)
            take_exact_pack(op, &s, d, windows, sum, columns);
    }
}

#endif
