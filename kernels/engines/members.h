/* Element-wise work on a batch whose members each have an item of their own: a scalar, or an index. The items travel
 * as vector W, with strides in bytes, and one of those is zero. */
#ifndef VB_ENGINES_MEMBERS_H
#define VB_ENGINES_MEMBERS_H

#include "engines/indices.h"
#include "engines/map.h"

VB_FN scalars scalar_at(const vb_op_info *info, const vb_rows_arg *a, const char *item)
{
    scalars k = {{0}, a->scalars.takes_zero};
    VB_UNROLL
    for (size_t c = 0; c < COMPONENTS; c++)
        if (c < vb_reals_in(info->scalars[0].shape, COMPONENTS))
            k.at[c] = ((const real *)item)[c];
    return k;
}

/* A scalar for each member. Those that have no address were staged. */
VB_FN void each_kernel(map_op op, bool loose, const vb_rows_arg *a, const vb_loan *loan, vb_thread t)
{
    walk w = walk_rows(a, loose, true);
    w.first[W] = w.first[W] ? w.first[W] : (char *)loan->scratch;
    const int depth = loose ? 1 : VB_MEMBER_DEPTH;
    VB_NO_UNROLL
    for (int64_t begin = (int64_t)t.block_at.x * a->tile; begin < a->elements; begin += (int64_t)t.grid.x * a->tile) {
        VB_EACH_THREAD(t) {
            const int left = (int)vb_min(a->elements - begin, a->tile) - vb_lane(t);
            cursor from = cursor_in_rows(a, true, begin + vb_lane(t)), to = from;
            pack data[VB_MEMBER_DEPTH][VB_MAX_VECTORS];
            scalars k[VB_MEMBER_DEPTH] = {{{0}}};
            VB_GPU_UNROLL
            for (int d = 0; d < VB_MEMBER_DEPTH; d++, advance(&w, &from)) {
                const bool is_there = d < depth && d * VB_BLOCK < left;
                load_unit(&w, is_there ? op.info->reads : 0, &from, data[d]);
                if (is_there)
                    k[d] = scalar_at(op.info, a, w.first[W] + (intptr_t)from.offset[W]);
            }
            VB_GPU_UNROLL
            for (int d = 0; d < VB_MEMBER_DEPTH; d++, advance(&w, &to)) {
                const vb_access access = access_of(op.info, &k[d]);
                if (d >= depth || d * VB_BLOCK >= left)
                    continue;
                if (access.is_error)
                    vb_raise(&loan->faults[VB_FAULT_ZERO_DIVISOR]);
                if (!access.cancelled)
                    finish_unit(op, &w, &k[d], op.info->reads, &to, data[d]);
            }
        }
    }
}

/* An index for each member, which says how far on it lies in x. */
VB_FN void indexed_kernel(const vb_indexed_arg *given, const vb_loan *loan, vb_thread t)
{
    const vb_rows_arg *a = &given->rows;
    const walk w = walk_rows(a, false, true);
    VB_NO_UNROLL
    for (int64_t begin = (int64_t)t.block_at.x * a->tile; begin < a->elements; begin += (int64_t)t.grid.x * a->tile) {
        VB_EACH_THREAD(t) {
            const int left = (int)vb_min(a->elements - begin, a->tile) - vb_lane(t);
            cursor c[VB_MEMBER_DEPTH] = {cursor_in_rows(a, true, begin + vb_lane(t))};
            int64_t member[VB_MEMBER_DEPTH];
            pack data[VB_MEMBER_DEPTH];
            VB_GPU_UNROLL
            for (int d = 0; d < VB_MEMBER_DEPTH; d++) {
                if (d > 0) {
                    c[d] = c[d - 1];
                    advance(&w, &c[d]);
                }
                member[d] =
                    d * VB_BLOCK < left ? index_at(given->rule.index64, w.first[W] + (intptr_t)c[d].offset[W], 0) : 0;
            }
            VB_GPU_UNROLL
            for (int d = 0; d < VB_MEMBER_DEPTH; d++) {
                member[d] = d * VB_BLOCK < left ? member_named(&given->rule, member[d], loan) : -1;
                memset(&data[d], 0, sizeof(pack));
                if (member[d] >= 0)
                    load_pack(&data[d], BY_ELEMENT,
                              w.first[X] + (intptr_t)(c[d].offset[X] + bytes_of(member[d], given->dist)));
            }
            VB_GPU_UNROLL
            for (int d = 0; d < VB_MEMBER_DEPTH; d++)
                if (member[d] >= 0)
                    store_pack(w.first[Y] + (intptr_t)c[d].offset[Y], BY_ELEMENT, &data[d]);
        }
    }
}

#endif
