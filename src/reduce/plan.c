/* Plans for reductions. engines/reduce.h describes the order of operations that they lay over a grid. */
#include "reduce/reduce.h"

static int floor_log2(int64_t x) { return vb_ceil_log2(x + 1) - 1; }

/* Few parts whose elements each have a cache line would leave most SMs idle. Step 3 has room for VB_BLOCK shares. */
static void split_parts(const vb_layout *l, const vb_device *device, vb_reduce_arg *a)
{
    int64_t lines = 0;
    for (int v = 0; v < VB_MAX_VECTORS; v++)
        lines += vb_abs(l->v[v].inc) >= vb_shift_down(VB_LINE_BYTES, l->size) ? vb_min(l->n, VB_SPREAD_FROM_LINES) : 0;
    const int part_bits = vb_ceil_log2(a->parts);
    const int spare_bits = floor_log2(vb_min(device->multiprocessors, VB_BLOCK)) - part_bits;
    if (spare_bits < 1 || lines < VB_SPREAD_FROM_LINES)
        return;
    a->split_bits = (uint8_t)vb_min(spare_bits, VB_MAX_SPLIT_BITS);
    a->parts = (uint16_t)(1 << part_bits); /* the extra ones are empty */
    a->slots = (uint16_t)(a->parts << a->split_bits);
}

/* With a block for each slot, kernels that fit five to an SM lost 7% of the bandwidth on some H100s. */
static uint16_t blocks_in_one_wave(int64_t slots, const vb_device *device)
{
    const int64_t resident = (int64_t)device->multiprocessors * VB_PACKED_BLOCKS;
    return (uint16_t)(slots <= resident ? slots : vb_ceil_div(slots, vb_ceil_div(slots, resident)));
}

static vb_path choose_path(const vb_layout *l)
{
    if (vb_is_loose(l))
        return VB_PATH_reduce_loose;
    if (vb_all_packed(l, 0))
        return l->rows > 1 ? VB_PATH_reduce_packed_rows : VB_PATH_reduce_packed;
    return l->rows > 1 ? VB_PATH_reduce_rows : VB_PATH_reduce_strided;
}

uint8_t vb_aliases_of_output(const vb_layout *l)
{
    const unsigned writes = vb_ops[l->op]->writes;
    unsigned aliases = 0;
    for (int v = 0; v < VB_MAX_VECTORS && writes; v++) {
        const vb_rows *x = &l->v[v], *out = &l->v[__builtin_ctz(writes)];
        aliases |= (unsigned)(x != out && x->first == out->first && x->inc == out->inc) << v;
    }
    return (uint8_t)aliases;
}

void vb_order_rows(const vb_job *job, const vb_layout *l, vb_reduce_arg *a)
{
    const int64_t pack = vb_shift_down(VB_PACK_BYTES, l->size);
    const vb_order order = vb_order_of(vb_shift_up(l->n, pack), VB_LANE_PACKS_OF(l->size));
    const int64_t whole_tiles = vb_shift_down(l->n, pack * order.tile);
    *a = (vb_reduce_arg){
        .n = l->n,
        .parts = (uint16_t)order.parts,
        .lane_bits = (uint8_t)order.lane_bits,
        .v = {l->v[0], l->v[1], l->v[2]},
        .aliases = vb_aliases_of_output(l),
        .tail_part = (uint16_t)(whole_tiles < order.parts ? whole_tiles : whole_tiles % order.parts),
        .result_words = (uint8_t)vb_shift_up((int64_t)vb_delivered_bytes(job), sizeof(uint32_t)),
        .unfinished = job->unfinished,
        .from_zero = job->call->from_zero,
        .rows = l->rows,
        .scalars = l->scalars,
    };
}

/* A slot for each part, unless a batch has too many. */
static uint16_t slots_for(int64_t parts, int64_t rows)
{
    if (vb_product_or_most(parts, rows) <= VB_SCRATCH_SLOTS)
        return (uint16_t)parts;
    return (uint16_t)(1 << vb_max(0, floor_log2(vb_min(VB_SCRATCH_SLOTS / rows, VB_BLOCK))));
}

bool vb_plan_reduce(const vb_job *job, vb_plan *p)
{
    const vb_device *device = &job->handle->device;
    const bool writes = vb_ops[job->call->op]->writes;
    vb_reduce_arg *a = &p->arg.reduce;
    vb_layout l;
    vb_lay_out_job(&l, job);
    vb_order_rows(job, &l, a);
    a->slots = slots_for(a->parts, l.rows);
    const vb_path path = choose_path(&l);
    if (path == VB_PATH_reduce_strided && !writes)
        split_parts(&l, device, a);
    a->slot_bits = (uint8_t)vb_ceil_log2(vb_min(a->slots, VB_BLOCK));
    a->blocks = path == VB_PATH_reduce_packed && !writes ? blocks_in_one_wave(a->slots, device) : a->slots;

    const int64_t threads = vb_max(vb_min(l.rows, VB_BLOCK) << (a->lane_bits - a->split_bits), a->slots);
    vb_start_plan(p, l.op, l.type, path, vb_shift_up(l.rows, VB_BLOCK >> a->lane_bits), threads);
    vb_plan_delivery(job, &l, p);
    p->has_fence_block = p->to_host && !writes && (path == VB_PATH_reduce_packed || path == VB_PATH_reduce_strided);
    p->grid.y = a->blocks + p->has_fence_block;
    p->counters = a->slots > 1 ? (uint32_t)l.rows : 0;
    p->slots = p->counters * a->slots;
    return true;
}
