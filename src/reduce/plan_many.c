/* Plans for many dots with one vector: engines/many.h. */
#include "reduce/reduce.h"

vb_spacing vb_spacing_of(const vb_rows *x, char *const *xs, int64_t count, int64_t size)
{
    uintptr_t low = UINTPTR_MAX, high = 0;
    vb_spacing s = {(uintptr_t)x->first | (uintptr_t)x->dist * (uintptr_t)size};
    for (int64_t j = 0; xs && !x->first && j < count; j++) {
        s.any |= (uintptr_t)xs[j];
        low = (uintptr_t)xs[j] < low ? (uintptr_t)xs[j] : low;
        high = (uintptr_t)xs[j] > high ? (uintptr_t)xs[j] : high;
    }
    int64_t step = vb_abs(x->dist);
    if (!x->first && count > 1)
        step = (int64_t)((high - low) / (uintptr_t)size) / count;
    s.across = count > 1 && step < vb_abs(x->inc) && step * size < VB_LINE_BYTES / 2 && vb_abs(x->inc) > 1;
    return s;
}

static int64_t words_of(const vb_layout *l) { return l->size / 4; } /* of a sum of its elements */

static int64_t members_in_launch(const vb_layout *l, bool listed, int64_t parts, const vb_device *device)
{
    const int64_t scratch = (int64_t)device->many_scratch_bytes / (8 * words_of(l) * parts);
    const int64_t room = parts == 1 ? INT32_MAX : vb_min(scratch, VB_MAX_COUNTERS);
    return vb_min(l->rows, listed ? vb_min(room, VB_LISTED) : room);
}

/* A block takes more members for as long as there are still enough blocks. Members that lie side by side always come
 * a sector at a time, so a part is then shared among blocks if those are too few. */
static void form_teams(const vb_layout *l, const vb_device *device, vb_many_arg *a)
{
    vb_reduce_arg *each = &a->each;
    const int least = VB_BLOCK_BITS - each->lane_bits, all = vb_ceil_log2(l->rows);
    const int64_t widest = vb_min(2 * VB_LINE_BYTES / l->size, VB_WARP);
    const int most =
        a->across ? (int)vb_min(vb_ceil_log2(widest), VB_MANY_STACK_WORDS / words_of(l)) : VB_MANY_MEMBER_BITS;
    const int64_t enough = (int64_t)device->multiprocessors * VB_MANY_BLOCKS;
    int bits = a->across ? (int)vb_min(all, vb_ceil_log2(VB_SECTOR_BYTES / l->size)) : 0;
    while (bits < vb_min(most, all) && vb_ceil_div(l->rows, 2 << bits) * each->parts >= enough)
        bits++;
    a->member_bits = (uint8_t)vb_max(bits, least);

    const int part_bits = vb_ceil_log2(each->parts);
    const int64_t groups = vb_ceil_div(l->rows, 1 << a->member_bits);
    int split = 0;
    while (a->across && least == 0 && split < bits && part_bits + split < VB_BLOCK_BITS &&
           groups * each->parts << split < enough && groups <= VB_MAX_COUNTERS &&
           8 * words_of(l) * l->rows << (part_bits + split + 1) <= (int64_t)device->many_scratch_bytes)
        split++;
    each->split_bits = (uint8_t)split;
    each->parts = split ? (uint16_t)(1 << part_bits) : each->parts; /* the extra ones are empty */
}

static vb_path choose_path(const vb_layout *l, uintptr_t any)
{
    if (any % (uintptr_t)l->size)
        return VB_PATH_many_loose;
    return any % VB_PACK_BYTES || l->v[0].inc != 1 || l->v[1].inc != 1 ? VB_PATH_many_strided : VB_PATH_many_packed;
}

bool vb_plan_many(const vb_job *job, vb_plan *p)
{
    const vb_device *device = &job->handle->device;
    vb_many_arg *a = &p->arg.many;
    vb_layout l;
    vb_lay_out_job(&l, job);
    vb_order_rows(job, &l, &a->each);
    const bool listed = !l.v[0].first;
    l.rows -= p->done;
    l.rows = a->each.rows = members_in_launch(&l, listed, a->each.parts, device);
    for (int v = listed; v < 2; v++)
        a->each.v[v].first += p->done * l.v[v].dist * l.size;
    if (listed)
        vb_list_members(job, &l, p->done, &a->list);

    const vb_spacing x = vb_spacing_of(&a->each.v[0], a->list.first, l.rows, l.size);
    const vb_spacing y = vb_spacing_of(&a->each.v[1], NULL, l.rows, l.size);
    a->across = l.v[1].dist ? y.across : x.across;
    form_teams(&l, device, a);
    a->each.blocks = a->each.slots = (uint16_t)(a->each.parts << a->each.split_bits);
    a->each.slot_bits = (uint8_t)vb_ceil_log2(vb_min(a->each.slots, VB_BLOCK));

    vb_start_plan(p, l.op, l.type, choose_path(&l, x.any | y.any), vb_ceil_div(l.rows, 1 << a->member_bits), VB_BLOCK);
    vb_plan_delivery(job, &l, p);
    p->grid.y = a->each.slots;
    p->counters = a->each.slots > 1 ? p->grid.x : 0;
    p->slots = p->counters ? (size_t)vb_ceil_div(l.rows * a->each.slots * words_of(&l), VB_PARTIAL_WORDS) : 0;
    return true;
}
