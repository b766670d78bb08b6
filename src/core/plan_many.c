/* Plans for many vectors at once: engines/many.h and engines/fold.h. */
#include "core/layout.h"
#include "core/many_call.h"

void vb_find_spacing(vb_call *call, char *const *xs)
{
    const int64_t size = (int64_t)vb_element_bytes(call->type);
    const int64_t bytes = call->rows > 1 ? (int64_t)((uintptr_t)xs[1] - (uintptr_t)xs[0]) : 0;
    bool even = call->rows > 0 && bytes % size == 0;
    for (int64_t j = 2; j < call->rows && even; j++)
        even = (int64_t)((uintptr_t)xs[j] - (uintptr_t)xs[j - 1]) == bytes;
    call->v[0].data = even ? xs[0] : NULL;
    call->v[0].dist = even ? bytes / size : 0;
}

bool vb_shares_a_vector(const vb_call *call)
{
    return call->rows > 1 && call->n > 0 && vb_has_path(call->op, VB_PATH_many_packed) &&
           (call->v[0].dist == 0 || call->v[1].dist == 0);
}

/* What all of some members' addresses have in common. */
typedef struct {
    uintptr_t any; /* every bit that is set in one */
    bool across;   /* they lie side by side, as a row-major matrix's columns do */
} spacing;

static spacing spacing_of(const vb_rows *x, char *const *xs, int64_t count, int64_t size)
{
    uintptr_t low = UINTPTR_MAX, high = 0;
    spacing s = {(uintptr_t)x->first | (uintptr_t)x->dist * (uintptr_t)size};
    for (int64_t j = 0; j < count && !x->first; j++) {
        s.any |= (uintptr_t)xs[j];
        low = (uintptr_t)xs[j] < low ? (uintptr_t)xs[j] : low;
        high = (uintptr_t)xs[j] > high ? (uintptr_t)xs[j] : high;
    }
    const int64_t step = x->first ? vb_abs(x->dist) : count > 1 ? (int64_t)((high - low) / (uintptr_t)size) / count : 0;
    s.across = count > 1 && step < vb_abs(x->inc) && step * size < VB_LINE_BYTES / 2 && vb_abs(x->inc) > 1;
    return s;
}

static int64_t words_of(const vb_layout *l) { return l->size / 4; } /* of a sum of its elements */

static int64_t members_in_launch(const vb_layout *l, bool listed, int64_t parts, const vb_device *device)
{
    const int64_t scratch = device->is_cpu ? VB_MAX_SLOTS / parts : VB_MANY_SCRATCH_BYTES / (8 * words_of(l) * parts);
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
           8 * words_of(l) * l->rows << (part_bits + split + 1) <= VB_MANY_SCRATCH_BYTES)
        split++;
    each->split_bits = (uint8_t)split;
    each->parts = split ? (uint16_t)(1 << part_bits) : each->parts; /* the extra ones are empty */
}

int64_t vb_plan_many(const vb_request *request, char *const *xs, int64_t first, const vb_device *device, bool to_host,
                     vb_plan *p)
{
    const vb_call *call = request->call;
    const bool listed = !call->v[0].data;
    vb_many_arg *a = &p->arg.many;
    vb_layout l;
    vb_lay_out(request, &l);
    vb_order_rows(request, &l, &a->each);
    l.rows -= first;
    l.rows = a->each.rows = members_in_launch(&l, listed, a->each.parts, device);
    for (int v = listed; v < 2; v++)
        a->each.v[v].first += first * l.v[v].dist * l.size;
    for (int64_t j = 0; j < l.rows && listed; j++)
        a->list.first[j] = xs[first + j] + vb_bytes_to_first(call);

    const spacing x = spacing_of(&a->each.v[0], a->list.first, l.rows, l.size);
    const spacing y = spacing_of(&a->each.v[1], NULL, l.rows, l.size);
    const vb_path path = (x.any | y.any) % (uintptr_t)l.size                                     ? VB_PATH_many_loose
                         : (x.any | y.any) % VB_PACK_BYTES || l.v[0].inc != 1 || l.v[1].inc != 1 ? VB_PATH_many_strided
                                                                                                 : VB_PATH_many_packed;
    a->across = l.v[1].dist ? y.across : x.across;
    if (!device->is_cpu)
        form_teams(&l, device, a);
    else
        a->member_bits = 0;
    a->each.blocks = a->each.slots = (uint16_t)(a->each.parts << a->each.split_bits);
    a->each.slot_bits = (uint8_t)vb_ceil_log2(vb_min(a->each.slots, VB_BLOCK));

    vb_start_plan(p, call->op, l.type, path, vb_ceil_div(l.rows, 1 << a->member_bits), VB_BLOCK);
    p->grid.y = a->each.slots;
    p->may_count = true;
    p->counters = a->each.slots > 1 ? p->grid.x : 0;
    p->slots = p->counters ? (size_t)vb_ceil_div(l.rows * a->each.slots * words_of(&l), VB_PARTIAL_WORDS) : 0;
    p->to_host = to_host;
    p->result = (char *)call->result + (size_t)first * vb_result_bytes(call);
    p->result_bytes = vb_result_bytes(call) * (size_t)l.rows;
    return l.rows;
}

/* Few elements come in small tiles, which spreads their loads over the SMs. */
static int64_t tile_for(int64_t units, int64_t least, int64_t most, const vb_device *device)
{
    const int64_t even = units / ((int64_t)device->multiprocessors * 2);
    return vb_max(least, vb_min(INT64_C(1) << vb_ceil_log2(even), most));
}

static void plan_tiles(const vb_call *call, spacing x, const vb_device *device, vb_plan *p)
{
    vb_fold_arg *a = &p->arg.fold;
    const int64_t size = (int64_t)vb_element_bytes(call->type), pack = VB_PACK_BYTES / size;
    const uintptr_t any = x.any | (uintptr_t)a->y.first;
    a->loose = any % (uintptr_t)size;
    if (x.across && !a->loose) {
        a->width_bits = (uint8_t)vb_ceil_log2(vb_min(a->k, VB_LISTED));
        const int64_t most = vb_min(VB_FOLDED_TILE_BYTES / size >> a->width_bits, VB_BLOCK);
        a->height = (uint16_t)tile_for(a->n, VB_WARP, most, device);
        a->tiles = vb_ceil_div(a->n, a->height);
        vb_start_plan(p, call->op, call->type, VB_PATH_fold_across, a->tiles, VB_BLOCK);
        return;
    }
    const bool packed = any % VB_PACK_BYTES == 0 && a->x.inc == 1 && a->y.inc == 1;
    a->packs = packed && a->n > (int64_t)device->multiprocessors * VB_FOLD_PACKS_FROM ? a->n / pack : 0;
    const int64_t threads = tile_for(a->packs ? a->packs : a->n, VB_LISTED, VB_BLOCK, device);
    a->packed_tiles = vb_ceil_div(a->packs, threads);
    a->tiles = a->packed_tiles + vb_ceil_div(a->n - a->packs * pack, threads);
    vb_start_plan(p, call->op, call->type, VB_PATH_fold, a->tiles, threads);
}

vb_staged vb_plan_fold(const vb_many_call *many, const vb_scalars *scalars, const vb_device *device, vb_plan *p)
{
    const vb_call *call = &many->call;
    const size_t size = vb_element_bytes(call->type);
    const vb_rows y = vb_rows_from(call->v[1], call->n, size);
    vb_fold_arg *a = &p->arg.fold;
    memset(a, 0, offsetof(vb_fold_arg, list));
    a->n = call->n;
    a->k = call->rows;
    a->x = vb_rows_from(call->v[0], call->n, size);
    a->y = (vb_vector){y.first, y.inc};
    a->scalars = *scalars;
    a->to_first = a->k ? vb_bytes_to_first(call) : 0;
    a->xs = device->is_cpu ? many->xs : NULL;
    a->coefficients = device->is_cpu || scalars->on_device ? many->coefs : NULL;
    plan_tiles(call, spacing_of(&a->x, many->xs, a->k, (int64_t)size), device, p);

    const vb_staged needed = {a->k && !a->x.first && !a->xs, a->k && !a->coefficients};
    if (a->k > VB_LISTED)
        return needed;
    if (needed.xs)
        memcpy(a->list.first, many->xs, (size_t)a->k * sizeof(char *));
    if (needed.coefs)
        memcpy(a->given, many->coefs, (size_t)a->k * size);
    return (vb_staged){false, false};
}
